import { posix } from 'node:path';
import type { GoModule } from '../../../manifests/go-mod.ts';

const isUnder = (path: string, prefix: string): boolean => path === prefix || path.startsWith(`${prefix}/`);

/** Finds the go.mod or go.work that governs a folder: the nearest one at or above it. */
function nearest(byFolder: ReadonlyMap<string, GoModule>, folder: string): GoModule | undefined {
  let at = folder;
  while (!byFolder.has(at) && at !== '.') at = posix.dirname(at);
  return byFolder.get(at);
}

/** Maps folders to import paths and back, by go.mod, go.work and vendor folders. The root folder is `.`. */
export class Layout {
  private readonly modules = new Map<string, GoModule>();
  private readonly workspaces = new Map<string, GoModule>();

  constructor(
    files: readonly GoModule[],
    private readonly hasPackage: (folder: string) => boolean,
  ) {
    for (const file of files) (file.isWorkspace ? this.workspaces : this.modules).set(file.folder, file);
  }

  /** The import path of a folder. A vendored package keeps the path that it is imported by. */
  pathOf(folder: string): string {
    const module = nearest(this.modules, folder);
    const below = module ? posix.relative(module.folder, folder) : folder.replace(/^\.$|^src\//, '');
    if (below.startsWith('vendor/')) return below.slice('vendor/'.length);
    return [module ? (module.path ?? module.folder) : '', below].filter((part) => part && part !== '.').join('/');
  }

  /** The folders that an import may mean: none if it is outside the tree, several if nothing tells them apart. */
  foldersOf(path: string, from: string): string[] {
    if (path.startsWith('.')) return [posix.join(from, path)].filter(this.hasPackage);
    const own = nearest(this.modules, from);
    const workspace = nearest(this.workspaces, from);
    const places = (modules: (GoModule | undefined)[]): [string, string][] =>
      modules.flatMap((module) => (module?.path ? [[module.path, module.folder]] : []));
    const tiers: [prefix: string, folder: string][][] = [
      places([own, ...(workspace?.uses.map((folder) => this.modules.get(folder)) ?? [])]),
      workspace?.replaces ?? [],
      own?.replaces ?? [],
      [own, workspace].map((holder) => [path, posix.join(holder?.folder ?? '.', 'vendor', path)]),
      own ? [] : [path, `src/${path}`].flatMap((folder) => (/^[^/]*\./.test(path) ? [[path, folder]] : [])),
      // Last, any module of the tree, except one under testdata or one named like a standard package.
      places(
        [...this.modules.values()].filter(
          ({ folder, path: name }) => !/(?:^|\/)testdata\//.test(`${folder}/`) && name?.includes('.'),
        ),
      ),
    ];
    for (const tier of tiers) {
      const folders = tier.flatMap(([prefix, root]) => {
        const folder = isUnder(path, prefix) ? posix.join(root, path.slice(prefix.length)) : undefined;
        const isOwn =
          folder !== undefined && (prefix === path || nearest(this.modules, folder) === nearest(this.modules, root));
        return isOwn && this.hasPackage(folder) ? folder : [];
      });
      if (folders.length) return [...new Set(folders)];
    }
    return [];
  }

  /** Whether a path lies in the importer's own module, so that it cannot be an outside package. */
  isOwn(path: string, from: string): boolean {
    const own = nearest(this.modules, from);
    if (own?.path === undefined || !isUnder(path, own.path)) return false;
    return !own.manifest?.dependencies.some(({ name }) => isUnder(path, name));
  }
}
