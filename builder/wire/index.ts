// Finds the endpoints of a linked tree: what its code serves and what it requests, in each protocol.

import { compareText, groupBy, pluck, remembered } from '../../src/common/collections.ts';
import { type Endpoint, routeOf } from '../../src/format/endpoint.ts';
import { isBinding } from '../../src/format/queue.ts';
import type { DeclId } from '../facts/facts.ts';
import { usesAny } from '../facts/packed.ts';
import { dotted, Flow } from '../flow/flow.ts';
import { type Program, Programs } from '../flow/program.ts';
import type { GraphNode } from '../graph/graph.ts';
import { fileNode, type Language, type Linked, type Linker, type Unit } from '../link/api.ts';
import type { Tree } from '../source/tree.ts';
import { eventsOf } from './functions/index.ts';
import type { CloudFunction } from './functions/model.ts';
import { hasGraphql } from './graphql/model/wanted.ts';
import { hasGrpc } from './grpc/wanted.ts';
import { artilleryRequests } from './http/clients/artillery.ts';
import { http } from './http/index.ts';
import { librariesWith } from './libraries/index.ts';
import { placer } from './placed.ts';
import { queue } from './queue/index.ts';
import { namespacesOpenedBy } from './reading/namespaces.ts';
import { type Held, isFrom, type Library, type Protocol } from './reading/protocol.ts';
import { Reader } from './reading/reader.ts';
import { usersIn } from './users.ts';

const PROTOCOLS: readonly Protocol[] = [http, queue];

type Libraries = readonly Library<unknown>[];

/** The libraries that the tree names, in an import or a manifest, and those whose globals one of `units` uses. */
export function inUse<Known extends Library<unknown>>(
  { graph, linkers }: Linked,
  libraries: readonly Known[],
  units: readonly Unit[] = [],
): Known[] {
  const outside = graph.nodes.flatMap(({ key, label, extraLabels }) =>
    label === 'Package' ? [key.slice(key.indexOf(':') + 1)] : extraLabels.includes('External') ? [dotted(key)] : [],
  );
  outside.push(
    ...new Set(linkers.flatMap(({ units }) => units.flatMap((unit) => (unit.library ? [] : namespacesOpenedBy(unit))))),
  );
  const isNamed = (names: readonly string[]): boolean => units.some(({ facts }) => usesAny(facts, names));
  return libraries.filter(
    ({ packages, globals }) => outside.some((key) => isFrom(key, packages)) || (globals && isNamed(globals)),
  );
}

/** A helper function of a `known` library is understood even where the library is not `used` for endpoints. */
export function evaluatorFor(program: Program, known: Libraries, used: Libraries, tree: Tree): Flow {
  const packages = used.flatMap((library) => library.packages);
  const wanted = new Map<string, boolean>();
  const isWanted = (origin: string): boolean => remembered(wanted, origin, () => isFrom(origin, packages));
  const meanings = librariesWith(
    known.flatMap(({ functions }) => functions ?? []),
    isWanted,
    tree,
  );
  const own = used.find(({ method }) => method)?.method;
  const flow = new Flow(program, {
    ...meanings,
    areAlike: used.every(({ areAlike }) => areAlike),
    method: (...args) => own?.(...args) ?? meanings.method(...args),
  });
  flow.variables.indexCallbacks(new Set(used.flatMap(({ callbacks }) => callbacks ?? [])));
  for (const library of used)
    for (const [fn, type] of library.handed?.(flow) ?? []) flow.variables.handed.set(fn, type);
  return flow;
}

/** An endpoint as plain data: its holder is given by its file's place among the linker's, and its id there. */
type Found = [unit: number, holder: DeclId, endpoint: Endpoint];

/** Gives what `find` gives for one family, or what it gave in an earlier digest if none of that can differ. */
export type Keeper = (linker: Linker, inputs: unknown, find: (tree: Tree) => Found[]) => Promise<Found[]>;

interface Search {
  protocols: readonly Protocol[];
  linked: Linked;
  programs: Programs;
  keeper: Keeper;
}

