// C++'s choice among overloads, made from types that are only partly known.
//
// Each argument gets a range of ranks for each overload, from the best to the worst that its conversion may be. An
// overload is dropped when it cannot take the arguments, or when another is sure to be at least as good for all of them:
// the code compiles, so a tie would have been an error. Whatever is left may be the one that runs.
import type { TermId } from '../../../facts/facts.ts';
import {
  type Bound,
  type Call,
  callAt,
  isTypeVariable,
  type Linker,
  parameterFor,
  type Sym,
  substitute,
  takes,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { constnessOf, forReceiver, receiverOf } from './constness.ts';
import {
  atBest,
  Conversions,
  ELLIPSIS,
  EXACT,
  exactly,
  NEVER,
  QUALIFIED,
  type Rank,
  STANDARD,
  USER,
} from './conversions.ts';
import { type Answer, allOf, isClass, Matcher, numberOf } from './kinds.ts';

interface Given {
  value: Value;
  /** Whether the argument is a temporary, or was moved. */
  isRvalue: Answer;
}

/** One argument, as one overload takes it. */
interface Passing {
  rank: Rank;
  /** The parameter's type. For a template it still has the type parameters that the call deduces. */
  type: Value | undefined;
  /** How a reference binds: `&`, `const&` or `&&`. It is empty for a copy, and undefined where it is not known. */
  binding: string | undefined;
}

interface Rated {
  option: Bound;
  passings: Passing[];
  /** The type parameters that the call deduces. */
  free: Sym[];
  /** Whether a constraint or the receiver may rule the overload out, whatever the arguments are. */
  isDoubtful: boolean;
}

const isTemplate = ({ symbol }: Bound): boolean => !!symbol.decl.typeParams?.length;
const isSpecialisation = ({ symbol }: Bound): boolean => symbol.decl.extra?.specialises !== undefined;

/** Below zero where `a` is the better, above where `b` is. Undefined where either may be. */
type Order = number | undefined;

export class Resolution {
  readonly conversions: Conversions;

  constructor(private readonly linker: Linker) {
    this.conversions = new Conversions(linker);
  }

  /** The overloads that a call may run, without those that are surely worse than another. */
  choose(options: readonly Bound[], call: Call): Bound[] {
    const counted = options.filter(({ symbol }) => takes(symbol, call.args));
    if (counted.length < 2) return counted;
    const term = call.unit.facts.terms[call.id];
    const isWritten = term?.[0] === 'call' && term[3] !== undefined && counted.some(isTemplate);
    const typeArgs =
      isWritten && counted[0]?.symbol.decl.label !== 'Constructor'
        ? call.typeArgs.map((id) => this.linker.evaluate(call.unit, id))
        : undefined;
    const possible = forReceiver(this.forCategory(counted, call)).filter(
      (option) =>
        !isSpecialisation(option) &&
        (!typeArgs || isTemplate(option)) &&
        (option.symbol.decl.extra?.undeduced ?? 0) <= (typeArgs?.length ?? 0),
    );
    const specialisations = counted.filter(isSpecialisation);
    if (call.args.some(({ position }) => position === undefined)) return [...possible, ...specialisations];
    if (possible.length === 0 || (possible.length === 1 && specialisations.length === 0))
      return possible.length ? possible : counted;

    const given = call.args.map(({ term }) => ({
      value: this.linker.evaluate(call.unit, term),
      isRvalue: this.isRvalue(call.unit, term),
    }));
    const viable = possible
      .map((option) => this.rate(option, given, typeArgs ?? []))
      .filter(({ passings }) => passings.every(({ rank }) => rank[0] < NEVER));
    const outranks = (a: Rated, b: Rated): boolean => this.rulesOut(a, b, given) && !this.rulesOut(b, a, given);
    const left = viable.filter((each) => !viable.some((other) => other !== each && outranks(other, each)));
    return left.flatMap(({ option }) =>
      isTemplate(option) ? this.specialised(option, specialisations, given, typeArgs) : option,
    );
  }

  /** A method that ends in `&&` takes only a temporary for its receiver, and one that ends in `&` takes none. */
  private forCategory(options: Bound[], { unit, callee }: Call): Bound[] {
    const term = unit.facts.terms[callee];
    if (term?.[0] !== 'member' || !options.some(({ symbol }) => symbol.decl.extra?.refQualifier)) return options;
    const isRvalue = this.isRvalue(unit, term[1]);
    return options.filter(({ symbol }) => {
      const { refQualifier, constant } = symbol.decl.extra ?? {};
      return refQualifier === '&&' ? isRvalue !== false : !(refQualifier && isRvalue && !constant);
    });
  }

  /** A template, or the explicit specialisation of it that these arguments select. */
  private specialised(template: Bound, all: Bound[], given: Given[], typeArgs: Value[] | undefined): Bound[] {
    const answers = all.map((option) => {
      const { unit, decl, params } = option.symbol;
      const written = (decl.extra?.specialises ?? []).map((id) => this.linker.evaluate(unit, id));
      if (typeArgs?.length && written.length) return new Matcher().each(written, typeArgs);
      const types = params.map((param) => this.linker.overloads.typeOf(param, option));
      const isSame = allOf(given.map(({ value }, i) => types[i] && new Matcher().plain(types[i], value)));
      // A parameter that is no template's may convert its argument, so only the others tell.
      const isDeduced = template.symbol.params.every((param) =>
        this.mentions(this.linker.overloads.typeOf(param, template), template.symbol.typeParams),
      );
      return typeArgs?.length || (!isSame && !isDeduced) ? undefined : isSame;
    });
    const sure = all.filter((_, i) => answers[i]);
    return sure.length ? sure : [template, ...all.filter((_, i) => answers[i] === undefined)];
  }

  private mentions(type: Value, free: readonly Sym[]): boolean {
    if (type.kind === 'instance' && free.includes(type.symbol)) return true;
    const parts = type.kind === 'tuple' ? type.items : 'args' in type ? type.args : undefined;
    return !!parts?.some((part) => this.mentions(part, free));
  }

  private rate(option: Bound, given: readonly Given[], typeArgs: readonly Value[]): Rated {
    const { symbol } = option;
    const written = new Map(
      symbol.typeParams.slice(0, typeArgs.length).map((param, i) => [param, typeArgs[i] as Value]),
    );
    const free = symbol.typeParams.slice(typeArgs.length);
    const matcher = new Matcher(free);
    const passings = given.map((argument, position): Passing => {
      const param = parameterFor(symbol, { position });
      if (param?.decl.type === undefined) return { rank: exactly(ELLIPSIS), type: undefined, binding: '' };
      if (param.decl.rest) return { rank: atBest(EXACT), type: undefined, binding: undefined };
      const type = substitute(this.linker.overloads.typeOf(param, option), written);
      const isDeduced = this.mentions(type, free);
      const rank = isDeduced ? this.deduce(matcher, type, argument.value) : this.conversions.rank(argument.value, type);
      return this.bind(param, { rank, type, binding: '' }, argument, isDeduced && isTypeVariable(type));
    });
    const receiver = receiverOf(option);
    const needsMutable = !!constnessOf(receiver) && !symbol.decl.extra?.constant && !symbol.decl.static;
    const isDoubtful = !!symbol.decl.extra?.constrained || !!symbol.decl.extra?.refQualifier || needsMutable;
    if (needsMutable && constnessOf(receiver) === 'yes')
      passings.push({ rank: exactly(NEVER), type: undefined, binding: '' });
    return { option, passings, free, isDoubtful };
  }

  /** A template's parameter takes only what has its shape, or a class derived from that. */
  private deduce(matcher: Matcher, pattern: Value, value: Value): Rank {
    if (pattern.kind === 'tuple' && value.kind === 'tuple') {
      const [taken, target] = [pattern.items[0] as Value, value.items[0] as Value];
      const [best, worst] = this.deduce(matcher, taken, target);
      const [from, to] = [constnessOf(target), constnessOf(taken)];
      if (!to) return from && !isTypeVariable(taken) ? atBest(best) : [best, worst];
      return from === 'yes' ? [best, worst] : [Math.max(best, from ? EXACT : QUALIFIED), Math.max(worst, QUALIFIED)];
    }
    const base =
      isClass(pattern) && isClass(value) && pattern.symbol !== value.symbol
        ? this.linker.types.viewAs(value, pattern.symbol)
        : undefined;
    const fits = matcher.plain(pattern, base ?? value);
    const rank = base ? STANDARD : EXACT;
    const mayDerive = isClass(value) && isClass(pattern) && this.conversions.hasUnseenBase(value);
    return fits ? exactly(rank) : fits === undefined || mayDerive ? atBest(rank) : exactly(NEVER);
  }

  /** Adds what a reference demands of its argument. `isBare` says that the type is one that the call deduces whole. */
  private bind(param: Sym, passing: Passing, { value, isRvalue }: Given, isBare: boolean): Passing {
    const { rank, type } = passing;
    const [reference, from, to] = [param.decl.extra?.reference, constnessOf(value), constnessOf(type)];
    if (!reference)
      return this.mayHideReference(param.unit, param.decl.type) ? { ...passing, binding: undefined } : passing;
    if (to === 'yes' && reference === '&') return { ...passing, binding: 'const&' };
    const isKnown = isClass(value) || value.kind === 'external';
    if (isBare && !to) {
      const binding =
        !isKnown || from === 'maybe' || isRvalue === undefined ? undefined : isRvalue ? '&&' : from ? 'const&' : '&';
      return { type, binding, rank: reference === '&&' || isRvalue === false ? rank : atBest(rank[0]) };
    }
    if (to || !type || type.kind === 'tuple' || type.kind === 'unknown')
      return { type, binding: undefined, rank: atBest(rank[0]) };
    const binding = String(reference);
    const isDirect = isClass(type) ? rank[1] < USER : rank[1] === EXACT;
    if (binding === '&' && (isRvalue || from === 'yes') && (isDirect || numberOf(value)))
      return { type, binding, rank: exactly(NEVER) };
    // A conversion makes a temporary, which `&&` takes.
    if (binding === '&&' && rank[0] >= (isClass(type) ? USER : QUALIFIED)) return { ...passing, binding };
    if (binding === '&&' && isDirect && (isRvalue === false || from === 'yes'))
      return { type, binding, rank: exactly(NEVER) };
    const isSure = isDirect && !from && isRvalue === (binding === '&&');
    return { type, binding, rank: isSure ? rank : atBest(rank[0]) };
  }

  /** Whether a type is written as a typedef or a type parameter, either of which may be a reference. */
  private mayHideReference(unit: Unit, id: TermId | undefined): boolean {
    const term = unit.facts.terms[id ?? -1];
    if (term?.[0] === 'op' && term[1] === 'const') return this.mayHideReference(unit, term[2][0]);
    const named = term?.[0] === 'type' ? this.linker.denote(unit, term[1]) : undefined;
    if (named?.kind === 'type')
      return named.symbol.decl.kind === 'alias' && /&|ref/i.test(named.symbol.decl.signature ?? '');
    return named?.kind === 'unknown' || named?.kind === 'instance';
  }

  private isRvalue(unit: Unit, id: TermId): Answer {
    const term = unit.facts.terms[id];
    if (term?.[0] === 'op')
      return term[1].startsWith('primitive') || (/^(?:deref|index|->)$/.test(term[1]) ? false : undefined);
    if (term?.[0] === 'type' || term?.[0] === 'tuple') return true;
    const call = callAt(unit, id);
    if (!call) {
      const named = this.linker.denote(unit, id);
      if (named.kind !== 'variable') return undefined;
      // A member of a temporary is itself a temporary.
      const object = term?.[0] === 'member' ? unit.facts.terms[term[1]] : undefined;
      return object?.[0] === 'call' || named.symbol.parent?.decl.extra?.enum ? undefined : false;
    }
    const { value, options } = this.linker.calls.callee(call);
    if (value.kind === 'type') return true;
    const [only, other] = options;
    if (!only || other) return undefined;
    const { decl, unit: home } = only.symbol;
    if (home.library) return /^(?:move|make_\w+|to_string|substr)$/.test(decl.name) || undefined;
    if (decl.extra?.reference) return decl.extra.reference === '&' ? false : decl.typeParams ? undefined : true;
    const isPlain =
      decl.type !== undefined &&
      !this.mayHideReference(home, decl.type) &&
      !isTypeVariable(this.linker.evaluate(home, decl.type));
    return isPlain || undefined;
  }

  /** Whether `b` cannot be the one that runs, since `a` is no worse for any argument and no tie goes to `b`. */
  private rulesOut(a: Rated, b: Rated, given: readonly Given[]): boolean {
    if (a.isDoubtful) return false;
    const orders = given.map((argument, i) =>
      this.compare(a.passings[i] as Passing, b.passings[i] as Passing, argument),
    );
    orders.push(this.compareReceivers(a.option, b.option));
    if (orders.some((order) => order === undefined || order > 0)) return false;
    if (orders.some((order) => order !== undefined && order < 0) || !isTemplate(a.option)) return true;
    return isTemplate(b.option) && !b.isDoubtful && this.isAsSpecial(a, b) === true && this.isAsSpecial(b, a) === false;
  }

  private compareReceivers(a: Bound, b: Bound): Order {
    const [ours, theirs] = [a, b].map(({ symbol }) => Number(!!symbol.decl.extra?.constant)) as [number, number];
    if (ours === theirs || a.symbol.decl.static || b.symbol.decl.static) return 0;
    const receiver = receiverOf(a);
    return receiver && !constnessOf(receiver) ? ours - theirs : undefined;
  }

  /** Compares how two overloads take one argument. Zero also stands for "`a` is no worse". */
  private compare(a: Passing, b: Passing, { isRvalue }: Given): Order {
    const isSameType = !!a.type && !!b.type && new Matcher([], true).plain(a.type, b.type) === true;
    if (isSameType && a.binding === b.binding && a.binding !== undefined) return 0;
    if (a.rank[1] < b.rank[0]) return -1;
    const takesAnything = a.binding === 'const&' || a.binding === '';
    if (!(isSameType && takesAnything) && (a.rank[1] > b.rank[0] || a.rank[1] === NEVER)) return undefined;
    if (!isSameType && a.rank[1] !== EXACT && a.rank[1] !== ELLIPSIS && a.rank[1] !== QUALIFIED)
      return this.nearerBase(a.type, b.type);
    if (a.binding === '' || b.binding === '') return 0;
    if (a.binding === undefined || b.binding === undefined) return undefined;
    if (a.binding === b.binding) return 0;
    // Each of the two that is viable binds better than a reference to a constant.
    return b.binding === 'const&' && a.rank[1] < NEVER && (a.binding === '&' || isRvalue !== false) ? -1 : undefined;
  }

  /** Orders two conversions of one rank: the one to the nearer base wins, and numeric conversions tie. */
  private nearerBase(a: Value | undefined, b: Value | undefined): Order {
    if (!a || !b) return undefined;
    if (numberOf(a) && numberOf(b)) return 0;
    const targetOf = (type: Value): Value => (type.kind === 'tuple' ? (type.items[0] as Value) : type);
    const [ours, theirs] = [targetOf(a), targetOf(b)];
    if (a.kind !== b.kind || !isClass(ours)) return undefined;
    if (theirs.kind === 'external' && theirs.key === 'void') return -1;
    if (!isClass(theirs) || !this.linker.types.inherits(ours.symbol, theirs.symbol)) return undefined;
    return ours.symbol !== theirs.symbol || (a.kind === 'tuple' && !constnessOf(ours) && constnessOf(theirs) === 'yes')
      ? -1
      : undefined;
  }

  /** Whether the template `b` takes all that the template `a` does. */
  private isAsSpecial(a: Rated, b: Rated): Answer {
    const matcher = new Matcher(b.free, true);
    return allOf(
      a.passings.map(({ type }, i) => {
        const pattern = b.passings[i]?.type;
        return type && pattern && matcher.plain(pattern, type);
      }),
    );
  }
}
