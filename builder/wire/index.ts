import { groupBy } from '../../src/common/collections.ts';
import { NONE } from '../facts/facts.ts';
import type { Env } from '../flow/env.ts';
import { dotted, Flow } from '../flow/flow.ts';
import { type CallSite, Program } from '../flow/program.ts';
import { only, UNKNOWN, type Val } from '../flow/values.ts';
import { type Linked, optionsOf, type Sym, type Unit } from '../link/api.ts';
import type { Tree } from '../source/tree.ts';
import { shapedRequests } from './http/clients/generated.ts';
import { Endpoints } from './http/endpoints.ts';
import { Explorer, type Probe } from './http/explore.ts';
import { type Finding, type Framework, isFrom } from './http/framework.ts';
import { frameworksOf } from './http/frameworks.ts';
import { Reader } from './http/reader.ts';

/** The frameworks that the tree names, in an import or a manifest. */
function inUse({ graph }: Linked, frameworks: readonly Framework[]): Framework[] {
  const outside = graph.nodes.flatMap(({ key, label, extraLabels }) =>
    label === 'Package' ? [key.slice(key.indexOf(':') + 1)] : extraLabels.includes('External') ? [dotted(key)] : [],
  );
  return frameworks.filter(({ packages }) => outside.some((key) => isFrom(key, packages)));
}

/** Whether a caller passes something of one of these names for a parameter, as in `send(client.post)`. */
function isGivenOneOf(program: Program, parameter: Sym, names: ReadonlySet<string>): boolean {
  const fn = parameter.parent as Sym;
  const position = fn.params.indexOf(parameter);
  return program.callersOf(fn).some(({ unit: { facts }, id }) => {
    const call = facts.terms[id];
    const argument = call?.[0] === 'call' ? facts.terms[call[2][position] ?? -1] : undefined;
    return (argument?.[0] === 'member' || argument?.[0] === 'name') && names.has(argument[2]);
  });
}

/** Whether the linker leaves it open that a call goes outside the tree. It spares evaluating most calls. */
function mayLeave({ program, linker, claimed }: Flow, names: ReadonlySet<string>, unit: Unit, id: number): boolean {
  const call = unit.facts.terms[id];
  if (call?.[0] !== 'call' && call?.[0] !== 'new') return false;
  const written = unit.facts.terms[call[1]];
  if (written?.[0] === 'member' && !names.has(written[2])) return false;
  const denoted = linker.denote(unit, call[1]);
  if (written?.[0] !== 'member' && denoted.kind === 'variable' && denoted.symbol.decl.kind === 'parameter')
    return isGivenOneOf(program, denoted.symbol, names);
  return optionsOf(denoted).some((callee) => {
    if (callee.kind === 'external') return callee.opaque || claimed(dotted(callee.key));
    const symbol =
      callee.kind === 'function' ? callee.options[0]?.symbol : callee.kind === 'type' ? callee.symbol : undefined;
    return !symbol || (symbol.unit.library && claimed(dotted(linker.keys.base(symbol))));
  });
}

/** The receiver of a call such as `app[name](…)`. */
function indexedBy({ flow }: Reader, { unit, id }: CallSite, env: Env): Val {
  const call = unit.facts.terms[id];
  const callee = call?.[0] === 'call' ? unit.facts.terms[call[1]] : undefined;
  return callee?.[0] === 'op' && callee[1] === 'index' ? flow.value({ unit, id: callee[2][0] ?? NONE, env }) : [];
}

function probeOf(reader: Reader, frameworks: readonly Framework[], site: CallSite): Probe {
  const read = (callee: Val, env: Env): Finding[] =>
    only('chain', callee).flatMap((chain) => {
      const readers = frameworks.filter(({ packages }) => isFrom(chain.origin, packages));
      const use = readers.length ? reader.useOf(chain, site, env) : undefined;
      return use ? readers.flatMap((framework) => [...(framework.use?.(use, reader) ?? [])]) : [];
    });
  return (env) => {
    const callee = reader.callee(site, env);
    const waiting = only('hole', callee).find(({ open }) => open);
    if (waiting || callee.some(({ kind }) => kind !== 'hole')) return { findings: read(callee, env), waiting };
    // A router's method whose name is unknown most likely adds a route, which is listed as unread.
    const routes = read(reader.flow.members.of(indexedBy(reader, site, env), 'get'), env).flatMap((finding) =>
      finding.kind === 'route' ? { ...finding, method: undefined, path: UNKNOWN } : [],
    );
    return { findings: routes };
  };
}

function readFamily(linked: Linked, tree: Tree, program: Program, frameworks: readonly Framework[]): void {
  const packages = frameworks.flatMap((framework) => framework.packages);
  const known = new Map<string, boolean>();
  const claimed = (origin: string): boolean =>
    known.get(origin) ?? (known.set(origin, isFrom(origin, packages)).get(origin) as boolean);
  const flow = new Flow(program, claimed);
  flow.variables.indexHanded(new Set(frameworks.flatMap(({ hands }) => hands ?? [])));
  const reader = new Reader(flow, tree);
  const endpoints = new Endpoints(reader, frameworks);
  const names = new Set(frameworks.flatMap((framework) => framework.names ?? []));
  const explore = (site: CallSite, probe: Probe): void => {
    for (const finding of new Explorer(reader, probe, site).explore()) endpoints.add(finding);
  };
  for (const site of flow.program.calls((_, unit, id) => mayLeave(flow, names, unit, id)))
    explore(site, probeOf(reader, frameworks, site));
  for (const [site, probe] of shapedRequests(reader)) explore(site, probe);
  for (const finding of frameworks.flatMap((framework) => [...(framework.scan?.(reader) ?? [])])) {
    if (finding.at) endpoints.add({ ...finding, at: finding.at });
  }
  endpoints.record(linked.nodes);
}

/** Records `serves` and `requests` on the nodes of a linked tree. */
export function findRoutes(linked: Linked, tree: Tree): void {
  for (const linker of linked.linkers) {
    const units = linker.units.filter(({ library }) => !library);
    for (const [frameworks, served] of groupBy(units, ({ language }) => frameworksOf(language.name))) {
      const used = inUse(linked, frameworks ?? []);
      if (used.length) readFamily(linked, tree, new Program(linked, linker, served), used);
    }
  }
}
