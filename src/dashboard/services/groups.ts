// Divides a system that is too large for one picture into groups of services that mostly call each other.
//
// Each service starts as a group. Two groups merge when each is the other's best partner: the one with which it shares
// the most links beyond what chance would give them (modularity). A service that very many are linked to would pull
// them all into one group, so it is set apart first.
import { groupBy } from '../../common/collections.ts';
import { type Member, MOST, type Pair, pairsOf } from './system.ts';

export interface Group {
  /** The title of its busiest member. The services that are set apart form groups of a `kind` instead. */
  id: string;
  kind?: 'hubs' | 'satellites' | 'unlinked';
  members: Member[];
  /** The pairs that have both ends in it. */
  pairs: Pair[];
}

/** A group as it grows. `degree` counts the ends of its members' pairs. */
type Cluster = { order: number; members: Member[]; degree: number };

const neighboursOf = (member: Member): Set<Member> =>
  new Set(pairsOf(member).map(({ from, to }) => (from === member ? to : from)));

function bestPartners(pairs: readonly Pair[], clusterOf: ReadonlyMap<Member, Cluster>): Map<Cluster, Cluster> {
  const ends = pairs.flatMap(({ from, to }) => {
    const [a, b] = [clusterOf.get(from), clusterOf.get(to)] as [Cluster, Cluster];
    return a === b || a.members.length + b.members.length > MOST.boxes ? [] : [[a, b] as const, [b, a] as const];
  });
  const best = new Map<Cluster, Cluster>();
  for (const [own, shared] of groupBy(ends, ([own]) => own)) {
    const [partner] = [...groupBy(shared, ([, other]) => other)]
      .map(([other, { length }]) => ({ other, gain: length - (own.degree * other.degree) / (2 * pairs.length) }))
      .sort((a, b) => b.gain - a.gain || a.other.order - b.other.order);
    if (partner && partner.gain > 0) best.set(own, partner.other);
  }
  return best;
}

function clustersOf(members: readonly Member[]): Member[][] {
  const clusterOf = new Map(members.map((member, order) => [member, { order, members: [member], degree: 0 }]));
  const pairs = members.flatMap(({ calls }) => calls.filter(({ to }) => clusterOf.has(to)));
  for (const end of pairs.flatMap(({ from, to }) => [from, to])) (clusterOf.get(end) as Cluster).degree++;
  for (;;) {
    const best = bestPartners(pairs, clusterOf);
    const mutual = [...best].filter(([a, b]) => best.get(b) === a && a.order < b.order);
    if (mutual.length === 0) return [...groupBy(members, (member) => clusterOf.get(member)).values()];
    for (const [kept, joined] of mutual) {
      kept.members.push(...joined.members);
      kept.degree += joined.degree;
      for (const member of joined.members) clusterOf.set(member, kept);
    }
  }
}

function groupOf(members: Member[], kind?: Group['kind']): Group {
  const own = new Set(members);
  const busiest = members.reduce((most, each) => (pairsOf(each).length > pairsOf(most).length ? each : most));
  const pairs = members.flatMap(({ calls }) => calls.filter(({ to }) => own.has(to)));
  return { id: kind ? `(${kind})` : busiest.title, kind, members, pairs };
}

/** Every member is in one group: the hubs first, then the largest, and last those that belong with no other. */
export function groupsOf(members: readonly Member[]): Group[] {
  const isHub = (member: Member): boolean => neighboursOf(member).size >= MOST.boxes;
  const clusters = clustersOf(members.filter((member) => !isHub(member)));
  const single = clusters.filter(({ length }) => length === 1).flat();
  const apart = (kind: Group['kind'], own: Member[]): Group[] => (own.length ? [groupOf(own, kind)] : []);
  return [
    ...apart('hubs', members.filter(isHub)),
    ...clusters
      .filter(({ length }) => length > 1)
      .sort((a, b) => b.length - a.length)
      .map((own) => groupOf(own)),
    ...apart(
      'satellites',
      single.filter((member) => pairsOf(member).length > 0),
    ),
    ...apart(
      'unlinked',
      single.filter((member) => pairsOf(member).length === 0),
    ),
  ];
}

/** The titles of the services in other groups that this one's members call, the most called first. */
export function calledOutside({ members }: Group): string[] {
  const own = new Set(members);
  const called = members.flatMap(({ calls }) => calls.flatMap(({ to }) => (own.has(to) ? [] : to.title)));
  return [...groupBy(called, (title) => title)].sort(([, a], [, b]) => b.length - a.length).map(([title]) => title);
}
