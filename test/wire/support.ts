import { findRoutes } from '../../builder/routes/index.ts';
import { matchAll } from '../../src/wire/match.ts';
import { linkFiles } from '../support/link.ts';

/** The routes and requests of some files, found in this process. */
export async function sitesOf(files) {
  const linked = await linkFiles(files);
  findRoutes(linked, linked.tree);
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
