// Spring Cloud Gateway's routes in code: `r.path("/a/**").filters(f -> f.stripPrefix(1)).uri("lb://a")`, and Kotlin's blocks.
import type { GatewayRule } from '../../../../src/format/services.ts';
import { contains } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { asText, only, templateOf, texts } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import type { Library } from '../../../wire/reading/protocol.ts';
import type { Reader } from '../../../wire/reading/reader.ts';
import { type Step, springRules } from '../spring.ts';

/** A call and those that it is chained onto, in order. */
function chainTo(unit: Unit, id: number): number[] {
  const call = methodCallAt(unit, id);
  return call ? [...chainTo(unit, call.receiver), id] : [];
}

function stepsOf(reader: Reader, { unit, id, owner }: CallSite): Step[] {
  const { flow, base } = reader;
  const read = (at: number): Step[] => {
    const call = new Invocation(flow, base.root, unit, at);
    const given = call.positional.flatMap((each) => flow.value(each));
    const inner = only('function', given).flatMap(({ options }) => chainTo(unit, options[0]?.decl.value ?? -1));
    const args = given.map((item) =>
      item.kind === 'literal' ? item.text : (texts([asText(item)]).map(templateOf)[0] ?? ''),
    );
    return [{ name: calleeName(unit, at) ?? '', args }, ...inner.flatMap(read)];
  };
  const inBlock = (): number[] =>
    unit.facts.sites.flatMap(([kind, at, by]) => (kind === 'CALLS' && contains(owner, unit.symbol(by)) ? at : []));
  return (methodCallAt(unit, id) ? chainTo(unit, id) : inBlock()).flatMap(read);
}

export const springRoutes: Library<GatewayRule> = {
  packages: ['org.springframework.cloud.gateway'],
  scan(reader) {
    const { flow, base } = reader;
    const files = new Set(reader.units.filter(({ path }) => reader.tree.text(path)?.includes('RouteLocatorBuilder')));
    return flow.program
      .calls((name, unit) => name === 'uri' && files.has(unit))
      .filter(({ owner }) => !flow.program.isTest(owner))
      .sort((a, b) => a.line - b.line)
      .flatMap((site) => {
        flow.begin(base);
        const steps = stepsOf(reader, site);
        const uri = steps.find(({ name }) => name === 'uri')?.args[0] ?? '';
        return springRules(uri, steps, { file: site.unit.path, line: site.line });
      });
  },
};
