// The value evaluator. The linker works out the type of a term; this works out its value, as far as the source says:
//
//     const base = '/api';
//     const url = (id) => `${base}/orders/${id}`;
//     url('7')      // the text /api/orders/7
//     url(x)        // the text /api/orders/ and a hole, which notes what it waits on if x is a parameter
//
// A value is a list of alternatives (values.ts). Terms are evaluated on demand, and a call of one of the tree's functions
// is followed into its body. What comes from outside the tree is kept as the chain of calls that led to it. Whatever
// is unknown, or costs too much, becomes a hole. The linker says what names mean, a language's traits say how it passes
// values, and `LibraryMeanings` says what outside calls give, so no framework or language is named here.

import { NONE, type Operation, type ScopeId, type Term, type TermId } from '../facts/facts.ts';
import { type Linker, optionsOf, type Unit, type Value } from '../link/api.ts';
import { Calls } from './calls.ts';
import { folded, withDefault } from './defaults.ts';
import { type Env, World } from './env.ts';
import { Guards } from './guards.ts';
import { Invocation } from './invocation.ts';
import type { LibraryMeanings } from './libraries.ts';
import { Members } from './members.ts';
import { Options } from './options.ts';
import { fieldsInOrder, type Program } from './program.ts';
import { Reaching } from './reaching.ts';
import { Scoped } from './scoped.ts';
import { orShared } from './shared.ts';
import {
  ABSENT,
  type Chain,
  concat,
  type Entry,
  type Expr,
  each,
  either,
  type Hole,
  type Item,
  isAbsent,
  lastName,
  only,
  text,
  UNKNOWN,
  type Val,
} from './values.ts';
import { Variables } from './variables.ts';

/** This depth keeps well inside the default stack, beside the linker's own depth. */
const MAX_DEPTH = 150;
/** The budget of one question, which is all that is evaluated between two calls of `begin`. */
const MAX_STEPS = 50_000;
/** A longer list is plain data, and a loop over it is not unrolled. */
const MAX_ITERATIONS = 200;

/** Operations whose result is taken to be their operand. */
const TRANSPARENT = new Set(['await', 'async', 'enter', 'aenter', 'try', 'this']);

export const dotted = (key: string): string => key.replaceAll('::', '.');

const isStatic = (value: Value): boolean =>
  value.kind === 'module' || value.kind === 'type' || (value.kind === 'external' && !value.instance && !value.opaque);

export class Flow {
  readonly linker: Linker;
  readonly reaching: Reaching;
  readonly members = new Members(this);
  readonly calls = new Calls(this);
  readonly variables = new Variables(this);
  readonly guards = new Guards(this);
  readonly scoped = new Scoped(this);
  readonly options = new Options(this);
  /** The assumptions of the current question. */
  world = new World();
  private depth = 0;
  private steps = 0;
  private limit = MAX_STEPS;

  constructor(
    readonly program: Program,
    readonly libraries: LibraryMeanings,
  ) {
    this.linker = program.linker;
    this.reaching = new Reaching(program);
  }

  /** Starts a question, with a fresh budget. Returns how many steps all before it took. */
  begin(world: World): number {
    this.world = world;
    this.limit = this.steps + MAX_STEPS;
    return this.steps;
  }

  /** Evaluates what many questions share, at no cost to the current one. */
  aside<T>(evaluate: () => T): T {
    const left = this.limit - this.steps;
    this.limit = this.steps + MAX_STEPS;
    const result = evaluate();
    this.limit = this.steps + left;
    return result;
  }

  /** Takes a step, unless the question's budget is spent. */
  spend(): boolean {
    return this.steps++ < this.limit;
  }

  value({ unit, id, env, reached }: Expr): Val {
    if (reached?.name === id)
      return folded(either(reached.values.map((value) => this.value({ unit, id: value, env }))));
    const term = unit.facts.terms[id];
    if (!term) return UNKNOWN;
    const memo = env.memo(unit);
    const known = memo.get(id);
    if (known) return known;
    if (this.depth >= MAX_DEPTH || !this.spend()) return UNKNOWN;
    // A variable guards against its own cycles, and changes as its assignments are gone through.
    const kept = term[0] !== 'name' && term[0] !== 'decl' && term[0] !== 'member';
    if (kept) memo.set(id, UNKNOWN);
    this.depth++;
    const expr = { unit, id, env };
    const value = this.libraries.lookUp?.(expr, this) ?? this.interpret(expr, term);
    this.depth--;
    if (kept) memo.set(id, value);
    return value;
  }

