// One Go module often holds many programs, so what each is built from follows from its imports and not from go.mod.
import { groupBy, remembered } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import type { GoModule } from '../../manifests/go-mod.ts';
import { isForeign, resolvePath } from '../../ops/repository/repository.ts';
import type { Tree } from '../../source/tree.ts';

export class GoPrograms {
  private readonly files: Map<string, string[]>;
  private readonly imports = new Map<string, string[]>();

  constructor(
    private readonly tree: Tree,
    readonly modules: readonly GoModule[],
  ) {
    const isCode = (path: string): boolean => path.endsWith('.go') && !path.endsWith('_test.go') && !isForeign(path);
    this.files = groupBy(tree.paths.filter(isCode), folderOf);
  }

  /** The folders that hold a `main` package. */
  all(): string[] {
    return [...this.files.keys()].filter((folder) => this.isProgram(folder));
  }

  isProgram(folder: string): boolean {
    const isMain = (text: string): boolean => /^func main\(/m.test(text) && !/^\/\/go:build ignore/m.test(text);
    return this.files.get(folder)?.some((file) => isMain(this.tree.text(file) ?? '')) ?? false;
  }

  /** The folder of an import path, if one of the tree's modules holds it. */
  folderOf(path: string): string | undefined {
    return this.modules
      .filter((module) => module.path && `${path}/`.startsWith(`${module.path}/`))
      .map((module) => resolvePath(module.folder, `.${path.slice(module.path?.length)}`))
      .find((folder) => folder !== undefined && this.files.has(folder));
  }

  /** The folders of the tree's packages that one imports, at any depth. */
  importedBy(folder: string): string[] {
    const found = new Set([folder]);
    for (const each of found) for (const next of this.importsOf(each)) found.add(next);
    return [...found].slice(1);
  }

  private importsOf(folder: string): string[] {
    return remembered(this.imports, folder, () =>
      (this.files.get(folder) ?? [])
        .flatMap((file) => this.tree.text(file)?.match(/^import\s*(?:\([^)]*|.*)/gm) ?? [])
        .flatMap((block) => block.match(/(?<=")[^"\s]+(?=")/g) ?? [])
        .flatMap((path) => this.folderOf(path) ?? []),
    );
  }
}
