// Chooses among extension functions by their receivers.
import {
  accepts,
  type Bound,
  type Call,
  type Fit,
  Inference,
  identityOf,
  isTypeVariable,
  type Linker,
  receiverType,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';

/** Whether a call may run a function, by all that can be told of it alone. */
export const mayRun = (linker: Linker, option: Bound, call: Call): boolean =>
  accepts(option.symbol, call.args) &&
  (call.isNew || call.typeArgs.length === 0 || call.typeArgs.length === option.symbol.typeParams.length) &&
  linker.overloads.rate(option, call) !== 'no';

/** Unlike an argument's, a receiver's type arguments count: `List<A>.sum` is not `List<B>.sum`. */
function receives(linker: Linker, given: Value, declared: Value, from: Unit): Fit {
  const fit = linker.overloads.fits(given, declared, from);
  if (fit !== 'yes' || (declared.kind !== 'instance' && declared.kind !== 'external')) return fit;
  const view = declared.kind === 'instance' ? linker.types.viewAs(given, declared.symbol) : given;
  const args = view && 'args' in view ? view.args : undefined;
  const fits = (declared.args ?? []).map((wanted, i) =>
    wanted.kind === 'nothing' ? 'yes' : linker.overloads.fits(args?.[i] ?? UNTYPED, wanted, from),
  );
  return fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes';
}

/**
 * The candidates that extend `receiver` most nearly, with what it says of their type parameters. `likely` admits one whose
 * receiver may fit.
 */
export function extending(
  linker: Linker,
  candidates: readonly Bound[],
  receiver: Value,
  from: Unit,
  likely: (declared: Value) => boolean = () => false,
): Bound[] {
  const fitting = candidates.flatMap((option) => {
    const declared = receiverType(linker, option);
    const fit = declared ? receives(linker, receiver, declared, from) : 'no';
    return declared && (fit === 'yes' || (fit === 'maybe' && likely(declared))) ? [{ option, declared }] : [];
  });
  const narrower = (a: Value, b: Value): boolean =>
    identityOf(a) !== identityOf(b) &&
    !isTypeVariable(a) &&
    (identityOf(a) === identityOf(receiver) || linker.overloads.fits(a, b, from) === 'yes');
  return fitting
    .filter(({ declared }) => !fitting.some((other) => narrower(other.declared, declared)))
    .map(({ option: { symbol, bindings }, declared }) => {
      const inference = new Inference(linker, symbol.typeParams);
      inference.unify(declared, receiver);
      return { symbol, bindings: new Map([...bindings, ...inference.found]) };
    });
}
