// Follows a radius (all that reaches some changed symbols) into the planes of other repositories.

import { type SymbolJson, symbolJson } from '../../answer/rows.ts';
import { groupBy, pluck, present, sum } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { codeMeta } from '../../format/code/schema.ts';
import { type ProtocolName, protocolOf, type WireSite } from '../../format/endpoint.ts';
import { readNodes } from '../../snapshot/code/nodes.ts';
import { readContracts, readServed, readWire } from '../../snapshot/code/wire.ts';
import type { Asked } from '../scope/verb.ts';
import { isPublishBy, runningIt } from '../walk/messages.ts';
import type { Reached } from '../walk/radius.ts';
import { isAmong } from '../walk/routes.ts';
import { Matcher, spell } from '../wire/match.ts';
import type { PlaneSite } from '../wire/protocol.ts';
import { endsOf } from '../wire/rpcs.ts';
import { coordinatesOf } from './coordinates.ts';
import { MAX_COPIES, spareCopies, surplusCopies } from './copies.ts';
import { type Dependency, type KeyUse, LOOKUP_BATCH, MAX_NAME_LENGTH, MAX_NAMESAKES } from './lookup.ts';
import { type Detour, type OutsideName, outsideNames } from './names.ts';
import { askPeers, notesOnFew, peersOf, type Reach, type Unread, unreadNotes } from './peers.ts';

/** Other planes are asked about this many symbols of a radius, the nearest first. */
export const MAX_SYMBOLS = 1_000;
/** What a batch of names may add up to, well inside a request's body. */
const MAX_NAME_CHARACTERS = 250_000;

/** Set on a row that reaches the radius through another plane: that plane, which `reaches` is a key of, and the steps in all. */
export type Via = { via?: string; distance?: number };

/** A symbol of another plane that refers to the radius. */
export type Dependent = SymbolJson &
  Via & {
    /** The edge, and its lines in this symbol's file. */
    type: string;
    lines: number[];
    /** The name as that plane writes it, and the key here that it leads to. */
    target: string;
    reaches: string;
    through: Detour | null;
  };

/** A request that reaches a route inside the radius. */
export type Requester = Pick<SymbolJson, 'key' | 'file' | 'line' | 'test'> &
  Via & {
    service: string | null;
    protocol: ProtocolName;
    request: string;
    route: string;
    /** The key of the route's handler, or of the method of a .proto. */
    reaches: string;
    /** Set where the symbol is no caller, but implements a method of a .proto that is inside the radius. */
    handles?: true;
  };

/** What one other plane has to do with a radius. */
export type PlaneImpact = {
  plane: string;
  commit: string;
  declares: Dependency[];
  /** The keys in the radius that the other plane declares itself, as a vendored copy does. */
  holds: string[];
  /** For each name that the other plane refers to, how many of its symbols do. `dependents` may list fewer. */
  uses: { target: string; production: number; tests: number }[];
  dependents: Dependent[];
  requests: Requester[];
  /** Sites that use a changed symbol's name and were bound to nothing. Any may be a dependent. */
  unresolved: { name: string; sites: number }[];
};

type Method = { path: string; symbol: string };

export interface RadiusAcross {
  /** Every other plane that was read, whether or not it has anything to do with the radius. */
  planes: PlaneImpact[];
  /** The asked plane's own requests that reach the radius. */
  ownRequests: Requester[];
  /** The endpoints of all these planes, if the radius serves or publishes anything. */
  matcher?: Matcher;
  totals: { read: number; holding: number; declaring: number; reaching: number };
  unread: Unread[];
  notes: string[];
}

/** What another plane can refer to. A module that only imports the radius passes nothing on to those who import it. */
export async function exposed(
  { snapshot }: Asked,
  seeds: readonly number[],
  reached: readonly Reached[],
): Promise<number[]> {
  const { firstTest, firstStandIn } = codeMeta(snapshot);
  const steps = reached.filter(({ src, type }) => src < firstTest && type !== 'IMPORTS').slice(0, MAX_SYMBOLS + 1);
  const nodeAt = await readNodes(snapshot, pluck(steps, 'src'));
  const passes = ({ src, type }: Reached, i: number): boolean =>
    type === 'CALLS' || nodeAt(src).label !== 'Module' || i === MAX_SYMBOLS;
  const own = seeds.filter((id) => id < firstTest || id >= firstStandIn);
  return [...new Set([...own, ...steps.filter(passes).map(({ src }) => src)])];
}

export function firstBatch(names: readonly OutsideName[]): OutsideName[] {
  let room = MAX_NAME_CHARACTERS;
  const fits = ({ name: { length } }: OutsideName): boolean => {
    room -= length;
    return room >= 0 && length <= MAX_NAME_LENGTH;
  };
  return names.slice(0, LOOKUP_BATCH).filter(fits);
}

