import { expect } from 'vitest';
import { Programs } from '../../builder/flow/program.ts';
import { renderOps } from '../../builder/ops/index.ts';
import { Repository } from '../../builder/ops/repository/repository.ts';
import { functionsIn } from '../../builder/ops/stacks/model.ts';
import { gatewaysInCode } from '../../builder/services/gateways/code/index.ts';
import { findServices } from '../../builder/services/index.ts';
import { parseSettings } from '../../builder/settings/settings.ts';
import { findEndpoints } from '../../builder/wire/index.ts';
import { matchAll } from '../../src/query/wire/match.ts';
import { linkFiles } from '../support/link.ts';

/** All that some files bring to a match, found in this process. */
export async function wireOf(files, plane = 'app') {
  const linked = await linkFiles(files);
  const settings = parseSettings(files['edgeplane.toml'] && Buffer.from(files['edgeplane.toml']));
  const commit = { tree: linked.tree, names: [plane], settings };
  const { stacks, builds } = await renderOps(commit);
  const served = await findEndpoints(linked, linked.tree, functionsIn(stacks));
  const sites = linked.graph.nodes.flatMap(({ key, properties }, id) =>
    (properties._wire ?? []).map((endpoint) => ({ ...endpoint, id, symbol: key })),
  );
  const contracts = linked.graph.nodes.flatMap(({ key, properties: { _contract } }, id) =>
    _contract ? { ..._contract, id, symbol: key } : [],
  );
  const services = await findServices({
    repository: new Repository(commit),
    stacks,
    openStacks: stacks,
    builds,
    served,
    proxies: gatewaysInCode(linked, linked.tree, new Programs(linked)),
    settings,
  });
  return { plane, sites, contracts, ...services, ...settings.wire };
}

export const sitesOf = async (files) => (await wireOf(files)).sites;

export async function matchRepositories(repositories) {
  const planes = [];
  for (const [plane, files] of Object.entries(repositories)) planes.push(await wireOf(files, plane));
  return { planes, matches: matchAll(planes) };
}

/**
 * Checks the links of repositories with markers in their comments. `@handler a` names the line where a handler is
 * declared, and `@reaches a, b` lists exactly the handlers that a line's requests reach. Other lines reach none.
 */
export async function checkReach(repositories) {
  const [names, wanted] = [new Map(), []];
  for (const [plane, files] of Object.entries(repositories)) {
    for (const [file, text] of Object.entries(files)) {
      text.split('\n').forEach((line, i) => {
        const place = `${plane}:${file}:${i + 1}`;
        const name = /@handler (\w+)/.exec(line)?.[1];
        if (name) names.set(place, name);
        for (const each of /@reaches (\w+(?:, \w+)*)/.exec(line)?.[1].split(', ') ?? [])
          wanted.push(`${place} ${each}`);
      });
    }
  }
  const found = await matchRepositories(repositories);
  const got = found.matches.flatMap(({ request, routes }) =>
    routes.map((route) => {
      const { file, line } = route.handler ?? route;
      const place = `${route.plane}:${file}:${line}`;
      return `${request.plane}:${request.file}:${request.line} ${names.get(place) ?? place}`;
    }),
  );
  expect(wanted.length, 'the source has no markers').toBeGreaterThan(0);
  expect([...new Set(got)].sort()).toEqual(wanted.sort());
  return found;
}

/**
 * Checks source with markers in its comments. `@serves GET /a, PUT /a` and `@requests …` list exactly what a line
 * serves and requests, with a third party's host before the path and `?` for an unknown URL. A line without one has none.
 */
export async function check(files) {
  const sites = await sitesOf(files);
  const got = sites.map(
    ({ file, line, side, method, host = '', path }) =>
      `${file}:${line} ${side} ${path ? `${method} ${host}${path}` : '?'}`,
  );
  const wanted = Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, i) => {
      const [, side, list] = /@(serves|requests) (.*)$/.exec(line) ?? [];
      return list?.split(', ').map((route) => `${file}:${i + 1} ${side} ${route}`) ?? [];
    }),
  );
  expect(wanted.length, 'the source has no markers').toBeGreaterThan(0);
  expect([...new Set(got)].sort()).toEqual(wanted.sort());
  return sites;
}
