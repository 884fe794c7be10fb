// Words a folder's summary. Every list is cut by one level of detail, which is raised as far as the budget allows.
import type { Section } from '../../answer/answer.ts';
import { oneLine, titled } from '../../answer/rows.ts';
import { largest } from '../../answer/text.ts';
import { groupBy, present, sum } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { folderOf, upFrom } from '../../common/paths.ts';
import type { Few, FolderSummary, Part, Size } from '../../format/code/overview.ts';

/** `calls` names the services that its requests and messages reach. */
export type Service = { name: string; folder: string; calls: string[] };

const MOST_DETAIL = 60;
const ROLES = { test: 'tests', example: 'examples and docs', copy: 'generated or vendored' };

const whole = <T>(first: T[]): Few<T> => ({ total: first.length, first });
const sizeText = ({ files, lines }: Size): string => `${counted(files, 'file')}, ${counted(lines, 'line')}`;

function listed<T>({ total, first }: Few<T>, most: number, word: (item: T) => string = String): string {
  const shown = first.slice(0, Math.ceil(most));
  return shown.map(word).join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}

function rows<T>(title: string, { total, first }: Few<T>, most: number, row: (item: T) => string): Section[] {
  const shown = first.slice(0, Math.ceil(most)).map(row);
  return titled(title, [...shown, ...present(total > shown.length && `and ${total - shown.length} more`)].map(oneLine));
}

const line = (label: string, text: string): string[] => present(text && oneLine(`${label}: ${text}`));

/** The longest folder that most parts lie in, such as `src/main/java/com/shop`, if naming it once saves much. */
function baseOf(parts: readonly Part[]): string {
  const holds = (folder: string): boolean =>
    parts.filter(({ path }) => path.startsWith(`${folder}/`)).length > parts.length / 2;
  const base = upFrom(folderOf(parts[0]?.path ?? '')).find(holds) ?? '';
  return base.length > 8 ? base : '';
}

function partSections({ parts, languages }: FolderSummary, detail: number): Section[] {
  const base = baseOf(parts.first);
  const short = (path: string): string => (base && path.startsWith(`${base}/`) ? `…${path.slice(base.length)}` : path);
  const partText = ({ path, languages: own, about, uses, symbols, ...size }: Part): string => {
    const facts = present(
      uses.length && `uses ${listed(whole(uses), Math.max(3, detail / 4), ({ part }) => short(part))}`,
      symbols.length && `most used: ${symbols.map(({ name }) => name).join(', ')}`,
    );
    const head = present(short(path), own.join() !== languages[0]?.language && own.join(', '), sizeText(size), about);
    return present(head.join('  '), facts.join('; ')).map(oneLine).join('\n  ');
  };
  const rest = { total: parts.total - detail, first: parts.first.slice(detail) };
  return titled(oneLine(`parts, the most code first${base && `; … is ${base}`}`), [
    ...parts.first.slice(0, detail).map(partText),
    ...line(
      'smaller',
      listed(rest, 3 * detail, ({ path }) => short(path)),
    ),
  ]);
}

function sectionsOf(summary: FolderSummary, services: Service[], detail: number): Section[] {
  const { readme, languages, packages, aside, entryPoints, routes, models, commands } = summary;
  const languageText = ({ language, hasEdges, ...size }: FolderSummary['languages'][number]): string =>
    `${language} (${sizeText(size)}${hasEdges || language.startsWith('.') ? '' : ', no edges'})`;
  const serviceText = ({ name, folder }: Service): string => `${name} (${folder || '.'})`;
  const callers = services.filter(({ calls }) => calls.length);
  const modelRows = [...groupBy(models.first.slice(0, 3 * detail), ({ file }) => folderOf(file))];
  const unshown = models.total - sum(modelRows.map(([, own]) => own.length));
  return [
    {
      items: [
        ...(readme ? line(readme.path, present(readme.title, readme.text).join(' — ')) : []),
        ...line('languages', listed(whole(languages), Math.max(4, detail / 2), languageText) || 'none'),
        ...line('services', listed(whole(services), 3 * detail, serviceText)),
        ...line(
          'calls between services',
          listed(whole(callers), detail, ({ name, calls }) => `${name} → ${calls.join(' + ')}`),
        ),
      ],
    },
    ...rows('packages', packages, detail / 3, ({ name, manifest, dependencies }) =>
      present(
        name,
        manifest,
        dependencies.total && `needs ${listed(dependencies, detail / Math.min(packages.total, 3))}`,
      ).join('  '),
    ),
    ...partSections(summary, detail),
    {
      items: [
        ...line('uses, outside this folder', listed(summary.uses, detail)),
        ...line('used by', listed(summary.usedBy, detail)),
        ...aside.flatMap(({ role, files, folders }) =>
          line(ROLES[role], `${counted(files, 'file')} in ${listed(folders, 4)}`),
        ),
      ],
    },
    ...rows('entry points', entryPoints, detail / 2, ({ path, how }) => `${path}  ${how}`),
    ...rows(
      'routes found in the source (wire lists them)',
      whole(routes),
      routes.length,
      ({ protocol, total, groups }) =>
        `${total} ${protocol}: ${listed(groups, detail, ({ prefix, count }) => `${prefix} (${count})`)}`,
    ),
    ...titled('data models', [
      ...modelRows.flatMap(([folder, own]) => line(folder || '.', own.map(({ name }) => name).join(', '))),
      ...present(unshown && `and ${unshown} more`),
    ]),
    ...rows(
      "build and test, in each manifest's folder",
      commands,
      Math.max(2, detail / 3),
      (each) => `${each.manifest}: ${each.commands.join('; ')}`,
    ),
    {
      items: [
        ...line('docs', listed(summary.docs, detail)),
        'more: overview FOLDER opens a part; explore answers a question about it',
      ],
    },
  ];
}

const lengthOf = (sections: readonly Section[]): number =>
  sum(sections.map(({ title = '', items }) => title.length + 1 + sum(items.map((item) => item.length + 5))));

export function fittedSections(summary: FolderSummary, services: Service[], room: number): Section[] {
  const detail = largest(1, MOST_DETAIL, (each) => lengthOf(sectionsOf(summary, services, each)) <= room);
  return sectionsOf(summary, services, detail);
}
