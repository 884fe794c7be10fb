import { bindingsOf, substitute } from './generics.ts';
import type { Linker } from './linker.ts';
import { combine, isGuess } from './scopes.ts';
import type { Sym, Unit } from './unit.ts';
import {
  type Bindings,
  type Bound,
  EXPRESSION,
  EXTERNAL_BASE,
  EXTERNAL_RESULT,
  type External,
  type ModuleValue,
  mapOptions,
  optionsOf,
  type Typed,
  UNTYPED,
  unionOf,
  type Value,
} from './values.ts';

interface Query {
  name: string;
  space: number;
  from: Unit;
  /** What `self` stands for in the member that is found. */
  receiver: Value;
  isStatic: boolean | undefined;
}

function rebound(member: Value, bindings: Bindings): Value {
  return mapOptions(member, (option) => {
    if (option.kind === 'variable') return option.bindings.size ? option : { ...option, bindings };
    return option.kind === 'function' ? substitute(option, bindings) : option;
  });
}

/** Finds members of modules, types and instances. */
export class Members {
  constructor(private readonly linker: Linker) {}

  /** What `of.name` denotes in the file `from`; undefined where there is no such member. */
  find(of: Value, name: string, space: number, from: Unit): Value | undefined {
    if (of.kind === 'union') {
      const found = of.options.flatMap((option) => this.find(option, name, space, from) ?? []);
      return found.length ? unionOf(found) : undefined;
    }
    if (!from.semantics.member) return this.usual(of, name, space, from);
    return from.semantics.member(of, name, space, from, (value) => this.usual(value, name, space, from));
  }

  private usual(of: Value, name: string, space: number, from: Unit): Value | undefined {
    switch (of.kind) {
      case 'unknown':
        return of;
      case 'nothing':
        return UNTYPED;
      case 'module':
        return this.ofModule(of, name, space);
      case 'type':
      case 'instance':
        return this.ofType(of, name, space, from);
      case 'external': {
        if (of.opaque) return EXTERNAL_RESULT;
        this.linker.reads.extended(name);
        const added = this.added(of.key, of, { name, space, from, receiver: of, isStatic: undefined });
        return added ?? this.unlisted(of.key, name, from, of.instance === true);
      }
      case 'tuple':
        return this.find(this.linker.tupleType(of.items, from), name, space, from);
      case 'union':
        return this.find(of, name, space, from);
      case 'variable':
        return this.find(this.linker.settle(of), name, space, from);
      case 'function':
        return EXPRESSION;
    }
  }

  private unlisted(owner: string, name: string, from: Unit, opaque: boolean): External {
    return { kind: 'external', key: owner + from.semantics.separator + name, guessed: true, opaque };
  }

  private ofModule({ parts }: ModuleValue, name: string, space: number): Value | undefined {
    const found: Value[] = [];
    for (const { unit, decl } of parts) {
      const member =
        decl.members === undefined ? undefined : this.linker.scopes.within(unit, decl.members, name, space);
      if (member) found.push(member);
    }
    const certain = found.filter((member) => !isGuess(member));
    if (found.length) return combine(certain.length ? certain : found);
    const stub = parts.find(({ unit }) => unit.library && !unit.semantics.complete?.(unit.module));
    return stub && this.unlisted(this.linker.keys.base(stub), name, stub.unit, false);
  }