  /** What a call calls. A receiver that is assigned several times has the value that it holds at this call. */
  callee({ unit, id, env }: Expr): Val {
    const call = unit.facts.terms[id];
    const callee = call?.[0] === 'call' || call?.[0] === 'new' ? call[1] : NONE;
    const member = unit.facts.terms[callee];
    const held = member?.[0] === 'member' ? this.reaching.at(unit, member[1], id) : undefined;
    const receiver = either(held?.map((value) => this.value({ unit, id: value, env })) ?? []);
    return member?.[0] === 'member' && receiver.some(({ kind }) => kind === 'chain' || kind === 'object')
      ? this.members.of(receiver, member[2], { unit, space: member[3] })
      : this.value({ unit, id: callee, env });
  }

  /** The items of a list, or the value itself. */
  flatten(value: Val, depth = 0): Item[] {
    return value.flatMap((item) =>
      item.kind === 'list' && depth < 6
        ? item.items.flatMap((expr) => this.flatten(this.value(expr), depth + 1))
        : [item],
    );
  }

  /** The item that a loop over `list` has in this iteration. */
  element(list: Val, key: string, env: Env): Val {
    const items = only('list', list).flatMap((each) => each.items);
    if (items.length === 0 || items.length > MAX_ITERATIONS) return list[0]?.kind === 'hole' ? [list[0]] : UNKNOWN;
    const iteration = items.length === 1 && !env.world.blind ? items[0] : items[env.world.iterations.get(key) ?? -1];
    return iteration ? this.value(iteration) : [{ kind: 'hole', open: { kind: 'loop', key, count: items.length } }];
  }

  /** What the linker's value for a name stands for; undefined where it names no declaration. */
  named(value: Value, env: Env): Val | undefined {
    switch (value.kind) {
      case 'variable':
        return this.variables.read(value.symbol, env);
      case 'function': {
        const options = value.options.map(({ symbol }) => symbol);
        const [first] = options;
        if (first?.unit.outside) return this.outside(this.linker.keys.base(first));
        return first && [{ kind: 'function', options, env: env.home(first), self: this.members.selfOf(first, env) }];
      }
      case 'type':
        if (value.symbol.unit.outside) return this.outside(this.linker.keys.base(value.symbol));
        return [{ kind: 'type', symbol: value.symbol }];
      case 'module':
        return value.parts[0]?.unit.outside === false ? [value] : this.outside(value.key);
      case 'external':
        return isStatic(value) ? this.outside(value.key) : undefined;
      case 'union': {
        const options = value.options.map((option) => this.named(option, env));
        return options.every((option) => option !== undefined) ? either(options) : undefined;
      }
      default:
        return undefined;
    }
  }

  /** Gives `value`, unless it says nothing: then an instance of the type that the linker knows it by. */
  orTyped(value: Val, type: () => Value, unit: Unit, site: string, env: Env): Val {
    const tells = (item: Item): boolean =>
      item.kind === 'chain' ? this.libraries.isWanted(item.origin) : item.kind !== 'hole' && item.kind !== 'none';
    if (value.some(tells)) return value;
    const declared: Hole = only('hole', value).find(({ open }) => open) ?? { kind: 'hole' };
    const typed = optionsOf(type()).flatMap((option): Item[] => {
      if (option.kind === 'instance' && !option.symbol.unit.outside) {
        const { decl } = option.symbol;
        // An interface or a literal's type holds no values, and a caller may pass one that does.
        const vague = decl.kind !== 'type' || decl.abstract || !decl.name;
        if (vague || (declared.open && !this.libraries.areAlike)) return [];
        const instance = this.members.instance(option.symbol, env);
        return declared.open && this.members.outsideOf(instance).length === 0 ? [] : [instance];
      }
      if (option.kind !== 'external' && option.kind !== 'instance') return [];
      const key = option.kind === 'instance' ? this.linker.keys.base(option.symbol) : option.instance && option.key;
      return key && this.libraries.isWanted(dotted(key)) ? [this.typed(key, unit, site, env, declared)] : [];
    });
    return typed.length ? typed : value;
  }

