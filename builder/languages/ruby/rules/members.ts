// Finds the methods, instance variables and constants of a value.
import { remembered } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  type Bindings,
  EXTERNAL_BASE,
  EXTERNAL_RESULT,
  type External,
  external,
  type Linker,
  NO_BINDINGS,
  type Sym,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { type Ancestors, type Constant, type Stop, UNSEEN } from './ancestors.ts';
import { KERNEL_METHODS, MODULE_METHODS, OBJECT_METHODS } from './core.ts';
import { Namespace, type Namespaces } from './namespaces.ts';
import type { Requires } from './requires.ts';
import { isTest } from './test-code.ts';

/** A value as the search for its members sees it. */
interface Receiver extends Stop {
  value: Value;
  /** It is `self`, so private methods count, and it may be of a subclass. */
  isSelf: boolean;
  isSuper: boolean;
}

const standIn = (owner: string, name: string, opaque: boolean): External => ({
  kind: 'external',
  key: `${owner}.${name}`,
  guessed: true,
  opaque,
});

export function constantValue(constant: Constant): Value {
  if (!(constant instanceof Namespace))
    return unionOf(constant.map((symbol) => ({ kind: 'variable', symbol, bindings: NO_BINDINGS })));
  const { head, isOutside, name } = constant;
  return head && !isOutside ? { kind: 'type', symbol: head, args: [] } : external(name);
}

export class Members {
  private readonly indexes = new Map<Namespace, Map<string, Sym[]>>();
  private specHelpers: Set<string> | undefined;

  constructor(
    private readonly linker: Linker,
    readonly table: Namespaces,
    readonly ancestors: Ancestors,
    private readonly requires: Requires,
  ) {}

  find(of: Value, name: string, space: number, from: Unit): Value | undefined {
    const receiver = this.receiverOf(of);
    if (!receiver)
      return of.kind === 'unknown' ? of : of.kind === 'external' ? EXTERNAL_RESULT : this.ofOther(of, name);
    if (space === Space.type) {
      const constant = receiver.isStatic ? this.ancestors.within(receiver.namespace, name) : undefined;
      return constant && constantValue(constant);
    }
    return name.startsWith('@') ? this.field(receiver, name, from) : this.method(receiver, name, from);
  }

  receiverOf(value: Value): Receiver | undefined {
    if (value.kind === 'external' && !value.opaque) {
      const namespace = this.table.named(value.key);
      return { value, namespace, isStatic: !value.instance, isSelf: false, isSuper: false };
    }
    if (value.kind !== 'type' && value.kind !== 'instance') return undefined;
    const namespace = this.table.of(value.symbol);
    return (
      namespace && { value, namespace, isStatic: value.kind === 'type', isSelf: !!value.self, isSuper: !!value.super }
    );
  }

  /** The methods or fields of one name that a stop has, in all its openings. */
  declaredAt({ namespace, isStatic }: Stop, name: string): Sym[] {
    return (this.membersOf(namespace).get(name) ?? []).filter(
      ({ decl }) => !!decl.static === isStatic || (isStatic && decl.extra?.moduleFunction),
    );
  }

  membersOf(namespace: Namespace): ReadonlyMap<string, Sym[]> {
    return remembered(this.indexes, namespace, () => {
      const index = new Map<string, Sym[]>();
      for (const member of namespace.openings.flatMap(({ members }) => members))
        index.set(member.decl.name, [...(index.get(member.decl.name) ?? []), member]);
      return index;
    });
  }

  /** Of the definitions of one method in one class, those that may be in force for a caller. */
  inForce(all: Sym[], from: Unit): Sym[] {
    const preferred = (list: Sym[], wanted: (symbol: Sym) => boolean): Sym[] =>
      list.some(wanted) ? list.filter(wanted) : list;
    const visible = isTest(from.module) ? all : all.filter((each) => each.unit === from || !isTest(each));
    if (visible.length < 2) return visible;
    const near = preferred(
      preferred(visible, ({ unit }) => !unit.library),
      ({ unit }) => unit === from,
    );
    const left = preferred(near, (each) => !isTest(each));
    const last = left.at(-1) as Sym;
    return left.every(({ unit }) => unit === last.unit) && !last.decl.extra?.inBranch ? [last] : left;
  }

