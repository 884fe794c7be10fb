// Finds constants, and orders each class's ancestors. Each needs the other: a superclass is named by a constant, and a
// constant is sought in the classes written around it, then in the innermost one's ancestors, and last in `Object`.
//
//     class Vase < Pot
//       include Matte; include Gloss; prepend Logged      # Logged, Vase, Gloss, Matte, Pot
//     end
import { append, remembered } from '../../../../src/common/collections.ts';
import { NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Mixing } from '../front/vocabulary.ts';
import { Namespace, type Namespaces, nestingOf } from './namespaces.ts';
import type { Requires } from './requires.ts';

/** A class or module, or the assignments of any other constant. */
export type Constant = Namespace | Sym[];

/** One stop in the search for a method: a namespace's instance methods, or those of the class itself. */
export interface Stop {
  namespace: Namespace;
  isStatic: boolean;
}

/** Stands for an ancestor that an expression gives. */
export const UNSEEN = new Namespace('');
const MAX_DEPTH = 100;

export class Ancestors {
  private readonly lines = new Map<Namespace, Namespace[]>();
  private readonly stops = [new Map<Namespace, Stop[]>(), new Map<Namespace, Stop[]>()] as const;
  /** The modules that each class is extended with, in the order that this happens. */
  private readonly extended = new Map<Namespace, Namespace[]>();
  private readonly byScope = new Map<Unit, Map<ScopeId | undefined, Sym>>();
  private heirs: Map<Namespace, Namespace[]> | undefined;
  /** The files that mix a module in outside any class. */
  private readonly mixingFiles: Namespace[];
  private depth = 0;

  /** `groupBase` is the class that an outermost `describe` inherits from. */
  constructor(
    private readonly table: Namespaces,
    private readonly requires: Requires,
    private readonly groupBase: (unit: Unit) => string,
  ) {
    this.mixingFiles = [...table.all()].filter(({ head }) => head?.id === 0 && head.decl.extra?.mixins);
    // Working them out in one fixed order keeps a circle's outcome from depending on what is asked first.
    for (const namespace of table.all()) this.of(namespace);
  }

  /** A bare constant, as it is seen from a scope. */
  lexical(name: string, unit: Unit, scope: ScopeId): Constant | undefined {
    const { table } = this;
    const scopes = remembered(this.byScope, unit, () => {
      const types = unit.facts.decls.flatMap(({ kind }, id) => (kind === 'type' ? [unit.symbol(id)] : []));
      return new Map(types.map((type) => [type.decl.members, type]));
    });
    const nesting = nestingOf(scopes.get(scope)).flatMap((opening) => table.of(opening) ?? []);
    const inherited = this.of(nesting[0] ?? UNSEEN);

    const found =
      this.firstWith(name, [...nesting, ...inherited, table.root]) ?? this.firstWith(name, this.mixedIntoObject(unit));
    return found ?? (table.declaredNames.has(name) && !table.isLibrary(name) ? undefined : table.root.child(name));
  }

  /** An `include` outside any class adds a module to `Object`. These are the ones of the files that a file loads. */
  mixedIntoObject(from: Unit): Namespace[] {
    const loaded = this.mixingFiles.filter(({ head }) => head && this.requires.loads(from, head.unit));
    return loaded.flatMap((file) => this.of(file).filter((each) => each !== file));
  }

  /** `holder::name`. A name that the tree declares elsewhere is left open, and any other is taken to be outside. */
  within(holder: Namespace, name: string): Constant | undefined {
    const found = this.firstWith(name, [
      holder,
      ...this.of(holder),
      ...(holder.name === 'Object' ? [this.table.root] : []),
    ]);
    if (found) return found;
    return holder.isOutside || (holder.name && !this.table.declaredNames.has(name)) ? holder.child(name) : undefined;
  }

  /** A class or module and its ancestors, in the order of look-up, without `Object`. */
  of(namespace: Namespace): readonly Namespace[] {
    const known = this.lines.get(namespace);
    if (known) return known;
    if (this.depth > MAX_DEPTH) return [namespace, UNSEEN];
    this.depth++;
    // The list grows in place, so a constant that names a mixin is sought in the ancestors so far, as Ruby does.
    const line = [namespace];
    this.lines.set(namespace, line);
    const superclass = this.superclassOf(namespace);
    if (superclass) line.push(...this.of(superclass).filter((each) => each !== namespace));
    for (const [how, unit, term] of this.mixinsOf(namespace)) {
      if (how === 'extend') append(this.extended, namespace, this.namespaceOf(unit, term));
      else if (how === 'include' || how === 'prepend') this.mixIn(namespace, line, this.namespaceOf(unit, term), how);
    }
    this.depth--;
    return line;
  }

