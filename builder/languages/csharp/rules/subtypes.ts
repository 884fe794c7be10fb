import {
  type External,
  type Fit,
  type Instance,
  isTypeVariable,
  type Linker,
  UNTYPED,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { ARRAY, looksLikeInterface } from '../front/place.ts';

/** Stands for a type parameter that the call infers, though to what is not known. Every type fits it. */
export const ANY = unknown('a type that the call infers');

/** Variant type arguments can lead from one question to a larger one without end. */
const MAX_DEPTH = 8;

export const allOf = (fits: readonly Fit[]): Fit =>
  fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes';

export const anyOf = (fits: readonly Fit[]): Fit =>
  fits.includes('yes') ? 'yes' : fits.includes('maybe') ? 'maybe' : 'no';

/** The arms of a conditional have one type between them, which may be that of any arm. */
export const agreed = (fits: readonly Fit[]): Fit => (fits.every((fit) => fit === fits[0]) ? allOf(fits) : 'maybe');

/** The full name of a library type's instance. */
export const libraryName = (value: Value): string =>
  value.kind === 'instance' && value.symbol.unit.library ? String(value.symbol.decl.extra?.path) : '';

export function isValueType(value: Value): boolean {
  if (value.kind !== 'instance') return false;
  const { label, extra, signature = '' } = value.symbol.decl;
  if (label === 'Record') return /\brecord struct\b/.test(signature);
  return label === 'Struct' || label === 'Enum' || extra?.struct === true;
}

export const unwrapped = (value: Value): Value =>
  (libraryName(value) === 'System.Nullable`1' && value.kind === 'instance' && value.args[0]) || value;

export const isInterface = (type: Value): boolean =>
  type.kind === 'instance'
    ? type.symbol.decl.abstract === true
    : type.kind === 'external' && looksLikeInterface(type.key);

/** Whether a value has a type that can be named. */
export const isTyped = (value: Value): boolean =>
  value.kind === 'tuple' ||
  value.kind === 'instance' ||
  (value.kind === 'external' && value.instance === true && !value.opaque);

function lastName(type: Value): string {
  if (type.kind === 'external') return type.key.slice(type.key.lastIndexOf('.') + 1);
  return type.kind === 'instance' ? type.symbol.decl.name : 'ValueTuple';
}

/** An outside type is keyed as it is written, with or without its namespace. */
const isSpelledAlike = (a: External, b: External): boolean =>
  `.${a.key}`.endsWith(`.${b.key}`) || `.${b.key}`.endsWith(`.${a.key}`);

/** Tells whether a value of one type is also a value of another, as it is or boxed. */
export class Subtypes {
  constructor(private readonly linker: Linker) {}

  fits(given: Value, wanted: Value, depth = 0): Fit {
    if (wanted === ANY) return 'yes';
    if (libraryName(wanted) === 'System.Object')
      return given.kind === 'instance' && /\bref (?:partial )?struct\b/.test(given.symbol.decl.signature ?? '')
        ? 'no'
        : 'yes';
    if (given.kind === 'union') return agreed(given.options.map((option) => this.fits(option, wanted, depth)));
    if (!isTyped(given) || !isTyped(wanted) || depth > MAX_DEPTH) return 'maybe';
    if (given.kind === 'tuple' || wanted.kind === 'tuple') {
      if (given.kind !== 'tuple' || wanted.kind === 'tuple') return this.equal(given, wanted, depth);
      return wanted.kind === 'instance' && !(wanted.symbol.unit.library && isInterface(wanted)) ? 'no' : 'maybe';
    }
    if (wanted.kind === 'external') return this.fitsOutside(given, wanted, depth);
    if (wanted.kind !== 'instance') return 'maybe';
    // An outside interface leads to other interfaces only.
    const mayLead = (base: Value): boolean => base.kind !== 'instance' && (isInterface(wanted) || !isInterface(base));
    if (given.kind !== 'instance')
      return mayLead(given) && this.mayBeExtended(wanted) ? 'maybe' : this.equal(given, wanted, depth);
    const view = this.linker.types.viewAs(given, wanted.symbol);
    if (view) return this.fitsArguments(view, wanted, libraryName(given) === ARRAY, depth);
    if (isTypeVariable(wanted) || !wanted.symbol.decl.name) return this.equal(given, wanted, depth);
    if (given.symbol.decl.label === 'Record' && libraryName(wanted) === 'System.IEquatable`1') return 'maybe';
    return this.mayBeExtended(wanted) && this.linker.types.ancestry(given.symbol).some(mayLead) ? 'maybe' : 'no';
  }

  /** Whether two types are the same. */
  equal(a: Value, b: Value, depth = 0): Fit {
    if (a === ANY || b === ANY) return 'yes';
    if (!isTyped(a) || !isTyped(b) || depth > MAX_DEPTH) return 'maybe';
    const pairwise = (ours: readonly Value[] = [], theirs: readonly Value[] = []): Fit =>
      ours.length === theirs.length
        ? allOf(ours.map((each, i) => this.equal(each, theirs[i] ?? UNTYPED, depth + 1)))
        : 'maybe';
    if (a.kind === 'tuple' && b.kind === 'tuple')
      return a.items.length === b.items.length ? pairwise(a.items, b.items) : 'no';
    if (a.kind === 'external' && b.kind === 'external' && isSpelledAlike(a, b)) return pairwise(a.args, b.args);
    // A name that could not be looked up may mean any type of that name.
    if (a.kind !== 'instance' || b.kind !== 'instance') return lastName(a) === lastName(b) ? 'maybe' : 'no';
    if (a.symbol === b.symbol) return pairwise(a.args, b.args);
    // Anonymous types of one shape are one type, and the parts of a partial type each declare its type parameters.
    return a.symbol.decl.name === b.symbol.decl.name && !a.symbol.decl.label ? 'maybe' : 'no';
  }

  /** Whether a type from outside the tree may inherit from the given one. */
  private mayBeExtended({ symbol: { unit, decl } }: Instance): boolean {
    return unit.library && /Class|Interface/.test(decl.label ?? '') && !/\bsealed\b/.test(decl.signature ?? '');
  }

  private fitsOutside(given: Value, wanted: External, depth: number): Fit {
    const ancestry = this.linker.types.ancestryOf(given);
    const listed = anyOf(ancestry.map((ancestor) => this.equal(ancestor, wanted, depth)));
    if (listed !== 'no') return listed;
    if (isValueType(given) && lastName(wanted) === 'ValueType') return 'yes';
    // A stub that lists only some members lists only some bases, and no interface has a class for a base.
    const isOpen = (ancestor: Value): boolean =>
      (ancestor.kind !== 'instance' ||
        (ancestor.symbol.unit.library && ancestor.symbol.decl.decorators !== undefined)) &&
      (isInterface(wanted) || ancestor.kind === 'external' || !isInterface(ancestor));
    return ancestry.some(isOpen) ? 'maybe' : 'no';
  }

  private fitsArguments(view: Instance, wanted: Instance, isArray: boolean, depth: number): Fit {
    const { typeParams } = wanted.symbol;
    const fits = wanted.args.map((arg, i): Fit => {
      const given = view.args[i] ?? UNTYPED;
      const variance = typeParams[i]?.decl.extra;
      if (arg === ANY || isValueType(given) || isValueType(arg)) return this.equal(given, arg, depth + 1);
      if (variance?.in) return this.fits(arg, given, depth + 1);
      return variance?.out || isArray ? this.fits(given, arg, depth + 1) : this.equal(given, arg, depth + 1);
    });
    return allOf(fits);
  }
}
