// Finds what a newcomer looks for first: packages, entry points and data models.
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { folderOf } from '../../../src/common/paths.ts';
import type { FolderSummary } from '../../../src/format/code/overview.ts';
import { asTable, asText } from '../../manifests/each.ts';
import type { Codebase, CodeFile, Declared } from '../code/codebase.ts';
import { rowAt, textOf } from '../code/numbering.ts';
import type { Groups } from '../database/groups.ts';
import { few, type Placed } from './lists.ts';

type Item<List extends 'packages' | 'entryPoints' | 'models'> = FolderSummary[List]['first'][number];

const NEEDS = ['DEPENDS_ON'];

const isOwn = ({ role, path }: CodeFile): boolean =>
  role === 'production' && !/(?:^|\/)(?:testing|\.github)\//.test(path);

/** Each manifest, with what it needs at run time. The packages of this repository come first among those. */
export function packagesIn(codebase: Codebase): Placed<Item<'packages'>>[] {
  const { numbering, pairs, sites } = codebase.written;
  return codebase.declared
    .filter(({ label, file }) => label === 'Package' && isOwn(file))
    .map((own) => {
      const needed = codebase
        .edges(own, 'outgoing', NEEDS)
        .filter(({ first }) => sites.table.shapeAt(pairs.order[first] as number).properties.scope === 'runtime');
      const names = [...new Set(needed.map(({ dst }) => rowAt(numbering, dst)[2]))];
      const { path } = own.file;
      return [
        path,
        {
          name: textOf(own.properties.coordinate)?.replace('::', ':') ?? '',
          manifest: path,
          dependencies: few(names, 12),
        },
      ];
    });
}

