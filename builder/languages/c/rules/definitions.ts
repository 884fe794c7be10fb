import { posix } from 'node:path';
import { append, groupBy, remembered } from '../../../../src/common/collections.ts';
import type { Bound, Linker, Relation, Sym, Unit } from '../../../link/api.ts';
import { joined } from '../front/vocabulary.ts';
import type { Builds } from './builds.ts';
import { type Includes, isHeader, isTest } from './includes.ts';
import { PLATFORM_PATH } from './system.ts';

export const isCpp = ({ module }: Unit): boolean => module.decl.extra?.isCpp === true;
const isPrototype = ({ decl }: Sym): boolean => decl.extra?.prototype === true;
const isInternal = ({ decl }: Sym): boolean => decl.extra?.internal === true;
const arityOf = ({ decl }: Sym): number | undefined => decl.params?.length;

/** Whether two functions take different built-in types at some position, which no typedef can explain. */
function areUnlike(a: Sym, b: Sym): boolean {
  const [ours, theirs] = [a, b].map(({ decl }) => (decl.suffix ?? '').split(/[(,)]/)) as [string[], string[]];
  const isPlain = (type = ''): boolean => /^(?:bool|char|short|int|long|float|double)$/.test(type);
  return ours.some((type, i) => isPlain(type) && isPlain(theirs[i]) && type !== theirs[i]);
}

interface Pairs {
  definitions: ReadonlyMap<Sym, Sym[]>;
  prototypes: ReadonlyMap<Sym, Sym>;
}
const NO_PAIRS: Pairs = { definitions: new Map(), prototypes: new Map() };

/** Pairs the prototypes of functions and variables with their definitions, as a linker would. */
export class Definitions {
  private readonly pairs = new Map<undefined, Pairs>();
  private isPairing = false;

  constructor(
    private readonly linker: Linker,
    private readonly includes: Includes,
    private readonly builds: Builds,
    private readonly units: readonly Unit[],
    /** Is asked for late, since the namespaces need the definitions too. */
    private readonly namespaces: () => { spell(name: string): string; shorten(name: string): string },
  ) {}

  /** The definitions of a prototype. There are several where each platform or program has its own. */
  of(prototype: Sym): readonly Sym[] {
    return (isPrototype(prototype) && this.all().definitions.get(prototype)) || [];
  }

  /** The prototype of a definition, which is where `virtual` is written. A definition with none is its own. */
  prototypeOf(definition: Sym): Sym {
    return this.all().prototypes.get(definition) ?? definition;
  }

  /** One declaration of each function: its prototype, which has the default arguments. */
  distinct(options: readonly Bound[]): Bound[] {
    const kept: Bound[] = [];
    const repeats = (a: Sym, b: Sym): boolean =>
      a === b ||
      this.of(a).some((definition) => definition === b || this.of(b).includes(definition)) ||
      (isPrototype(a) && isPrototype(b) && (!isCpp(a.unit) || a.unit !== b.unit) && this.alike(a, b));
    const rank = ({ symbol }: Bound): number => (isPrototype(symbol) ? Number(!isHeader(symbol.unit)) : 2);
    for (const option of [...options].sort((a, b) => rank(a) - rank(b)))
      if (!kept.some(({ symbol }) => repeats(symbol, option.symbol))) kept.push(option);
    return kept;
  }

  /** Each definition overrides its prototype, and each later `#define` the first, so that they share its callers. */
  *relations(): Generator<Relation> {
    for (const [to, definitions] of this.all().definitions)
      if (definitions.length > 1)
        for (const from of definitions) yield { type: 'OVERRIDES', from, to, by: 'prototype' };
    for (const unit of this.units)
      for (const [id, { extra }] of unit.facts.decls.entries())
        if (extra?.variantOf !== undefined)
          yield { type: 'OVERRIDES', from: unit.symbol(id), to: unit.symbol(extra.variantOf), by: 'scope' };
  }

  private alike(a: Sym, b: Sym): boolean {
    return a.decl.extra?.qualified === b.decl.extra?.qualified && a.decl.suffix === b.decl.suffix;
  }

  /** Pairing looks up the classes that own definitions, and such a look-up goes on without the pairs. */
  private all(): Pairs {
    return this.isPairing ? NO_PAIRS : this.linker.remembered(this.pairs, undefined, () => this.pair());
  }