  private ofOther(of: Value, name: string): Value {
    return of.kind === 'function' ? standIn('Proc', name, true) : UNTYPED;
  }

  /** Binds `self` in a member's class to the receiver. */
  private bindingsFor({ parent }: Sym, { value }: Receiver, isStatic: boolean): Bindings {
    if (!parent) return NO_BINDINGS;
    const plain = value.kind === 'type' || value.kind === 'instance' ? { ...value, super: false } : value;
    return new Map([[parent.whole, isStatic && plain.kind === 'type' ? { ...plain, kind: 'instance' } : plain]]);
  }

  /** The one object whose methods a singleton's namespace holds. */
  private objectOf({ head }: Namespace): Value | undefined {
    const term = head?.decl.extra?.singletonOf;
    return head && term !== undefined ? this.linker.evaluate(head.unit, term) : undefined;
  }

  private field(receiver: Receiver, name: string, from: Unit): Value | undefined {
    const { namespace, isStatic } = receiver;
    const isShared = name.startsWith('@@');
    const stops = isShared
      ? this.ancestors.of(namespace).map((each) => ({ namespace: each, isStatic }))
      : this.ancestors.stopsOf(namespace, isStatic);
    const fields = stops.flatMap((stop) => this.declaredAt(stop, name));
    const object = fields.length ? undefined : this.objectOf(namespace);
    if (object) return this.find(object, name, Space.value, from);
    if (!fields.length && receiver.isSelf && !isStatic) {
      // A module or a base class may read what only the classes that build on it assign.
      const heirs = this.ancestors
        .heirsOf(namespace)
        .flatMap((heir) => this.declaredAt({ namespace: heir, isStatic }, name));
      const seen = heirs.filter((field) => !isTest(field) || (namespace.head && isTest(namespace.head)));
      return seen.length ? constantValue(seen) : undefined;
    }
    const symbol = isShared ? fields.at(-1) : fields[0];
    return symbol && { kind: 'variable', symbol, bindings: this.bindingsFor(symbol, receiver, !!symbol.decl.static) };
  }

  private along(stops: readonly Stop[], receiver: Receiver, name: string, from: Unit): Value | undefined {
    for (const stop of stops) {
      const found = this.inForce(this.declaredAt(stop, name), from);
      const each = (symbol: Sym): Value => ({
        kind: 'function',
        options: [{ symbol, bindings: this.bindingsFor(symbol, receiver, !!symbol.decl.static) }],
      });
      // A patch that is applied only in a branch may leave the outside class's own method in force.
      const isInBranch = ({ decl, parent }: Sym): boolean => !!(decl.extra?.inBranch || parent?.decl.extra?.inBranch);
      if (found.length && stop.namespace.isOutside && found.every(isInBranch)) return AMBIGUOUS;
      if (found.length) return unionOf(found.map(each));
    }
    return undefined;
  }

  private method(receiver: Receiver, name: string, from: Unit): Value | undefined {
    const { namespace, isStatic, isSelf, isSuper } = receiver;
    const all = this.ancestors.stopsOf(namespace, isStatic);
    const stops = isSuper ? all.slice(all.findIndex((stop) => stop.namespace === namespace) + 1) : all;
    const own = this.along(stops, receiver, name, from);
    if (own) return own;
    const object = this.objectOf(namespace);
    const hidden = object && this.linker.members.find(object, name, Space.method, from);
    if (object && (hidden?.kind === 'function' || !isSelf || !KERNEL_METHODS.has(name))) return hidden;
    if (isSelf && !isStatic && namespace.isModule && this.table.memberNames.has(name)) {
      const borrowed = this.ofIncluders(receiver, name, from);
      if (borrowed) return borrowed;
    }
    return (
      (isSelf && !isSuper ? this.topLevel(receiver, name, from) : undefined) ??
      this.builtIn(receiver, stops, name, from)
    );
  }

