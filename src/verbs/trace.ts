import type { Finding } from '../answer/answer.ts';
import { oneLine, placeOf, type SymbolJson, symbolJson } from '../answer/rows.ts';
import { present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import type { Snapshot } from '../format/snapshot.ts';
import { about, nameParameter, siteRow } from '../query/names/subject.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { type Bridge, bridgesOf, NEAREST } from '../query/walk/bridges.ts';
import { FakeFilter } from '../query/walk/fakes.ts';
import { MAX_HOPS, MAX_VISITED, type PathSearch, shortestPath } from '../query/walk/path.ts';
import { requestSteps } from '../query/walk/requests.ts';
import { type Marks, markedRow } from '../query/walk/rows.ts';
import { type KeepDerived, membersOf, type Step, standingFor, throughOf } from '../query/walk/steps.ts';
import { indirectionOf } from '../snapshot/code/neighbourhood.ts';
import { type CodeNode, readNodes } from '../snapshot/code/nodes.ts';

const FIRST_BRIDGES = 15;

/** A node of a path, with the step that leads to it. The first has none. */
type Hop = SymbolJson &
  Marks & {
    /** `CALLS`, the type of a framework's hop, or `requests` with the `route`. */
    type: string | null;
    route?: string;
    site: Pick<SymbolJson, 'file' | 'line'> | null;
  };

/** A path may start in a member of a type, or in what calling `from` may run. It enters a fake only if it must. */
async function search(
  snapshot: Snapshot,
  from: CodeNode,
  to: CodeNode,
  requests: readonly Step[],
): Promise<PathSearch & { hops?: Hop[] }> {
  const [members, derived] = await Promise.all([membersOf(snapshot, from), standingFor(snapshot, [from.id])]);
  const searched = async (keep?: KeepDerived): Promise<PathSearch> => {
    const entries = (await keep?.(derived)) ?? derived;
    const starts = [from.id, ...entries.map(({ dst }) => dst), ...members.filter((id) => id !== to.id)];
    return shortestPath(snapshot, starts, [to.id], { requests, keep });
  };
  const fakes = new FakeFilter(snapshot);
  const real = await searched(fakes.keep);
  const found = real.path || !fakes.hasDropped ? real : await searched();
  if (!found.path) return found;
  const { start, steps } = found.path;
  const nodeAt = await readNodes(snapshot, [start, ...steps.flatMap(({ dst, through }) => [dst, through?.id ?? dst])]);
  const entry = derived.find(({ dst }) => dst === start);
  const through = entry ? { key: from.key, kind: indirectionOf(entry.type) } : null;
  const hops = steps.map(
    (step): Hop => ({
      ...symbolJson(nodeAt(step.dst)),
      type: step.type,
      route: step.route,
      site: { file: nodeAt(step.src).file, line: step.lines[0] ?? null },
      through: throughOf(step, nodeAt),
      inferred: step.inferred,
    }),
  );
  return {
    ...found,
    hops: [{ ...symbolJson(nodeAt(start)), type: null, site: null, through, inferred: false }, ...hops],
  };
}

function hopRow({ type, route, site, through, inferred, ...symbol }: Hop): string {
  const how = type === 'CALLS' ? 'called' : `by ${type}${route ? ` ${oneLine(route)}` : ''}`;
  const row = markedRow(symbol, site && `${how} at ${placeOf(site)}`, { through, inferred });
  return site ? `→ ${row}` : row;
}

function bridgeJson({ site: { line, ref, reason }, owner, target }: Bridge) {
  return { file: owner.file, line, ref, reason, test: owner.test, in: owner.key, mayMean: target?.key ?? null };
}

function bridgeRow(bridge: Bridge): string {
  const row = bridgeJson(bridge);
  return `${siteRow(row)}  in ${oneLine(row.in)}${row.mayMean ? `  may mean ${oneLine(row.mayMean)}` : ''}`;
}

async function traceOf(asked: Asked, from: CodeNode, to: CodeNode, cursor: string | undefined): Promise<Finding> {
  const { snapshot } = asked;
  const requests = await requestSteps(snapshot);
  const forward = await search(snapshot, from, to, requests);
  const backward = forward.hops ? undefined : await search(snapshot, to, from, requests);
  const path = forward.hops ?? backward?.hops;
  const { bridges, whole } = forward.hops ? { bridges: [], whole: true } : await bridgesOf(snapshot, forward);
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'trace', [from.key, to.key], { cursor: next }));
  const { shown, section } = pager.list('bridges', bridges, FIRST_BRIDGES);
  const ranOut = forward.ranOut || (backward?.ranOut ?? false);
  const ends = `from ${oneLine(from.key)} to ${oneLine(to.key)}`;
  const none = forward.ranOut ? `the search ${ends} ran out before it found a path` : `no recorded call path ${ends}`;
  const hops = path?.filter(({ type }) => type && type !== 'CALLS').length ?? 0;
  const length = counted((path?.length ?? 1) - 1 - hops, 'call') + (hops ? `, ${counted(hops, 'hop')}` : '');
  const title = `${backward ? 'the reverse path' : 'path'} (${length})`;
  return {
    status: path ? 'ok' : 'not-found',
    data: {
      from: symbolJson(from),
      to: symbolJson(to),
      path: forward.hops ?? null,
      reversePath: backward?.hops ?? null,
      bridges: shown.map(bridgeJson),
      ranOut,
      cursor: pager.finish(),
    },
    sections: [
      { items: backward ? [path || backward.ranOut ? none : `${none}; none the other way`] : [] },
      ...(path ? [{ title, items: path.map(hopRow) }] : []),
      ...section(`unresolved calls that might bridge the gap (${bridges.length})`, bridgeRow),
    ],
    notes: present(
      ranOut && `A search ran out of its budget (${MAX_HOPS} calls, ${MAX_VISITED} symbols), so a path may exist.`,
      !whole && `Unresolved calls were looked for only in the nearest symbols that it calls, ${NEAREST} at most.`,
      ...callNotes(snapshot),
    ),
  };
}

export const trace = defineVerb({
  name: 'trace',
  description:
    'The shortest call path between two symbols, also through events, jobs and requests. With none: the reverse, and unresolved calls that might bridge the gap.',
  input: { from: nameParameter, to: nameParameter, cursor: cursorParameter },
  positional: ['from', 'to'],
  run: ({ from, to, cursor }, asked) =>
    about(asked, from, (start) => about(asked, to, (end) => traceOf(asked, start, end, cursor), { cursor }), {
      cursor,
    }),
});
