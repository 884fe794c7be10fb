import {
  type Fit,
  type FunctionValue,
  identityOf,
  instanceOf,
  isTypeVariable,
  type Linker,
  LOCAL_VALUE,
  type Rules,
  type Semantics,
  symbolTarget,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { ARRAY } from '../../java/front/place.ts';
import { Conversions, OBJECT, primitiveOf } from '../../java/rules/conversions.ts';
import type { JvmState } from '../../java/rules/index.ts';
import { type JvmPackages, looksLikeType } from '../../java/rules/packages.ts';
import { javaSemantics } from '../../java/rules/semantics.ts';
import { KotlinCalls, type Resolved } from './calls.ts';
import { asValue, isExtension, KotlinMembers } from './members.ts';
import { operations } from './operations.ts';
import { KotlinPackages } from './packages.ts';
import { implementsExpected, Platforms } from './platforms.ts';

const WHOLE_NUMBERS = ['byte', 'short', 'long'];

/** Whether an argument fits a parameter, where Kotlin differs from Java. */
function fitsOf(linker: Linker, conversions: Conversions, platforms: Platforms): NonNullable<Semantics['fits']> {
  const isFullyKnown = (value: Value): boolean =>
    primitiveOf(value) !== undefined || (!isTypeVariable(value) && conversions.isClosed(value));

  const fitsFunction = ({ options: [given] }: FunctionValue, parameter: Value): Fit => {
    const isUnbounded =
      parameter.kind === 'instance' && isTypeVariable(parameter) && !parameter.symbol.decl.bases?.length;
    if (isUnbounded || conversions.is(parameter, OBJECT)) return 'yes';
    const wanted = linker.calls.asFunction(parameter)?.options[0];
    if (!wanted) return isFullyKnown(parameter) ? 'no' : 'maybe';
    const [form, arity] = [given?.symbol.decl.extra?.lambdaParams, wanted.symbol.params.length];
    if (!form) return !given?.symbol.decl.name && given?.symbol.params.length === arity ? 'yes' : 'maybe';
    return (form === 'it' ? arity <= 1 : given?.symbol.params.length === arity) ? 'yes' : 'no';
  };

  return (written: Value, parameter: Value, from: Unit) => {
    const argument = asValue(written);
    if (argument.kind === 'union' || parameter.kind === 'union') return undefined;
    // Nullability is not tracked, so `null` may fit any parameter.
    if (argument.kind === 'nothing' || argument.kind === 'type') return 'maybe';
    if (argument !== written) return linker.overloads.fits(argument, parameter, from);
    const [seen, wider] = [platforms.seenFrom(argument, from), platforms.widened(parameter)];
    if (seen !== argument || wider !== parameter) {
      if (identityOf(argument) === identityOf(wider)) return 'yes';
      return linker.overloads.fits(seen, wider, from);
    }
    // What an `actual typealias` names does not inherit from the `expect`, though shared classes do.
    const aliased = platforms.widened(platforms.seenFrom(parameter, from));
    const inherits = (): boolean =>
      argument.kind === 'instance' && 'symbol' in parameter && linker.types.inherits(argument.symbol, parameter.symbol);
    if (identityOf(aliased) !== identityOf(parameter) && !inherits())
      return linker.overloads.fits(argument, aliased, from);
    // `IntArray` and `Array<Int>` are one type here, so an array of `T` takes primitives too.
    const isOpenArray = parameter.kind === 'instance' && isTypeVariable(parameter.args[0] ?? argument);
    if (
      isOpenArray &&
      argument.kind === 'instance' &&
      [parameter, argument].every((each) => conversions.is(each, ARRAY))
    )
      return linker.overloads.fits(argument.args[0] ?? UNTYPED, parameter.args[0] ?? UNTYPED, from);
    if (argument.kind === 'function') return fitsFunction(argument, parameter);
    if (parameter.kind === 'function') return isFullyKnown(argument) ? 'no' : 'maybe';
    const [given, wanted] = [primitiveOf(argument), primitiveOf(parameter)];
    // Kotlin widens no number, but an integer literal takes the size that is asked for.
    if (given && wanted && given !== wanted) return given === 'int' && WHOLE_NUMBERS.includes(wanted) ? 'maybe' : 'no';
    return conversions.fits(argument, parameter, from);
  };
}

/** Kotlin's types are Java's, so Kotlin's rules build on Java's. */
function kotlinSemantics(linker: Linker, jvm: JvmPackages): Semantics {
  const java = javaSemantics(linker, jvm);
  const conversions = new Conversions(linker);
  const platforms = new Platforms(linker, jvm);
  const packages = new KotlinPackages(linker, jvm, platforms);
  const members = new KotlinMembers(linker);
  const calls = new KotlinCalls(linker);

  return {
    ...java,
    module: (specifier, from) => packages.resolve(specifier, from),
    global: (name, space, from) => packages.global(name, space, from),
    opened: ({ kind }) => kind !== 'nothing',
    converts: undefined,
    fits: fitsOf(linker, conversions, platforms),
    relations: () => platforms.overrides(),
    operate: operations(linker, conversions),

    bases(symbol, written) {
      const bases = java.bases?.(symbol, written) ?? written;
      const expected = platforms.expectedOf(symbol);
      const args = expected && symbol.typeParams.map((param) => instanceOf(param));
      return expected ? [instanceOf(expected, args), ...bases] : bases;
    },

    member(of, name, space, from, usual) {
      if (of.kind === 'module') return packages.member(of, name, space, from);
      return members.find(platforms.seenFrom(of, from), name, space, from, (holder) =>
        java.member?.(holder, name, space, from, usual),
      );
    },

    callee(call, usual) {
      const resolved = calls.resolve(call) ?? usual();
      // `searched` has the callee memoised: it is costly to find within nested lambdas, and each lambda asks for it.
      return { ...resolved, searched: resolved.options.length > 0 };
    },

    result(call, usual) {
      const { value } = linker.calls.callee(call);
      const constructs =
        value.kind === 'external' && !value.instance && !value.opaque && looksLikeType(value.key.replace(/.*\./, ''));
      if (constructs) return linker.calls.resultOf({ value, options: [] }, { ...call, isNew: true });
      const term = call.unit.facts.terms[call.callee];
      return term?.[0] === 'member' && term[2] === 'toString' ? linker.literal('string', call.unit) : usual();
    },

    target(call, usual) {
      const { holder, value, options, inferred }: Resolved = linker.calls.callee(call);
      if (holder) return symbolTarget(linker, holder);
      if (value.kind === 'function' && !options[0]?.symbol.decl.name) return LOCAL_VALUE;
      const target = java.target?.(call, usual) ?? usual();
      return inferred && target.kind !== 'unknown' ? { ...target, inferred } : target;
    },

    overrides(method, base) {
      if (implementsExpected(method, base)) return true;
      const isAlike = isExtension({ symbol: method }) === isExtension({ symbol: base });
      return method.decl.extra?.overrides && isAlike ? undefined : false;
    },
  };
}

export const rules: Rules = {
  project: (_tree, linker, _report, { packages }: JvmState) => ({
    manifests: [],
    semantics: kotlinSemantics(linker, packages),
  }),
};
