import { append } from '../../../../src/common/collections.ts';
import {
  AMBIGUOUS,
  type Bound,
  isTypeVariable,
  type Linker,
  MAX_NESTING,
  type Sym,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { constnessOf, receiverOf } from './constness.ts';
import { type Includes, isHeader } from './includes.ts';
import { type Answer, isClass, Matcher } from './kinds.ts';

const lastName = (key: string): string => key.slice(key.lastIndexOf(':') + 1);

function isDependent(type: Value, depth = 0): boolean {
  if (isTypeVariable(type)) return true;
  const parts = type.kind === 'tuple' ? type.items : 'args' in type ? type.args : undefined;
  return depth < MAX_NESTING && !!parts?.some((part) => isDependent(part, depth + 1));
}

/** Picks the specialisation of a class template, or of one of its members, that some arguments select. */
export class Templates {
  /** The specialisations of classes and of members, each indexed by the template's name. */
  private readonly classes = new Map<string, Sym[]>();
  private readonly members = new Map<string, Sym[]>();

  constructor(
    private readonly linker: Linker,
    private readonly includes: Includes,
    units: readonly Unit[],
  ) {
    for (const unit of units) {
      for (const [id, { kind, name, extra, parent }] of unit.facts.decls.entries()) {
        if (extra?.specialises === undefined) continue;
        if (kind === 'type') append(this.classes, name, unit.symbol(id));
        else if (!extra.prototype && unit.facts.decls[parent]?.kind === 'extension')
          append(this.members, name, unit.symbol(id));
      }
    }
  }

  /** Inside a specialisation, the bare name means the specialisation, and with arguments it means the template. */
  primaryOf(type: Value): Value {
    const primary = type.kind === 'type' ? type.symbol.decl.extra?.primary : undefined;
    return type.kind === 'type' && typeof primary === 'number' ? this.linker.evaluate(type.symbol.unit, primary) : type;
  }

  /**
   * The class that an instance of a template really is, or a union of those that it may be. In the head of a member's
   * definition the arguments are `rigid`: `Box<T>` there names the primary template, whatever `T` becomes.
   */
  select(type: Value, from: Unit, rigid = false): Value {
    const isNamed = isClass(type)
      ? !type.self && type.symbol.decl.extra?.specialises === undefined
      : type.kind === 'external';
    const args = isNamed && 'args' in type ? type.args : undefined;
    if (!args?.length) return type;
    const name = isClass(type) ? type.symbol.decl.name : type.kind === 'external' ? lastName(type.key) : '';
    const fitting = (this.classes.get(name) ?? []).flatMap((symbol) => {
      if (!this.isInSight(symbol, from) || !this.specialises(symbol, type)) return [];
      const matcher = new Matcher(symbol.typeParams, rigid);
      const fits = matcher.each(this.patternOf(symbol), args);
      const found = symbol.typeParams.map((param) => matcher.found.get(param) ?? UNTYPED);
      const value: Value = { kind: 'instance', symbol, args: found, constant: constnessOf(type) };
      return fits === false ? [] : [{ symbol, value, isSure: fits === true && !symbol.decl.extra?.constrained }];
    });
    const sure = fitting.filter(({ isSure }) => isSure);
    const left = fitting.filter(
      (each) =>
        !sure.some((other) => this.covers(each.symbol, other.symbol) && !this.covers(other.symbol, each.symbol)),
    );
    const values = left.map(({ value }) => value);
    if (sure.length || left.length === 0) return left.length ? unionOf(values) : type;
    return isClass(type) ? unionOf([type, ...values]) : AMBIGUOUS;
  }

  /** `template <> void Box<int>::open() {…}` replaces that one member for those arguments. */
  specialisedMember(option: Bound, from: Unit): Bound[] {
    const { decl, parent } = option.symbol;
    const receiver = this.members.has(decl.name) && parent?.decl.typeParams ? receiverOf(option) : undefined;
    const view = receiver && parent && this.linker.types.viewAs(receiver, parent);
    if (!view) return [option];
    const answers = (this.members.get(decl.name) ?? []).map((symbol): [Sym, Answer] => {
      const home = this.linker.evaluate(symbol.unit, symbol.parent?.decl.type ?? -1);
      const isOwn = isClass(home) && home.symbol === parent && symbol.params.length === option.symbol.params.length;
      return [symbol, isOwn && this.isInSight(symbol, from) && new Matcher().each(home.args, view.args)];
    });
    const bound = (wanted: Answer): Bound[] =>
      answers.flatMap(([symbol, fits]) => (fits === wanted ? { ...option, symbol } : []));
    return bound(true).length ? bound(true) : [option, ...bound(undefined)];
  }

  /** A plain name in a template is not looked for in the bases that depend on the template's parameters. */
  isOnlyInDependentBase({ symbol }: { symbol: Sym }, name: string): boolean {
    const bases = this.linker.types.basesOf(symbol);
    if (!bases.some((base) => isDependent(base))) return false;
    const declares = (type: Value): boolean =>
      !isClass(type) ||
      type.symbol.decl.name === name ||
      type.symbol.unit.bindings(type.symbol.decl.members ?? -1, name).length > 0;
    const searched = bases.flatMap((base) => (isDependent(base) ? [] : this.linker.types.ancestryOf(base)));
    return ![this.linker.types.generic(symbol), ...searched].some(declares);
  }

  /** A specialisation in a header holds for the whole program, or the program would be in error. */
  private isInSight({ unit }: Sym, from: Unit): boolean {
    return isHeader(unit) || this.includes.sees(from, unit);
  }

  private specialises(symbol: Sym, type: Value): boolean {
    const primary = this.primaryOf({ kind: 'type', symbol, args: [] });
    if (primary.kind === 'type') return isClass(type) && type.symbol === primary.symbol;
    return primary.kind === 'external' && type.kind === 'external' && primary.key === type.key;
  }

  private patternOf({ unit, decl }: Sym): Value[] {
    return (decl.extra?.specialises ?? []).map((id) => this.linker.evaluate(unit, id));
  }

  /** Whether one specialisation takes all that another does. */
  private covers(wider: Sym, narrower: Sym): boolean {
    if (narrower.typeParams.length === 0 && wider.typeParams.length > 0) return true;
    return new Matcher(wider.typeParams, true).each(this.patternOf(wider), this.patternOf(narrower)) === true;
  }
}
