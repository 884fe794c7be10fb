// Follows a radius on from the planes that it has reached, to the planes that depend on those in turn:
//
//     money: round  ←  checkout: tax ← total  ←  storefront: Basket        at the distances 0, 1, 2 and 3
//
// Each plane's own code is walked as the first one's was, with what is left of the depth. The walks at one distance share one
// question to the other planes, so that without an index each is read once for a distance, and not once for a walk.
import { groupBy, inTurns, pluck, present, remembered } from '../../common/collections.ts';
import { counted, firstFew } from '../../common/counted.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { nodesByKey } from '../../snapshot/code/names.ts';
import { readNodes } from '../../snapshot/code/nodes.ts';
import { readServed } from '../../snapshot/code/wire.ts';
import { openSnapshot } from '../../store/open.ts';
import type { Asked } from '../scope/verb.ts';
import { type Reached, walkRadius } from '../walk/radius.ts';
import { withRequests } from '../walk/requests.ts';
import { isAmong, RouteReach } from '../walk/routes.ts';
import { Matcher } from '../wire/match.ts';
import { type OutsideName, outsideNames } from './names.ts';
import { isSpent, OUT_OF_READS } from './peer.ts';
import { askPeers, notesOnFew, PEERS_AT_ONCE, type Peers, type Unread, unreadOf, withOwn } from './peers.ts';
import {
  type Dependent,
  exposed,
  firstBatch,
  isReaching,
  MAX_SYMBOLS,
  type PlaneImpact,
  type RadiusAcross,
  type Requester,
  requestsInto,
  usesIn,
} from './radius.ts';

/** The most walks in other planes that one answer makes, the nearest first. Each costs ten reads or more. */
const MAX_WALKS = 40;

/** A symbol at which the radius enters a plane. `type` is that of the edge by which it does. */
type Entry = { plane: string; key: string; type: string; distance: number };

type Found = Pick<PlaneImpact, 'plane' | 'commit' | 'uses' | 'dependents' | 'requests'>;

/** What the radius has become inside one plane: the names and routes by which others may reach it, and their distances. */
interface Walk {
  plane: string;
  distance: number;
  names: Map<string, OutsideName>;
  distances: Map<string, number>;
  requestsOf(plane: string): Requester[];
}

/** Groups walks so that the names of each group fit one question. Those of a single walk always do. */
function sharing(walks: readonly Walk[]): Walk[][] {
  const groups: Walk[][] = [];
  for (const walk of walks) {
    const last = groups.at(-1);
    const names = [...(last ?? []), walk].flatMap((each) => [...each.names.values()]);
    if (last && firstBatch(names).length === names.length) last.push(walk);
    else groups.push([walk]);
  }
  return groups;
}

/** The distance of each symbol of a radius that another plane may reach, by its key. */
async function distancesOf(
  snapshot: Snapshot,
  steps: readonly Pick<Reached, 'src' | 'distance'>[],
  exposedIds: readonly number[],
  matcher?: Matcher,
): Promise<Map<string, number>> {
  const byId = new Map(steps.map(({ src, distance }) => [src, distance]));
  const nodeAt = await readNodes(snapshot, exposedIds);
  const served = matcher?.served.filter(({ plane, id }) => plane === snapshot.plane && byId.has(id)) ?? [];
  const symbols = [...exposedIds.map(nodeAt), ...served.map(({ id, symbol }) => ({ id, key: symbol }))];
  return new Map(symbols.map(({ id, key }) => [key, byId.get(id) ?? 0]));
}

/** Where a change enters a plane's production code. */
function entriesOf({ plane, dependents, requests }: Found, distances: ReadonlyMap<string, number>): Entry[] {
  return [...dependents, ...requests.map((each) => ({ ...each, type: 'CALLS' }))].flatMap(
    ({ key, type, test, reaches }) =>
      test || type === 'IMPORTS' ? [] : { plane, key, type, distance: (distances.get(reaches) ?? 0) + 1 },
  );
}

