import { posix } from 'node:path';
import { append } from '../../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../../src/common/paths.ts';
import { importsOf } from '../../../facts/packed.ts';
import type { Unit } from '../../../link/api.ts';
import type { PlacedProject } from '../../../manifests/python.ts';
import type { Tree } from '../../../source/tree.ts';

const PROJECT_FILE = /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg|manage\.py|requirements\.txt|Pipfile)$/;
const DOCKERFILE = /(?:^|\/)Dockerfile$/;

export const inside = (folder: string, name: string): string => (folder && name ? `${folder}/${name}` : folder || name);

/** The folders that imports start from. */
export class Roots {
  /** The roots that the tree's layout or a manifest puts on the import path. */
  readonly stated = new Set(['', 'src']);
  /** Every folder that holds Python, at any depth. */
  readonly folders = new Set<string>();
  /** The roots that project files name, by the folder of the file. */
  private readonly named = new Map<string, string[]>();
  private readonly declared = new Set<string>();
  private readonly programs = new Set<string>();
  private readonly imported = new Set<string>();

  constructor(
    private readonly tree: Tree,
    units: readonly Unit[],
    projects: readonly PlacedProject[],
  ) {
    for (const { path, facts } of units) {
      for (const folder of upFrom(folderOf(path))) this.folders.add(folder);
      for (const specifier of importsOf(facts)) this.imported.add(specifier.split('.')[0] as string);
    }
    for (const path of tree.paths.filter((path) => PROJECT_FILE.test(path) || DOCKERFILE.test(path))) {
      const folder = folderOf(path);
      if (this.isPackage(folder)) this.programs.add(folder);
      else if (PROJECT_FILE.test(path)) this.stated.add(folder).add(inside(folder, 'src'));
    }
    for (const { folder, roots } of projects) {
      for (const root of roots.map((each) => posix.normalize(`./${each}/`).replace(/^\.\/$|\/$/, ''))) {
        append(this.named, folder, root);
        this.declared.add(root);
        this.stated.add(root);
      }
    }
    for (const root of this.stated) {
      // `from src.app import x` makes `src` a package like any other.
      const isPackage = /(?:^|\/)src$/.test(root) && this.imported.has('src');
      if (root && (isPackage || !this.folders.has(root))) this.stated.delete(root);
    }
  }

  /** All that the roots rest on, besides the texts of manifests and whether some file is there. */
  layout(): string[][] {
    return [[...this.stated], [...this.programs], [...this.folders].sort()];
  }

  /** Whether all that lies in a root is meant to be imported. */
  isSource(root: string): boolean {
    return /(?:^|\/)src$/.test(root) || this.declared.has(root);
  }

  isPackage(folder: string): boolean {
    return this.tree.has(inside(folder, '__init__.py')) || this.tree.has(inside(folder, '__init__.pyi'));
  }

  /** The roots that a file in this folder may count on, nearest first: a script's folder is one, and so is a test's. */
  around(folder: string): string[] {
    const outermost = this.outermostPackage(folder);
    return upFrom(folder).flatMap((above) => {
      const inPackage = outermost !== undefined && above.length >= outermost.length;
      const source = inside(above, 'src');
      const stated = [...(this.named.get(above) ?? []), source].filter((root) => this.stated.has(root));
      return inPackage ? stated : [above, ...stated];
    });
  }

  /**
   * For a folder in a package that is also a root, the folder around that package. pytest puts it on the path before
   * any that `pythonpath` names, so that the package's name means the package, and not a module within it.
   */
  aroundRootPackage(folder: string): string | undefined {
    const chain = upFrom(folder);
    const outside = chain.findIndex((above) => !this.isPackage(above));
    return chain.slice(0, Math.max(outside, 0)).some((above) => this.stated.has(above)) ? chain[outside] : undefined;
  }

  /** The packages around a folder that are built as a program, whose scripts import their neighbours by bare names. */
  programsAround(folder: string): string[] {
    return upFrom(folder).filter((above) => this.programs.has(above));
  }

  /** The root that a file's module name starts at. */
  of(path: string): string {
    const stated = upFrom(folderOf(path)).find((folder) => this.stated.has(folder)) ?? '';
    const outermost = this.outermostPackage(folderOf(path));
    if (outermost === undefined) return stated;
    const [first = ''] = path.slice(stated ? stated.length + 1 : 0).split('/');
    const isNamespace = this.imported.has(first) || (stated !== '' && this.isSource(stated));
    return isNamespace ? stated : folderOf(outermost);
  }

  private outermostPackage(folder: string): string | undefined {
    let outermost: string | undefined;
    for (const above of upFrom(folder)) {
      if (this.stated.has(above)) break;
      if (this.isPackage(above)) outermost = above;
    }
    return outermost;
  }
}
