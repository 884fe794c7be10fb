// Where nothing says how a server is built, it is the package above its routes.
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { Clue } from './clue.ts';
import { isExample, liesAside } from './names.ts';
import type { Packages } from './packages.ts';

/** The services of the served files that none of the `known` services is built from. */
export function servers(served: readonly string[], packages: Packages, known: readonly Clue[]): Clue[] {
  const folders = new Set(known.map(({ folder }) => folder));
  const sources = new Set(known.flatMap(({ folder, sources = [] }) => [...sources, ...packages.sourcesOf(folder)]));
  const isCovered = (file: string): boolean => upFrom(file).some((path) => folders.has(path) || sources.has(path));
  const open = served.filter((file) => !liesAside(file) && !isExample(file) && !isCovered(file));
  const programs = open.some((file) => file.endsWith('.go'))
    ? packages.go.all().filter((each) => !liesAside(`${each}/`))
    : [];
  const found = new Map<string, Clue>();
  for (const file of open) {
    const [here, folder] = [folderOf(file), packages.around(file)];
    const users = file.endsWith('.go')
      ? programs.filter((each) => each === here || packages.sourcesOf(each).includes(here))
      : [];
    for (const each of users.length ? users : [folder ?? '']) {
      if (!found.has(each)) found.set(each, { folder: each, file: packages.files.get(each)?.[0] ?? file });
    }
  }
  // A package of routes that another server mounts is a part of that server.
  const isPart = (folder: string): boolean =>
    [...found.keys()].some(
      (other) => packages.sourcesOf(other).includes(folder) && !packages.sourcesOf(folder).includes(other),
    );
  return [...found.values()].filter(({ folder }) => !isPart(folder));
}