type Uses = Pick<PlaneImpact, 'holds' | 'uses' | 'dependents'>;

export function usesIn(found: readonly KeyUse[], names: ReadonlyMap<string, OutsideName>): Uses {
  const known = found.flatMap((use) => {
    const name = names.get(use.key);
    return name ? [{ use, ...name }] : [];
  });
  const holds = new Set(known.filter(({ use, through }) => use.holds && !through).map(({ node }) => node.key));
  const reaching = known.flatMap(({ use, node, through = null }) => {
    if (use.holds || holds.has(node.key)) return [];
    // Naming a type runs no constructor, and overriding a method calls none of its other overrides.
    const runs = (type: string): boolean =>
      through === 'construction'
        ? type === 'CALLS' || type === 'EXTENDS'
        : through !== 'dispatch' || type !== 'OVERRIDES';
    const dependents = use.referrers
      .filter(({ type }) => runs(type))
      .map(({ type, lines, ...symbol }): Dependent => {
        return { ...symbolJson(symbol), type, lines, target: use.key, reaches: node.key, through };
      });
    const dropped = use.referrers.filter(({ type }) => !runs(type));
    const tests = dropped.filter(({ test }) => test).length;
    const counts = { production: use.production - (dropped.length - tests), tests: use.tests - tests };
    return counts.production + counts.tests > 0 ? [{ dependents, use: { target: use.key, ...counts } }] : [];
  });
  return {
    holds: [...holds],
    uses: reaching.map(({ use }) => use),
    dependents: reaching.flatMap(({ dependents }) => dependents),
  };
}

type Hit = { request: PlaneSite; route: PlaneSite };
const knownHits = new WeakMap<Matcher, Map<string, Hit[]>>();

/** Every match, by the plane of its route. A radius that goes on through several planes asks for them in each. */
function hitsByPlane(matcher: Matcher): Map<string, Hit[]> {
  const all = (): Hit[] =>
    matcher.requests.flatMap((request) => matcher.match(request).routes.map((route) => ({ request, route })));
  const hits = knownHits.get(matcher) ?? groupBy(all(), ({ route }) => route.plane);
  knownHits.set(matcher, hits);
  return hits;
}

/**
 * Gives each plane's requests into the radius. All routes take part, since a closer one elsewhere takes a request away
 * from the radius.
 */
export function requestsInto(
  home: string,
  isAffected: (route: WireSite) => boolean,
  matcher: Matcher | undefined,
): (plane: string) => Requester[] {
  if (!matcher) return () => [];
  const hits = (hitsByPlane(matcher).get(home) ?? []).filter(({ route }) => isAffected(route));
  hits.sort((a, b) => Number(a.request.test) - Number(b.request.test));
  const from = groupBy(hits, ({ request }) => request.plane);
  return (plane) =>
    (from.get(plane) ?? []).map(({ request, route }) => {
      const { symbol: key, file, line, test } = request;
      const link = { service: matcher.network.serviceOf(request)?.name ?? null, protocol: protocolOf(request) };
      return { key, file, line, test, ...link, request: spell(request), route: spell(route), reaches: route.symbol };
    });
}

/** Adds another plane's handlers and callers of the methods of .proto files that are inside the radius. */
function withEnds(known: Requester[], ends: ReturnType<typeof endsOf<Method>>, matcher?: Matcher): Requester[] {
  const listed = new Set(known.map(({ file, line, request }) => `${file} ${line} ${request}`));
  const added = ends.flatMap(({ end, method }): Requester[] => {
    const { symbol: key, file, line, test, side } = end;
    if (listed.has(`${file} ${line} ${spell(end)}`)) return [];
    const link = { service: matcher?.network.serviceOf(end)?.name ?? null, protocol: protocolOf(end) };
    const names = { request: spell(end), route: spell({ ...end, path: method.path }), reaches: method.symbol };
    return [{ key, file, line, test, ...link, ...names, ...(side === 'serves' && { handles: true }) }];
  });
  return [...known, ...added].sort((a, b) => Number(a.test) - Number(b.test));
}

export const isReaching = ({ uses, requests }: Pick<PlaneImpact, 'uses' | 'requests'>): boolean =>
  uses.length + requests.length > 0;

const totalOf = ({ uses }: PlaneImpact): number => sum(uses.map(({ production, tests }) => production + tests));

function planeNotes(planes: readonly PlaneImpact[]): string[] {
  const sitesOf = ({ unresolved }: PlaneImpact): number => sum(unresolved.map(({ sites }) => sites));
  const namesOf = ({ unresolved }: PlaneImpact): string =>
    `name${unresolved.length > 1 ? 's' : ''} ${unresolved.map(({ name }) => name).join(', ')}`;
  return [
    ...notesOnFew(
      planes.filter((each) => totalOf(each) > each.dependents.length),
      (each) =>
        `Only ${each.dependents.length} of ${totalOf(each)} dependents in ${each.plane} are listed; context on a name there lists all.`,
      ({ length }) =>
        `Only some dependents are listed in ${counted(length, 'more plane')}. In JSON, uses counts them all.`,
    ),
    ...notesOnFew(
      planes.filter(sitesOf),
      (each) => `${each.plane} also uses the ${namesOf(each)} at ${counted(sitesOf(each), 'unresolved site')}.`,
      ({ length }) => `There are such sites in ${counted(length, 'more plane')}. In JSON, unresolved counts them.`,
    ),
  ];
}

