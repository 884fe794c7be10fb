// The rows of `edges_out` and `edges_in`. They are most of a snapshot's rows, so they are written directly as JSON.
import { DISPATCHES, EdgeFlag, FIRST_NEIGHBOURS, isDerived } from '../../../src/format/code/schema.ts';
import { type Numbering, rowAt } from './numbering.ts';
import type { Pair, Pairs } from './pairs.ts';
import type { Sites } from './sites.ts';

type Split = [production: number[], tests: number[]];

/** Who calls a node, directly or through a derived edge. */
export class Callers {
  private readonly memo = new Map<number, Split>();
  private readonly calls: number;

  constructor(
    private readonly pairs: Pairs,
    private readonly firstTest: number,
  ) {
    this.calls = pairs.edgeTypes.indexOf('CALLS');
  }

  /** The callers that a derived pair passes on to its target. */
  through({ src, type }: Pair): Split {
    return this.of(src, this.pairs.edgeTypes[type] === DISPATCHES);
  }

  isDerived({ type }: Pair): boolean {
    return isDerived(this.pairs.edgeTypes[type] as string);
  }

  /** The callers that `context` lists first, for a node that a derived edge leads to. */
  first(id: number): number[] {
    const derived = (this.pairs.incoming[id] ?? []).filter((pair) => this.isDerived(pair));
    if (derived.length === 0) return [];
    const splits = [this.of(id, false), ...derived.map((pair) => this.through(pair))];
    const first: number[] = [];
    for (const side of [0, 1] as const) {
      for (const split of splits) first.push(...split[side].slice(0, FIRST_NEIGHBOURS - first.length));
    }
    return first;
  }

  private of(id: number, dispatched: boolean): Split {
    const key = dispatched ? -id : id;
    let split = this.memo.get(key);
    if (split) return split;
    split = [[], []];
    for (const { src, type, flags } of this.pairs.incoming[id] ?? []) {
      if (type === this.calls && !(dispatched && flags & EdgeFlag.pinned))
        split[src < this.firstTest ? 0 : 1].push(src);
    }
    this.memo.set(key, split);
    return split;
  }
}

export function* outgoingRows({ outgoing, order }: Pairs, numbering: Numbering, siteRows: Sites): Generator<string> {
  for (const pairs of outgoing) {
    for (const { src, type, dst, flags, first, sites } of pairs) {
      const name = rowAt(numbering, dst)[2];
      let list = '';
      for (let at = first; at < first + sites; at++) list += (list && ',') + siteRows.jsonOf(order[at] as number, name);
      yield `[${src},${type},${dst},${flags},[${list}]]`;
    }
  }
}

export function* incomingRows({ incoming, order }: Pairs, callers: Callers, siteRows: Sites): Generator<string> {
  for (const pairs of incoming) {
    for (const pair of pairs) {
      const { src, type, dst, flags, first, sites } = pair;
      let list = sites
        ? ''
        : callers
            .through(pair)
            .map(({ length }) => length)
            .join();
      let last: number | null | undefined;
      let writes = '';
      for (let at = first; at < first + sites; at++) {
        const line = siteRows.lineOf(order[at] as number);
        if (line !== last) list += `${list && ','}${line}`;
        if (siteRows.isWrite(order[at] as number)) writes += `${writes && ','}${line}`;
        last = line;
      }
      yield `[${dst},${type},${src},${flags},[${list}],${writes ? `[${writes}]` : null}]`;
    }
  }
}
