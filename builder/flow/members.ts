import { remembered } from '../../src/common/collections.ts';
import { NONE, Space } from '../facts/facts.ts';
import { instanceOf, type ModuleValue, type Sym, type Unit, type Value } from '../link/api.ts';
import { Env } from './env.ts';
import { dotted, type Flow } from './flow.ts';
import { Invocation } from './invocation.ts';
import { calleeName, calleeOf, methodCallAt } from './program.ts';
import {
  ABSENT,
  type Chain,
  type Entry,
  each,
  either,
  type Item,
  type Obj,
  only,
  orElse,
  UNKNOWN,
  type Val,
} from './values.ts';

const MAX_REEXPORTS = 6;
const MAX_DEPTH = 24;

/** The file that a member is named in, and what kinds of member it may be there. */
export interface Lookup {
  unit: Unit;
  space: number;
}

/** Works out `value.name` for objects, modules, types and chains. */
export class Members {
  private readonly mixins = new Map<Sym, number[]>();
  /** The members whose assignments are being looked through. */
  private readonly rewriting = new Set<string>();
  private readonly spreading = new Set<Entry>();
  private depth = 0;

  constructor(private readonly flow: Flow) {}

  of(value: Val, name: string, from?: Lookup): Val {
    if (this.depth >= MAX_DEPTH || !this.flow.spend()) return UNKNOWN;
    this.depth++;
    const found = each(value, (item) => this.ofItem(item, name, from));
    this.depth--;
    return found;
  }

  /** An object whose entries or construction the source shows. */
  make(type: Sym, env: Env, entries: readonly Entry[], made?: Invocation, constructedBy?: Sym): Obj {
    const object: Obj = { kind: 'object', type, entries, made, env };
    const call = constructedBy && made;
    object.env = new Env(env.world, { fn: constructedBy, call, self: object, outer: env.home(type) });
    return object;
  }

  struct(type: Sym, env: Env, entries: readonly Entry[], struct: Obj['struct']): Obj {
    return Object.assign(this.make(type, env, entries), { struct, madeIn: env });
  }

  instance(type: Sym, env: Env): Obj {
    const { instances, root } = env.world;
    return remembered(instances, type, () => this.make(type, root, []));
  }

  /** The receiver within a type or an extension. */
  self(owner: Sym, env: Env, isSuper: boolean): Val {
    const { types } = this.flow.linker;
    const target = owner.decl.kind === 'extension' ? types.targetOf(owner) : instanceOf(owner);
    if (target?.kind !== 'instance') return UNKNOWN;
    const type = target.symbol;
    const known = env.find(({ self }) => self?.type !== undefined && types.inherits(self.type, type))?.frame?.self;
    const self = known ?? this.instance(type, env);
    if (!isSuper) return [self];
    const base = types.ancestry(type)[1];
    return base?.kind === 'instance' ? [{ ...self, type: base.symbol }] : this.outsideOf(self);
  }

  /** The object that a member written by its bare name belongs to. */
  selfOf(member: Sym, env: Env): Obj | undefined {
    const { parent, decl } = member;
    const held = parent?.decl.kind === 'type' && parent.decl.name && decl.label && !decl.static;
    return held ? only('object', this.self(parent, env, false))[0] : undefined;
  }

  /** An object as an instance of its base outside the tree. */
  outsideOf(object: Obj): Chain[] {
    const { type, made, env } = object;
    const base =
      type &&
      this.flow.linker.types
        .ancestry(type)
        .find((each) => each.kind === 'external' && this.flow.libraries.isWanted(dotted(each.key)));
    if (!type || base?.kind !== 'external') return [];
    const chain = this.flow.typed(base.key, type.unit, `${type.unit.path}\0#${type.id}`, env);
    const name = chain.steps[0]?.name as string;
    const embedded =
      this.find(instanceOf(type), type, name)?.kind === 'variable' ? only('chain', this.ofItem(object, name)) : [];
    if (embedded.length) return embedded;
    // With no constructor of its own, the type passes its arguments on.
    const call = env.frame?.fn ? this.superCall(env.frame.fn, env) : made;
    return [call ? { ...chain, steps: [{ name, call }], declared: undefined } : chain];
  }

  private superCall({ unit, id }: Sym, env: Env): Invocation | undefined {
    const isSuper = (term: number): boolean =>
      (unit.facts.terms[methodCallAt(unit, term)?.receiver ?? NONE] ?? calleeOf(unit, term))?.[0] === 'super';
    const site = unit.facts.sites.find(([kind, term, owner]) => kind === 'CALLS' && owner === id && isSuper(term));
    return site && new Invocation(this.flow, env, unit, site[1]);
  }

  /** What is assigned to `name` of the holders that pass a test. */
  written(name: string, env: Env, isHolder: (item: Item) => boolean): Val {
    if (this.rewriting.has(name)) return [];
    this.rewriting.add(name);
    const { root } = env.world;
    const writes = this.flow.program
      .writesOf(name)
      .filter(({ unit, holder }) => this.flow.value({ unit, id: holder, env: root }).some(isHolder));
    const value = either(writes.map(({ unit, value }) => this.flow.value({ unit, id: value, env: root })));
    this.rewriting.delete(name);
    return value;
  }

