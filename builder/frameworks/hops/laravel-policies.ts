// Laravel's policies. A check names an ability and a model, and runs the method of that name on the model's policy:
//
//     $this->authorize('update', $thread);      // ThreadPolicy::update
import { camelize } from 'inflection';
import { NONE } from '../../facts/facts.ts';
import { Invocation } from '../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../flow/program.ts';
import { literals } from '../../flow/values.ts';
import { Sought } from '../../languages/php/front/vocabulary.ts';
import { classesIn, classOf, memberOf, methodOf, outsideBase } from '../../languages/php/rules/classes.ts';
import { callAt, instanceOf, type Linker, type Sym } from '../../link/api.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { type HopFramework, hopAt } from './hop.ts';
import { pairsIn } from './php-messages.ts';

const CHECK = /^(?:authorize|can|cannot|cant|allows|denies|check|inspect)$/;
/** Other libraries have methods of these names too, so they count only on the gate. */
const OF_GATE = /^(?:allows|denies|check|inspect)$/;

function isOnGate(linker: Linker, { unit, id }: CallSite): boolean {
  const on = linker.evaluate(unit, methodCallAt(unit, id)?.receiver ?? NONE);
  return on.kind === 'external' && /(?:^|\.)Gate$/.test(on.key);
}

/** The policies that the application states, by their models. */
function statedPolicies(reader: Reader): Map<Sym | undefined, Sym | undefined> {
  const { linker, program } = reader.flow;
  const stated = new Map<Sym | undefined, Sym | undefined>();
  for (const type of classesIn(reader.units)) {
    const isProvider = outsideBase(linker, instanceOf(type), /\.AuthServiceProvider$/);
    const listed = isProvider && memberOf(linker, type, 'policies', Sought.property);
    for (const [model, { unit, id }] of listed ? pairsIn(linker, listed) : [])
      stated.set(model, classOf(linker.evaluate(unit, id)));
  }
  for (const at of program.calls((name) => name === 'policy').filter((each) => isOnGate(linker, each))) {
    const [model, policy] = (methodCallAt(at.unit, at.id)?.args ?? []).map((id) =>
      classOf(linker.evaluate(at.unit, id)),
    );
    stated.set(model, policy);
  }
  return stated;
}

export const laravelPolicies: HopFramework = {
  name: 'laravel',
  languages: ['php'],
  packages: ['Illuminate'],
  doubt: 'the model that is checked is not known',
  *find(reader) {
    const { flow, base } = reader;
    const { linker, program } = flow;
    const stated = statedPolicies(reader);
    const named = classesIn(reader.units).filter(({ unit }) => /\/Policies\/\w+Policy\.php$/.test(unit.path));
    const all = [...new Set([...named, ...stated.values()])];
    const byName = ({ unit, decl }: Sym): Sym[] =>
      named.filter(
        (each) =>
          each.decl.name === `${decl.name}Policy` &&
          unit.path.startsWith(each.unit.path.replace(/Policies\/\w+\.php$/, '')),
      );
    for (const at of all.length ? program.calls((name = '') => CHECK.test(name)) : []) {
      const { unit, id } = at;
      const [call, given] = [callAt(unit, id), methodCallAt(unit, id)?.args[1]];
      if (!call || given === undefined || (OF_GATE.test(calleeName(unit, id) ?? '') && !isOnGate(linker, at))) continue;
      if (linker.calls.callee(call).options.some(({ symbol }) => !symbol.unit.library)) continue;
      // In a list, the first item is the model and the rest are further arguments.
      const term = unit.facts.terms[given];
      const model = classOf(linker.evaluate(unit, term?.[0] === 'tuple' ? (term[1][0] ?? NONE) : given));
      const policies = !model ? all : stated.has(model) ? [stated.get(model)] : byName(model);
      flow.begin(base);
      for (const ability of literals(new Invocation(flow, base.root, unit, id).arg(0))) {
        const name = ability.includes('-') ? camelize(ability.replaceAll('-', '_'), true) : ability;
        for (const method of policies.flatMap((policy) => methodOf(linker, policy, name) ?? []))
          yield hopAt(reader, 'SENDS', at, method, model && policies.length === 1 ? 'yes' : 'maybe');
      }
    }
  },
};
