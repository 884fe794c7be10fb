// Nest's `ConfigService`, whose keys are variables or paths into what the tree's factories of configuration return.
import { remembered } from '../../../../src/common/collections.ts';
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { either, isAbsent, literals, only, text, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import { forKeys, nearest, outsideTypeOf, type SettingSource } from './source.ts';

export function nestSettings(): SettingSource {
  const factories = new Map<Flow, (CallSite & { path: string })[]>();

  function read(flow: Flow, from: Unit, key: string): Val {
    const all = remembered(factories, flow, () =>
      flow.program
        .calls((name) => name === 'registerAs' || name === 'forRoot')
        .flatMap((site) => (flow.program.isTest(site.owner) ? [] : { ...site, path: site.unit.path })),
    );
    const found = all.flatMap(({ unit, id, path }) => {
      const call = new Invocation(flow, flow.world.root, unit, id);
      const steps = key.split('.');
      const isNamed = calleeName(unit, id) === 'registerAs';
      if (isNamed && !literals(call.arg(0)).includes(steps.shift() ?? '')) return [];
      const made = isNamed ? call.arg(1) : flow.flatten(call.option(only('object', call.arg(0)), 'load'));
      const value = steps.reduce((of, step) => flow.members.of(of, step), flow.calls.returned(only('function', made)));
      return isAbsent(value) ? [] : [{ path, value }];
    });
    return found.length ? either(nearest(from, found).map(({ value }) => value)) : variableNamed(text(key));
  }

  return {
    lookUp({ unit, id, env }, flow) {
      const method = methodCallAt(unit, id);
      if (method?.name !== 'get' && method?.name !== 'getOrThrow') return undefined;
      if (!outsideTypeOf(flow, unit, method.receiver).startsWith('@nestjs/config.ConfigService')) return undefined;
      const call = new Invocation(flow, env, unit, id);
      const value = forKeys(call.arg(0), (key) => read(flow, unit, key));
      const fallback = call.arg(1).filter(({ kind }) => kind === 'text' || kind === 'hole');
      return fallback.length ? withDefault(value, () => fallback) : value;
    },
  };
}