  /** An instance of a type outside the tree, whose construction the source does not show. */
  typed(key: string, unit: Unit, site: string, env: Env, declared: Hole = { kind: 'hole' }): Chain {
    const origin = dotted(key);
    const call = new Invocation(this, env, unit, NONE, site);
    return { kind: 'chain', origin, steps: [{ name: lastName(origin), call }], declared };
  }

  private outside(key: string): Val {
    return this.libraries.constant(dotted(key)) ?? [{ kind: 'chain', origin: dotted(key), steps: [] }];
  }

  private interpret(expr: Expr, term: Term): Val {
    const { unit, id, env } = expr;
    const part = (inner: TermId): Val => this.value({ unit, id: inner, env });
    const denoted = (): Val | undefined => this.named(this.linker.denote(unit, id), env);
    switch (term[0]) {
      case 'string':
        return text(term[1]);
      case 'template':
        return concat(...term[1].map(part));
      case 'literal':
        if (term[1] === 'null') return ABSENT;
        return /^(true|false|[\d.]+)$/.test(term[2] ?? '') ? [{ kind: 'literal', text: term[2] as string }] : UNKNOWN;
      case 'name':
        return denoted() ?? this.bound(expr, term[1], term[2], term[3]);
      case 'decl':
      case 'import':
        return denoted() ?? UNKNOWN;
      case 'member':
        return (
          (isStatic(this.linker.denote(unit, term[1])) ? denoted() : undefined) ??
          orShared(expr, this.members.of(part(term[1]), term[2], { unit, space: term[3] }), this)
        );
      case 'superOf':
        return part(term[1]);
      case 'self':
      case 'super':
        return this.members.self(unit.symbol(term[1]), env, term[0] === 'super');
      case 'call':
      case 'new': {
        const call = new Invocation(this, env, unit, id);
        const result = this.calls.result(this.callee(expr), call);
        return this.orTyped(result, () => this.linker.evaluate(unit, id), unit, call.siteKey, env);
      }
      case 'named':
        return part(term[2]);
      case 'list':
      case 'tuple':
        return [{ kind: 'list', items: term[1].flatMap((item) => this.spread({ unit, id: item, env })) }];
      case 'object':
        return [{ kind: 'object', entries: this.entries(term[1], expr), env, literal: `${unit.path}\0${id}` }];
      case 'union': {
        const [first = NONE, second = NONE] = term[1];
        if (term[2]) return withDefault(part(first), () => part(second));
        return folded(either(this.guards.taken(expr, term[1]).map(part)));
      }
      case 'cast':
        return this.cast(expr, term[1], term[2]);
      case 'item':
        return each(this.withoutFailures(part(term[1]), term[2]), (of) => {
          const item = of.kind === 'list' ? of.items.at(term[2]) : undefined;
          // The first of a pair is what a call that may fail gives.
          return item ? this.value(item) : of.kind === 'hole' || term[2] === 0 ? [of] : UNKNOWN;
        });
      case 'op':
        return this.operate(expr, term[1], term[2]);
      default:
        return UNKNOWN;
    }
  }

  /** Drops the `("", err)` pairs among a function's results, since a caller does not go on with those. */
  private withoutFailures(value: Val, index: number): Val {
    const failed = (item: Item): boolean => {
      const [result, error] = item.kind === 'list' && item.items.length === 2 ? item.items : [];
      const term = result?.unit.facts.terms[result.id];
      return term?.[0] === 'string' && term[1] === '' && error !== undefined && !isAbsent(this.value(error));
    };
    const left = index === 0 && value.length > 1 ? value.filter((item) => !failed(item)) : value;
    return left.length ? left : value;
  }

  /** The value of a name that is bound straight to an expression, or that a wildcard import of a library may bring. */
  private bound({ unit, env }: Expr, from: ScopeId, name: string, space: number): Val {
    const { scopes } = unit.facts;
    const guesses: Item[] = [];
    for (let scope = from; scope >= 0; scope = scopes[scope]?.parent ?? NONE) {
      const bindings = unit.bindings(scope, name).filter(([, mask]) => mask & space);
      if (bindings.length) return either(bindings.map(([, , id]) => this.value({ unit, id, env })));
      for (const open of scopes[scope]?.opens ?? []) {
        const source = this.linker.denote(unit, open);
        const from = source.kind === 'external' || source.kind === 'module' ? source.key.replace(/\.\*$/, '') : '';
        if (this.libraries.isWanted(dotted(from))) guesses.push(...this.outside(`${from}.${name}`));
      }
    }
    return guesses.length ? guesses : UNKNOWN;
  }

