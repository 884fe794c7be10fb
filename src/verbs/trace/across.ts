// A trace of which one end, or the way between them, lies in an attached plane.
import type { Finding } from '../../answer/answer.ts';
import { oneLine, symbolJson, symbolRow } from '../../answer/rows.ts';
import { groupBy, present } from '../../common/collections.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type Unread, unreadNotes } from '../../query/across/peers.ts';
import { resolveExactly } from '../../query/names/resolve.ts';
import { callNotes } from '../../query/scope/blind-spots.ts';
import { outlineNotes } from '../../query/scope/outlined.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { MAX_HOPS, MAX_VISITED } from '../../query/walk/path.ts';
import { pathAcross } from '../../query/walk/planes.ts';
import { idsOfStep } from '../../query/walk/rows.ts';
import { membersOf, standingFor } from '../../query/walk/steps.ts';
import { type CodeNode, nodesAt, readNodes } from '../../snapshot/code/nodes.ts';
import { openSnapshot } from '../../store/open.ts';
import { firstHop, type Hop, hopOf, hopRow, lengthOf } from './hops.ts';

/** Each plane that is opened costs reads, of which one request has only so many. */
const MAX_PLANES = 24;
const MAX_CANDIDATES = 30;

export type End = { snapshot: Snapshot; node: CodeNode };

/** The attached planes whose graphs can be walked, and those that cannot. */
export type Attached = { others: Snapshot[]; unread: Unread[] };

export async function openAttached({ store, catalog }: Asked): Promise<Attached> {
  const attachments = catalog.attachments.filter(({ name }) => name !== catalog.plane);
  const opened = await Promise.all(
    attachments.map(async ({ name: plane, remote }, i): Promise<Snapshot | Unread> => {
      if (remote) return { plane, reason: 'a path is not followed into another service' };
      if (i >= MAX_PLANES) return { plane, reason: `a path is followed into ${MAX_PLANES} planes at most` };
      try {
        const found = await store.catalog(plane);
        return found ? await openSnapshot(store, found) : { plane, reason: 'this store has no such plane' };
      } catch (error) {
        if (error instanceof EdgeplaneError) return { plane, reason: error.message.replace(/\.$/, '') };
        throw error;
      }
    }),
  );
  return { others: opened.filter((each) => 'sql' in each), unread: opened.filter((each) => 'reason' in each) };
}

/** The declarations of other planes that a name means. `PLANE:name` chooses the plane. */
export async function endsNamed({ others }: Attached, name: string): Promise<End[]> {
  const chosen = others.find(({ plane }) => name.startsWith(`${plane}:`));
  const found = await Promise.all(
    (chosen ? [chosen] : others).map(async (snapshot) => {
      const { ids } = await resolveExactly(snapshot, chosen ? name.slice(chosen.plane.length + 1) : name);
      const nodes = await nodesAt(snapshot, ids.slice(0, MAX_CANDIDATES));
      return nodes.filter(({ external }) => !external).map((node) => ({ snapshot, node }));
    }),
  );
  return found.flat().slice(0, MAX_CANDIDATES);
}

const endJson = ({ snapshot: { plane }, node }: End) => ({ ...symbolJson(node), plane });

export const candidatesOf = (name: string, ends: readonly End[]): Finding => ({
  status: 'candidates',
  data: { name, candidates: ends.map(endJson) },
  sections: [
    {
      title: `candidates for ${oneLine(name)} in attached planes; ask again with one PLANE:key`,
      items: ends.map(({ snapshot, node }) => `${oneLine(snapshot.plane)}:${symbolRow(node)}`),
    },
  ],
  notes: [],
});

export async function searchAcross(
  planes: readonly Snapshot[],
  from: End,
  to: End,
): Promise<{ hops?: Hop[]; ranOut: boolean }> {
  const { snapshot, node } = from;
  const [members, derived] = await Promise.all([membersOf(snapshot, node), standingFor(snapshot, [node.id])]);
  const ids = [node.id, ...derived.map(({ dst }) => dst), ...members];
  const starts = ids.filter((id) => snapshot !== to.snapshot || id !== to.node.id).map((id) => ({ snapshot, id }));
  const { steps, ranOut } = await pathAcross(planes, starts, { snapshot: to.snapshot, id: to.node.id });
  if (!steps?.[0]) return { ranOut };
  const wanted = steps.flatMap(({ step, from, to }) => idsOfStep(step).map((id, i) => ({ id, at: i ? to : from })));
  const readers = new Map<Snapshot, (id: number) => CodeNode>();
  for (const [at, own] of groupBy(wanted, ({ at }) => at))
    readers.set(
      at,
      await readNodes(
        at,
        own.map(({ id }) => id),
      ),
    );
  const nodesOf = (at: Snapshot): ((id: number) => CodeNode) => readers.get(at) as (id: number) => CodeNode;
  const hops = steps.map(({ step, from, to }) => ({
    ...hopOf(step, nodesOf(from)(step.src), nodesOf(to)),
    plane: to.plane,
  }));
  return { hops: [{ ...firstHop(nodesOf(snapshot)(steps[0].step.src)), plane: snapshot.plane }, ...hops], ranOut };
}

export async function traceAcross(asked: Asked, { others, unread }: Attached, from: End, to: End): Promise<Finding> {
  const planes = [asked.snapshot, ...others];
  const forward = await searchAcross(planes, from, to);
  const backward = forward.hops ? undefined : await searchAcross(planes, to, from);
  const path = forward.hops ?? backward?.hops;
  const ranOut = forward.ranOut || (backward?.ranOut ?? false);
  const named = ({ snapshot, node }: End): string => oneLine(`${node.key} in ${snapshot.plane}`);
  const none = `no recorded path from ${named(from)} to ${named(to)}`;
  return {
    status: path ? 'ok' : 'not-found',
    data: {
      from: endJson(from),
      to: endJson(to),
      path: forward.hops ?? null,
      reversePath: backward?.hops ?? null,
      bridges: [],
      ranOut,
      cursor: null,
    },
    sections: [
      { items: backward ? [path || ranOut ? none : `${none}; none the other way`] : [] },
      ...(path
        ? [{ title: `${backward ? 'the reverse path' : 'path'} (${lengthOf(path)})`, items: path.map(hopRow) }]
        : []),
    ],
    notes: present(
      ranOut && `A search ran out of its budget (${MAX_HOPS} calls, ${MAX_VISITED} symbols), so a path may exist.`,
      !forward.hops &&
        "Between planes only requests and messages are followed. For a package's users, ask impact with across.",
      ...unreadNotes({ unread, hidden: asked.catalog.hiddenAttachments ?? 0 }),
      ...new Set([from, to].flatMap(({ snapshot, node }) => outlineNotes(snapshot, [node.file]))),
      ...callNotes(asked.snapshot),
    ),
  };
}
