// Gathers the lines that use a symbol from the edges, the ledger and the text, without reading any of them yet.
import { comparePaths, pluck, slices } from '../../common/collections.ts';
import { beanPropertyOf } from '../../format/code/conventions.ts';
import { ACCESSES, codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { wordMatcher } from '../../query/text/match.ts';
import { candidateChunks } from '../../query/text/narrow.ts';
import { isCounted } from '../../query/text/unexplained.ts';
import { type Step, stepsInto, type Through, throughOf } from '../../query/walk/steps.ts';
import { readNamesakeSites, readWriteMarks } from '../../snapshot/code/ledger.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import { type Place, readChunks, splitLines } from '../../snapshot/code/text.ts';
import { readUnexplainedPlaces } from '../../snapshot/code/unexplained.ts';

export const EVIDENCE = ['bound', 'unresolved', 'text'] as const;
export type Evidence = (typeof EVIDENCE)[number];

export interface Use extends Place {
  kind: string;
  evidence: Evidence;
  /** The node where the edge starts. */
  holder?: CodeNode;
  inferred?: boolean;
  through?: Through | { key: string; kind: 'accessor' } | null;
}

export interface Found {
  /** Each line once, with its strongest evidence. */
  uses: Use[];
  /** The names that stand for the subject: its own, and its accessors'. */
  names: string[];
  /** The names that were searched for, since the snapshot does not say which of their lines are explained. */
  searched: string[];
  /** The chunk at which that search goes on, if its budget ended it. */
  next?: number;
}

/** One answer searches this many characters, or finds this many lines, and leaves the rest to its cursor. */
const [MAX_CHARACTERS, MAX_LINES] = [36_000_000, 50_000];
const CHUNKS_PER_READ = 128;

const KINDS: Readonly<Record<string, string>> = {
  CALLS: 'call',
  IMPORTS: 'import',
  USES_TYPE: 'type',
  OVERRIDES: 'override',
  ANNOTATED_BY: 'annotation',
};

/** Of several edges on one line, the row shows the first of these kinds, or else any other. */
const TELLING = ['write', 'call', 'read'];
const rankOf = ({ kind }: Use): number => (TELLING.includes(kind) ? TELLING.indexOf(kind) : TELLING.length);

/** An older snapshot does not tell reads from writes. */
function kindOf(snapshot: Snapshot, type: string, writes: boolean): string {
  if (type !== 'REFERENCES') return KINDS[type] ?? type.toLowerCase();
  return writes ? 'write' : codeMeta(snapshot).unexplained ? 'read' : 'reference';
}

/** The edges that end at the subjects. The edge from an accessor is no use, but each use of the accessor is. */
async function boundUses(
  snapshot: Snapshot,
  subjects: readonly CodeNode[],
): Promise<{ uses: Use[]; accessors: CodeNode[] }> {
  const ids = subjects.map(({ id }) => id);
  const direct = await stepsInto(snapshot, ids, false);
  const accesses = new Map(direct.filter(({ type }) => type === ACCESSES).map((step) => [step.src, step]));
  const indirect = await stepsInto(snapshot, accesses.keys(), false);
  const steps = [...direct, ...indirect];
  const nodeAt = await readNodes(
    snapshot,
    steps.flatMap(({ src, through }) => [src, through?.id ?? src]),
  );
  const usesOf = (step: Step): Use[] => {
    const holder = nodeAt(step.src);
    const { file } = holder;
    const access = accesses.get(step.dst);
    if (file === null || step.type === ACCESSES) return [];
    const through = access ? { key: nodeAt(step.dst).key, kind: 'accessor' as const } : throughOf(step, nodeAt);
    return (step.lines.length ? step.lines : [holder.line ?? 1]).map((line) => {
      const kind = access
        ? kindOf(snapshot, 'REFERENCES', !!access.writes?.length)
        : kindOf(snapshot, step.type, !!step.writes?.includes(line));
      return { file, line, kind, evidence: 'bound', holder, inferred: step.inferred, through };
    });
  };
  return { uses: inOrder(steps.flatMap(usesOf)), accessors: [...accesses.keys()].map(nodeAt) };
}

/** Production code before tests, and then by place. */
const inOrder = (uses: Use[]): Use[] =>
  uses.sort(
    (a, b) =>
      Number(a.holder?.test) - Number(b.holder?.test) ||
      comparePaths(a.file, b.file) ||
      a.line - b.line ||
      rankOf(a) - rankOf(b),
  );

async function unresolvedUses(snapshot: Snapshot, names: readonly string[]): Promise<Use[]> {
  const sites = (await Promise.all(names.map((name) => readNamesakeSites(snapshot, name, 0, Infinity)))).flat();
  const writes = await readWriteMarks(
    snapshot,
    sites.map(({ site }) => site),
  );
  return inOrder(
    sites.flatMap(({ site: { type, line, properties }, owner: holder }): Use[] => {
      if (holder.file === null || line === null) return [];
      return [
        {
          file: holder.file,
          line,
          kind: kindOf(snapshot, type, writes.has(properties)),
          evidence: 'unresolved',
          holder,
        },
      ];
    }),
  );
}

/** A word to search for, and which of its lines count. */
interface Sought {
  word: string;
  counts?(path: string, line: string): boolean;
}

/** The files whose expressions call a Java accessor by its property's name, and that the graph does not bind. */
const BEAN_FILE = /\.(?:jsp[fx]?|tagx?|xhtml|ftl[hx]?|vm|mustache|hbs|peb|xml)$/i;
/** What marks a line of such a file as one with an expression, a form's field or a mapped column. */
const BEAN_USE = /[$#%{]\{|\$!?\w+\.|<#|\b(?:\w*property|path|name|test|collection)\s*=|\bas\s|^\s*[\w.]+,?\s*$/i;

function propertiesOf(nodes: readonly CodeNode[]): Sought[] {
  const counts = (path: string, line: string): boolean =>
    BEAN_FILE.test(path) && !/(?:^|\/)pom\.xml$/.test(path) && BEAN_USE.test(line);
  return [...new Set(nodes.flatMap((node) => beanPropertyOf(node) ?? []))].map((word) => ({ word, counts }));
}

/** The lines that hold any of the words, from a chunk on. */
async function search(
  snapshot: Snapshot,
  sought: readonly Sought[],
  from: number,
): Promise<{ places: Place[]; next?: number }> {
  const places: Place[] = [];
  if (sought.length === 0) return { places };
  const matchers = sought.map(({ word, counts }) => ({ matcher: wordMatcher(word), counts }));
  const chunks = (await candidateChunks(snapshot, { any: pluck(sought, 'word') }, false)).filter((id) => id >= from);
  let work = 0;
  for (const ids of slices(chunks, CHUNKS_PER_READ)) {
    for (const [i, pieces] of (await readChunks(snapshot, ids)).entries()) {
      if (work > MAX_CHARACTERS || places.length > MAX_LINES) return { places, next: ids[i] };
      for (const { path, firstLine, text } of pieces()) {
        work += text.length;
        if (!matchers.some(({ matcher }) => matcher.mayMatch(text))) continue;
        for (const [at, line] of splitLines(text).entries())
          if (matchers.some(({ matcher, counts }) => matcher.test(line) && (counts?.(path, line) ?? true)))
            places.push({ file: path, line: firstLine + at });
      }
    }
  }
  return { places };
}

/** `subjects` is one declaration, or else the stand-ins that bear an undeclared `name`, which may be none. */
export async function findUses(
  snapshot: Snapshot,
  name: string,
  subjects: readonly CodeNode[],
  fromChunk: number,
): Promise<Found> {
  const bound = await boundUses(snapshot, subjects);
  const named = [...subjects, ...bound.accessors].filter(({ external }) => !external);
  const names = named.length ? [...new Set(named.map((node) => node.name))] : [name.replace(/(?<=.)@external$/, '')];
  const indexed = names.filter((each) => named.some((node) => node.name === each && isCounted(snapshot, node)));
  const searched = names.filter((each) => !indexed.includes(each) && !each.includes('\n'));
  const [unresolved, listed, { places, next }] = await Promise.all([
    unresolvedUses(snapshot, names),
    fromChunk ? [] : readUnexplainedPlaces(snapshot, indexed),
    search(snapshot, [...searched.map((word) => ({ word })), ...propertiesOf(named)], fromChunk),
  ]);
  const text = [...listed, ...places].map((place): Use => ({ ...place, kind: 'mention', evidence: 'text' }));
  const seen = new Set<string>();
  const uses = [...bound.uses, ...unresolved, ...text].filter(
    ({ file, line }) => seen.size < seen.add(`${line} ${file}`).size,
  );
  return { uses, names, searched, next };
}