  /** Where the methods of an instance are sought, or with `isStatic` those of the class itself. */
  stopsOf(start: Namespace, isStatic: boolean): readonly Stop[] {
    return remembered(this.stops[isStatic ? 1 : 0], start, () => {
      const instanceSide = (namespace: Namespace): Stop[] =>
        this.of(namespace).map((each) => ({ namespace: each, isStatic: false }));
      if (!isStatic) return instanceSide(start);
      const stops: Stop[] = [];
      const seen = new Set<Namespace>();
      for (let next: Namespace | undefined = start; next && !seen.has(next); next = this.superclassOf(next)) {
        seen.add(next);
        stops.push({ namespace: next, isStatic }, ...this.extendersOf(next).flatMap(instanceSide));
      }
      return stops;
    });
  }

  superclassOf(namespace: Namespace): Namespace | undefined {
    const { head, openings } = namespace;
    const stating = head?.decl.bases ? head : openings.find(({ decl }) => decl.bases);
    if (stating) {
      const base = this.namespaceOf(stating.unit, stating.decl.bases?.[0] ?? NONE);
      return base === namespace ? UNSEEN : base.name === 'Object' ? undefined : base;
    }
    return head?.decl.extra?.isExampleGroup ? this.table.named(this.groupBase(head.unit)) : undefined;
  }

  /** The tree's classes and modules that have this one among their ancestors. */
  heirsOf(ancestor: Namespace): readonly Namespace[] {
    if (!this.heirs) {
      this.heirs = new Map();
      for (const namespace of this.table.all())
        for (const each of this.of(namespace)) if (each !== namespace) append(this.heirs, each, namespace);
    }
    return this.heirs.get(ancestor) ?? [];
  }

  /** Puts a module among a class's ancestors, and does what its `included` hook does to that class. */
  private mixIn(into: Namespace, line: Namespace[], module: Namespace, how: Mixing): void {
    const added = this.of(module).filter((each) => !line.includes(each));
    line.splice(how === 'prepend' ? 0 : line.indexOf(into) + 1, 0, ...added);
    // The hooks of the modules that it includes run too, as they do for a Concern.
    for (const each of added.toReversed()) {
      // A module from outside the tree may bring class methods that cannot be seen.
      if (each.isOutside) append(this.extended, into, each.name ? each.child('ClassMethods') : UNSEEN);
      for (const [action, unit, term] of this.mixinsOf(each)) {
        if (action === 'extendIncluder') append(this.extended, into, this.namespaceOf(unit, term));
        else if (action === 'includeInIncluder') this.mixIn(into, line, this.namespaceOf(unit, term), 'include');
      }
    }
  }

  /** The modules that a class is extended with, nearest first. */
  private extendersOf(namespace: Namespace): Namespace[] {
    this.of(namespace);
    return this.extended.get(namespace)?.toReversed() ?? [];
  }

  private mixinsOf({ openings }: Namespace): [Mixing, Unit, TermId][] {
    return openings.flatMap(({ unit, decl }) =>
      (decl.extra?.mixins ?? []).map(([how, term]): [Mixing, Unit, TermId] => [how, unit, term]),
    );
  }

  private firstWith(name: string, holders: readonly Namespace[]): Constant | undefined {
    for (const { children, values } of holders) {
      const child = children.get(name);
      const found = child?.openings.length
        ? child
        : (values.get(name) ?? (child && isOpened(child) ? child : undefined));
      if (found) return found;
    }
    return undefined;
  }

  /** The class or module that a term names, through any constants that are other names for it. */
  private namespaceOf(unit: Unit, id: TermId, depth = 0): Namespace {
    const term = depth < 16 ? unit.facts.terms[id] : undefined;
    let found: Constant | undefined;
    if (term?.[0] === 'type') return this.namespaceOf(unit, term[1], depth + 1);
    if (term?.[0] === 'decl') found = this.table.of(unit.symbol(term[1]));
    else if (term?.[0] === 'name' && term[3] === Space.type) found = this.lexical(term[2], unit, term[1]);
    else if (term?.[0] === 'member' && term[3] === Space.type) {
      const holder = this.namespaceOf(unit, term[1], depth + 1);
      found = holder === UNSEEN ? undefined : this.within(holder, term[2]);
    }
    if (!Array.isArray(found)) return found ?? UNSEEN;
    const [alias, other] = found;
    return alias && !other ? this.namespaceOf(alias.unit, alias.decl.value ?? NONE, depth + 1) : UNSEEN;
  }
}

/** Whether anything is declared in a namespace, as `class Billing::Tariff` declares in `Billing`. */
function isOpened({ openings, values, children }: Namespace): boolean {
  return openings.length > 0 || values.size > 0 || [...children.values()].some(isOpened);
}