class Onward {
  readonly unread: Unread[] = [];
  /** The planes whose walks or lists of names were cut short. */
  readonly cut = new Set<string>();
  private readonly walked = new Map<string, Set<number>>();
  private matching?: Promise<Matcher>;

  constructor(
    private readonly asked: Asked,
    private readonly group: Peers,
    private readonly depth: number,
    matcher: Matcher | undefined,
    inside: Set<number>,
  ) {
    this.matching = matcher && Promise.resolve(matcher);
    this.walked.set(asked.snapshot.plane, inside);
  }

  /** Walks one plane's code from some entries, which are at one distance. */
  async walk(entries: readonly Entry[]): Promise<Walk> {
    const [{ plane, distance }] = entries as [Entry];
    const snapshot = await this.open(plane);
    const walked = remembered(this.walked, plane, () => new Set<number>());
    const [nodes, served] = await Promise.all([nodesByKey(snapshot, pluck(entries, 'key')), readServed(snapshot)]);
    const seeds = entries.flatMap(({ type }, i): Reached[] => {
      const src = nodes[i]?.find(({ external }) => !external)?.id;
      const step = { type, dst: 0, lines: [], inferred: false, pinned: false, binding: false, distance };
      return src === undefined || walked.has(src) ? [] : [{ ...step, src }];
    });
    const left = this.depth - 1 - distance;
    const reach = new RouteReach(served, new Set(pluck(seeds, 'src')));
    const radius = await walkRadius(snapshot, pluck(seeds, 'src'), left, withRequests(snapshot, served, reach));
    const further = radius.reached.map((step) => ({ ...step, distance: step.distance + distance }));
    const reached = [...seeds, ...further].filter(({ src }) => walked.size < walked.add(src).size);
    const inside = new Set(pluck(reached, 'src'));
    const ids = await exposed({ ...this.asked, snapshot }, [], reached);
    const all = await outsideNames(snapshot, ids.slice(0, MAX_SYMBOLS));
    const names = new Map(firstBatch(all).map((each) => [each.name, each]));
    if (radius.endedBy === 'budget' || ids.length > MAX_SYMBOLS || all.length > names.size) this.cut.add(plane);

    const routes = reach.routes(inside);
    const matcher = routes.length ? await this.matcher() : undefined;
    const requestsOf = requestsInto(plane, isAmong(routes), matcher);
    const distances = await distancesOf(snapshot, reached, ids, matcher);
    return { plane, distance, names, distances, requestsOf };
  }

  /** What other planes have of the radii of some walks, and where those enter them. */
  async beyond(walks: readonly Walk[]): Promise<{ found: Found; next: Entry[] }[]> {
    const question = { keys: [...new Set(walks.flatMap(({ names }) => [...names.keys()]))] };
    // A plane that only has a namesake of its own does not depend on these, and is not read.
    const likely = await Promise.all(this.group.peers.map((peer) => peer.isLikely?.(question) ?? true));
    const peers = this.group.peers.filter(
      ({ name }, i) =>
        (likely[i] && walks.some(({ plane, names }) => plane !== name && names.size)) ||
        walks.some(({ requestsOf }) => requestsOf(name).length),
    );
    const replies = await askPeers({ peers, unread: this.unread, hidden: 0 }, question);
    return walks.flatMap(({ plane, distance, names, distances, requestsOf }) => {
      const via = <Row extends Dependent | Requester>(row: Row): Row => ({
        ...row,
        via: plane,
        distance: (distances.get(row.reaches) ?? distance) + 1,
      });
      return replies.flatMap(({ peer: { name }, reply: { commit, keys } }) => {
        if (name === plane) return [];
        const { uses, dependents } = usesIn(keys, names);
        const found = {
          plane: name,
          commit,
          uses,
          dependents: dependents.map(via),
          requests: requestsOf(name).map(via),
        };
        return isReaching(found) ? { found, next: entriesOf(found, distances) } : [];
      });
    });
  }

