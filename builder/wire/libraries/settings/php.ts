// PHP's settings: `getenv`, Laravel's `env` and `config`, and Symfony's `#[Autowire]` of a variable.
import { posix } from 'node:path';
import { folderOf, upFrom } from '../../../../src/common/paths.ts';
import { NONE } from '../../../facts/facts.ts';
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import { concat, isAbsent, literals, orElse, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import { annotationOn, forKeys, type SettingSource } from './source.ts';

/** `services.mail.url` is the entry `mail.url` of what the nearest config/services.php returns. */
function configured(flow: Flow, from: Unit, key: string): Val {
  const [file = '', ...names] = key.split('.');
  const [unit] = upFrom(folderOf(from.path)).flatMap(
    (folder) => flow.linker.unit(posix.join(folder, 'config', `${file}.php`)) ?? [],
  );
  if (!unit) return UNKNOWN;
  const whole = flow.value({ unit, id: unit.module.decl.value ?? NONE, env: flow.world.root });
  return names.reduce((value, name) => flow.members.of(value, name), whole);
}

export const phpSettings: SettingSource = {
  lookUp({ unit, id, env }, flow) {
    const name = calleeName(unit, id);
    if (name !== 'getenv' && name !== 'env' && name !== 'config' && name !== 'get') return undefined;
    const member = methodCallAt(unit, id);
    const facade = member && flow.linker.denote(unit, member.receiver);
    const isConfig = facade?.kind === 'external' && /^(?:Illuminate\.Support\.Facades\.)?Config$/.test(facade.key);
    if (member ? !isConfig : name === 'get') return undefined;
    const call = new Invocation(flow, env, unit, id);
    if (name === 'getenv') return variableNamed(call.arg(0));
    const fallback = (): Val => call.arg(1, 'default');
    if (name === 'env') return withDefault(variableNamed(call.arg(0, 'key')), fallback);
    const value = forKeys(call.arg(0, 'key'), (key) => configured(flow, unit, key));
    return isAbsent(value) ? orElse(value, () => (call.written(1) ? fallback() : UNKNOWN)) : value;
  },
  configured(symbol, flow) {
    const wired = annotationOn(flow, symbol, /^Autowire$/);
    if (!wired) return undefined;
    const [variable] = literals(wired.arg(undefined, 'env'));
    const [written] = variable ? [`%env(${variable})%`] : literals(wired.arg(0, 'value'));
    const parts = written?.split(/(%[^%\s]+%)/).map((part, i) => {
      const name = /^%env\((?:\w+:)*(\w+)\)%$/.exec(part)?.[1];
      return i % 2 === 0 ? text(part) : name ? variableNamed(text(name)) : UNKNOWN;
    });
    return parts && concat(...parts);
  },
};