  /** What a module's method calls on `self` without defining it: the one method that all its includers have. */
  private ofIncluders(receiver: Receiver, name: string, from: Unit): Value | undefined {
    const { namespace, isSuper } = receiver;
    const isFunctional = [...this.membersOf(namespace).values()].some(([each]) => each?.decl.extra?.moduleFunction);
    const own =
      isFunctional && !isSuper ? this.along([{ namespace, isStatic: true }], receiver, name, from) : undefined;
    if (own) return own;
    const inTests = isTest(from.module);
    const includers = this.ancestors
      .heirsOf(namespace)
      .filter(({ head, isModule }) => head && !isModule && (inTests || !isTest(head)));
    const found = includers.map((includer) => {
      const stops = this.ancestors.stopsOf(includer, false);
      const rest = isSuper ? stops.slice(stops.findIndex((stop) => stop.namespace === namespace) + 1) : stops;
      return this.along(rest, receiver, name, from);
    });
    if (found.every((each) => !each)) return undefined;
    return found.every((each) => each !== undefined) ? unionOf(found) : AMBIGUOUS;
  }

  /** A `def` outside any class is a private method of every object, once its file is loaded. */
  private topLevel(receiver: Receiver, name: string, from: Unit): Value | undefined {
    const isLoaded = ({ unit }: Sym): boolean =>
      this.requires.loads(from, unit) ||
      (isTest(from.module) && /(?:^|\/)(?:support\/|\w*helper\.rb$)/.test(unit.path) && isTest(unit.module));
    const found = this.inForce((this.table.topLevel.get(name) ?? []).filter(isLoaded), from);
    if (!found.length) {
      const mixed = this.ancestors.mixedIntoObject(from).map((namespace) => ({ namespace, isStatic: false }));
      return this.along(mixed, receiver, name, from);
    }
    return unionOf(
      found.map((symbol) => ({
        kind: 'function',
        options: [{ symbol, bindings: this.bindingsFor(symbol, receiver, false) }],
      })),
    );
  }

  /** A method that no class of the tree declares for the receiver: `Object`'s, or that of an ancestor outside the tree. */
  private builtIn(receiver: Receiver, stops: readonly Stop[], name: string, from: Unit): Value | undefined {
    const { isStatic, isSelf, value } = receiver;
    const roots = [...(isStatic ? ['Class', 'Module'] : []), 'Object', 'Kernel'];
    const shared = roots.flatMap((root) => this.ancestors.stopsOf(this.table.named(root), false));
    const added = this.along(shared, receiver, name, from);
    if (added) return added;
    const outside = stops.filter(({ namespace }) => namespace.isOutside).map(({ namespace }) => namespace);
    if (value.kind === 'external' && (isStatic || !OBJECT_METHODS.has(name)))
      return standIn(value.key, name, !isStatic);
    if (isSelf && KERNEL_METHODS.has(name) && !(receiver.isSuper && outside.length)) return external(`Kernel.${name}`);
    if (isStatic && MODULE_METHODS.has(name)) return external(`Module.${name}`);
    if (OBJECT_METHODS.has(name)) return external(`Object.${name}`);
    // Outside any class, a bare call that no file of the tree defines is one of a library's DSL, such as Rake's `task`.
    if (receiver.namespace.head?.id === 0 && !this.table.topLevel.has(name) && stops.length === 1)
      return standIn('main', name, true);
    if (!outside.length) return undefined;
    // Of several outside ancestors, the superclass stands for all. One of the tree's subclasses may declare the method.
    const base = outside.at(-1) as Namespace;
    if (outside.includes(UNSEEN) || this.mayBeOwn(receiver, stops, name)) return EXTERNAL_BASE;
    return standIn(base.name.replace(/::ClassMethods$/, ''), name, true);
  }

  private mayBeOwn({ namespace, isStatic, isSelf, isSuper }: Receiver, stops: readonly Stop[], name: string): boolean {
    if (stops.some((stop) => this.declaredAt(stop, 'method_missing').some(({ unit }) => !unit.library))) return true;
    if (!isSelf || isSuper || !this.table.memberNames.has(name)) return false;
    if (namespace.head?.decl.extra?.isExampleGroup) {
      // Shared examples and helper modules reach a group in more ways than can be followed.
      this.specHelpers ??= new Set(
        [...this.table.all()].flatMap((each) =>
          each.head && each.isModule && isTest(each.head) ? [...this.membersOf(each).keys()] : [],
        ),
      );
      if (this.specHelpers.has(name) || (namespace.isModule && this.table.groupMembers.has(name))) return true;
    }
    return this.ancestors
      .heirsOf(namespace)
      .some((heir) => this.ancestors.stopsOf(heir, isStatic).some((stop) => this.declaredAt(stop, name).length > 0));
  }
}