/** Files that a runtime starts by their name, each with what it must hold. */
const STARTED: [path: RegExp, text: RegExp, how: string][] = [
  [/(?:^|\/)__main__\.py$/, /^/, 'python -m'],
  [/(?:^|\/)[aw]sgi\.py$/, /^app(?:lication)? = /m, 'application'],
  [/\.py$/, /^app = (?:Flask|FastAPI|create_app)\(/m, 'app'],
  [/\.py$/, /^if __name__ == ['"]__main__['"]:\n(?!\s+import doctest)/m, 'script'],
  [/(?:^|\/)Program\.cs$/, /^/, 'main'],
  [/(?:^|\/)config\.ru$/, /^/, 'Rack'],
  [/(?:^|\/)(?:public\/index\.php|artisan)$/, /^/, 'PHP'],
  [
    /(?:^|\/)(?:main|index|server|app)\.[cm]?[jt]sx?$/,
    /\b(?:createRoot|ReactDOM\.render|NestFactory\.create|bootstrap(?:Application|Module)|(?:app|server)\.(?:listen|mount))\b/,
    'starts the application',
  ],
];

function statedEntries(codebase: Codebase, { path }: CodeFile): Item<'entryPoints'>[] {
  if (/(?:^|\/)pyproject\.toml$/.test(path)) {
    const table = /^\[(?:project|tool\.poetry)\.scripts\]([^[]*)/m.exec(codebase.text(path))?.[1] ?? '';
    return [...table.matchAll(/^([\w-]+) *= *['"]([\w.:]+)/gm)].map(([, name, target]) => ({
      path,
      how: `command ${name} = ${target}`,
    }));
  }
  if (path.endsWith('/main/AndroidManifest.xml')) {
    const activities = codebase
      .text(path)
      .split(/<activity(?:-alias)?\b/)
      .slice(1);
    const launched = activities.filter((text) => text.includes('android.intent.category.LAUNCHER'));
    return launched.map((text) => ({ path, how: `launches ${/android:name="\.?([^"]*)/.exec(text)?.[1]}` }));
  }
  if (!/(?:^|\/)package\.json$/.test(path)) return [];
  const json = asTable(parseJson(codebase.text(path)));
  const bins = typeof json.bin === 'string' ? { [asText(json.name) ?? '']: json.bin } : asTable(json.bin);
  const targets = [
    ...Object.entries(bins).map(([name, target]) => [`command ${name}`, target]),
    ['main of its package', json.main],
  ];
  return targets.flatMap(([how, target]) => {
    const file = posix.join(folderOf(path), asText(target) ?? '');
    if (typeof target !== 'string') return [];
    return codebase.files.has(file) ? { path: file, how: String(how) } : { path, how: `${how} = ${target}` };
  });
}

export function entryPointsIn(codebase: Codebase, groups: Groups): Placed<Item<'entryPoints'>>[] {
  return [...codebase.files.values()].filter(isOwn).flatMap((file) => {
    const { path, declared, language } = file;
    const isMain = ({ name, label, test, signature }: Declared): boolean =>
      /^[Mm]ain$/.test(name) && !test && (label === 'Function' || /\bstatic\b/.test(signature));
    const hasMain =
      !['python', 'typescript', 'ruby', 'php'].includes(language ?? '') &&
      declared.some(isMain) &&
      !path.endsWith('build.rs');
    const holds = (pattern: RegExp): boolean =>
      groups.result(pattern.source, file.print, () => pattern.test(codebase.text(path).replaceAll('\r', '')));
    const how = hasMain ? 'main' : STARTED.find(([name, text]) => name.test(path) && holds(text))?.[2];
    return (how ? [{ path, how }] : statedEntries(codebase, file)).map(
      (entry): Placed<Item<'entryPoints'>> => [path, entry],
    );
  });
}

const MODEL_BASE =
  /\((?:.*[ ,])?(?:\w*(?:db|models)\.Model|.*\btable=True)\b|< (?:ApplicationRecord|ActiveRecord::Base|Sequel::Model)\b|\bextends (?:Model|Authenticatable|Eloquent)\b/;
const MODEL_MARK = /@(?:Entity|Document|Table|ORM\\Entity)\b|\[(?:ORM\\Entity|Table)\b/;
const MODEL_VALUE = /= (?:(?:pg|mysql|sqlite)Table|mongoose\.model|sequelize\.define)[(<]/;

/** Whether an ORM stores a declaration's instances. `stored` has the names that a context of Entity Framework lists. */
function isModel(codebase: Codebase, declared: Declared, stored: ReadonlySet<string>): boolean {
  const { label, signature, file, name, line, endLine } = declared;
  if (label === 'Model') return true;
  if (label === 'Variable') return MODEL_VALUE.test(signature);
  if (label === 'Struct' && file.language === 'go')
    return codebase.source(file, line, endLine).some((text) => /\bgorm(?::"|\.Model)|\bbun\.BaseModel/.test(text));
  if (label !== 'Class') return false;
  if (MODEL_BASE.test(signature)) return name !== 'ApplicationRecord';
  if (file.language === 'python') return codebase.membersOf(declared).some((member) => member.name === '__tablename__');
  return (
    (file.language === 'csharp' && stored.has(name)) ||
    (line !== declared.properties._name_line && MODEL_MARK.test(codebase.headOf(declared)))
  );
}

/** The ORMs' models, and the tables of SQL where there are none. Each name stands once for a folder. */
export function modelsIn(codebase: Codebase): Placed<Item<'models'>>[] {
  const files = new Set([...codebase.files.values()].filter(isOwn));
  const own = codebase.declared.filter(({ file, test }) => !test && files.has(file));
  const sets = own.filter(({ signature }) => signature.includes('DbSet<'));
  const stored = new Set(sets.flatMap(({ signature }) => /\bDbSet<(\w+)>/.exec(signature)?.[1] ?? []));
  // A migration may declare a model again, as it once was.
  const models = own.filter((each) => isModel(codebase, each, stored) && !/migrat/i.test(each.file.path));
  const found = models.length ? models : own.filter(({ label, file }) => label === 'Table' && file.language === 'sql');
  const distinct = new Map(
    found.map(({ name, file: { path } }) => [`${folderOf(path)}/${name}`, { name, file: path }]),
  );
  return [...distinct.values()].map((model) => [model.file, model]);
}
