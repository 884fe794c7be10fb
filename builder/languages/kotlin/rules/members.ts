import { Space } from '../../../facts/facts.ts';
import {
  type Bound,
  combine,
  EXTERNAL_BASE,
  instanceOf,
  isGuess,
  type Linker,
  optionsOf,
  type Sym,
  type Typed,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { ASSIGNED, accessorNames, COMPANION } from '../front/vocabulary.ts';
import { extending } from './extensions.ts';
import { levelsOf } from './levels.ts';

/** The JDK's methods that Kotlin shows as properties of other names. */
const RENAMED = new Map(Object.entries({ keys: 'keySet', entries: 'entrySet' }));

export const isKotlin = ({ unit }: Sym): boolean => unit.module.decl.extra?.facade !== undefined;

export const isExtension = ({ symbol }: Pick<Bound, 'symbol'>): boolean => symbol.decl.extra?.receiver !== undefined;

export const functionsIn = (found: readonly Value[]): Bound[] =>
  found.flatMap((each) => (each.kind === 'function' ? each.options : []));

/** Filters the declarations that a value may be, and keeps those that pass a test. */
function filtered(found: Value | undefined, test: (symbol: Sym) => boolean): Value | undefined {
  const kept = (found ? optionsOf(found) : []).flatMap((each): Value[] => {
    if (each.kind !== 'function') return 'symbol' in each && !test(each.symbol) ? [] : [each];
    const options = each.options.filter(({ symbol }) => test(symbol));
    return options.length ? [{ kind: 'function', options }] : [];
  });
  return combine(kept);
}

function companionOf({ unit, decl }: Sym): Sym | undefined {
  const term = unit.facts.terms[unit.bindings(decl.members ?? -1, COMPANION)[0]?.[2] ?? -1];
  return term?.[0] === 'decl' ? unit.symbol(term[1]) : undefined;
}

/** A type's name in an expression is the object itself, or its companion. */
export function asValue(value: Value): Value {
  const object = value.kind === 'type' && (value.symbol.decl.extra?.object ? value.symbol : companionOf(value.symbol));
  return object ? instanceOf(object) : value;
}

/** What `a.b` means in Kotlin, beyond what it would in Java. */
export class KotlinMembers {
  constructor(private readonly linker: Linker) {}

  /** `asJava` finds a member by Java's rules, with the name and the space that were asked for. */
  find(
    of: Value,
    name: string,
    space: number,
    from: Unit,
    asJava: (of: Value) => Value | undefined,
  ): Value | undefined {
    const declared = (holder: Value): Value | undefined =>
      filtered(asJava(holder), ({ decl }) => !decl.extra?.javaOnly);
    if (name === CONSTRUCTOR) return declared(of);
    const isUnseen = of.kind === 'unknown' || (of.kind === 'external' && of.instance);
    if (space === Space.type && isUnseen) return undefined;
    const found = of.kind === 'type' ? this.ofType(of, declared) : declared(of);
    // A type that nothing declares may as well be generated into the package as nested in an outside base.
    if (space === Space.type && of.kind === 'type' && !of.symbol.unit.library && found && isGuess(found))
      return EXTERNAL_BASE;
    if (!(space & Space.value) || of.kind === 'unknown' || (found && !isGuess(found))) return found;
    return this.accessor(of, name, space, from) ?? this.extensionProperty(asValue(of), name, from) ?? found;
  }

  private ofType(type: Typed<'type'>, declared: (holder: Value) => Value | undefined): Value | undefined {
    const aliased = type.symbol.decl.kind === 'alias' ? this.linker.instantiate(type) : undefined;
    if (aliased)
      return aliased.kind === 'instance' ? this.ofType({ ...aliased, kind: 'type' }, declared) : declared(type);
    if (!isKotlin(type.symbol)) return declared(type);
    if (type.symbol.decl.extra?.object) return declared(instanceOf(type.symbol));
    const own = filtered(declared(type), ({ decl }) => !!decl.static || decl.kind === 'type');
    if (own && !isGuess(own)) return own;
    const companions = this.linker.types.ancestry(type.symbol).flatMap((each) => {
      const companion = each.kind === 'instance' && companionOf(each.symbol);
      return companion ? (declared(instanceOf(companion)) ?? []) : [];
    });
    return companions.find((each) => !isGuess(each)) ?? own ?? companions[0];
  }

  /**
   * A Java getter or setter that is used as a property. The result is a variable that holds what the method returns.
   */
  private accessor(of: Value, name: string, space: number, from: Unit): Value | undefined {
    if (of.kind !== 'instance') return undefined;
    const [getter, setter] = accessorNames(name);
    const method = (other: string, arity: number): Bound | undefined => {
      const found = this.linker.members.find(of, other, Space.method, from);
      const options = found?.kind === 'function' ? found.options : [];
      return options.find(({ symbol }) => symbol.params.length === arity && !symbol.decl.static);
    };
    const plain = method(RENAMED.get(name) ?? name, 0);
    const isComponent = plain && (plain.symbol.unit.library || plain.symbol.parent?.decl.label === 'Record');
    const read = isComponent && !isKotlin(plain.symbol) ? plain : method(getter, 0);
    const used = read && space & ASSIGNED ? method(setter, 1) : read;
    return used && { kind: 'variable', ...used };
  }

  private extensionProperty(receiver: Value, name: string, from: Unit): Value | undefined {
    if (receiver.kind !== 'instance' && !(receiver.kind === 'external' && receiver.instance)) return undefined;
    for (const { found } of levelsOf(this.linker, from, Number(from.module.decl.extra?.singles), name, [Space.value])) {
      const candidates = found.flatMap((each) => (each.kind === 'variable' ? each : []));
      const [only, rival] = extending(this.linker, candidates, receiver, from);
      if (only) return rival ? undefined : { kind: 'variable', ...only };
    }
    return undefined;
  }
}
