import type { Finding } from '../answer/answer.ts';
import { oneLine, symbolJson } from '../answer/rows.ts';
import { present } from '../common/collections.ts';
import type { Snapshot } from '../format/snapshot.ts';
import { about, nameParameter, siteRow } from '../query/names/subject.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { outlineNotes } from '../query/scope/outlined.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { type Bridge, bridgesOf, NEAREST } from '../query/walk/bridges.ts';
import { FakeFilter } from '../query/walk/fakes.ts';
import { MAX_HOPS, MAX_VISITED, type PathSearch, shortestPath, type Ways } from '../query/walk/path.ts';
import { requestSteps } from '../query/walk/requests.ts';
import { membersOf, type Step, standingFor } from '../query/walk/steps.ts';
import { indirectionOf } from '../snapshot/code/neighbourhood.ts';
import { type CodeNode, readNodes } from '../snapshot/code/nodes.ts';
import {
  type Attached,
  candidatesOf,
  type End,
  endsNamed,
  openAttached,
  searchAcross,
  traceAcross,
} from './trace/across.ts';
import { firstHop, type Hop, hopOf, hopRow, lengthOf } from './trace/hops.ts';

const FIRST_BRIDGES = 15;

/**
 * A path may start in a member of a type, or in what calling `from` may run. It takes a request only where no calls
 * lead there, since matching reads every route, and it enters a fake only if it must.
 */
async function search(
  snapshot: Snapshot,
  from: CodeNode,
  to: CodeNode,
  readRequests: () => Promise<Step[]>,
): Promise<PathSearch & { hops?: Hop[] }> {
  const [members, derived] = await Promise.all([membersOf(snapshot, from), standingFor(snapshot, [from.id])]);
  const searched = async (ways: Ways): Promise<PathSearch> => {
    const entries = (await ways.keep?.(derived)) ?? derived;
    const starts = [from.id, ...entries.map(({ dst }) => dst), ...members.filter((id) => id !== to.id)];
    return shortestPath(snapshot, starts, [to.id], ways);
  };
  const fakes = new FakeFilter(snapshot);
  let found = await searched({ requests: [], keep: fakes.keep });
  const requests = found.path ? [] : await readRequests();
  if (requests.length) found = await searched({ requests, keep: fakes.keep });
  if (!found.path && fakes.hasDropped) found = await searched({ requests });
  if (!found.path) return found;
  const { start, steps } = found.path;
  const nodeAt = await readNodes(snapshot, [start, ...steps.flatMap(({ dst, through }) => [dst, through?.id ?? dst])]);
  const entry = derived.find(({ dst }) => dst === start);
  const through = entry ? { key: from.key, kind: indirectionOf(entry.type) } : null;
  const hops = steps.map((step) => hopOf(step, nodeAt(step.src), nodeAt));
  return { ...found, hops: [firstHop(nodeAt(start), through), ...hops] };
}

function bridgeJson({ site: { line, ref, reason }, owner, target }: Bridge) {
  return { file: owner.file, line, ref, reason, test: owner.test, in: owner.key, mayMean: target?.key ?? null };
}

function bridgeRow(bridge: Bridge): string {
  const row = bridgeJson(bridge);
  return `${siteRow(row)}  in ${oneLine(row.in)}${row.mayMean ? `  may mean ${oneLine(row.mayMean)}` : ''}`;
}

async function traceOf(
  asked: Asked,
  from: CodeNode,
  to: CodeNode,
  attached: () => Promise<Attached>,
  cursor: string | undefined,
): Promise<Finding> {
  const { snapshot } = asked;
  let reading: Promise<Step[]> | undefined;
  const requests = (): Promise<Step[]> => (reading ??= requestSteps(snapshot));
  const forward = await search(snapshot, from, to, requests);
  if (!forward.hops) {
    // The path may lead through another plane, or by an address that only its manifests give.
    const { others } = await attached();
    const ends = [from, to].map((node) => ({ snapshot, node })) as [End, End];
    forward.hops = others.length ? (await searchAcross([snapshot, ...others], ...ends)).hops : undefined;
  }
  const backward = forward.hops ? undefined : await search(snapshot, to, from, requests);
  const path = forward.hops ?? backward?.hops;
  const { bridges, whole } = forward.hops ? { bridges: [], whole: true } : await bridgesOf(snapshot, forward);
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'trace', [from.key, to.key], { cursor: next }));
  const { shown, section } = pager.list('bridges', bridges, FIRST_BRIDGES);
  const ranOut = forward.ranOut || (backward?.ranOut ?? false);
  const ends = `from ${oneLine(from.key)} to ${oneLine(to.key)}`;
  const none = forward.ranOut ? `the search ${ends} ran out before it found a path` : `no recorded call path ${ends}`;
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
      ...(path
        ? [{ title: `${backward ? 'the reverse path' : 'path'} (${lengthOf(path)})`, items: path.map(hopRow) }]
        : []),
      ...section(`unresolved calls that might bridge the gap (${bridges.length})`, bridgeRow),
    ],
    notes: present(
      ranOut && `A search ran out of its budget (${MAX_HOPS} calls, ${MAX_VISITED} symbols), so a path may exist.`,
      !whole && `Unresolved calls were looked for only in the nearest symbols that it calls, ${NEAREST} at most.`,
      ...outlineNotes(snapshot, [from.file, to.file]),
      ...callNotes(snapshot),
    ),
  };
}

/** An end that this plane does not declare is sought in the attached ones. */
function run({ from, to, cursor }: { from: string; to: string; cursor?: string }, asked: Asked): Promise<Finding> {
  const { snapshot } = asked;
  let opening: Promise<Attached> | undefined;
  const attached = (): Promise<Attached> => (opening ??= openAttached(asked));
  const withEnd = (name: string, answer: (end: End) => Promise<Finding>): Promise<Finding> =>
    about(asked, name, (node) => answer({ snapshot, node }), {
      cursor,
      otherwise: async () => {
        const ends = await endsNamed(await attached(), name);
        return ends.length > 1 ? candidatesOf(name, ends) : ends[0] && answer(ends[0]);
      },
    });
  return withEnd(from, (start) =>
    withEnd(to, async (end) =>
      start.snapshot === snapshot && end.snapshot === snapshot
        ? traceOf(asked, start.node, end.node, attached, cursor)
        : traceAcross(asked, await attached(), start, end),
    ),
  );
}

export const trace = defineVerb({
  name: 'trace',
  description:
    'The shortest call path between two symbols, also through events, requests and queues. With none: the reverse, and unresolved calls that might bridge the gap.',
  input: { from: nameParameter, to: nameParameter, cursor: cursorParameter },
  positional: ['from', 'to'],
  run,
});
