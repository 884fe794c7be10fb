// Writes the ledger: the references that the linker could not resolve, by the declaration that holds them and by name.
import { compareText, groupBy, remembered } from '../../../src/common/collections.ts';
import type { LedgerSiteRow, SiteRow } from '../../../src/format/code/schema.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Database } from '../database/database.ts';
import { Print } from '../database/print.ts';
import { type Numbering, nameOf, rowAt, textOf } from './numbering.ts';
import type { Pairs } from './pairs.ts';
import { byLine, type Sites } from './sites.ts';
import { sortBy } from './sorting.ts';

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

/** The edges that end at no numbered node. An edge is its index in the table of edges. */
export class Ledger {
  /** The edges by their owners' ids, and where each owner's start in that list. */
  private readonly byOwner: Int32Array;
  private readonly starts: Int32Array;
  /** Each name's edges, in the order of their owners. */
  readonly byName = new Map<string, number[]>();

  constructor(
    private readonly numbering: Numbering,
    private readonly pairs: Pairs,
    private readonly sites: Sites,
  ) {
    this.byOwner = new Int32Array(pairs.unresolved.length);
    this.starts = sortBy(pairs.unresolved, this.byOwner, numbering.byId.length + 1, sites.table.src, numbering.ids);
    for (const edge of this.byOwner) remembered(this.byName, nameOf(this.standInOf(edge)), () => []).push(edge);
  }

  ownerOf(edge: number): number {
    return this.numbering.ids[this.sites.table.src[edge] as number] as number;
  }

  standInOf(edge: number): GraphNode {
    return this.numbering.inLedger.get(this.sites.table.dst[edge] as number) as GraphNode;
  }

  typeOf(edge: number): number {
    return this.pairs.typeOfShape[this.sites.table.shape[edge] as number] as number;
  }

  edgesOf(owner: number): Int32Array {
    return this.byOwner.subarray(this.starts[owner], this.starts[owner + 1]);
  }

  async write(db: Database): Promise<void> {
    const { byOwner, byName } = this.prints();
    const owners = db.groups.byId('ledger', byOwner);
    const rows: Cell[][] = [];
    const owned: [name: string, owner: number, sites: number][] = [];
    for (const owner of owners.fresh) {
      const file = rowAt(this.numbering, owner)[4];
      const named = groupBy(this.edgesOf(owner), (edge) => nameOf(this.standInOf(edge)));
      for (const [name, edges] of [...named].sort(([a], [b]) => compareText(a, b))) {
        for (const [seq, { first, reason, found }] of this.alike(edges, name).entries()) {
          const standIn = storedStandIn(this.standInOf(first), file);
          rows.push([owner, name, seq, this.typeOf(first), reason, JSON.stringify(found), standIn]);
        }
        owned.push([name, owner, edges.length]);
      }
    }
    await db.replace(['ledger', 'ledger_owners'], 'owner', owners.stale);
    await db.insert('ledger', rows);
    await db.insert(
      'ledger_owners',
      owned.sort((a, b) => compareText(a[0], b[0])),
    );
    const names = db.groups.byKey('ledger_names', byName);
    await db.replace(['ledger_names'], 'name', names.stale);
    await db.insert(
      'ledger_names',
      names.fresh.sort(compareText).map((name) => this.nameRow(name)),
    );
  }

  private prints(): { byOwner: Float64Array; byName: Map<string, number> } {
    const { numbering, sites, starts } = this;
    const print = new Print();
    const standIns = new Map<number, number>();
    for (const [key, node] of numbering.inLedger) standIns.set(key, print.json(node).end());
    const byOwner = new Float64Array(starts.length - 1);
    for (let owner = 1; owner < byOwner.length; owner++) {
      if (starts[owner] === starts[owner + 1]) continue;
      print.json(rowAt(numbering, owner)[4]).int(Number(owner < numbering.firstTest));
      for (let at = starts[owner] as number; at < (starts[owner + 1] as number); at++) {
        const edge = this.byOwner[at] as number;
        sites.addTo(print.int(this.typeOf(edge)).wide(standIns.get(sites.table.dst[edge] as number) as number), edge);
      }
      byOwner[owner] = print.end();
    }
    const byName = new Map<string, number>();
    for (const [name, edges] of this.byName) {
      for (const edge of edges) print.int(this.ownerOf(edge)).wide(byOwner[this.ownerOf(edge)] as number);
      byName.set(name, print.end());
    }
    return { byOwner, byName };
  }

  /** One owner's edges of one name, in sets that share a type, a reason and a stand-in. */
  private alike(edges: number[], name: string): { first: number; reason: string; found: SiteRow[] }[] {
    const reasonOf = (edge: number): string =>
      textOf(this.sites.table.shapeAt(edge).properties._reason) ??
      textOf(this.standInOf(edge).properties._reason) ??
      'no reason given';
    const keyOf = (edge: number): string => `${this.typeOf(edge)} ${reasonOf(edge)} ${this.standInOf(edge).key}`;
    return (edges.length > 1 ? [...groupBy(edges, keyOf).values()] : [edges]).map((set) => {
      const first = set[0] as number;
      return { first, reason: reasonOf(first), found: set.map((edge) => this.sites.rowOf(edge, name)).sort(byLine) };
    });
  }

  private nameRow(name: string): Cell[] {
    const all = this.byName.get(name) as number[];
    const firsts: LedgerSiteRow[] = [];
    for (let at = 0; at < all.length && firsts.length < FIRST_SITES; ) {
      const [start, owner] = [at, this.ownerOf(all[at] as number)];
      while (at < all.length && this.ownerOf(all[at] as number) === owner) at++;
      const file = rowAt(this.numbering, owner)[4];
      const listed = this.alike(all.slice(start, at), name).flatMap(({ reason, found }) =>
        found.map(([line, , ref]): LedgerSiteRow => [file, line, ref ?? name, reason, owner]),
      );
      firsts.push(...listed.sort((a, b) => (a[1] ?? 0) - (b[1] ?? 0)).slice(0, FIRST_SITES - firsts.length));
    }
    const production = all.filter((edge) => this.ownerOf(edge) < this.numbering.firstTest).length;
    return [name, production, all.length - production, JSON.stringify(firsts)];
  }
}
