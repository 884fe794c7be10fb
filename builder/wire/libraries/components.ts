// The functions of React and Angular through which a component gets its values.
import type { Invocation } from '../../flow/invocation.ts';
import { each, either, only, UNKNOWN, type Val } from '../../flow/values.ts';
import type { Functions } from './functions.ts';

function injected(call: Invocation): Val {
  const { flow, unit, site, env } = call;
  return each(call.arg(0), (type) => {
    if (type.kind === 'type') return [flow.members.instance(type.symbol, env)];
    return type.kind === 'chain' ? [flow.typed(type.origin, unit, site, env)] : UNKNOWN;
  });
}

export const COMPONENT_FUNCTIONS: Functions = [
  [/^react\.useMemo$/, (call) => either(only('function', call.arg(0)).map((fn) => call.flow.calls.returned(fn)))],
  [/^react\.useCallback$/, (call) => call.arg(0)],
  [/^@angular\/core\.inject$/, injected],
];
