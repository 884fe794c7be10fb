import { append, remembered } from '../../../../src/common/collections.ts';
import { type Decl, Space, type TermId } from '../../../facts/facts.ts';
import {
  external,
  type Linker,
  type ModuleValue,
  optionsOf,
  type Sym,
  symbolValue,
  type Unit,
  unionOf,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { spell } from '../front/token-pasting.ts';
import { joined, TAG } from '../front/vocabulary.ts';
import type { Definitions } from './definitions.ts';
import { type Includes, isHeader } from './includes.ts';

export const FROM_MACRO = unknown('receiver comes from a macro');
const NOT_INCLUDED = unknown('declared only in files that are not included');

interface Entry {
  unit: Unit;
  space: number;
  term: TermId;
}

function extraOf({ unit, term }: Entry): Decl['extra'] {
  const written = unit.facts.terms[term];
  return written?.[0] === 'decl' ? unit.facts.decls[written[1]]?.extra : undefined;
}

/** Whether another file may use it: it is in a header, or is a definition with external linkage. */
function isShared(entry: Entry): boolean {
  const extra = extraOf(entry);
  return isHeader(entry.unit) || (extra?.internal === false && extra.prototype === false);
}

/** Whether a declaration is like `class QString;`, which says nothing of where the class is defined. */
const isForward = ({ unit, term }: Entry): boolean => unit.facts.terms[term]?.[0] === 'op';

export const namespaceValue = (key: string): ModuleValue => ({ kind: 'module', key, parts: [] });

/** The members of every namespace, the global one among them. A file finds those that its includes declare. */
export class Namespaces {
  private readonly entries = new Map<string, Entry[]>();
  private readonly macros = new Map<string, Entry[]>();
  /** The `using namespace` directives, indexed by the namespace that each stands in. */
  private readonly usings = new Map<string, Entry[]>();
  private readonly records = new Map<string, Sym[]>();
  /** The namespaces that a macro opens. Macros are not expanded, so their members were read as global ones. */
  private readonly opened = new Set<string>();
  private readonly seen = new Map<Entry[], Map<Unit, Entry[]>>();

  constructor(
    private readonly linker: Linker,
    private readonly includes: Includes,
    private readonly definitions: Definitions,
    units: readonly Unit[],
  ) {
    for (const unit of units) {
      for (const [id, { kind, extra, members = -1 }] of unit.facts.decls.entries()) {
        if (kind === 'type' && extra?.qualified !== undefined) append(this.records, extra.qualified, unit.symbol(id));
        if (extra?.opens !== undefined && extra.opens !== 'std') this.opened.add(extra.opens);
        const namespace = extra?.namespace;
        if (namespace === undefined) continue;
        const { bindings = [], opens = [] } = unit.facts.scopes[members] ?? {};
        for (const [name, space, term] of bindings)
          append(space === Space.macro ? this.macros : this.entries, joined(namespace, name), { unit, space, term });
        for (const term of opens) append(this.usings, namespace, { unit, space: Space.type, term });
      }
    }
    for (const [name, entries] of [...this.entries]) {
      const spelled = this.spell(name);
      if (spelled !== name) for (const entry of entries) append(this.entries, spelled, entry);
    }
  }

  /** The name that `API(open)` writes, where the tree's definitions of that macro agree. Any other name stays. */
  spell(name: string): string {
    if (!name.endsWith(')')) return name;
    const start = name.lastIndexOf(':') + 1;
    const patternsOf = (macro: string): unknown[] =>
      (this.macros.get(macro) ?? []).map((entry) => extraOf(entry)?.pattern);
    return name.slice(0, start) + spell(name.slice(start), patternsOf);
  }

  /** A qualified name as it is read where a macro opens its namespaces. */
  shorten(name: string): string {
    const outer = [...this.opened].find((path) => name.startsWith(`${path}::`));
    return outer ? this.shorten(name.slice(outer.length + 2)) : name;
  }

  find(namespace: string, name: string, space: number, from: Unit): Value | undefined {
    const found: Value[] = [];
    const namespaces = new Set([namespace]);
    for (const each of namespaces) {
      found.push(...this.values(this.entries.get(joined(each, this.spell(name))), space, from));
      if (found.some(({ kind }) => kind !== 'function')) break;
      for (const path of this.opened)
        if (`${each}::`.startsWith(`${path}::`)) namespaces.add(each.slice(path.length + 2));
      for (const used of this.values(this.usings.get(each), Space.type, from)) {
        if (used.kind === 'module') namespaces.add(used.key);
        else if (used.kind === 'type')
          found.push(...optionsOf(this.linker.members.find(used, name, space, from) ?? { kind: 'union', options: [] }));
      }
    }
    const path = joined(namespace, name);
    const isOpened =
      found.length === 0 && space & Space.type && [...this.opened].some((each) => `${each}::`.startsWith(`${path}::`));
    return isOpened ? namespaceValue(path) : this.merge(found);
  }

  /** A name that no namespace or class around it declares. */
  global(name: string, space: number, from: Unit): Value {
    const found = this.find('', name, space, from) ?? (space & Space.macro ? this.macro(name, from) : undefined);
    if (found || space === TAG) return found ?? this.complete(name, from);
    if (name.endsWith(')')) return FROM_MACRO;
    const isElsewhere = this.entries
      .get(name)
      ?.some((entry) => entry.space & space && isShared(entry) && (!isForward(entry) || this.records.has(name)));
    return isElsewhere || this.macros.get(name)?.some(({ unit }) => isHeader(unit)) ? NOT_INCLUDED : external(name);
  }

  macro(name: string, from: Unit): Value | undefined {
    const all = this.macros.get(name);
    const seen = all ? this.visible(all, from) : [];
    // A source file that another includes may be compiled alone too, and then its own declaration holds.
    const isLent = seen.length > 0 && !isHeader(from) && !seen.some(({ unit }) => this.includes.sees(from, unit));
    if (isLent && this.entries.get(name)?.some(({ unit }) => this.includes.sees(from, unit))) return undefined;
    const standing = seen.filter((entry) => !seen.some((other) => this.replaces(other, entry)));
    const own = standing.filter(({ unit }) => unit === from);
    const values = (own.length ? own : standing).map(({ unit, term }) => this.linker.denote(unit, term));
    return values.length ? unionOf(values) : undefined;
  }

  /** Whether one macro replaces its namesake: the includer's comes later and wins, unless it is under `#ifndef`. */
  private replaces(winner: Entry, loser: Entry): boolean {
    const [ours, theirs] = [extraOf(winner), extraOf(loser)];
    if (winner === loser || ours?.varies || ours?.isDefault) return false;
    const follows = (a: Entry, b: Entry): boolean => this.includes.sees(a.unit, b.unit);
    return theirs?.isDefault === true || (follows(winner, loser) && !follows(loser, winner));
  }

  /** The definition of a class that a file only names. */
  complete(qualified: string, from: Unit): Value {
    const all = this.records.get(qualified) ?? [];
    const tiers = [
      all.filter(({ unit }) => this.includes.sees(from, unit)),
      all.filter(({ unit }) => this.includes.sees(unit, from)),
      all.filter(({ unit }) => isHeader(unit)),
    ];
    const nearest = tiers.find((tier) => tier.length);
    return nearest ? unionOf(nearest.map((symbol) => symbolValue(this.linker, symbol))) : external(qualified);
  }

  private visible(entries: Entry[], from: Unit): Entry[] {
    const look = (): Entry[] => this.includes.visible(entries, from);
    if (entries.length <= 8) return look();
    const known = remembered(this.seen, entries, () => new Map<Unit, Entry[]>());
    return remembered(known, from, look);
  }

  private values(entries: Entry[] | undefined, space: number, from: Unit): Value[] {
    if (!entries) return [];
    return this.visible(entries, from).flatMap((entry) =>
      entry.space & space && !this.linker.isBusy(entry.unit, entry.term)
        ? optionsOf(this.linker.denote(entry.unit, entry.term))
        : [],
    );
  }

  /** Declarations of one thing count once. A function or variable hides a class, and a class its own typedef. */
  private merge(found: readonly Value[]): Value | undefined {
    if (found.length < 2) return found[0];
    const functions = found.flatMap((value) => (value.kind === 'function' ? value.options : []));
    const outside = found.filter(({ kind }) => kind === 'external');
    if (functions.length)
      return unionOf([{ kind: 'function', options: this.definitions.distinct(functions) }, ...outside]);
    const variables = found.filter((value) => value.kind === 'variable');
    if (variables.length)
      return unionOf(this.definitions.distinct(variables).map((bound) => ({ kind: 'variable', ...bound })));
    const classes = found.filter((value) => value.kind === 'type' && value.symbol.decl.kind === 'type');
    // The tree may hold the library that a stub stands for.
    const own = classes.filter((value) => value.kind === 'type' && !value.symbol.unit.library);
    return unionOf([own, classes].find((each) => each.length) ?? found);
  }
}
