import { append, remembered } from '../../src/common/collections.ts';
import { Condition } from '../facts/conditions.ts';
import { NONE, type TermId } from '../facts/facts.ts';
import type { Sym, Unit } from '../link/api.ts';
import { folded } from './defaults.ts';
import { type Env, World } from './env.ts';
import type { Flow } from './flow.ts';
import type { CallSite } from './program.ts';
import { decide, operandsOf, type Truth } from './truth.ts';
import { type Expr, either, texts, type Val } from './values.ts';

/** The conditions of one file. */
interface Conditions {
  /** The stretches of source that run only if a test holds. */
  ranges: { test: TermId; start: number; end: number }[];
  /** The conditional expressions, by the term of their union. Each lists a test, its option, the next test, and so on. */
  choices: Map<TermId, (readonly TermId[])[]>;
  /** The positions of `return` statements, by the term that they return. */
  returns: Map<TermId, { at: number; line: number }[]>;
  /** Whether each simple test depends on a parameter or a loop. */
  varies: Map<TermId, boolean>;
}

function conditionsOf({ facts: { terms } }: Unit): Conditions {
  const index: Conditions = { ranges: [], choices: new Map(), returns: new Map(), varies: new Map() };
  for (const term of terms) {
    if (term[0] !== 'op') continue;
    const [first = NONE] = term[2];
    if (term[1] === Condition.choice) append(index.choices, first, term[2].slice(1));
    if (term[1] !== Condition.when && term[1] !== Condition.returns) continue;
    const [a = 0, b = 0] = (term[3] ?? '').split(' ').map(Number);
    if (term[1] === Condition.when) index.ranges.push({ test: first, start: a, end: b });
    else append(index.returns, first, { at: a, line: b });
  }
  return index;
}

/**
 * Rules out the code that a test keeps from running. In `for (row of table) if (row.method === 'GET') a(); else b();`
 * each iteration reaches one call alone.
 *
 * Only a test on a parameter or on a loop's item is decided. One on a setting, such as `if (debug)`, is not, since a
 * deployment may change what the source says.
 */
export class Guards {
  private readonly indexes = new Map<Unit, Conditions>();
  private readonly blind = new World(true);

  constructor(private readonly flow: Flow) {}

  /** Whether a call cannot run, given what `env` assumes. */
  rulesOut({ unit, id }: CallSite, env: Env): boolean {
    const [, , , , at] = this.flow.program.siteOf(unit, id) ?? [];
    return at !== undefined && this.isDead(unit, at, env);
  }

  /** The options of a conditional expression that may be taken. */
  taken({ unit, id, env }: Expr, options: readonly TermId[]): readonly TermId[] {
    const choices = this.index(unit).choices.get(id);
    if (!choices) return options;
    const testsOf = (choice: readonly TermId[], option: TermId): TermId[] =>
      choice.filter((_, i) => i % 2 === 0 && choice[i + 1] === option);
    const allFail = (tests: TermId[]): boolean =>
      tests.length > 0 && tests.every((test) => this.truth(unit, test, env) === false);
    const isOut = (option: TermId): boolean => choices.every((choice) => allFail(testsOf(choice, option)));
    const left = options.filter((option) => !isOut(option));
    return left.length ? left : options;
  }

  /** What one activation of a function returns, from the statements that it may reach. */
  returned({ unit, decl }: Sym, env: Env): Val {
    const { value = NONE, startLine = 0, endLine = 0 } = decl;
    const [kind, arms, isFallback] = unit.facts.terms[value] ?? [];
    const options = kind === 'union' && !isFallback ? arms : [];
    const left = options.filter((option) => {
      const all = this.index(unit).returns.get(option) ?? [];
      const places = all.filter(({ line }) => line >= startLine && line <= endLine);
      const isListed = places.length >= options.filter((other) => other === option).length;
      return !isListed || places.some(({ at }) => !this.isDead(unit, at, env));
    });
    const ids = left.length && left.length < options.length ? left : [value];
    return folded(either(ids.map((id) => this.flow.value({ unit, id, env }))));
  }

  private index(unit: Unit): Conditions {
    return remembered(this.indexes, unit, () => conditionsOf(unit));
  }

  private isDead(unit: Unit, at: number, env: Env): boolean {
    return this.index(unit).ranges.some(
      ({ test, start, end }) => start <= at && at < end && this.truth(unit, test, env) === false,
    );
  }

  private truth(unit: Unit, id: TermId, env: Env): Truth {
    const term = unit.facts.terms[id];
    if (!term || !this.flow.spend()) return undefined;
    const name = term[0] === 'op' ? term[1] : undefined;
    if (term[0] !== 'op' || (name !== Condition.not && name !== Condition.and && name !== Condition.or))
      return this.varies(unit, id) ? decide(this.flow, { unit, id, env }) : undefined;
    const [a, b] = term[2].map((operand) => this.truth(unit, operand, env));
    if (name === Condition.not) return a === undefined ? undefined : !a;
    const decisive = name === Condition.or;
    return a === decisive || b === decisive ? decisive : a === b ? a : undefined;
  }

  private varies(unit: Unit, id: TermId): boolean {
    return remembered(this.index(unit).varies, id, () =>
      operandsOf({ unit, id, env: this.blind.root }).some((operand) =>
        texts(this.flow.value(operand)).some(({ holes }) => holes.some(({ open }) => open)),
      ),
    );
  }
}