async function endpointsOf(linker: Linker, { protocols, linked, programs, keeper }: Search): Promise<Held[]> {
  const own = linker.units.filter(({ library }) => !library);
  const readings = protocols.flatMap((protocol, at) =>
    [...groupBy(own, ({ language }) => protocol.libraries.get(language.name))].flatMap(([known = [], units]) => {
      const used = known.length ? inUse(linked, known, units) : [];
      const name = [at, units[0]?.language.name, used.map((library) => known.indexOf(library))];
      return used.length ? { protocol, known, used, units, name } : [];
    }),
  );
  const found = await keeper(linker, pluck(readings, 'name'), (tree) => {
    const places = new Map(linker.units.map((unit, at) => [unit, at]));
    return readings.flatMap(({ protocol, known, used, units }) => {
      const flow = evaluatorFor(programs.of(linker, units), known, used, tree);
      const held = protocol.endpoints(new Reader(flow, tree), used);
      return held.map(([{ unit, id }, endpoint]): Found => [places.get(unit) as number, id, endpoint]);
    });
  });
  return found.map(([unit, id, endpoint]) => [(linker.units[unit] as Unit).symbol(id), endpoint]);
}

/** gRPC ties the code of all languages to the same .proto files, so it is given the whole tree at once. */
async function rpcEndpoints(linked: Linked, tree: Tree, programs: Programs): Promise<Held[]> {
  if (!hasGrpc(linked, tree)) return [];
  const { grpcEndpoints } = await import('./grpc/index.ts');
  return grpcEndpoints(linked, tree, (linker, units, libraries) => {
    return new Reader(evaluatorFor(programs.of(linker, units), libraries, libraries, tree), tree);
  });
}

/** An evaluator of one language that knows no library's endpoints. */
function plainEvaluator(language: Language, { linkers }: Linked, tree: Tree, programs: Programs): Flow {
  const isOwn = (unit: Unit): boolean => !unit.library && unit.language === language;
  const linker = linkers.find(({ units }) => units.some(isOwn)) as Linker;
  return evaluatorFor(programs.of(linker, linker.units.filter(isOwn)), [], [], tree);
}

/** The node of a file that no front end reads, which is added unless a framework has done so. */
function nodeOfFile({ graph: { nodes } }: Linked, path: string, tree: Tree): GraphNode {
  const known = nodes.find(({ key }) => key === path);
  const node = known ?? fileNode(path, tree.text(path) ?? '');
  if (!known) nodes.push(node);
  return node;
}

/** Writes `serves`, `requests` and `_wire` on the nodes that hold endpoints, and gives the files in which production code serves. */
export async function findEndpoints(
  linked: Linked,
  tree: Tree,
  functions: readonly CloudFunction[],
  programs = new Programs(linked),
  keeper: Keeper = async (_linker, _inputs, find) => find(tree),
): Promise<string[]> {
  const lazy: Protocol[] = hasGraphql(linked, tree) ? [(await import('./graphql/index.ts')).graphql] : [];
  const served = new Set<string>();
  const byNode = new Map<GraphNode, Set<string>>();
  const placed = placer();
  const flows = new Map<Language, Flow>();
  const flowOf = ({ language }: Unit): Flow =>
    remembered(flows, language, () => plainEvaluator(language, linked, tree, programs));
  const search = { protocols: [...PROTOCOLS, ...lazy], linked, programs, keeper };
  let held: Held[] = [];
  for (const linker of linked.linkers) held = held.concat(await endpointsOf(linker, search));
  for (const [holder, stated] of held.concat(
    await rpcEndpoints(linked, tree, programs),
    eventsOf(functions, linked, flowOf),
  )) {
    const node = linked.nodes.get(holder.node);
    const endpoint = placed(holder, stated);
    if (endpoint.side === 'serves' && !endpoint.test && endpoint.file && !isBinding(endpoint))
      served.add(endpoint.file);
    if (node) remembered(byNode, node, () => new Set()).add(JSON.stringify(endpoint));
  }
  for (const [path, requests] of artilleryRequests(tree, (problem) => linked.problems.push(problem))) {
    const node = nodeOfFile(linked, path, tree);
    for (const request of requests) remembered(byNode, node, () => new Set()).add(JSON.stringify(request));
  }
  const usersOf = usersIn(linked);
  for (const [node, found] of byNode) {
    const { properties } = node;
    const all = [...found].sort(compareText).map((json) => JSON.parse(json) as Endpoint);
    for (const request of all.filter(({ side, test, path }) => side === 'requests' && !test && path))
      if (usersOf(node).length) request.usedAt = usersOf(node);
    properties._wire = all;
    for (const side of ['serves', 'requests'] as const) {
      const names = all
        .filter((endpoint) => endpoint.side === side && endpoint.path && !endpoint.host && !isBinding(endpoint))
        .map(routeOf);
      if (names.length) properties[side] = [...new Set(names)];
    }
  }
  return [...served].sort(compareText);
}
