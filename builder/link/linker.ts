// The linker finds what each name in a tree refers to. One linker serves every language, because a front end has
// already reduced each file to facts (`facts/facts.ts`): declarations, scopes, use sites, and terms, which are
// expressions cut down to what decides their type. Take this Python:
//
//     from shop.cart import open_cart      # shop/cart.py has `def open_cart(): return Cart()`

import type { TermId } from '../facts/facts.ts';
import { Calls } from './calls.ts';
import { bindingsOf, substitute } from './generics.ts';
import { Keys } from './keys.ts';
import { Members } from './members.ts';
import type { Memory } from './memory.ts';
import { Overloads } from './overloads.ts';
import { Passes } from './passes.ts';
//     cart = open_cart()
//     cart.add(item)
//
// The last line is a site whose term is `call(member(name(cart), add))`. To bind it, the linker asks what the callee
// denotes, and that question raises the next ones:
//
//     name(cart)            the variable of line 2 (scopes.ts), which holds `call(name(open_cart))`
//     name(open_cart)       `member(import(shop.cart), open_cart)`; the language says which file that module is
//     call(…)               what the function returns: an instance of `Cart` (calls.ts, overloads.ts, generics.ts)
//     member(…, add)        the method, looked for in `Cart` and then in its ancestors (members.ts, types.ts)
//
// So the site becomes a CALLS edge to `shop.cart.Cart.add` (targets.ts, emit.ts). Each answer is a `Value`. A term is
// evaluated only when a site needs it, and only once; solver.ts deals with terms that rest on each other in a circle.
// Wherever languages differ, the linker asks the file's `Semantics`.
//
// A name is never bound because it happens to be unique. A step that cannot be proved gives an `unknown` value with a
// reason, and the site goes to the ledger, the list of unresolved sites, with that reason. A name that leads out of the
// tree ends at a stand-in: a node that has only a key, such as `requests.get`.
import type { Reads } from './reads.ts';
import { type Lookup, Scopes } from './scopes.ts';
import { type Memo, Solver } from './solver.ts';
import { StandIns } from './stand-ins.ts';
import { interpret } from './terms.ts';
import { Types } from './types.ts';
import { MEMOS, type Sym, type Unit } from './unit.ts';
import { EXTERNAL_RESULT, instanceOf, mapOptions, NOTHING, UNTYPED, unionOf, type Value } from './values.ts';

/** Evaluates the terms of one family of languages, lazily and once each. It sees no file or stub of another. */
export class Linker {
  private readonly solver: Solver;
  private readonly lookup: Lookup = { visited: undefined };
  readonly scopes = new Scopes(this, this.lookup);
  readonly members = new Members(this);
  readonly types: Types;
  readonly calls: Calls;
  readonly overloads = new Overloads(this);
  readonly standIns = new StandIns(this);
  readonly keys = new Keys(this);
  readonly passes = new Passes(this);
  private readonly byPath = new Map<string, Unit>();
  private libraryIndex: Map<string, Sym> | undefined;

  /** `units` are the library stubs, and then the tree's files in path order. */
  constructor(
    readonly units: readonly Unit[],
    private readonly memory: Memory,
    readonly reads: Reads,
  ) {
    this.solver = new Solver(reads);
    this.types = new Types(this, this.solver);
    this.calls = new Calls(this, this.solver);
    for (const unit of units) if (!unit.library) this.byPath.set(unit.path, unit);
  }

  /** A file of the tree. */
  unit(path: string): Unit | undefined {
    this.reads.probed(path);
    return this.byPath.get(path);
  }

  /** Yields the files of a long pass, and frees terms and memos between two of them when memory runs short. */
  *inTurn(units: Iterable<Unit>): Generator<Unit> {
    for (const unit of units) {
      if (this.solver.depth === 0) this.memory.makeRoomFor(unit);
      yield unit;
    }
  }

  /** What a term names: for a variable, the variable. */
  denote(unit: Unit, id: TermId): Value {
    const term = unit.facts.terms[id];
    if (!term) return UNTYPED;
    const known = unit[MEMOS].denoted[id];
    if (known && known.kind !== 'pending') return known;
    return this.memoised(unit[MEMOS].denoted, id, () => {
      this.reads.asker = { unit, term };
      return interpret(this, unit, id, term);
    });
  }

  /** A term's value: for a variable, what it holds. */
  evaluate(unit: Unit, id: TermId): Value {
    const denoted = this.denote(unit, id);
    if (denoted.kind !== 'variable' && denoted.kind !== 'union') return denoted;
    const known = unit[MEMOS].settled[id];
    if (known && known.kind !== 'pending') return known;
    // Denoting it again tells the solver that this value rests on that one, which may be provisional.
    return this.memoised(unit[MEMOS].settled, id, () => this.settle(this.denote(unit, id)));
  }

  /** How many terms are under evaluation, one within another. */
  get depth(): number {
    return this.solver.depth;
  }

  /** Fills a caller's own cache of what it works out from values. A result that is still provisional is not kept. */
  remembered<K, V>(cache: Map<K, V>, key: K, compute: () => V): V {
    return this.solver.remembered(cache, key, compute);
  }

  /** Whether a term is under evaluation, so that a look-up has to go on without it. */
  isBusy(unit: Unit, id: TermId): boolean {
    return this.solver.skips(unit[MEMOS].denoted, id);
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
      return substitute(unit.semantics.holds?.(option.symbol, usual, option.bindings) ?? usual(), option.bindings);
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
          if (!name) return;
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

  private memoised(memo: Memo, id: TermId, compute: () => Value): Value {
    const { visited } = this.lookup;
    this.lookup.visited = undefined;
    const value = this.solver.solve(memo, id, compute);
    this.lookup.visited = visited;
    return value;
  }
}
