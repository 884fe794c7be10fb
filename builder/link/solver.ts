// Memoises the linker's values so that none depends on what was asked first.
//
// Values can rest on each other in a circle:
//
//     def f(c): return A() if c else g(c)
//     def g(c): return f(c) if c else B()
//
// Asking for f's result asks for g's, which asks for f's while that is under way. The inner question gets an assumption,
// at first CYCLE, which unions drop, and so g gives B. That is only provisional. When f, the head of the circle, is done,
// the whole circle is worked out again with the values just found as its assumptions, until none changes: both give
// A or B. Circles are found as in Tarjan's algorithm for strongly connected components.
//
// A chain of values can also be longer than the stack. Then the question is abandoned, the deepest value is worked out
// first from an empty stack, and the question is asked again.
import type { Reads } from './reads.ts';
import { CYCLE, same, TOO_DEEP, UNSETTLED, type Value } from './values.ts';

/** How deep computations may nest, which keeps well inside Node's default stack. */
const MAX_DEPTH = 200;
/** A circle that still changes after this many passes grows without end, as `x = [x]` does. */
const MAX_PASSES = 12;

/** Values by the id of their term or declaration. */
export type Memo = (Value | Pending | undefined)[];

/** A value that is not final yet. */
class Pending {
  readonly kind = 'pending';
  /** `done` holds for the present pass over its circle, and `stale` was found by an earlier pass. */
  state: 'running' | 'done' | 'stale' = 'running';
  value: Value = CYCLE;
  /** This entry's index in `Solver.open`. */
  index = 0;
  /** The provisional value that was handed out during this computation, if anything asked for it. */
  assumed: Value | undefined;
  /** Whether a look-up passed over this value because it was still being computed. */
  skipped = false;
  /** Whether an operand had no value yet. Such a failure is `excused` until the rest of the circle has settled. */
  failure: 'none' | 'excused' | 'counts' = 'none';

  constructor(
    readonly memo: Memo,
    readonly id: number,
  ) {}
}

interface Question {
  memo: Memo;
  id: number;
  compute: () => Value;
}

export class Solver {
  /** How many values are running. */
  depth = 0;
  /** The values that are running, and those that are done but rest on one that is running. */
  private readonly open: Pending[] = [];
  private readonly stale: Pending[] = [];
  /** The lowest index in `open` that the present computation has read. */
  private lowest = Infinity;
  /** Whether the present computation has read a CYCLE that may yet become a value. */
  private starved = false;
  /** Set while the stack unwinds to make room for this question. */
  private deepest: Question | undefined;

  /** A result that is kept serves whoever asks next, so its look-ups are made to count for no one asker. */
  constructor(private readonly reads: Reads) {}

  solve(memo: Memo, id: number, compute: () => Value): Value {
    const known = memo[id];
    if (known && known.kind !== 'pending') return known;
    if (known && known.state !== 'stale') {
      if (known.state === 'running') known.assumed = known.value;
      this.lowest = Math.min(this.lowest, known.index);
      this.starved ||= known.value === CYCLE;
      return known.value;
    }
    if (this.depth >= MAX_DEPTH) this.deepest ??= { memo, id, compute };
    if (this.deepest) return TOO_DEEP;
    const value = this.run(known ?? new Pending(memo, id), compute);
    return this.deepest && this.depth === 0 ? this.deepestFirst({ memo, id, compute }) : value;
  }

  /** Whether a value is under way. The caller goes on without it, which makes the caller's result provisional. */
  skips(memo: Memo, id: number): boolean {
    const known = memo[id];
    if (known?.kind !== 'pending' || known.state !== 'running') return false;
    known.skipped = true;
    this.lowest = Math.min(this.lowest, known.index);
    return true;
  }

  /** Fills another cache of what is worked out from values, and keeps nothing in it that is provisional. */
  remembered<K, V>(cache: Map<K, V>, key: K, compute: () => V, worthKeeping?: (result: V) => boolean): V {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as V;
    const { lowest } = this;
    this.lowest = Infinity;
    const result = this.reads.askedBy(undefined, compute);
    if (this.lowest === Infinity && !this.deepest && (worthKeeping?.(result) ?? true)) cache.set(key, result);
    this.lowest = Math.min(this.lowest, lowest);
    return result;
  }

  private run(cell: Pending, compute: () => Value): Value {
    const { lowest, starved } = this;
    const staleBefore = this.stale.length;
    cell.memo[cell.id] = cell;
    let isHead: boolean;
    let pass = 0;
    do {
      this.computeOnce(cell, compute);
      isHead = this.lowest >= cell.index;
    } while (!this.deepest && isHead && !this.close(cell, ++pass));

    if (this.deepest) for (const { memo, id } of this.open.splice(cell.index)) memo[id] = undefined;
    if ((isHead || this.deepest) && this.stale.length > staleBefore) {
      for (const each of this.stale.splice(staleBefore)) if (each.state === 'stale') each.memo[each.id] = undefined;
    }
    this.lowest = isHead ? lowest : Math.min(lowest, this.lowest);
    this.starved = starved || (!isHead && cell.value === CYCLE);
    return cell.value;
  }

  private computeOnce(cell: Pending, compute: () => Value): void {
    cell.state = 'running';
    cell.assumed = undefined;
    cell.index = this.open.push(cell) - 1;
    this.lowest = Infinity;
    this.starved = false;
    this.depth++;
    const value = this.reads.askedBy(undefined, compute);
    this.depth--;
    if (cell.failure !== 'counts')
      cell.failure = this.starved && value.kind === 'unknown' && value !== CYCLE ? 'excused' : 'none';
    cell.value = cell.failure === 'excused' ? CYCLE : value;
    cell.state = 'done';
  }

  /** Ends a pass over the circle that `head` begins. Returns false if it needs another. */
  private close(head: Pending, pass: number): boolean {
    if (this.open.length === head.index + 1 && !head.assumed) {
      this.open.pop();
      head.memo[head.id] = head.value;
      return true;
    }
    const circle = this.open.splice(head.index);
    const changed = circle.some(({ assumed, value }) => assumed && !same(assumed, value));
    const excused = circle.filter(({ failure }) => failure === 'excused');
    if (changed || excused.length) {
      if (pass < MAX_PASSES) {
        if (!changed) for (const cell of excused) cell.failure = 'counts';
        for (const cell of circle) {
          cell.state = 'stale';
          this.stale.push(cell);
        }
        return false;
      }
      for (const cell of circle) cell.value = UNSETTLED;
    }
    // What was found without a skipped value is worked out again when it is next asked for, and can then see it.
    const partial = !changed && circle.some(({ skipped }) => skipped);
    for (const cell of circle) cell.memo[cell.id] = partial && cell !== head ? undefined : cell.value;
    return true;
  }

  /** A question that waits here is TOO_DEEP to the deeper ones, since only a circle longer than the stack leads back. */
  private deepestFirst(first: Question): Value {
    const waiting = [first];
    let value: Value = TOO_DEEP;
    for (let question = waiting.at(-1); question; question = waiting.at(-1)) {
      const { memo, id, compute } = question;
      if (this.deepest) {
        memo[id] = TOO_DEEP;
        waiting.push(this.deepest);
        this.deepest = undefined;
        continue;
      }
      value = this.run(new Pending(memo, id), compute);
      if (!this.deepest) waiting.pop();
    }
    this.lowest = Infinity;
    return value;
  }
}