  private async open(plane: string): Promise<Snapshot> {
    const { store, snapshot, catalog: own } = this.asked;
    if (plane === snapshot.plane) return snapshot;
    if (isSpent(store)) throw new EdgeplaneError('unavailable', OUT_OF_READS);
    const isFar = own.attachments.some(({ name, remote }) => remote && name === plane);
    const catalog = isFar ? undefined : await store.catalog(plane);
    if (!catalog) throw new EdgeplaneError('not-found', 'it is not in this store');
    return openSnapshot(store, catalog);
  }

  private matcher(): Promise<Matcher> {
    this.matching ??= askPeers({ ...this.group, unread: this.unread }, { routes: true }).then(
      (replies) => new Matcher(replies.map(({ peer, reply }) => ({ ...reply.routes, plane: peer.name }))),
    );
    return this.matching;
  }
}

/** Adds to `first`, which has the direct users of a radius in every other plane, those who reach it through them. */
export async function withOnward(
  asked: Asked,
  seeds: readonly number[],
  reached: readonly Reached[],
  depth: number,
  first: RadiusAcross,
): Promise<RadiusAcross> {
  const reaching = first.planes.filter(isReaching);
  if (reaching.length === 0) return first;
  const steps = [...seeds.map((src) => ({ src, distance: 0 })), ...reached];
  const distances = await distancesOf(asked.snapshot, steps, await exposed(asked, seeds, reached), first.matcher);
  const unreadBefore = new Set(pluck(first.unread, 'plane'));
  const group = await withOwn(asked, 'all');
  group.peers = group.peers.filter(({ name }) => !unreadBefore.has(name));
  const onward = new Onward(asked, group, depth, first.matcher, new Set(pluck(steps, 'src')));
  const planes = new Map(first.planes.map((each) => [each.plane, each]));
  const pending = reaching.flatMap((each) => entriesOf(each, distances));
  const ended: Unread[] = [];
  const unwalked = new Set<string>();
  for (let distance = 1, room = MAX_WALKS; distance < depth; distance++) {
    const due = [
      ...groupBy(
        pending.filter((entry) => entry.distance === distance),
        ({ plane }) => plane,
      ),
    ];
    for (const [plane] of due.splice(room)) unwalked.add(plane);
    room -= due.length;
    const walks = await inTurns(due, PEERS_AT_ONCE, ([plane, entries]) =>
      onward.walk(entries).catch((error) => void ended.push(unreadOf(plane, error))),
    );
    for (const some of sharing(walks.flatMap((each) => each ?? []))) {
      for (const { found, next } of await onward.beyond(some)) {
        const { plane, commit, ...more } = found;
        pending.push(...next);
        const before = planes.get(plane) ?? { plane, commit, declares: [], holds: [], unresolved: [] };
        const { uses = [], dependents = [], requests = [] } = planes.get(plane) ?? {};
        planes.set(plane, {
          ...before,
          uses: [...uses, ...more.uses],
          dependents: [...dependents, ...more.dependents],
          requests: [...requests, ...more.requests],
        });
      }
    }
  }
  const all = [...planes.values()];
  const missed = [...new Set(pluck(onward.unread, 'plane'))];
  const notes = present(
    unwalked.size &&
      `The walk did not go on from ${counted(unwalked.size, 'plane')}, such as ${firstFew([...unwalked], 3)}. Ask impact of a dependent there.`,
    onward.cut.size && `The walk on from ${firstFew([...onward.cut], 3)} was cut short; a lower depth narrows it.`,
    missed.length &&
      `${firstFew(missed, 3)} could not be asked about the planes in between: ${onward.unread[0]?.reason}.`,
    ...notesOnFew(
      ended,
      ({ plane, reason }) => `The walk did not go on from ${plane}: ${reason}.`,
      ({ length }) => `Nor did it from ${counted(length, 'more plane')}.`,
    ),
  );
  const totals = { ...first.totals, reaching: all.filter(isReaching).length };
  return { ...first, planes: all, totals, notes: [...first.notes, ...notes] };
}