  private spread(expr: Expr): readonly Expr[] {
    const term = expr.unit.facts.terms[expr.id];
    if (term?.[0] !== 'spread') return [expr];
    const lists = only('list', this.value({ ...expr, id: term[1] }));
    return lists.length ? lists.flatMap(({ items }) => items) : [{ ...expr, id: NONE }];
  }

  private entries(ids: readonly TermId[], expr: Expr): Entry[] {
    return ids.flatMap((id): Entry[] => {
      const entry = expr.unit.facts.terms[id];
      if (entry?.[0] === 'named') return [{ name: entry[1], value: { ...expr, id: entry[2] } }];
      return entry?.[0] === 'spread' ? [{ spread: { ...expr, id: entry[1] } }] : [];
    });
  }

  private cast(expr: Expr, value: TermId, type: TermId): Val {
    const { unit, id, env } = expr;
    const inner = unit.facts.terms[value];
    const part = (term: TermId): Val => this.value({ unit, id: term, env });
    // A default in a destructuring pattern.
    if (inner?.[0] === 'union' && inner[1][0] === type) return withDefault(part(type), () => part(inner[1][1] ?? NONE));
    const declared = (): Value => this.linker.evaluate(unit, type);
    const site = `${unit.path}\0${id}`;
    const isKeyed = inner?.[0] === 'object' && inner[2] === undefined;
    const written = unit.facts.terms[type];
    const origin = written?.[0] === 'op' && written[1] === 'element' ? 'row' : 'literal';
    const known = inner?.[0] === 'list' ? declared() : undefined;
    if (inner?.[0] === 'list' && known?.kind === 'instance') {
      // A struct literal that gives its fields in order.
      const fields = fieldsInOrder(known, inner[1].length);
      const entries = fields.map(({ decl }, i) => ({ name: decl.name, value: { unit, id: inner[1][i] ?? NONE, env } }));
      if (fields.length) return [this.members.struct(known.symbol, env, entries, origin)];
    }
    if (!isKeyed) return this.orTyped(part(value), declared, unit, site, env);
    // What remains is a struct literal with named fields.
    const [struct] = this.orTyped(UNKNOWN, declared, unit, site, env);
    if (struct?.kind === 'chain') return [{ ...struct, fields: this.entries(inner[1], expr) }];
    return struct?.kind === 'object' && struct.type
      ? [this.members.struct(struct.type, env, this.entries(inner[1], expr), origin)]
      : part(value);
  }

  private operate(expr: Expr, name: Operation, operands: readonly TermId[]): Val {
    const { unit, id, env } = expr;
    const part = (index: number): Val => this.value({ unit, id: operands[index] ?? NONE, env });
    if (TRANSPARENT.has(name)) return part(name === 'this' ? 1 : 0);
    if (name === 'element' || name === 'key') {
      const loop = name === 'key' ? (operands[0] ?? NONE) : id;
      const source = unit.facts.terms[loop];
      const all = this.value({ unit, id: source?.[0] === 'op' ? (source[2][0] ?? NONE) : NONE, env });
      const [map, other] = unit.language.traits?.loopsOverValues ? only('object', all) : [];
      const entries = other ? [] : (map?.entries.flatMap((entry) => (entry.name === undefined ? [] : entry)) ?? []);
      const key = `${unit.path}\0${loop}`;
      if (entries.length === 0) return name === 'key' ? UNKNOWN : this.element(all, key, env);
      const entry = entries[entries.length === 1 ? 0 : (env.world.iterations.get(key) ?? -1)];
      if (name === 'key' && entry) return text(entry.name);
      return this.element([{ kind: 'list', items: entries.map(({ value }) => value) }], key, env);
    }
    if (name === 'macro') return [{ kind: 'list', items: operands.slice(1).map((item) => ({ unit, id: item, env })) }];
    if (name === 'index') {
      const [of, keys] = [part(0), part(1)];
      return each(keys, (key) => {
        if (key.kind === 'text' && key.holes.length === 0) return this.members.of(of, key.text);
        return key.kind === 'hole' && key.open ? [key] : UNKNOWN;
      });
    }
    if (name !== '+') return UNKNOWN;
    const parts = operands.map((_, index) => part(index));
    const lists = parts.flatMap((value) => only('list', value));
    return lists.length ? [{ kind: 'list', items: lists.flatMap(({ items }) => items) }] : concat(...parts);
  }
}
