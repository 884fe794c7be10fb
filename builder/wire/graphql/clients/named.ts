// Calls of code that is generated from an operation, and named after it. That code is often not committed.
import type { OperationDefinitionNode } from 'graphql';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { callAt, type Linker } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { isGenerated, type Written } from '../model/written.ts';

/** React's and Vue's hooks, and Apollo Kotlin's classes. The operation's own name may end in its kind. */
const HOOK = /^use(\w+?)(?:Lazy|Suspense)?(Query|Mutation|Subscription)$/;
const CLASS = /^([A-Z]\w*?)(Query|Mutation|Subscription)$/;

/** The operations that a call may be named after, and whether it counts only if generated code shows that. */
function namesOf(
  linker: Linker,
  { unit, id }: Pick<CallSite, 'unit' | 'id'>,
): {
  names: string[];
  kind?: string;
  needsProof?: boolean;
} {
  const name = calleeName(unit, id) ?? '';
  const [, stem, kind] = (unit.language.name === 'typescript' ? HOOK : CLASS).exec(name) ?? [];
  if (stem) return { names: [stem, stem + kind], kind: kind?.toLowerCase() };
  const receiver = unit.facts.terms[methodCallAt(unit, id)?.receiver ?? -1];
  const holder = receiver?.[0] === 'member' || receiver?.[0] === 'name' ? receiver[2] : '';
  // Apollo Angular's services, and Strawberry Shake's clients.
  if (/^(fetch|watch|mutate|subscribe)$/.test(name)) {
    const type = linker.evaluate(unit, methodCallAt(unit, id)?.receiver ?? -1);
    const services = [type.kind === 'instance' ? type.symbol.decl.name : '', holder].filter((each) =>
      each.endsWith('GQL'),
    );
    if (services[0]) return { names: [services[0].slice(0, -3)] };
  }
  return name === 'ExecuteAsync' || name === 'Watch' ? { names: [holder] } : { names: [name], needsProof: true };
}

export function* namedCalls(reader: Reader, written: Written): Iterable<[CallSite, OperationDefinitionNode]> {
  const { program, linker } = reader.flow;
  const operationOf = (site: Pick<CallSite, 'unit' | 'id'>): OperationDefinitionNode | undefined => {
    const { names, kind } = namesOf(linker, site);
    return names
      .map((name) => written.operationNamed(name, site.unit.path))
      .find((each) => each && (!kind || each.operation === kind));
  };
  for (const site of program.calls((_, unit, id) => operationOf({ unit, id }) !== undefined)) {
    const call = callAt(site.unit, site.id);
    const callee = call && linker.calls.callee(call).options[0]?.symbol;
    const operation = operationOf(site);
    if (operation && (callee ? isGenerated(reader, callee.unit) : !namesOf(linker, site).needsProof))
      yield [site, operation];
  }
}
