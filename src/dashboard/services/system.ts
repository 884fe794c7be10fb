// Arranges the answer of `services` into members, who talks to whom, and the sheets on which a map shows that.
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
export const MOST = { boxes: 20, arrows: 30 };

export const memberId = (plane: string, name: string | null): string => JSON.stringify([plane, name]);

const byTitle = (a: Member, b: Member): number => a.title.localeCompare(b.title, 'en', { numeric: true });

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
  return [...members.values()].sort(byTitle);
}

export const pairsOf = ({ calls, calledBy }: Member): Pair[] => [...calls, ...calledBy];

/** All the pairs that touch these members: what each calls and then its callers, both in the order of their names. */
export function pairsAround(wanted: readonly Member[]): Pair[] {
  const around = (member: Member): Pair[] => {
    const other = ({ from, to }: Pair): Member => (from === member ? to : from);
    return [member.calls, member.calledBy].flatMap((pairs) => pairs.toSorted((a, b) => byTitle(other(a), other(b))));
  };
  return [...new Set(wanted.flatMap(around))];
}

const endsOf = (pairs: readonly Pair[]): Set<Member> => new Set(pairs.flatMap(({ from, to }) => [from, to]));

export const fitsOnePicture = (pairs: readonly Pair[]): boolean =>
  pairs.length <= MOST.arrows && endsOf(pairs).size <= MOST.boxes;

/** Cuts pairs, in their order, into sheets that each fit one picture and are about as full as each other. */
export function sheetsOf(pairs: readonly Pair[]): Pair[][] {
  const cut = (most: number): Pair[][] => {
    const sheets: Pair[][] = [];
    for (const pair of pairs) {
      const last = sheets.at(-1);
      if (last && last.length < most && fitsOnePicture([...last, pair])) last.push(pair);
      else sheets.push([pair]);
    }
    return sheets;
  };
  return cut(Math.ceil(pairs.length / cut(Infinity).length));
}

export const protocolsOf = ({ links }: Pair): string =>
  links.map(({ protocol, count }) => `${PROTOCOLS[protocol]} ${count}`).join(', ');
