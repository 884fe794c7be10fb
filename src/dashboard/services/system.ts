// Arranges the answer of `services` into members, who talks to whom, and the part of that which a map can show.
import { groupBy } from '../../common/collections.ts';
import type { Link, ServiceRow } from '../common/types.ts';
import { PROTOCOLS } from '../common/words.ts';

/** A service, or the code of a plane that lies in none. */
export interface Member {
  id: string;
  plane: string;
  name: string | null;
  /** Its name, with its plane where another service has that name too. */
  title: string;
  row?: ServiceRow;
  calls: Pair[];
  calledBy: Pair[];
}

/** The links from one member to another, one for each protocol. */
export type Pair = { from: Member; to: Member; links: Link[] };

/** More boxes or arrows than these cannot be read in one picture. */
const MOST = { boxes: 20, arrows: 30 };

export const memberId = (plane: string, name: string | null): string => JSON.stringify([plane, name]);

export function membersOf(rows: readonly ServiceRow[], links: readonly Link[]): Member[] {
  const namesakes = groupBy(rows, ({ name }) => name);
  const members = new Map<string, Member>();
  const memberAt = (plane: string, name: string | null): Member => {
    const id = memberId(plane, name);
    const title =
      name === null ? `${plane} (no service)` : namesakes.get(name)?.length === 1 ? name : `${plane}/${name}`;
    if (!members.has(id)) members.set(id, { id, plane, name, title, calls: [], calledBy: [] });
    return members.get(id) as Member;
  };
  for (const row of rows) memberAt(row.plane, row.name).row = row;
  const pairs = groupBy(links, (link) => memberId(link.fromPlane, link.from) + memberId(link.toPlane, link.to));
  for (const own of pairs.values()) {
    const [link] = own as [Link];
    const pair = { from: memberAt(link.fromPlane, link.from), to: memberAt(link.toPlane, link.to), links: own };
    pair.from.calls.push(pair);
    pair.to.calledBy.push(pair);
  }
  return [...members.values()].sort((a, b) => a.title.localeCompare(b.title, 'en', { numeric: true }));
}

const pairsOf = ({ calls, calledBy }: Member): Pair[] => [...calls, ...calledBy];

/** All the pairs that touch the `wanted` members, and those that are drawn: the busiest members' first, while they fit. */
export function pairsAround(wanted: readonly Member[]): { all: Pair[]; drawn: Pair[] } {
  const busiest = wanted.toSorted((a, b) => pairsOf(b).length - pairsOf(a).length);
  const all = [...new Set(busiest.flatMap(pairsOf))];
  const [boxes, drawn] = [new Set<Member>(), [] as Pair[]];
  for (const pair of all) {
    const added = [pair.from, pair.to].filter((end) => !boxes.has(end));
    if (drawn.length >= MOST.arrows || boxes.size + added.length > MOST.boxes) continue;
    for (const end of added) boxes.add(end);
    drawn.push(pair);
  }
  return { all, drawn };
}

export const protocolsOf = ({ links }: Pair): string =>
  links.map(({ protocol, count }) => `${PROTOCOLS[protocol]} ${count}`).join(', ');
