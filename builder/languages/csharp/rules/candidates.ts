// The first step in choosing an overload: pairs a call's arguments with one overload's parameters, infers its type
// arguments, and rates each pair as yes, no or maybe. For `Map(names, n => n.Length)` and `Map<T, R>(List<T>, Func<T,
// R>)`, the list gives `T = string`, and then the lambda gives `R = int`.
import { NONE } from '../../../facts/facts.ts';
import {
  type Argument,
  accepts,
  type Bindings,
  type Bound,
  type Call,
  type Fit,
  Inference,
  instanceOf,
  isTypeVariable,
  type Linker,
  optionsOf,
  parameterFor,
  receiverType,
  type Sym,
  substitute,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { MODES } from '../front/place.ts';
import { type Conversions, isSpan } from './conversions.ts';
import { readsMember, resultOf } from './lambdas.ts';
import { ANY, allOf, isTyped, isValueType, libraryName, unwrapped } from './subtypes.ts';

/** The constants that an `int` may be, to be passed as a narrower or unsigned type. */
const RANGES: Readonly<Record<string, [number, number]>> = {
  'System.SByte': [-128, 127],
  'System.Byte': [0, 255],
  'System.Int16': [-32_768, 32_767],
  'System.UInt16': [0, 65_535],
  'System.UInt32': [0, Infinity],
  'System.UInt64': [0, Infinity],
};

/** One argument, or the receiver of an extension, with the parameter that takes it. */
export interface Passing {
  /** The argument as written, or undefined for the receiver. */
  argument?: Argument;
  param?: Sym;
  given: Value;
  /** The parameter's type as it is written, and with its type parameters filled in. */
  declared: Value;
  taken: Value;
  fit: Fit;
  /** What a lambda returns when it is given to this parameter. */
  result?: Value;
  /** Whether that lambda starts from a field or a property that its first parameter is then known to have. */
  readsMember?: boolean;
}

/** An overload that a call may run. */
export interface Candidate {
  option: Bound;
  passings: Passing[];
  /** Whether the overload's type arguments meet their constraints, and whether the call as a whole fits it. */
  bounded: Fit;
  fit: Fit;
  /** Whether the overload's `params` parameter collects the arguments, and is not given a collection. */
  expands: boolean;
}

export const lambdaIn = (value: Value): Sym | undefined =>
  value.kind === 'function' && value.options[0]?.symbol.decl.extra?.lambda ? value.options[0].symbol : undefined;

/** A stub that takes `params object[]` stands for all the overloads of its name, which are not listed. */
export const isLoose = ({ unit, params }: Sym): boolean => unit.library && params[0]?.decl.rest === true;

function modeOf(unit: Unit, { term: id }: Argument): string | undefined {
  const term = unit.facts.terms[id];
  return term?.[0] === 'op' && MODES.includes(term[1]) ? term[1] : undefined;
}

/** Tells whether one overload can take a call's arguments, with the type arguments that C# would infer for it. */
export class Candidates {
  constructor(
    private readonly linker: Linker,
    private readonly conversions: Conversions,
  ) {}

  /** How an overload would take a call, or undefined if it cannot. `receiver` is given for an extension. */
  of(option: Bound, call: Call, receiver?: Value): Candidate | undefined {
    const { symbol } = option;
    if (!accepts(symbol, call.args) || !this.hasTypeArguments(symbol, call)) return undefined;
    const whole = this.passesWhole(option, call);
    const passings = call.args.map((argument) => this.passing(option, argument, whole, call));
    if (receiver) {
      const declared = receiverType(this.linker, { symbol, bindings: new Map() }) ?? UNTYPED;
      passings.unshift({ given: receiver, declared, taken: declared, fit: 'maybe' });
    }
    const found = new Map(this.infer(option, passings, call));
    // A nested type does not carry the type arguments of the types around it.
    for (let outer = symbol.parent?.parent; outer; outer = outer.parent)
      if (outer.decl.kind !== 'function') for (const param of outer.typeParams) found.set(param, UNTYPED);
    for (const passing of passings) {
      passing.taken = substitute(passing.taken, found);
      passing.fit = passing.argument
        ? this.rate(passing, passing.argument, call.unit)
        : this.conversions.receives(passing.given, passing.taken);
      if (passing.fit === 'no') return undefined;
    }
    const bounded = this.bounded(symbol, new Map([...option.bindings, ...found]));
    if (bounded === 'no') return undefined;
    const fit = allOf([bounded, ...passings.map((passing) => passing.fit)]);
    const expands = !whole && symbol.params.some(({ decl }) => decl.rest);
    return { option: this.received(option, call, receiver), passings, bounded, fit, expands };
  }

  /** Whether type arguments meet the `where` clauses of a member. */
  bounded(member: Sym, found: Bindings): Fit {
    return allOf(member.typeParams.map((param) => this.meets(param, found)));
  }

  /** The linker infers type arguments from the arguments itself, so it is told only those that the receiver fixes. */
  private received(option: Bound, call: Call, receiver: Value | undefined): Bound {
    if (!receiver || call.typeArgs.length) return option;
    const inference = new Inference(this.linker, option.symbol.typeParams);
    this.unify(inference, receiverType(this.linker, option) ?? UNTYPED, receiver, call.unit);
    return { symbol: option.symbol, bindings: inference.found };
  }

  /** Whether each type argument is written, or has an argument to be inferred from. */
  private hasTypeArguments(callee: Sym, { unit, args, typeArgs, isNew }: Call): boolean {
    const count = callee.decl.typeParams?.length ?? 0;
    if (isNew || isLoose(callee)) return true;
    if (typeArgs.length) return typeArgs.length === count;
    if (count === 0 || callee.unit.library) return true;
    const sources = args
      .filter(({ term }) => this.linker.evaluate(unit, term).kind !== 'nothing')
      .map((argument) => parameterFor(callee, argument) ?? callee.params.at(-1));
    const inferred = new Set([callee, ...sources].flatMap((source) => source?.decl.extra?.infers ?? []));
    return inferred.size === count;
  }

  private passesWhole({ symbol, bindings }: Bound, { unit, args }: Call): boolean {
    const rest = symbol.params.at(-1);
    if (!rest?.decl.rest) return false;
    const [last, more] = args.filter((argument) => (parameterFor(symbol, argument) ?? rest) === rest);
    if (!last || more) return false;
    if (isCollectionExpression(unit, last)) return true;
    const open = new Map([...bindings, ...symbol.typeParams.map((param): [Sym, Value] => [param, ANY])]);
    const given = this.linker.evaluate(unit, last.term);
    const collection = substitute(this.linker.evaluate(rest.unit, rest.decl.extra?.collection ?? -1), open);
    const fit = this.conversions.fits(given, collection);
    return (
      fit === 'yes' || (fit === 'maybe' && libraryName(given) !== '' && libraryName(given) === libraryName(collection))
    );
  }

  private passing(option: Bound, argument: Argument, whole: boolean, { unit }: Call): Passing {
    const param = parameterFor(option.symbol, argument) ?? option.symbol.params.at(-1);
    const type = whole && param?.decl.rest ? param.decl.extra?.collection : param?.decl.type;
    const declared = param ? this.linker.evaluate(param.unit, type ?? -1) : UNTYPED;
    const given = this.linker.evaluate(unit, argument.term);
    return { argument, param, given, declared, taken: substitute(declared, option.bindings), fit: 'maybe' };
  }

  /** Takes the written type arguments, or else infers them from plain arguments and then from each lambda. */
  private infer({ symbol }: Bound, passings: readonly Passing[], { unit, typeArgs }: Call): Bindings {
    const isConstructor = symbol.decl.label === 'Constructor' || symbol.decl.name === CONSTRUCTOR;
    const free = (isConstructor ? symbol.parent?.typeParams : symbol.typeParams) ?? [];
    const written = typeArgs.map((id) => this.linker.evaluate(unit, id));
    const inference = new Inference(this.linker, written.length || isConstructor ? [] : free);
    const isVague = new Set<Sym>();
    for (const { given, taken, argument, param } of passings) {
      if (lambdaIn(given)) continue;
      if (isTyped(given) || given.kind === 'union') this.unify(inference, taken, given, unit);
      else if (argument && given.kind !== 'nothing' && !passings.some((other) => !other.argument))
        for (const i of param?.decl.extra?.infers ?? []) isVague.add(free[i] ?? symbol);
    }
    const inferred = (param: Sym): Value => (isVague.has(param) ? ANY : this.widest(inference.found.get(param)));
    const fixed = (): Bindings => new Map(free.map((param, i) => [param, written[i] ?? inferred(param)]));
    for (const passing of passings) {
      const lambda = lambdaIn(passing.given);
      const invoke = lambda && this.linker.calls.asFunction(passing.taken)?.options[0];
      if (!lambda || !invoke) continue;
      const passed = invoke.symbol.params.map((param, i) => {
        const own = lambda.params[i];
        const type = own?.decl.type ?? -1;
        const wanted = this.linker.overloads.typeOf(param, invoke);
        if (!own || own.unit.facts.terms[type]?.[0] === 'parameter') return substitute(wanted, fixed());
        const stated = this.linker.evaluate(own.unit, type);
        this.unify(inference, wanted, stated, unit);
        return stated;
      });
      passing.result = this.returned(lambda, passed);
      passing.readsMember = readsMember(this.linker, lambda, passed[0] ?? UNTYPED);
      if (isTyped(passing.result) && libraryName(passing.result) !== 'System.Void')
        this.unify(inference, this.linker.calls.returnOf(invoke), passing.result, unit);
    }
    return fixed();
  }

  /** An `int` infers the `T` of a `T?`, and an array that of a span. */
  private unify(inference: Inference, declared: Value, given: Value, unit: Unit): void {
    if (unwrapped(declared) !== declared) inference.unify(unwrapped(declared), unwrapped(given));
    else if (isSpan(declared) && declared.kind === 'instance' && given.kind === 'instance') {
      const item = libraryName(given) === 'System.String' ? this.linker.literal('char', unit) : given.args[0];
      inference.unify(declared.args[0] ?? UNTYPED, item ?? UNTYPED);
    } else inference.unify(declared, given);
  }

  /** Picks, among the types that arguments gave for one type parameter, the type that all the others convert to. */
  private widest(found: Value | undefined): Value {
    const options = found ? optionsOf(found) : [];
    const isWidest = (type: Value): boolean =>
      isTyped(type) && options.every((other) => other === type || this.conversions.fits(other, type) === 'yes');
    // Where none converts to another, any of them shows that the arguments do not fit.
    const clash = options.every((type) =>
      options.every((other) => other === type || this.conversions.fits(other, type) === 'no'),
    );
    return options.find(isWidest) ?? (clash && options.length > 1 ? options[0] : undefined) ?? ANY;
  }

  private returned(lambda: Sym, passed: readonly Value[]): Value {
    const { unit, decl } = lambda;
    if (decl.type !== undefined && !decl.extra?.async) return this.linker.evaluate(unit, decl.type);
    const value = resultOf(this.linker, lambda, passed);
    if (!decl.extra?.async) return value;
    const isVoid = libraryName(value) === 'System.Void';
    if (!isVoid && !isTyped(value) && decl.extra.lambda === 'either') return UNTYPED;
    const task = unit.semantics.module(isVoid ? 'System.Threading.Tasks.Task' : 'System.Threading.Tasks.Task`1', unit);
    return this.linker.instantiate(task, isVoid ? [] : [value]);
  }

  private rate({ param, given, taken, result }: Passing, argument: Argument, unit: Unit): Fit {
    // A stub's `params` stands for any arguments at all.
    if (param?.unit.library && param.decl.rest) return 'yes';
    const [mode, wanted] = [modeOf(unit, argument), param?.decl.extra?.mode];
    if (wanted === 'in' ? mode === 'out' : mode !== wanted) return 'no';
    if (mode) return isUntypedOut(unit, argument) ? 'yes' : this.conversions.subtypes.equal(given, taken);
    if (isCollectionExpression(unit, argument)) return this.isCollection(unwrapped(taken)) ? 'maybe' : 'no';
    const fit = this.conversions.fits(given, taken);
    if (result && fit !== 'no') return this.rateResult(given, result, taken);
    return fit === 'no' && libraryName(given) === 'System.Int32' ? this.narrows(unit, argument, unwrapped(taken)) : fit;
  }

  private rateResult(lambda: Value, result: Value, delegate: Value): Fit {
    const { calls } = this.linker;
    const invoke = calls.asFunction(delegate)?.options[0];
    const wanted = invoke ? calls.returnOf(invoke) : UNTYPED;
    if (libraryName(wanted) === 'System.Void') return 'yes';
    if (libraryName(result) === 'System.Void') return 'no';
    if (lambdaIn(lambda)?.decl.extra?.async && wanted.kind === 'instance') {
      if (!/Task(?:`1)?$/.test(libraryName(wanted))) return 'no';
      if (result.kind !== 'instance') return 'maybe';
      if (result.args.length !== wanted.args.length)
        return lambdaIn(lambda)?.decl.extra?.lambda === 'either' && !wanted.args.length ? 'yes' : 'no';
      return allOf(wanted.args.map((arg, i) => this.converts(result.args[i] ?? UNTYPED, arg)));
    }
    // A body that is not understood may have no value at all.
    const mayBeVoid = result.kind === 'unknown' && lambdaIn(lambda)?.decl.extra?.lambda === 'either';
    return mayBeVoid ? 'maybe' : this.converts(result, wanted);
  }

  /** Like `Conversions.fits`, for an `int` that may be a constant. */
  private converts(given: Value, wanted: Value): Fit {
    const fit = this.conversions.fits(given, wanted);
    return fit === 'no' && libraryName(given) === 'System.Int32' && rangeOf(unwrapped(wanted)) ? 'maybe' : fit;
  }

  /** A constant `int` converts to any integer type that holds it, and zero to any enum. */
  private narrows(unit: Unit, { term: id }: Argument, wanted: Value): Fit {
    const [term, denoted, range] = [unit.facts.terms[id], this.linker.denote(unit, id), rangeOf(wanted)];
    if (!range || term?.[0] === 'call' || (denoted.kind === 'variable' && !denoted.symbol.decl.static)) return 'no';
    if (term?.[0] !== 'literal' || term[2] === undefined) return 'maybe';
    return Number(term[2]) >= range[0] && Number(term[2]) <= range[1] ? 'yes' : 'no';
  }

  private isCollection(type: Value): boolean {
    if (type.kind !== 'instance' || isSpan(type)) return true;
    if (libraryName(type) === 'System.String') return false;
    const isSequence = (base: Value): boolean =>
      base.kind !== 'instance' || libraryName(base) === 'System.Collections.IEnumerable';
    // A type of the tree may name its builder in an attribute.
    if (!type.symbol.unit.library && type.symbol.decl.decorators) return true;
    return this.linker.types.ancestry(type.symbol).some(isSequence);
  }

  /** Whether a type argument meets its parameter's `where` clause. */
  private meets(param: Sym, found: Bindings): Fit {
    const { bases = [], extra } = param.decl;
    if (bases.length === 0 && !extra) return 'yes';
    const type = substitute(instanceOf(param), found);
    const fits = bases.map((base) =>
      this.conversions.subtypes.fits(type, substitute(this.linker.evaluate(param.unit, base), found)),
    );
    const isValue = type.kind === 'tuple' || isValueType(type);
    if (type.kind !== 'instance' && type.kind !== 'tuple') fits.push(extra ? 'maybe' : 'yes');
    else if (extra?.struct) fits.push(isValue && unwrapped(type) === type ? 'yes' : 'no');
    else if (extra?.class)
      fits.push(isValue ? 'no' : isTypeVariable(type) && !type.symbol.decl.extra?.class ? 'maybe' : 'yes');
    const decl = extra?.new && type.kind === 'instance' ? type.symbol.decl : undefined;
    if (decl && (decl.abstract || /\babstract\b/.test(decl.signature ?? ''))) fits.push('no');
    return allOf(fits);
  }
}

const rangeOf = (type: Value): [number, number] | undefined =>
  type.kind === 'instance' && type.symbol.decl.label === 'Enum' ? [0, 0] : RANGES[libraryName(type)];

/** `out var x` and `out _` take the parameter's type. */
function isUntypedOut(unit: Unit, { term: id }: Argument): boolean {
  const term = unit.facts.terms[id];
  return term?.[0] === 'op' && term[2][0] === NONE;
}

function isCollectionExpression(unit: Unit, { term: id }: Argument): boolean {
  const term = unit.facts.terms[id];
  return term?.[0] === 'cast' && term[2] === NONE && unit.facts.terms[term[1]]?.[0] === 'list';
}
