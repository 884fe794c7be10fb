import { groupBy } from '../../../src/common/collections.ts';
import { routeOf } from '../../../src/format/endpoint.ts';
import { NONE } from '../../facts/facts.ts';
import type { Env } from '../../flow/env.ts';
import type { CallSite } from '../../flow/program.ts';
import { calleeOf } from '../../flow/program.ts';
import { only, UNKNOWN, type Val } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import { callsInto, readCall } from '../reading/calls.ts';
import type { Probe } from '../reading/explore.ts';
import type { Held, Protocol } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import { shapedRequests } from './clients/generated.ts';
import { generatedOperations } from './clients/operations.ts';
import { unreadRequests } from './clients/unread.ts';
import { Endpoints } from './endpoints.ts';
import { HttpExplorer } from './explore.ts';
import { FRAMEWORKS } from './frameworks.ts';
import type { Finding, HttpLibrary } from './model/framework.ts';

/** The receiver of a call such as `app[name](…)`. */
function indexedBy({ flow }: Reader, { unit, id }: CallSite, env: Env): Val {
  const callee = calleeOf(unit, id);
  return callee?.[0] === 'op' && callee[1] === 'index' ? flow.value({ unit, id: callee[2][0] ?? NONE, env }) : [];
}

function probeOf(reader: Reader, frameworks: readonly HttpLibrary[], site: CallSite): Probe<Finding> {
  return (env) => {
    const read = (callee: Val): Finding[] => readCall(reader, frameworks, site, callee, env);
    const callee = reader.callee(site, env);
    const waiting = only('hole', callee).find(({ open }) => open);
    if (waiting || callee.some(({ kind }) => kind !== 'hole')) return { findings: read(callee), waiting };
    // A router's method whose name is unknown most likely adds a route, which is listed as unread.
    const routes = read(reader.flow.members.of(indexedBy(reader, site, env), 'get')).flatMap((finding) =>
      finding.kind === 'route' ? { ...finding, method: undefined, path: UNKNOWN } : [],
    );
    return { findings: routes };
  };
}

/**
 * A closure in a generated function may send its request, which is then found twice. The followed one has the client's
 * address, and stands if its path is the one that the function states.
 */
function oncePerOperation(all: readonly Held[], generated: ReadonlySet<Sym>): Held[] {
  const inside = all.filter(([{ node }, { side }]) => side === 'requests' && generated.has(node));
  const repeated = [...groupBy(inside, ([{ node }]) => node).values()].flatMap((found) => {
    const [stated, followed] = [true, false].map((own) =>
      found.filter(([holder]) => generated.has(holder) === own),
    ) as [Held[], Held[]];
    const routes = new Set(stated.map(([, end]) => routeOf(end)));
    const garbled = followed.filter(([, end]) => !routes.has(routeOf(end)));
    return garbled.length < followed.length ? [...stated, ...garbled] : garbled;
  });
  const dropped = new Set(repeated);
  return all.filter((held) => !dropped.has(held));
}

/** Finds routes and requests in the calls of frameworks, of generated clients, and in annotations and file names. */
export const http: Protocol<HttpLibrary> = {
  libraries: FRAMEWORKS,
  endpoints(reader, frameworks) {
    const endpoints = new Endpoints(reader, frameworks);
    const read = new Set<string>();
    const operations = [...generatedOperations(reader)];
    // Following a generated function's own calls gives its request again, often with a garbled URL.
    const generated = new Set(operations.map(({ at }) => at.owner));
    const keyOf = ({ unit, id }: CallSite): string => `${unit.path}\0${id}`;
    const explore = (site: CallSite, probe: Probe<Finding>): void => {
      const findings = new HttpExplorer(reader, probe, site).explore();
      if (findings.length) read.add(keyOf(site));
      for (const finding of findings) if (!generated.has(finding.at.owner)) endpoints.add(finding);
    };
    for (const site of callsInto(reader, frameworks)) explore(site, probeOf(reader, frameworks, site));
    for (const [site, probe] of shapedRequests(reader)) explore(site, probe);
    for (const [site, probe] of frameworks.flatMap((framework) => framework.shaped?.(reader) ?? [])) {
      if (!read.has(keyOf(site))) explore(site, probe);
    }
    for (const request of operations) endpoints.add(request);
    for (const request of unreadRequests(reader, (site) => read.has(keyOf(site)))) endpoints.add(request);
    for (const finding of frameworks.flatMap((framework) => [...(framework.scan?.(reader) ?? [])])) {
      if (finding.at) endpoints.add({ ...finding, at: finding.at });
    }
    return oncePerOperation(endpoints.all(), generated);
  },
};
