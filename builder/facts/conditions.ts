import type { FactsBuilder } from './builder.ts';
import { NONE, type TermId } from './facts.ts';

/**
 * The `op` terms that say when code runs. No site refers to them, so the linker never evaluates them: they are for the
 * reader of routes, which must not take both arms of a test on a table's row.
 */
export const Condition = {
  /** `[test]`, with the offsets `start end` of the code that runs only if it holds. */
  when: 'condition:when',
  /** `[union, test, option, test, option…]`: each option of a conditional expression, after its test. */
  choice: 'condition:choice',
  /** `[value]`, with the `offset line` of the statement that returns it. */
  returns: 'condition:returns',
  /** `[value]`, with the offsets `start end` of the code that always runs after it is assigned to a name. */
  assigned: 'condition:assigned',
  // A test is one of the following, or any other term, which then holds if it is truthy.
  not: 'condition:not',
  and: 'condition:and',
  or: 'condition:or',
  equal: 'condition:equal',
  /** `[item, collection]`. */
  in: 'condition:in',
} as const;

declare module './facts.ts' {
  interface Operations extends Record<(typeof Condition)[keyof typeof Condition], true> {}
}

/** The calls that a test may make and still be decided. */
export const TEST_CALLS = {
  equal: /^(equals(IgnoreCase)?|EqualFold|eq)$/i,
  contains: /^(includes|contains|has)$/i,
  starts: /^(starts_?with|HasPrefix)$/i,
  ends: /^(ends_?with|HasSuffix)$/i,
} as const;

/** One arm of a `switch`. The default arm has no labels. */
export interface Arm {
  labels: TermId[];
  start: number;
  end: number;
  /** Whether the next arm runs after it. */
  fallsThrough: boolean;
}

/** The kinds of term that a router or a URL is made by. */
const ASSIGNED = new Set(['call', 'new', 'string', 'template', 'op']);
const MAX_ARMS = 32;
const VALUES = new Set(['name', 'decl', 'member', 'item', 'string', 'union', 'cast']);

/** Writes conditions. A test that could never be decided is NONE, and leaves no term. */
export class ConditionWriter {
  constructor(private readonly b: FactsBuilder) {}

  /** A term as a test of its own. */
  truthy(id: TermId): TermId {
    const { terms } = this.b.facts;
    const term = terms[id];
    if (term?.[0] !== 'call') return term && (VALUES.has(term[0]) || term[1] === 'index') ? id : NONE;
    const callee = terms[term[1]];
    const name = callee?.[0] === 'member' ? callee[2] : '';
    return name === 'get' || Object.values(TEST_CALLS).some((names) => names.test(name)) ? id : NONE;
  }

  not(test: TermId): TermId {
    return test === NONE ? NONE : this.b.op(Condition.not, test);
  }

  both(a: TermId, b: TermId): TermId {
    return a === NONE && b === NONE ? NONE : this.b.op(Condition.and, a, b);
  }

  either(a: TermId, b: TermId): TermId {
    return a === NONE && b === NONE ? NONE : this.b.op(Condition.or, a, b);
  }

  /** Of the very common tests for null, only those on a member can be about a row. */
  compare(operator: string, left: TermId, right: TermId): TermId {
    const [a, b] = [this.b.facts.terms[left], this.b.facts.terms[right]];
    if (!a || !b) return NONE;
    if (b[0] === 'literal' && (b[1] === 'null' ? a[0] !== 'member' : !/^(bool|true|false)/.test(b[1]))) return NONE;
    if (/^(===?|is)$/.test(operator)) return this.b.op(Condition.equal, left, right);
    if (/^(!==?|is not)$/.test(operator)) return this.not(this.b.op(Condition.equal, left, right));
    if (operator === 'in') return this.b.op(Condition.in, left, right);
    return /^(not |!)in$/.test(operator) ? this.not(this.b.op(Condition.in, left, right)) : NONE;
  }

  when(test: TermId, start: number, end: number): void {
    if (test !== NONE && start < end) this.b.term(['op', Condition.when, [test], `${start} ${end}`]);
  }

  /** Guards each arm, and gives their tests. With no `subject`, a label is a test itself. */
  arms(subject: TermId | undefined, arms: readonly Arm[]): TermId[] {
    if (arms.length > MAX_ARMS) return [];
    const anyOf = (tests: TermId[]): TermId => (tests.length ? tests.reduce((a, b) => this.either(a, b)) : NONE);
    const own = arms.map(({ labels }) =>
      anyOf(labels.map((label) => (subject === undefined ? label : this.compare('==', subject, label)))),
    );
    const labelled = (upTo: number): TermId[] => own.filter((_, i) => i < upTo && arms[i]?.labels.length);
    const tests: TermId[] = [];
    for (const [i, { labels, start, end }] of arms.entries()) {
      let test = labels.length ? (own[i] as TermId) : this.not(anyOf(labelled(arms.length)));
      if (subject === undefined && labels.length && i > 0) test = this.both(test, this.not(anyOf(labelled(i))));
      if (arms[i - 1]?.fallsThrough) test = this.either(test, tests[i - 1] as TermId);
      tests.push(test);
      this.when(test, start, end);
    }
    return tests;
  }

  choice(union: TermId, tests: readonly TermId[], options: readonly TermId[]): void {
    if (this.b.facts.terms[union]?.[0] !== 'union' || tests.every((test) => test === NONE)) return;
    this.b.op(Condition.choice, union, ...options.flatMap((option, i) => [tests[i] ?? NONE, option]));
  }

  assigned(value: TermId, start: number, end: number): void {
    if (ASSIGNED.has(this.b.facts.terms[value]?.[0] ?? ''))
      this.b.term(['op', Condition.assigned, [value], `${start} ${end}`]);
  }

  returns(value: TermId, at: number, line: number): void {
    const term = this.b.facts.terms[value];
    if (term && term[0] !== 'literal') this.b.term(['op', Condition.returns, [value], `${at} ${line}`]);
  }
}
