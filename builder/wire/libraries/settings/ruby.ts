// Ruby's `ENV["NAME"]` and `ENV.fetch`, whose default is its second argument or its block.
import { NONE } from '../../../facts/facts.ts';
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { only } from '../../../flow/values.ts';
import { BLOCK } from '../../../languages/ruby/front/vocabulary.ts';
import { outsideConstant } from '../../../languages/ruby/rules/classes.ts';
import type { SettingSource } from './source.ts';

export const rubySettings: SettingSource = {
  lookUp(expr, flow) {
    const { unit, id, env } = expr;
    const isEnvironment = (holder = NONE): boolean => outsideConstant(flow.linker, unit, holder) === 'ENV';
    const term = unit.facts.terms[id];
    if (term?.[0] === 'op' && term[1] === 'index' && isEnvironment(term[2][0]))
      return variableNamed(flow.value({ ...expr, id: term[2][1] ?? NONE }));
    const method = methodCallAt(unit, id);
    if (method?.name !== 'fetch' || !isEnvironment(method.receiver)) return undefined;
    const call = new Invocation(flow, env, unit, id);
    const block = only('function', call.arg(undefined, BLOCK));
    return withDefault(variableNamed(call.arg(0)), () => (block.length ? flow.calls.returned(block) : call.arg(1)));
  },
};
