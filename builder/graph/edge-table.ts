import type { EdgeProperties, Graph, GraphEdge } from './graph.ts';

/** Stands for no line and no text. */
export const ABSENT = -1;

/** Gives each distinct text a number. */
export class Texts {
  readonly all: string[] = [];
  private readonly ids = new Map<string, number>();

  idOf(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.all.push(text) - 1;
      this.ids.set(text, id);
    }
    return id;
  }
}

/** An edge's type, and its properties other than `line` and `_ref`. */
export interface Shape {
  type: string;
  properties: EdgeProperties;
  /** A call through `super`. The snapshot keeps this as a flag, and it is no property of the exported edge. */
  throughSuper: boolean;
}

const COLUMNS = ['src', 'dst', 'shape', 'line', 'ref'] as const;

export const isLine = (value: unknown): value is number => typeof value === 'number' && value === (value & 0x7fffffff);

/**
 * Edges as columns of numbers. A large repository has millions, most alike but for their ends, line and text, and as
 * objects they would take ten times the memory and most of the collector's time.
 */
export class EdgeTable {
  length = 0;
  /** The columns `src` and `dst` index `keys`, `ref` indexes `refs`, and `shape` indexes `shapes`. */
  readonly keys = new Texts();
  readonly refs = new Texts();
  readonly shapes: Shape[] = [];
  src = new Int32Array(0);
  dst = new Int32Array(0);
  shape = new Int32Array(0);
  line = new Int32Array(0);
  ref = new Int32Array(0);
  private readonly spelled = new Texts();

  shapeOf(type: string, properties: EdgeProperties, throughSuper = false): number {
    const id = this.spelled.idOf(JSON.stringify([type, properties, throughSuper]));
    this.shapes[id] ??= { type, properties, throughSuper };
    return id;
  }

  push(src: number, dst: number, shape: number, line: number, ref: number): void {
    if (this.length === this.src.length) this.grow();
    const at = this.length++;
    this.src[at] = src;
    this.dst[at] = dst;
    this.shape[at] = shape;
    this.line[at] = line;
    this.ref[at] = ref;
  }

  add({ src, dst, type, properties }: GraphEdge): void {
    const { line, _ref, ...rest } = properties;
    const hasLine = isLine(line);
    const hasRef = typeof _ref === 'string';
    const shared = { ...rest, line: hasLine ? undefined : line, _ref: hasRef ? undefined : _ref };
    const [from, to] = [this.keys.idOf(src), this.keys.idOf(dst)];
    this.push(from, to, this.shapeOf(type, shared), hasLine ? line : ABSENT, hasRef ? this.refs.idOf(_ref) : ABSENT);
  }

  /** The table as plain data, which shares its memory. */
  columns(): Record<(typeof COLUMNS)[number], Int32Array> & { keys: string[]; refs: string[]; shapes: Shape[] } {
    const cut = (column: Int32Array): Int32Array => column.subarray(0, this.length);
    const [src, dst, shape, line, ref] = [cut(this.src), cut(this.dst), cut(this.shape), cut(this.line), cut(this.ref)];
    return { src, dst, shape, line, ref, keys: this.keys.all, refs: this.refs.all, shapes: this.shapes };
  }

  shapeAt(at: number): Shape {
    return this.shapes[this.shape[at] as number] as Shape;
  }

  *[Symbol.iterator](): Generator<GraphEdge> {
    const keyIn = (column: Int32Array, at: number): string => this.keys.all[column[at] as number] as string;
    for (let at = 0; at < this.length; at++) {
      const { type, properties: shared } = this.shapeAt(at);
      const properties = { ...shared };
      if (this.line[at] !== ABSENT) properties.line = this.line[at];
      if (this.ref[at] !== ABSENT) properties._ref = this.refs.all[this.ref[at] as number];
      yield { src: keyIn(this.src, at), dst: keyIn(this.dst, at), type, properties };
    }
  }

  private grow(): void {
    for (const name of COLUMNS) {
      const wider = new Int32Array(Math.ceil(this.length * 1.5) + 1_024);
      wider.set(this[name]);
      this[name] = wider;
    }
  }
}

/** Every edge of a graph as a record. It is costly on a large one. */
export const allEdges = ({ edges, sites }: Graph): GraphEdge[] => [...edges, ...(sites ?? [])];