  private pair(): Pairs {
    const pairs = { definitions: new Map<Sym, Sym[]>(), prototypes: new Map<Sym, Sym>() };
    this.isPairing = true;
    const groups = [...this.namesakes()];
    for (const group of groups) {
      const definitions = group.filter((symbol) => !isPrototype(symbol));
      const prototypes = group.filter(isPrototype);
      for (const prototype of definitions.length ? prototypes : []) {
        const found = this.match(prototype, prototypes, definitions);
        pairs.definitions.set(prototype, found);
        for (const definition of found) pairs.prototypes.set(definition, prototype);
      }
    }
    // A function may be declared in a namespace that a macro opens, and defined where that is written out.
    const isPaired = (each: Sym): boolean => !!pairs.definitions.get(each)?.length || pairs.prototypes.has(each);
    const left = groups.flat().filter((each) => each.decl.label === 'Function' && !isPaired(each));
    const outsideName = ({ decl }: Sym): string =>
      `${this.namespaces().shorten(String(decl.extra?.qualified))}${decl.suffix}`;
    for (const [a, b, third] of groupBy(left, outsideName).values()) {
      if (!a || !b || third || isPrototype(a) === isPrototype(b)) continue;
      const [prototype, definition] = isPrototype(a) ? [a, b] : [b, a];
      if (prototype.decl.extra?.qualified === definition.decl.extra?.qualified) continue;
      if (!this.includes.sees(definition.unit, prototype.unit)) continue;
      pairs.definitions.set(prototype, [definition]);
      pairs.prototypes.set(definition, prototype);
    }
    this.isPairing = false;
    return pairs;
  }

  private match(prototype: Sym, prototypes: readonly Sym[], definitions: readonly Sym[]): Sym[] {
    const knows = ({ unit }: Sym): boolean => this.includes.sees(unit, prototype.unit);
    const fits = (definition: Sym): boolean => {
      if (definition.decl.kind !== prototype.decl.kind) return false;
      if (!definition.decl.extra?.specialises !== !prototype.decl.extra?.specialises) return false;
      if (definition.decl.suffix === prototype.decl.suffix) return true;
      if (!isCpp(definition.unit)) return !isCpp(prototype.unit) || arityOf(definition) === arityOf(prototype);
      // A typedef can spell one type in two ways.
      if (areUnlike(definition, prototype)) return false;
      const rivals = prototypes.filter((other) => arityOf(other) === arityOf(definition));
      const unmatched = rivals.filter((other) => !definitions.some(({ decl }) => decl.suffix === other.decl.suffix));
      const isTaken = rivals.some(({ decl }) => decl.suffix === definition.decl.suffix);
      return knows(definition) && !isTaken && unmatched.length === 1 && unmatched[0] === prototype;
    };
    const links = (definition: Sym): boolean => {
      if (!isInternal(prototype)) return !isInternal(definition) || definition.unit === prototype.unit;
      return knows(definition) || this.includes.sees(prototype.unit, definition.unit);
    };
    const fitting = definitions.filter((definition) => links(definition) && fits(definition));
    // Overloads in one file are not for different platforms, and nothing says which of them the prototype means.
    const isOverload = (a: Sym): boolean =>
      fitting.some((b) => a.unit === b.unit && a.decl.suffix !== b.decl.suffix && !this.builds.isConditional(a));
    if (isCpp(prototype.unit) && fitting.some((each) => isCpp(each.unit) && isOverload(each))) return [];
    const knowing = fitting.filter(knows);
    return knowing.length ? fitting.filter((each) => knowing.some((other) => this.isVariant(each, other))) : fitting;
  }

  /** Whether a definition that does not include the prototype is another platform's, and not another program's. */
  private isVariant(definition: Sym, known: Sym): boolean {
    if (definition === known) return true;
    const [ours, theirs] = [definition.unit, known.unit];
    if (ours.bindings(0, 'main').length > 0 || (isTest(ours.path) && !isTest(theirs.path))) return false;
    return (
      posix.dirname(ours.path) === posix.dirname(theirs.path) ||
      [definition, known].some((each) => PLATFORM_PATH.test(each.unit.path) || this.builds.isConditional(each))
    );
  }

  /** The functions and variables of each name, in each class or namespace. */
  private *namesakes(): Generator<Sym[]> {
    const namespaces = this.namespaces();
    const groups = new Map<Sym | undefined, Map<string, Sym[]>>();
    for (const unit of this.units) {
      for (const [id, { kind, name, extra }] of unit.library ? [] : unit.facts.decls.entries()) {
        if (kind === 'type' || extra?.qualified === undefined) continue;
        const symbol = unit.symbol(id);
        const { parent } = symbol;
        const home = parent?.decl.kind === 'extension' ? this.linker.evaluate(unit, parent.decl.type ?? -1) : undefined;
        const owner = home?.kind === 'instance' ? home.symbol : parent?.decl.kind === 'type' ? parent : undefined;
        const key = owner ? name : home?.kind === 'module' ? joined(home.key, name) : namespaces.spell(extra.qualified);
        const byName = remembered(groups, owner, () => new Map<string, Sym[]>());
        append(byName, key, symbol);
      }
    }
    for (const byName of groups.values()) yield* byName.values();
  }
}
