// A component that `memo`, `forwardRef`, `lazy` or MobX's `observer` makes renders the one that it was given. A tag calls
// the wrapper, so without a hop from there the inner component would seem never to run.
import { Space, type TermId } from '../facts/facts.ts';
import {
  callAt,
  type Hop,
  type Linker,
  namedTarget,
  operate,
  type StartFramework,
  type Unit,
  type Value,
} from '../link/api.ts';

const WRAPPER = /^(?:react\.(?:memo|forwardRef|lazy)|mobx-react(?:-lite)?\.observer)$/;

/** The component inside a call of one or more wrappers. Undefined for any other term. */
function wrapped(linker: Linker, unit: Unit, id: TermId): Value | undefined {
  const call = callAt(unit, id);
  const inner = call?.args[0]?.term;
  if (!call || inner === undefined) return undefined;
  const wrapper = namedTarget(linker, linker.denote(unit, call.callee));
  if (wrapper.kind !== 'external' || !WRAPPER.test(wrapper.key)) return undefined;
  if (wrapper.key !== 'react.lazy')
    return callAt(unit, inner) ? wrapped(linker, unit, inner) : linker.denote(unit, inner);
  const loaded = operate(
    'await',
    [operate('returns', [linker.evaluate(unit, inner)], undefined, unit)],
    undefined,
    unit,
  );
  return linker.members.find(loaded, 'default', Space.value, unit);
}

export const start: StartFramework = (linker) => ({
  *hops(): Iterable<Hop> {
    for (const unit of linker.inTurn(linker.units.filter(({ library }) => !library))) {
      for (const [id, { kind, label, value }] of unit.facts.decls.entries()) {
        const inner = kind === 'variable' && label && value !== undefined && wrapped(linker, unit, value);
        const target = inner ? namedTarget(linker, inner) : undefined;
        if (target?.kind === 'symbol') yield { type: 'RENDERS', from: unit.symbol(id), to: target.symbol, by: 'react' };
      }
    }
  },
});
