import { expect } from 'vitest';
import { findEndpoints } from '../../builder/wire/index.ts';
import { matchAll } from '../../src/query/wire/match.ts';
import { linkFiles } from '../support/link.ts';

/** The routes and requests of some files, found in this process. */
export async function sitesOf(files) {
  const linked = await linkFiles(files);
  findEndpoints(linked, linked.tree);
  return linked.graph.nodes.flatMap(({ key, properties }, id) =>
    (properties._wire ?? []).map((endpoint) => ({ ...endpoint, id, symbol: key })),
  );
}

export async function matchRepositories(repositories) {
  const planes = [];
  for (const [plane, files] of Object.entries(repositories)) {
    planes.push({ plane, sites: await sitesOf(files), prefixes: [], hosts: [] });
  }
  return { planes, matches: matchAll(planes) };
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
