// The answer of `recall` for a symbol: finds its declaration at a revision, or says where it was last seen.
import type { Finding, Section } from '../../answer/answer.ts';
import { beyondText } from '../../format/git/limits.ts';
import { ABSENT } from '../../format/git/schema.ts';
import { locateSymbols, type SymbolAt } from '../../query/history/locate.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { type FileSymbol, symbolLog } from '../../query/history/symbol-log.ts';
import { candidatesFinding, commitRow, declarationRow, exactName, nonAnswer } from '../../query/past/findings.ts';
import { meaningsOf, noSymbol } from '../../query/past/names.ts';
import { type Commit, commitById } from '../../snapshot/git/commits.ts';
import { isUnder } from '../../snapshot/git/trees.ts';
import type { Recall } from './request.ts';
import { showSource } from './source.ts';

/** A symbol, and its place at each commit asked about. */
export interface SymbolPlaces {
  target: FileSymbol;
  places: SymbolAt[];
}

export type Found = SymbolPlaces & { notes: string[] };

const MAX_TARGETS = 100;
const FILES_LISTED = 3;

const spots = ({ places }: SymbolPlaces): string[] =>
  places.flatMap(({ path, declarations }, i) => declarations.map(({ local }) => `${i} ${path} ${local}`));

/** Those that some commit declared. One symbol is reached under its present name and its past ones, and counts once. */
function declared(symbols: readonly SymbolPlaces[]): SymbolPlaces[] {
  const seen = new Set<string>();
  return symbols.filter((located) => {
    const fresh = spots(located).filter((spot) => !seen.has(spot));
    for (const spot of fresh) seen.add(spot);
    return fresh.length > 0;
  });
}

/** Why a version cannot tell whether it declared the symbol, if so. */
export function undecided(
  { history }: Recall,
  { path, outline, declarations }: SymbolAt,
  { sha }: Commit,
): Finding | undefined {
  const file = `${path} at ${shortSha(sha)}`;
  if (outline.state === 'unstored') return nonAnswer('beyond-stored-text', `${file} is ${beyondText(history.meta)}.`);
  if (declarations.length || !outline.problem) return undefined;
  return nonAnswer(
    'unparsed',
    `${file} was not parsed whole (${outline.problem}), so it may declare more than is known. Recall the file.`,
  );
}

function declaredInstead({ path, version, outline }: SymbolAt): Section {
  if (version === ABSENT) return { items: [`${path} did not exist`] };
  const items = outline.declarations.map((one) => declarationRow(one.local, path, one));
  return items.length ? { title: `${path} declared`, items } : { items: [`${path} declared nothing`] };
}

/** Where to find it instead: just before it was removed, or where it first appeared. */
async function whereSeen(recall: Recall, target: FileSymbol): Promise<string[]> {
  const { history, at } = recall;
  const [before] = (await symbolLog(history, target, at.id)).events;
  const event =
    before?.change === 'removed' ? before : (await symbolLog(history, target, history.meta.head)).events.at(-1);
  if (!event || (event !== before && event.change !== 'added')) return [];
  const commit = await commitById(history, event.commit);
  const seen = event === before ? await commitById(history, history.graph.parents(commit.id)[0] ?? commit.id) : commit;
  return [`${event.change} in ${commitRow(commit)}`, `see it: ${recall.call(exactName(target), seen)}`];
}

async function absent(
  recall: Recall,
  name: string,
  symbols: readonly SymbolPlaces[],
  commits: readonly Commit[],
): Promise<Finding> {
  const existing = symbols.filter(({ places }) => places[0]?.version !== ABSENT);
  const [first, ...others] = (existing.length ? existing : symbols) as [SymbolPlaces, ...SymbolPlaces[]];
  const places = [first, ...others].flatMap(({ places: [place] }) => place ?? []);
  const files = [...new Map(places.map((place) => [place.path, place])).values()].slice(0, FILES_LISTED);
  const listed = files.flatMap(({ path, outline }) =>
    outline.declarations.map(({ local, label, line, endLine }) => ({ local, label, file: path, line, endLine })),
  );
  const where = commits.map(({ sha }) => shortSha(sha)).join(' and at ');
  return nonAnswer('absent', `${name} is absent at ${where}: it was not declared there.`, {
    data: { declared: listed },
    sections: [{ items: others.length ? [] : await whereSeen(recall, first.target) }, ...files.map(declaredInstead)],
  });
}

async function locateAll(
  { history, under }: Recall,
  all: readonly FileSymbol[],
  commits: readonly Commit[],
): Promise<SymbolPlaces[]> {
  const targets = all.filter(({ file }) => isUnder(file, under)).slice(0, MAX_TARGETS);
  const byCommit = await Promise.all(commits.map((commit) => locateSymbols(history, targets, commit)));
  return targets.map((target, i) => ({ target, places: byCommit.map((places) => places[i] as SymbolAt) }));
}

function candidatesOf(symbols: readonly SymbolPlaces[]): Parameters<typeof candidatesFinding>[1] {
  return symbols.flatMap(({ target, places }) => {
    const place = places.find(({ declarations }) => declarations.length);
    const key = place?.declarations.length === 1 ? target.key : undefined;
    return place?.declarations.map((one) => ({ ...one, file: place.path, key })) ?? [];
  });
}

/** The one symbol that `name` means at these commits; a module's file; or the answer that there is none, or several. */
export async function findSymbol(
  recall: Recall,
  name: string,
  commits: readonly Commit[],
): Promise<Found | { file: string } | Finding> {
  const { history, asked } = recall;
  const { current, past, notes } = await meaningsOf(history, name);
  const [only] = current;
  if (only?.local === '' && current.length === 1 && !past.length) return { file: only.file };
  const symbols = await locateAll(recall, [...current.filter(({ local }) => local), ...past], commits);
  if (symbols.length === 0) return noSymbol(asked, history, name, recall.under);
  const doubts = symbols.flatMap(({ places }) =>
    places.flatMap((place, i) => undecided(recall, place, commits[i] as Commit) ?? []),
  );
  notes.push(...[...new Set(doubts.map(({ data }) => String(data.message)))].slice(0, FILES_LISTED));
  if (symbols.length === MAX_TARGETS)
    notes.push(`Only the first ${MAX_TARGETS} declarations that fit ${name} were looked for: narrow it with path.`);
  const [located, ...others] = declared(symbols);
  if (!located) return doubts[0] ?? { ...(await absent(recall, name, symbols, commits)), notes };
  if (!others.length && located.places.every(({ declarations }) => declarations.length < 2))
    return { ...located, notes };
  return { ...candidatesFinding(name, candidatesOf([located, ...others])), notes };
}

export async function showSymbol(recall: Recall, { target, places, notes }: Found): Promise<Finding> {
  const place = places[0] as SymbolAt;
  const [declaration] = place.declarations as [SymbolAt['declarations'][0]];
  const { local, label, line, endLine } = declaration;
  const name = exactName({ ...target, file: place.path, local });
  const finding = await showSource(
    recall,
    place,
    { start: line, end: endLine },
    declarationRow(name, place.path, declaration),
  );
  const moved =
    target.key && place.path !== target.file ? [`It has since moved from ${place.path} to ${target.file}.`] : [];
  const data = { ...finding.data, kind: 'symbol', name, local, label };
  return { ...finding, data, notes: [...moved, ...finding.notes, ...notes] };
}
