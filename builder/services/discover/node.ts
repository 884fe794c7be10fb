// A Node server may have no route of its own, as one that only serves a page's files.
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { textAt } from '../../ops/values/value.ts';
import type { Evidence } from '../evidence/index.ts';
import type { Clue } from './clue.ts';
import { isExample, liesAside } from './names.ts';
import type { Packages } from './packages.ts';

const SERVER = /^(?:express|koa|fastify|restify|@hapi\/hapi|next|nuxt)$/;

/** The packages that start a web server, and that neither hold nor are a part of any `known` service. */
export function startedServers({ repository }: Evidence, packages: Packages, known: readonly Clue[]): Clue[] {
  const around = new Set(known.flatMap(({ folder }) => upFrom(folder)));
  const parts = new Set(
    known.flatMap(({ folder, sources = [] }) => [folder, ...sources, ...packages.sourcesOf(folder)]),
  );
  return repository.find(/(?:^|\/)package\.json$/, /"start"\s*:/).flatMap((file) => {
    const folder = folderOf(file);
    if (liesAside(file) || isExample(file) || around.has(folder) || upFrom(folder).some((each) => parts.has(each)))
      return [];
    const needs = packages.manifests.find((manifest) => manifest.file === file)?.dependencies ?? [];
    const serves = needs.some(({ name, scope }) => scope === 'runtime' && SERVER.test(name));
    return serves && textAt(repository.mapping(file), 'scripts', 'start') ? [{ folder, file }] : [];
  });
}
