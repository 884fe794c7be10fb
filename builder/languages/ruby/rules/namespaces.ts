// The table of a program's classes, modules and constants. In Ruby they belong to no file: every `class A` anywhere is
// an "opening" of the one class A, and a constant is visible whether or not its file was required. So the table is built
// from all files at once, which also covers autoloading.
import { append, remembered } from '../../../../src/common/collections.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import { CORE_CONSTANTS } from './core.ts';
import { isTest } from './test-code.ts';

/** A class or a module. One that the tree only mentions has no openings. */
export class Namespace {
  readonly openings: Sym[] = [];
  readonly children = new Map<string, Namespace>();
  /** The constants that are no class or module, each with all its assignments. */
  readonly values = new Map<string, Sym[]>();
  /** The opening that is its node in the graph. */
  head: Sym | undefined;
  /** It is declared outside the tree, so its openings show only some of its methods. */
  isOutside = true;

  /** `name` is the full one, and is empty for `Object`'s table of top-level constants and for a class with no name. */
  constructor(
    readonly name: string,
    readonly parent?: Namespace,
  ) {}

  nameOf(inner: string): string {
    return this.name ? `${this.name}::${inner}` : inner;
  }

  child(name: string): Namespace {
    return remembered(this.children, name, () => new Namespace(this.nameOf(name), this));
  }

  get isModule(): boolean {
    return this.openings.some(({ decl }) => decl.extra?.isModule);
  }
}

/** One spelling for `Rack::MockRequest`, `rack/mock_request` and `rack-mock_request`. */
export const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Whether a file is named after a class, as `lib/rack/lint.rb` is after `Rack::Lint`. */
function isHomeOf({ unit: { path } }: Sym, name: string): boolean {
  const segments = name.split('::');
  const ending = path.replace(/\.rb$/, '').split('/').slice(-segments.length);
  return squashed(ending.join('')) === squashed(name) && !/(?:^|\/)(?:config|support|\w*_ext|\w*patches)\//.test(path);
}

/** The classes and modules that are written around a declaration, innermost first. */
export function nestingOf(start: Sym | undefined): Sym[] {
  const nesting: Sym[] = [];
  for (let symbol = start; symbol; symbol = symbol.parent)
    if (symbol.decl.kind === 'type' && symbol.decl.label) nesting.push(symbol);
  return nesting;
}

export class Namespaces {
  readonly root = new Namespace('');
  /** The last names of all the tree's constants. */
  readonly declaredNames = new Set<string>();
  /** The full name of each constant that holds a value. */
  readonly valueNames = new Map<Sym, string>();
  /** The methods that are defined outside any class, by name. */
  readonly topLevel = new Map<string, Sym[]>();
  /** The names of the helpers that example groups define. */
  readonly groupMembers = new Set<string>();
  /** The names of all methods and fields. */
  readonly memberNames = new Set<string>();
  private readonly byOpening = new Map<Sym, Namespace>();

  /** `libraries` has the squashed names of the gems that the tree depends on. */
  constructor(
    units: readonly Unit[],
    private readonly libraries: ReadonlySet<string>,
  ) {
    // `class A::B` has to look `A` up, so it waits until the plain openings are in place.
    const rounds: Sym[][] = [];
    for (const unit of units) {
      const waits: number[] = [];
      unit.facts.decls.forEach(({ kind, parent, label, extra }, id) => {
        const searches = extra?.reopens || (extra?.constantPath?.length ?? 0) > 1;
        const round = (waits[parent] ?? 0) + (searches ? 1 : 0);
        waits.push(round);
        if (id > 0 && kind !== 'type' && label !== 'Constant') return;
        rounds[round] ??= [];
        rounds[round].push(unit.symbol(id));
      });
    }
    for (const symbol of rounds.flat()) this.place(symbol);
    this.settle(this.root, false);
  }

  /** The namespace that a type adds to. A file's module has one of its own, for the code outside any class. */
  of(opening: Sym): Namespace | undefined {
    return this.byOpening.get(opening);
  }

  all(): Set<Namespace> {
    return new Set(this.byOpening.values());
  }

  /** The namespace of a full name, which is taken to be outside the tree if nothing opens it. */
  named(name: string): Namespace {
    return name.split('::').reduce((above, segment) => above.child(segment), this.root);
  }

  isLibrary(name: string): boolean {
    return CORE_CONSTANTS.has(name) || this.libraries.has(squashed(name));
  }

  private place(symbol: Sym): void {
    const { kind, extra, label } = symbol.decl;
    const path = extra?.constantPath;
    const name = path?.at(-1);
    if (label && name && !symbol.unit.library) this.declaredNames.add(name);
    const holder = path && this.holderOf(symbol, path);
    if (kind === 'variable') {
      if (holder && name) append(holder.values, name, symbol);
      if (holder && name) this.valueNames.set(symbol, holder.nameOf(name));
      return;
    }
    const namespace =
      holder && name ? holder.child(name) : Object.assign(new Namespace(''), { head: symbol, isOutside: false });
    if (symbol.id === 0) for (const member of symbol.members) append(this.topLevel, member.decl.name, member);
    for (const { decl } of symbol.members) this.memberNames.add(decl.name);
    if (extra?.isExampleGroup) for (const { decl } of symbol.members) this.groupMembers.add(decl.name);
    namespace.openings.push(symbol);
    this.byOpening.set(symbol, namespace);
  }

  /** The namespace that has the last name of a declaration's path. */
  private holderOf(symbol: Sym, path: readonly string[]): Namespace {
    const nesting = nestingOf(symbol.parent).flatMap((opening) => this.of(opening) ?? []);
    const [first = ''] = path;
    if (path.length === 1 && !symbol.decl.extra?.reopens) return nesting[0] ?? this.root;
    const start = nesting.find(({ children }) => children.has(first)) ?? this.root;
    return path.slice(first ? 0 : 1, -1).reduce((above, segment) => above.child(segment), start);
  }

  /**
   * Chooses each namespace's head, and tells the tree's own classes from those that it only adds to. Within a library's
   * namespace, a class is the tree's own if it states a superclass or has a file named after it.
   */
  private settle(above: Namespace, inLibrary: boolean): void {
    for (const [name, namespace] of above.children) {
      const own = namespace.openings.filter(({ unit, decl }) => !unit.library && !decl.extra?.reopens);
      const rank = (symbol: Sym): number =>
        (isTest(symbol) ? 0 : 8) +
        (isHomeOf(symbol, namespace.name) ? 4 : 0) +
        (symbol.decl.bases ? 2 : 0) +
        (symbol.members.length ? 1 : 0);
      const head = own.reduce<Sym | undefined>(
        (best, next) => (best && rank(best) >= rank(next) ? best : next),
        undefined,
      );
      const isTop = above === this.root;
      const isStubbed = namespace.openings.some(({ unit }) => unit.library);
      const isShared = inLibrary || isStubbed || (isTop && this.isLibrary(name));
      const isCore = isTop && CORE_CONSTANTS.has(name);
      const isClaimed = own.some((symbol) => symbol.decl.bases || (!isCore && isHomeOf(symbol, namespace.name)));
      namespace.head = head;
      namespace.isOutside = !head || (isShared && !isClaimed);
      this.settle(namespace, isShared && namespace.isOutside);
    }
  }
}
