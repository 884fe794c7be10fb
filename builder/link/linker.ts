import { sum } from '../../src/collections.ts';
import type { TermId } from '../facts/facts.ts';
import { PackedFacts, termCountOf } from '../facts/packed.ts';
import { Calls } from './calls.ts';
import { bindingsOf, substitute } from './generics.ts';
import { Keys } from './keys.ts';
import { Members } from './members.ts';
import { Overloads } from './overloads.ts';
import { Scopes } from './scopes.ts';
import { interpret } from './terms.ts';
import { Types } from './types.ts';
import type { Sym, Unit } from './unit.ts';
import {
  CYCLE,
  EXTERNAL_RESULT,
  instanceOf,
  mapOptions,
  NOTHING,
  TOO_DEEP,
  UNTYPED,
  unionOf,
  unknown,
  type Value,
} from './values.ts';

/** Keeps well inside the default stack. */
const MAX_DEPTH = 200;
/** How many steps one question may take before what met a cycle is memoised like anything else. */
const MAX_RETRIED_STEPS = 2_000;
/** About 1 GB, with what is worked out about them. */
const TERMS_AT_ONCE = 4_000_000;
const TERMS_BETWEEN_COUNTS = 100_000;
const BUSY = unknown('under evaluation');

/** Evaluates the terms of all files, lazily and once each. */
export class Linker {
  readonly scopes = new Scopes(this);
  readonly members = new Members(this);
  readonly types = new Types(this);
  readonly calls = new Calls(this);
  readonly overloads = new Overloads(this);
  readonly keys = new Keys(this);
  private readonly byPath = new Map<string, Unit>();
  private libraryIndex: Map<string, Sym> | undefined;
  private depth = 0;
  private steps = 0;
  private sinceCount = 0;

  /** The library stubs, and then the tree's files in path order. */
  constructor(readonly units: readonly Unit[]) {
    for (const unit of units) if (!unit.library) this.byPath.set(unit.path, unit);
  }

  /** A file of the tree. */
  unit(path: string): Unit | undefined {
    return this.byPath.get(path);
  }

  /** For a pass over many files. Now and then it lets go of every term and memo, so that any tree fits in memory. */
  *inTurn(units: Iterable<Unit>): Generator<Unit> {
    for (const unit of units) {
      this.sinceCount += termCountOf(unit.facts);
      if (this.sinceCount > TERMS_BETWEEN_COUNTS && this.depth === 0) this.trim();
      yield unit;
    }
  }

  /** Reading one file unpacks those that it leads to as well, so only a count tells how much is held. */
  private trim(): void {
    this.sinceCount = 0;
    const packed = this.units.flatMap(({ facts }) => (facts instanceof PackedFacts ? facts : []));
    if (sum(packed.map(({ termsHeld }) => termsHeld)) <= TERMS_AT_ONCE) return;
    for (const unit of this.units) unit.forget();
    for (const facts of packed) facts.release();
  }

  /** What a term names: for a variable, the variable. */
  denote(unit: Unit, id: TermId): Value {
    const term = unit.facts.terms[id];
    if (!term) return UNTYPED;
    const known = unit.denoted[id];
    if (known) return known === BUSY ? CYCLE : known;
    return this.memoised(unit.denoted, id, () => interpret(this, unit, id, term));
  }

  /** A term's value: for a variable, what it holds. */
  evaluate(unit: Unit, id: TermId): Value {
    const denoted = this.denote(unit, id);
    if (denoted.kind !== 'variable' && denoted.kind !== 'union') return denoted;
    const known = unit.settled[id];
    if (known) return known === BUSY ? CYCLE : known;
    return this.memoised(unit.settled, id, () => this.settle(denoted));
  }

  isBusy(unit: Unit, id: TermId): boolean {
    return unit.denoted[id] === BUSY;
  }

  /** Replaces a variable by what it holds. */
  settle(value: Value): Value {
    return mapOptions(value, (option) => {
      if (option.kind !== 'variable') return option;
      const { unit, decl } = option.symbol;
      const usual = (): Value => {
        // A parameter's default is only one of the things that callers pass.
        const term = decl.type ?? (decl.kind === 'variable' ? decl.value : undefined);
        if (term === undefined) return unit.library ? EXTERNAL_RESULT : UNTYPED;
        const held = this.evaluate(unit, term);
        return decl.rest ? this.literal('list', unit, [held]) : held;
      };
      return substitute(unit.semantics.holds?.(option.symbol, usual) ?? usual(), option.bindings);
    });
  }

  /** A value of the type that `type` names. */
  instantiate(type: Value, args: readonly Value[] = []): Value {
    return mapOptions(type, (option) => {
      if (option.kind === 'external') {
        return option.instance ? option : { kind: 'external', key: option.key, instance: true, args };
      }
      if (option.kind === 'module') return UNTYPED;
      if (option.kind !== 'type') return option;
      const instance = { ...option, kind: 'instance' as const, args: args.length ? args : option.args };
      const { unit, decl } = option.symbol;
      if (decl.kind !== 'alias') return instance;
      return substitute(this.evaluate(unit, decl.type ?? -1), bindingsOf(this, instance));
    });
  }

  /** A type or other declaration of a library stub. */
  library(key: string): Sym | undefined {
    if (!this.libraryIndex) {
      this.libraryIndex = new Map();
      for (const unit of this.units.filter(({ library }) => library)) {
        unit.facts.decls.forEach(({ kind, label }, id) => {
          if (!label || kind === 'extension') return;
          const name = this.keys.base(unit.symbol(id));
          if (kind === 'type' || !this.libraryIndex?.has(name)) this.libraryIndex?.set(name, unit.symbol(id));
        });
      }
    }
    return this.libraryIndex.get(key);
  }

  /** An instance of a literal's type. The kind `null` is the value with no members. */
  literal(kind: string, from: Unit, args: readonly Value[] = []): Value {
    if (kind === 'null') return NOTHING;
    const key = from.semantics.literals[kind];
    if (key === undefined) return UNTYPED;
    const symbol = this.library(key);
    return symbol ? instanceOf(symbol, args) : { kind: 'external', key, instance: true, args };
  }

  /** A tuple as an instance of its library type, which has its methods. */
  tupleType(items: readonly Value[], from: Unit): Value {
    return this.literal('tuple', from, [unionOf(items)]);
  }

  private memoised(memo: (Value | undefined)[], id: TermId, compute: () => Value): Value {
    if (this.depth >= MAX_DEPTH) return TOO_DEEP;
    this.steps = this.depth === 0 ? 0 : this.steps + 1;
    const { visited } = this.scopes;
    this.scopes.visited = undefined;
    memo[id] = BUSY;
    this.depth++;
    const value = compute();
    this.depth--;
    this.scopes.visited = visited;
    // A term that only met the cycle's head in progress may have a value once the head is done.
    memo[id] = value === CYCLE && this.depth > 0 && this.steps < MAX_RETRIED_STEPS ? undefined : value;
    return value;
  }
}
