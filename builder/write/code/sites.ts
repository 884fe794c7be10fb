import { remembered } from '../../../src/common/collections.ts';
import type { SiteRow } from '../../../src/format/code/schema.ts';
import { ABSENT, type EdgeTable } from '../../graph/edge-table.ts';
import type { Ids } from '../database/base-ids.ts';
import type { JsonRows } from '../database/json-rows.ts';
import { Print } from '../database/print.ts';

/** Turns edges into rows of sites. Properties other than the line and the text are stored once, and shared by id. */
export class Sites {
  private readonly shared = new Map<string, number>();
  private readonly sharedByShape: number[];
  private readonly writing: Uint8Array;
  private readonly quotedRefs: (Uint8Array | undefined)[];
  /** The fingerprints of the table's `refs`, as two halves each, after two zeros that stand for no text. */
  private readonly refPrints: Int32Array;

  /** `earlier` has the ids of the base's properties. */
  constructor(
    readonly table: EdgeTable,
    earlier: Ids,
  ) {
    let next = [...earlier.values()].reduce((last, id) => Math.max(last, id), -1) + 1;
    const idOf = (json: string): number => remembered(this.shared, json, () => earlier.get(json) ?? next++);
    this.sharedByShape = table.shapes.map(({ properties }) => idOf(JSON.stringify(properties)));
    this.writing = Uint8Array.from(table.shapes, ({ properties }) => Number(properties._access === 'write'));
    this.quotedRefs = new Array(table.refs.all.length);
    this.refPrints = new Int32Array(2 * table.refs.all.length + 2);
    const print = new Print();
    table.refs.all.forEach((ref, i) => {
      const whole = print.text(ref).end();
      this.refPrints[2 * i + 2] = whole;
      this.refPrints[2 * i + 3] = whole / 2 ** 32;
    });
  }

  /** The rows of `edge_properties`. */
  get properties(): [id: number, properties: string][] {
    return Array.from(this.shared, ([properties, id]) => [id, properties]);
  }

  lineOf(edge: number): number | null {
    const line = this.table.line[edge] as number;
    return line === ABSENT ? null : line;
  }

  isWrite(edge: number): boolean {
    return this.writing[this.table.shape[edge] as number] === 1;
  }

  rowOf(edge: number, targetName: string): SiteRow {
    const ref = this.table.refs.all[this.table.ref[edge] as number] ?? null;
    const [line, id] = [this.lineOf(edge), this.sharedOf(edge)];
    return ref === targetName ? [line, id] : [line, id, ref];
  }

  /** Writes `rowOf` as JSON, without making the row. */
  write(rows: JsonRows, edge: number, targetName: string): void {
    const id = this.table.ref[edge] as number;
    rows
      .open()
      .number(this.table.line[edge] as number)
      .number(this.sharedOf(edge));
    if (id === ABSENT) rows.number(ABSENT);
    else if (this.table.refs.all[id] !== targetName) {
      this.quotedRefs[id] ??= Buffer.from(JSON.stringify(this.table.refs.all[id]));
      rows.json(this.quotedRefs[id]);
    }
    rows.close();
  }

  /** Adds an edge's line, text and other properties to a fingerprint. */
  addTo(print: Print, edge: number): void {
    const ref = 2 * ((this.table.ref[edge] as number) - ABSENT);
    print.int(this.table.line[edge] as number).int(this.sharedOf(edge));
    print.int(this.refPrints[ref] as number).int(this.refPrints[ref + 1] as number);
  }

  private sharedOf(edge: number): number {
    return this.sharedByShape[this.table.shape[edge] as number] as number;
  }
}

export const byLine = (a: SiteRow, b: SiteRow): number => (a[0] ?? 0) - (b[0] ?? 0);