  private ofType(of: Typed<'type' | 'instance'>, name: string, space: number, from: Unit): Value | undefined {
    if (of.symbol.decl.kind === 'alias') {
      const aliased = this.linker.instantiate(of);
      const side = (value: Value): Value =>
        value.kind === 'instance' && of.kind === 'type' ? { ...value, kind: 'type' } : value;
      return this.find(mapOptions(aliased, side), name, space, from);
    }
    this.linker.reads.extended(name);
    const { semantics } = of.symbol.unit;
    const receiver: Value = of.kind === 'type' || of.super ? { ...of, kind: 'instance', super: false } : of;
    const query = { name, space, from, receiver, isStatic: semantics.staticsApart ? of.kind === 'type' : undefined };
    const ancestry = this.linker.types.ancestry(of.symbol);
    const overloads: Bound[] = [];
    /** The first ancestor whose members cannot be seen, and the first stub that lists only some. */
    let unseen: Value | undefined;
    let partial: Sym | undefined;
    let mayBeHidden = false;

    for (let i = of.super ? 1 : 0; i < ancestry.length; i++) {
      const generic = ancestry[i] as Value;
      if (generic.kind !== 'instance') {
        if (generic.kind !== 'external' && generic.kind !== 'unknown') continue;
        unseen ??= generic;
        mayBeHidden ||= generic.kind === 'unknown' || !semantics.lacks?.(generic, name);
        continue;
      }
      const { symbol } = generic;
      if (symbol.unit.library && symbol.decl.kind === 'type' && !symbol.unit.semantics.complete?.(symbol))
        partial ??= symbol;
      if (!this.mayDeclare(symbol, name)) continue;
      const ancestor = i === 0 ? of : substitute(generic, bindingsOf(this.linker, of));
      const member = this.declared(symbol, ancestor, query);
      if (!member) continue;
      if (mayBeHidden && overloads.length === 0) {
        if (symbol.unit.library) break;
        return EXTERNAL_BASE;
      }
      if (member.kind === 'function' && semantics.inheritsOverloads) overloads.push(...member.options);
      else if (overloads.length === 0) return member;
    }

    if (overloads.length) return { kind: 'function', options: overloads };
    if (unseen) {
      const outside = ancestry.filter((ancestor) => ancestor.kind === 'external' || ancestor.kind === 'unknown');
      return unseen.kind === 'external' && outside.length === 1
        ? this.unlisted(unseen.key, name, from, true)
        : EXTERNAL_BASE;
    }
    if (partial) return this.unlisted(this.linker.keys.base(partial), name, from, true);
    return of.symbol.decl.kind === 'typeParameter' ? UNTYPED : undefined;
  }

  private mayDeclare(symbol: Sym, name: string): boolean {
    const binds = ({ unit, decl }: Sym): boolean =>
      decl.members !== undefined && unit.bindings(decl.members, name).length > 0;
    return binds(symbol) || this.linker.types.extensionsOf(symbol).some(binds);
  }

  /** A member of one type, its extensions included and its bases not. */
  private declared(symbol: Sym, type: Value, query: Query): Value | undefined {
    const { name, space, isStatic, receiver } = query;
    const { members } = symbol.decl;
    const own =
      members === undefined ? undefined : this.linker.scopes.bound(symbol.unit, members, name, space, isStatic);
    if (!own || (type.kind !== 'instance' && type.kind !== 'type')) return this.added(symbol, type, query);
    const member = rebound(own, bindingsOf(this.linker, type).set(symbol, receiver));
    const more =
      member.kind === 'function' && symbol.unit.semantics.inheritsOverloads && this.added(symbol, type, query);
    return more && more.kind === 'function' ? combine([member, more]) : member;
  }

  /** The member that extensions add to a type. An inherent extension outranks one that implements a trait. */
  private added(target: Sym | string, type: Value, query: Query): Value | undefined {
    const inherent: Value[] = [];
    const implemented: Value[] = [];
    for (const extension of this.linker.types.extensionsOf(target)) {
      const { unit, decl } = extension;
      if (decl.members === undefined) continue;
      const member = this.linker.scopes.bound(unit, decl.members, query.name, query.space, query.isStatic);
      const bindings = member && this.linker.types.applied(extension, type);
      if (!member || !bindings) continue;
      if (typeof target !== 'string') bindings.set(target, query.receiver);
      (decl.bases?.length ? implemented : inherent).push(...optionsOf(rebound(member, bindings)));
    }
    return combine(inherent.length ? inherent : implemented);
  }
}
