import { Space } from '../../../facts/facts.ts';
import {
  accepts,
  type Bound,
  type Call,
  type Callee,
  EXTERNAL_BASE,
  EXTERNAL_RESULT,
  Inference,
  isTypeVariable,
  type Linker,
  NO_BINDINGS,
  type Sym,
  substitute,
  type Typed,
  UNTYPED,
  type Unit,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { Access } from './access.ts';
import { type Candidate, Candidates, isLoose, type Passing } from './candidates.ts';
import type { Conversions } from './conversions.ts';
import type { Namespaces } from './namespaces.ts';
import { Betterness, isOverride } from './overloads.ts';
import { ANY, isInterface, isTyped, libraryName } from './subtypes.ts';

const OWN_EXTENSION = unknown('an extension in the tree may take it');

/** Whether a base class may have members that cannot be seen. */
export const hasUnseenBase = (linker: Linker, type: Sym): boolean =>
  linker.types
    .ancestry(type)
    .some(
      (base) =>
        !isInterface(base) && (base.kind !== 'instance' || (base.symbol.unit.library && base.symbol.decl.decorators)),
    );

/** Whether the receiver of an extension is known to fit it, or is likely to. */
function isReceived({ passings: [receiver], bounded }: Candidate): boolean {
  if (!receiver) return false;
  const { given, declared, fit } = receiver;
  if (isTypeVariable(declared)) return bounded === 'yes';
  // Which outside interfaces an outside type has cannot be seen.
  return fit === 'yes' || (isTyped(given) && declared.kind === 'external' && isInterface(declared));
}

/** Finds what a call runs: a constructor, a method, or else an extension. */
export class Callees {
  private readonly access: Access;
  private readonly candidates: Candidates;
  private readonly betterness: Betterness;

  constructor(
    private readonly linker: Linker,
    private readonly namespaces: Namespaces,
    private readonly conversions: Conversions,
  ) {
    this.access = new Access(linker, namespaces.projects);
    this.candidates = new Candidates(linker, conversions);
    this.betterness = new Betterness(linker, conversions);
  }

  choose(call: Call, usual: (value?: Value) => Callee): Callee {
    const { linker } = this;
    const value = linker.evaluate(call.unit, call.callee);
    if (value.kind === 'type') return { value, options: this.constructors(value, call) };
    if (value.kind !== 'function')
      return (!linker.calls.asFunction(value) && this.extension(call, value.kind === 'external')) || usual(value);
    const best = this.best(value.options, call);
    if (best.some((candidate) => this.mayLoseOutside(candidate))) return { value: EXTERNAL_BASE, options: [] };
    const options = best.map(({ option }) => option);
    if (options.length) return (this.mayMissStub(options, call) && this.extension(call)) || { value, options };
    const listed = value.options.find(({ symbol }) => symbol.unit.library)?.symbol;
    const counted = value.options.filter(({ symbol }) => accepts(symbol, call.args));
    const owner = value.options[0] && linker.types.ownerOf(value.options[0].symbol);
    // A stub lists only some overloads, so a call that fits none of them runs another of the same type.
    const isUnlisted = listed && (counted.length === 0 || value.options.every(({ symbol }) => symbol.unit.library));
    const extension = this.extension(call, isUnlisted);
    if (extension) return extension;
    if (isUnlisted) return usual({ kind: 'external', key: linker.keys.base(listed), opaque: true });
    const stubs = counted.filter(({ symbol }) => symbol.unit.library);
    return { value: owner && hasUnseenBase(linker, owner) ? EXTERNAL_BASE : value, options: stubs };
  }

  /** The property that an extension block adds to a value or a type. */
  extensionProperty(of: Value, name: string, from: Unit): Value | undefined {
    const fitting = this.extensionsFor(of, name, 'variable', from).flatMap(({ symbol, receiver }) => {
      const declared = this.linker.evaluate(symbol.unit, Number(symbol.decl.extra?.receiver));
      const inference = new Inference(this.linker, symbol.typeParams);
      inference.unify(declared, receiver);
      const bindings = new Map(symbol.typeParams.map((param) => [param, inference.found.get(param) ?? ANY]));
      const taken = substitute(declared, bindings);
      const fits =
        this.conversions.receives(receiver, taken) === 'yes' && this.candidates.bounded(symbol, bindings) === 'yes';
      return fits ? { symbol, bindings, taken } : [];
    });
    const [nearest, rival] = fitting.filter(({ taken }) =>
      fitting.every((other) => this.conversions.receives(taken, other.taken) === 'yes'),
    );
    return nearest && !rival ? { kind: 'variable', symbol: nearest.symbol, bindings: nearest.bindings } : undefined;
  }

  private best(options: readonly Bound[], call: Call): Candidate[] {
    const allowed = options.filter(({ symbol }) => accepts(symbol, call.args) && this.access.allows(symbol, call));
    const candidates = this.betterness.unhidden(allowed).flatMap((option) => this.candidates.of(option, call) ?? []);
    return this.betterness.best(candidates, call);
  }

  private constructors(type: Typed<'type'>, call: Call): Bound[] {
    const all = this.linker.members.find(type, CONSTRUCTOR, Space.method, call.unit);
    const own = (all?.kind === 'function' ? all.options : []).filter(
      ({ symbol }) => this.linker.types.ownerOf(symbol) === type.symbol && accepts(symbol, call.args),
    );
    return own.length > 1 ? this.best(own, call).map(({ option }) => option) : own;
  }

  /** An override competes with the overloads of an outside base, one of which may need no conversion where it does. */
  private mayLoseOutside({ option: { symbol }, passings }: Candidate): boolean {
    const { types } = this.linker;
    const converts = ({ given, taken }: Passing): boolean =>
      given.kind === 'instance' && this.conversions.subtypes.fits(given, taken) === 'no';
    const owner = isOverride(symbol) && passings.some(converts) && types.ownerOf(symbol);
    if (!owner) return false;
    const declares = (base: Value): boolean =>
      base.kind === 'instance' &&
      base.symbol.members.some((member) => member.decl.name === symbol.decl.name && !isOverride(member));
    return hasUnseenBase(this.linker, owner) && !types.ancestry(owner).some(declares);
  }

  /** A loose stub seems to take anything, but no overload that it stands for is written for a type of the tree. */
  private mayMissStub(options: readonly Bound[], { unit, args }: Call): boolean {
    const isOurs = (given: Value): boolean => given.kind === 'instance' && !given.symbol.unit.library;
    if (!options.every(({ symbol }) => isLoose(symbol))) return false;
    return args.some(({ term }) => isOurs(this.linker.evaluate(unit, term)));
  }

  /** The extensions in sight that are meant for a value or for a type, whichever `of` is, with the value to match. */
  private extensionsFor(of: Value, name: string, kind: string, from: Unit): { symbol: Sym; receiver: Value }[] {
    if (of.kind === 'module') return [];
    const onType = of.kind === 'type' || (of.kind === 'external' && !of.instance && !of.opaque);
    const receiver = onType ? this.linker.instantiate(of) : of;
    // An extension under an `#if` usually stands in for a member that other builds of an outside type have.
    const isOutside = receiver.kind !== 'instance' || receiver.symbol.unit.library;
    return this.namespaces
      .extensionsNamed(name, from)
      .filter(
        ({ decl }) => decl.kind === kind && decl.extra?.onType === onType && !(isOutside && decl.extra.conditional),
      )
      .map((symbol) => ({ symbol, receiver }));
  }

  /** `orOutside` says that the call is otherwise taken for an outside type's own, which a likely extension puts in doubt. */
  private extension(call: Call, orOutside = false): Callee | undefined {
    const { unit } = call;
    const term = unit.facts.terms[call.callee];
    if (term?.[0] !== 'member') return undefined;
    const of = this.linker.evaluate(unit, term[1]);
    const candidates = this.extensionsFor(of, term[2], 'function', unit)
      .filter(({ symbol }) => this.access.allows(symbol.whole, call))
      .flatMap(({ symbol, receiver }) => this.candidates.of({ symbol, bindings: NO_BINDINGS }, call, receiver) ?? []);
    // The search goes outwards through the namespaces, and ends at the first that has a method to take the call.
    const depthOf = ({ option }: Candidate): number => this.namespaces.depthOf(option.symbol, unit) ?? 0;
    const least = Math.max(0, ...candidates.filter(({ fit }) => fit === 'yes').map(depthOf));
    const nearest = candidates.filter((candidate) => depthOf(candidate) >= least);
    const best = this.betterness.best(nearest, call);
    const options = best.map(({ option }) => option);
    if (best.some(isReceived) || this.isOnlyChoice(candidates, call))
      return { value: { kind: 'function', options }, options, searched: true };
    const isDoubtful =
      orOutside && (options.some(({ symbol }) => !symbol.unit.library) || this.mayExtendHeld(of, term[2], call));
    return isDoubtful ? { value: OWN_EXTENSION, options: [] } : undefined;
  }

  /**
   * Whether a call on what a package returned must be the tree's one extension that can take it. The extension has to be
   * for a particular outside type, and no other method in sight may have its name. A call within a method of that name is
   * left open, since an extension often wraps the package's own method.
   */
  private isOnlyChoice([only, rival]: readonly Candidate[], call: Call): boolean {
    const [receiver] = only?.passings ?? [];
    if (!only || rival || !receiver) return false;
    const { given, declared } = receiver;
    const isReturned = given === EXTERNAL_RESULT;
    const { name } = only.option.symbol.decl;
    const isForOutside = declared.kind === 'external' || !['', 'System.Object'].includes(libraryName(declared));
    return isReturned && isForOutside && !this.namespaces.methodNames.has(name) && !this.access.isWithin(name, call);
  }

  /** `Guard.Against` may be an outside type or a value that one holds, and a value may be the receiver of an extension. */
  private mayExtendHeld(of: Value, name: string, { unit, args, callee }: Call): boolean {
    const term = unit.facts.terms[callee];
    if (of.kind !== 'external' || of.instance || term?.[0] !== 'member' || unit.facts.terms[term[1]]?.[0] !== 'member')
      return false;
    return this.extensionsFor(UNTYPED, name, 'function', unit).some(
      ({ symbol }) => !symbol.unit.library && accepts(symbol, args),
    );
  }
}