  private ofItem(item: Item, name: string, from?: Lookup): Val {
    switch (item.kind) {
      case 'none':
        return ABSENT;
      case 'hole':
        return item.open ? [{ ...item, name }] : UNKNOWN;
      case 'text':
        return this.flow.libraries.isSameText(name) ? [item] : UNKNOWN;
      case 'chain': {
        if (item.steps.length) return [{ ...item, steps: [...item.steps, { name }] }];
        const isWhole = name === 'default' || name === from?.unit.language.traits?.wholeExport;
        const origin = `${item.origin}.${name}`;
        return isWhole ? [item] : (this.flow.libraries.constant(origin) ?? [{ ...item, origin }]);
      }
      case 'object':
        return this.ofObject(item, name, from);
      case 'module':
        return this.ofModule(item, name, from) ?? UNKNOWN;
      case 'type': {
        const { symbol } = item;
        const found = this.find({ kind: 'type', symbol, args: [] }, symbol, name, from);
        return (found && this.flow.named(found, this.flow.world.root)) ?? UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }

  private ofModule(module: ModuleValue, name: string, from: Lookup | undefined, depth = 0): Val | undefined {
    const { linker, world } = this.flow;
    const found = this.find(module, module.parts[0] as Sym, name, from);
    const named = found && this.flow.named(found, world.root);
    if (named || depth > MAX_REEXPORTS) return named;
    // What is exported as an expression has no declaration.
    for (const { unit, decl } of module.parts) {
      const scope = decl.members ?? NONE;
      const bound = (key: string): Val[] =>
        unit.bindings(scope, key).map(([, , id]) => this.flow.value({ unit, id, env: world.root }));
      const own = bound(name);
      if (own.length) return either(own);
      const wholeExport = unit.language.traits?.wholeExport;
      const whole = wholeExport ? bound(wholeExport) : [];
      if (whole.length) return name === 'default' ? either(whole) : this.of(either(whole), name, from);
      for (const open of unit.facts.scopes[scope]?.opens ?? []) {
        const source = linker.denote(unit, open);
        const passed = source.kind === 'module' && this.ofModule(source, name, from, depth + 1);
        if (passed) return passed;
      }
    }
    return undefined;
  }

  private ofObject(object: Obj, name: string, from?: Lookup): Val {
    const { literal, entries, type, env } = object;
    const rewritten = literal
      ? this.written(name, env, (item) => item.kind === 'object' && item.literal === literal)
      : [];
    if (rewritten.length) return rewritten;
    const optional = this.flow.options.valueOf(object, name);
    if (optional) return optional;
    const relevant = entries.filter((entry) => entry.name === undefined || entry.name === name);
    const upTo = (index: number): Val => {
      const entry = relevant[index];
      if (!entry) return type ? this.declared(object, type, name, from) : ABSENT;
      if (entry.name !== undefined) {
        const given = this.flow.value(entry.value);
        const field = type && this.find(instanceOf(type), type, name, from);
        return (field?.kind === 'variable' ? this.flow.scoped.valueOf(field.symbol, env, given) : undefined) ?? given;
      }
      // An object may be spread into itself.
      if (this.spreading.has(entry)) return [];
      this.spreading.add(entry);
      const spread = this.of(this.flow.value(entry.spread), name, from);
      this.spreading.delete(entry);
      const marked = spread.map((item) => (item.kind === 'hole' && item.open ? { ...item, weak: true } : item));
      return orElse(marked, () => upTo(index - 1));
    };
    return upTo(relevant.length - 1);
  }

  private find(of: Value, { unit }: Sym, name: string, from: Lookup = { unit, space: Space.value }): Value | undefined {
    return this.flow.linker.members.find(of, name, from.space, from.unit);
  }

  private declared(object: Obj, type: Sym, name: string, from?: Lookup): Val {
    const found = this.find(instanceOf(type), type, name, from);
    if (found?.kind === 'function' && !found.options[0]?.symbol.unit.outside) {
      const options = found.options.map(({ symbol }) => symbol);
      return [{ kind: 'function', options, env: object.env, self: object }];
    }
    if (found?.kind === 'variable' && !found.symbol.unit.outside) {
      const own = (): Val => this.flow.variables.held(found.symbol, object.env);
      const mixed = this.mixedInto(type).map(({ unit, id }) =>
        this.of(this.flow.value({ unit, id, env: object.env }), name, from),
      );
      return mixed.length ? orElse(either(mixed), own) : own();
    }
    const bound = type.unit.bindings(type.decl.members ?? NONE, name);
    if (bound.length) return either(bound.map(([, , id]) => this.flow.value({ unit: type.unit, id, env: object.env })));
    const inherited = this.outsideOf(object);
    return inherited.length ? this.of(inherited, name, from) : UNKNOWN;
  }

  /** What the constructors of a type and its bases copy onto it with `Object.assign(this, …)`. */
  private mixedInto(type: Sym): { unit: Unit; id: number }[] {
    return this.flow.linker.types.ancestry(type).flatMap((ancestor) => {
      if (ancestor.kind !== 'instance' || ancestor.symbol.unit.outside) return [];
      const { symbol } = ancestor;
      const { unit } = symbol;
      const { terms, sites } = unit.facts;
      const sources = remembered(this.mixins, symbol, () =>
        sites.flatMap(([kind, id, owner]) => {
          const call = terms[id];
          if (kind !== 'CALLS' || call?.[0] !== 'call' || calleeName(unit, id) !== 'assign') return [];
          const { decl, parent } = unit.symbol(owner);
          return decl.label === 'Constructor' && parent === symbol && terms[call[2][0] ?? NONE]?.[0] === 'self'
            ? call[2].slice(1)
            : [];
        }),
      );
      return sources.map((id) => ({ unit, id }));
    });
  }
}