/**
 * What other planes have to do with a radius: `seeds` are the changed nodes, and `reached` is what `walkRadius` found
 * from them. The routes of `handlers` count as inside it too. It asks each plane one question.
 */
export async function radiusAcross(
  asked: Asked,
  seeds: readonly number[],
  reached: readonly Reached[],
  reach: Reach,
  routes?: readonly WireSite[],
): Promise<RadiusAcross> {
  const { snapshot } = asked;
  const inside = new Set([...seeds, ...reached.map(({ src }) => src)]);
  const isAffected = routes ? isAmong(routes) : ({ id }: WireSite): boolean => inside.has(id);
  const [group, ids, served, contracts] = await Promise.all([
    peersOf(asked, reach),
    exposed(asked, seeds, reached),
    readServed(snapshot),
    readContracts(snapshot),
  ]);
  const methods = contracts.filter(({ id }) => inside.has(id));
  const serves = methods.length > 0 || served.some(isAffected);
  const all = await outsideNames(snapshot, ids.slice(0, MAX_SYMBOLS));
  const names = new Map(firstBatch(all).map((each) => [each.name, each]));
  const nodes = [...new Set(all.map(({ node }) => node))];
  const files = nodes.flatMap(({ file }) => file ?? []);
  const [coordinates, wire] = await Promise.all([
    coordinatesOf(snapshot, files),
    serves || codeMeta(snapshot).publishes ? readWire(snapshot) : undefined,
  ]);
  const routed = serves || wire?.sites.some(isPublishBy(runningIt(seeds, reached)));
  const changed = nodes.filter(({ id, name }) => seeds.includes(id) && name && name.length <= MAX_NAME_LENGTH);
  const namesakes = [...new Set(changed.map(({ name }) => name))].slice(0, MAX_NAMESAKES);
  const question = { keys: [...names.keys()], coordinates, namesakes, routes: routed || undefined };
  const spared = await spareCopies(asked.catalog, group, question);
  const replies = await askPeers(group, question);
  const wires = routed ? replies.map(({ peer, reply }) => ({ ...reply.routes, plane: peer.name })) : [];
  const matcher = routed && wire ? new Matcher([{ ...wire, plane: snapshot.plane }, ...wires]) : undefined;
  const requestsOf = requestsInto(snapshot.plane, isAffected, matcher);
  const ends = methods.length
    ? endsOf(methods, [{ sites: [], prefixes: [], hosts: [], contracts, plane: snapshot.plane }, ...wires])
    : [];
  const planes = replies.map(({ peer: { name: plane }, reply }): PlaneImpact => {
    const requests = withEnds(
      requestsOf(plane),
      ends.filter(({ end }) => end.plane === plane),
      matcher,
    );
    const found = { declares: reply.coordinates, ...usesIn(reply.keys, names), requests };
    // Any repository may use a common name. Only in one that uses this package does that say anything.
    const unresolved = found.declares.length + found.uses.length ? reply.namesakes : [];
    return { plane, commit: reply.commit, ...found, unresolved };
  });
  const surplus = surplusCopies(asked.catalog, planes);
  for (const each of surplus) each.holds = [];
  const count = (test: (each: PlaneImpact) => unknown): number => planes.filter(test).length;
  const alone = planes.length + group.unread.length + group.hidden === 0;
  return {
    planes,
    ownRequests: requestsOf(snapshot.plane),
    matcher,
    totals: {
      read: planes.length,
      holding: count(({ holds }) => holds.length),
      declaring: count(({ declares }) => declares.length),
      reaching: count(isReaching),
    },
    unread: group.unread,
    notes: present(
      alone && reach === 'attached' && 'No plane is attached. Use `edgeplane attach`, or pass across all.',
      (ids.length > MAX_SYMBOLS || all.length > names.size) &&
        `Other planes were asked about the nearest ${names.size} names of the radius only; a lower depth narrows it.`,
      count(({ uses }) => uses.length) &&
        `Other planes are joined by name, whatever version or overload they use, and only direct users ${reach === 'all' ? 'in each ' : ''}are listed.`,
      (spared || surplus.length) &&
        `More planes may hold their own: only the first ${MAX_COPIES} that have no other tie to this one are listed and counted.`,
      ...planeNotes(planes),
      ...unreadNotes(group),
    ),
  };
}
