import { compareText, groupBy } from '../../../src/common/collections.ts';
import type { CodeCounts, LanguageCounts } from '../../../src/format/code/schema.ts';
import type { Graph } from '../../graph/graph.ts';
import { extensionOf, languageOf } from '../../languages/index.ts';
import { isSourceExtension } from '../../source/extensions.ts';
import type { SourceFile } from '../../source/files.ts';
import { rowAt } from './numbering.ts';
import { CALLS_TYPE, sitesOf } from './pairs.ts';
import type { Written } from './written.ts';

/** What became of each language's call sites. */
export function countCalls(files: readonly SourceFile[], { numbering, pairs, ledger }: Written): LanguageCounts[] {
  const languages = new Map<string, LanguageCounts>();
  const byFile = new Map<string | null, LanguageCounts>();
  for (const { path, language } of files) {
    if (!language) continue;
    const counts = languages.get(language) ?? {
      language,
      files: 0,
      callSites: 0,
      bound: 0,
      external: 0,
      unresolved: 0,
    };
    counts.files++;
    languages.set(language, counts);
    byFile.set(path, counts);
  }
  let [path, counts]: [string | null, LanguageCounts | undefined] = [null, undefined];
  const add = (owner: number, bound: number, external: number, unresolved: number): void => {
    const own = rowAt(numbering, owner)[4];
    if (own !== path) [path, counts] = [own, byFile.get(own)];
    if (!counts) return;
    counts.bound += bound;
    counts.external += external;
    counts.unresolved += unresolved;
    counts.callSites += bound + external + unresolved;
  };
  for (let id = 1; id <= numbering.byId.length; id++) {
    let bound = 0;
    let external = 0;
    for (let pair = pairs.firstOut[id] as number; pair < (pairs.firstOut[id + 1] as number); pair++) {
      if (pairs.type[pair] !== CALLS_TYPE) continue;
      if ((pairs.dst[pair] as number) < numbering.firstStandIn) bound += sitesOf(pairs, pair);
      else external += sitesOf(pairs, pair);
    }
    if (bound + external) add(id, bound, external, 0);
  }
  for (const edge of pairs.unresolved) if (ledger.typeOf(edge) === CALLS_TYPE) add(ledger.ownerOf(edge), 0, 0, 1);
  return [...languages.values()].sort((a, b) => compareText(a.language, b.language));
}

const byExtension = (files: readonly SourceFile[]): NonNullable<CodeCounts['unread']> =>
  [...groupBy(files, ({ path }) => `.${extensionOf(path)}`)]
    .map(([extension, { length }]) => ({ extension, count: length }))
    .sort((a, b) => b.count - a.count || compareText(a.extension, b.extension));

/** Counts the source files that neither a front end nor a plugin reads. Prisma's schemas are read with its hops. */
export function countUnread(files: readonly SourceFile[]): NonNullable<CodeCounts['unread']> {
  const unread = files.filter(
    ({ kind, language, path }) =>
      kind === 'text' && !language && extensionOf(path) !== 'prisma' && isSourceExtension(extensionOf(path)),
  );
  return byExtension(unread);
}

/** Counts the files of which only declarations were read. A file that a plugin took is not among `explained`. */
export function countOutlined(files: readonly SourceFile[], { explained }: Graph): CodeCounts['outlined'] {
  const outlined = files.filter(({ path }) => explained?.has(path) && languageOf(path)?.outlineOnly);
  if (outlined.length === 0) return undefined;
  return byExtension(outlined).map((each) => ({ ...each, language: languageOf(each.extension)?.name ?? '' }));
}
