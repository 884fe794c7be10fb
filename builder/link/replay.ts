import type { EdgeTable, Shape } from '../graph/edge-table.ts';
import type { Emitted, KeptEdges } from './kept.ts';

/** Makes the stand-ins at which edges end, and gives their keys. */
export interface StandInMaker {
  outside(name: string): string;
  unresolved(name: string, reason: string): string;
}

/** Copies files' edges from the last digest's table. A key, text or shape is carried over only once an edge has it. */
export class Replay {
  /** The new number of each old one, plus 1. */
  private readonly keys: Int32Array;
  private readonly refs: Int32Array;
  private readonly shapes: Int32Array;

  constructor(
    private readonly from: KeptEdges,
    private readonly to: EdgeTable,
  ) {
    this.keys = new Int32Array(from.keys.length);
    this.refs = new Int32Array(from.refs.length);
    this.shapes = new Int32Array(from.shapes.length);
  }

  copy(path: string, { first, end }: Emitted, maker: StandInMaker): void {
    const { from, to, keys, refs, shapes } = this;
    for (let at = first; at < end; at++) {
      const [src, dst] = [from.src[at] as number, from.dst[at] as number];
      const [shape, ref] = [from.shape[at] as number, from.ref[at] as number];
      if (!shapes[shape]) {
        const { type, properties, throughSuper } = from.shapes[shape] as Shape;
        shapes[shape] = to.shapeOf(type, properties, throughSuper) + 1;
      }
      keys[dst] ||= to.keys.idOf(this.destination(path, dst, shape, maker)) + 1;
      keys[src] ||= to.keys.idOf(from.keys[src] as string) + 1;
      refs[ref] ||= to.refs.idOf(from.refs[ref] as string) + 1;
      to.push(keys[src] - 1, keys[dst] - 1, (shapes[shape] as number) - 1, from.line[at] as number, refs[ref] - 1);
    }
  }

  private destination(path: string, dst: number, shape: number, maker: StandInMaker): string {
    const key = this.from.keys[dst] as string;
    const reason = this.from.shapes[shape]?.properties._reason;
    if (reason !== undefined) return maker.unresolved(key.slice(`?::${path}::`.length), reason);
    const name = this.from.outside.get(key);
    return name === undefined ? key : maker.outside(name);
  }
}
