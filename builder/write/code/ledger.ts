// Writes the ledger: the references that the linker could not resolve, by the declaration that holds them and by name.
import { append, compareText, groupBy } from '../../../src/common/collections.ts';
import type { LedgerSiteRow } from '../../../src/format/code/schema.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Database } from '../database/database.ts';
import { type Numbering, nameOf, rowAt, textOf } from './numbering.ts';
import type { UnresolvedEdge } from './pairs.ts';
import { byLine, type Sites } from './sites.ts';

const FIRST_SITES = 8;

type Cell = string | number | null;

/** A stand-in as JSON, or null if a reader can rebuild it from the ledger's row, as it can the linker's own. */
function storedStandIn(node: GraphNode, file: string | null): string | null {
  const { name, file: own, _reason, ...rest } = node.properties;
  const plain =
    node.key === `?::${file}::${name}` &&
    own === file &&
    _reason &&
    !node.extraLabels.length &&
    !Object.keys(rest).length;
  return plain ? null : JSON.stringify(node);
}

export async function writeLedger(
  db: Database,
  open: UnresolvedEdge[],
  numbering: Numbering,
  sites: Sites,
): Promise<void> {
  const reasonOf = ({ edge, standIn }: UnresolvedEdge): string =>
    textOf(sites.table.shapeAt(edge).properties._reason) ?? textOf(standIn.properties._reason) ?? 'no reason given';
  const rows: Cell[][] = [];
  const owners = new Map<string, [owner: number, sites: number][]>();
  const firsts = new Map<string, LedgerSiteRow[]>();
  const byOwner = groupBy(open, ({ owner }) => owner);
  for (const [owner, owned] of [...byOwner].sort(([a], [b]) => a - b)) {
    const file = rowAt(numbering, owner)[4];
    const byName = groupBy(owned, ({ standIn }) => nameOf(standIn));
    for (const [name, named] of [...byName].sort(([a], [b]) => compareText(a, b))) {
      const alike =
        named.length > 1 ? groupBy(named, (o) => `${o.type} ${reasonOf(o)} ${o.standIn.key}`).values() : [named];
      const listed: LedgerSiteRow[] = [];
      for (const [seq, group] of [...alike].entries()) {
        const first = group[0] as UnresolvedEdge;
        const reason = reasonOf(first);
        const found = group.map(({ edge }) => sites.rowOf(edge, name)).sort(byLine);
        rows.push([owner, name, seq, first.type, reason, JSON.stringify(found), storedStandIn(first.standIn, file)]);
        for (const [line, , ref] of found) listed.push([file, line, ref ?? name, reason, owner]);
      }
      append(owners, name, [owner, named.length]);
      const room = FIRST_SITES - (firsts.get(name)?.length ?? 0);
      for (const site of listed.sort((a, b) => (a[1] ?? 0) - (b[1] ?? 0)).slice(0, room)) append(firsts, name, site);
    }
  }
  await db.insert('ledger', rows);
  const names = [...owners].sort(([a], [b]) => compareText(a, b));
  await db.insert(
    'ledger_owners',
    names.flatMap(([name, list]) => list.map((entry) => [name, ...entry])),
  );
  const count = (list: [number, number][], test: boolean): number =>
    list.reduce((total, [owner, n]) => total + (owner >= numbering.firstTest === test ? n : 0), 0);
  await db.insert(
    'ledger_names',
    names.map(([name, list]) => [name, count(list, false), count(list, true), JSON.stringify(firsts.get(name))]),
  );
}
