import { remembered } from '../../../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../../../src/common/paths.ts';
import { asTable, asText, asTexts, type Table } from '../../../../manifests/each.ts';
import type { Tree } from '../../../../source/tree.ts';
import { type Report, readJson } from './json.ts';
import type { Packages } from './packages.ts';
import { joined } from './paths.ts';

/** What a tsconfig.json or jsconfig.json says about where modules lie. Folders are relative to the tree's root. */
export interface Config {
  baseUrl?: string;
  paths?: { patterns: Table; folder: string };
  outDir?: string;
  declarationDir?: string;
  rootDir?: string;
}

const FOLDERS = ['baseUrl', 'outDir', 'declarationDir', 'rootDir'] as const;
const MAX_EXTENDS = 32;

export class Configs {
  private readonly files = new Map<string, Table>();
  private readonly byFolder = new Map<string, Config[]>();

  constructor(
    private readonly tree: Tree,
    private readonly packages: Packages,
    private readonly report: Report,
  ) {}

  /**
   * The configs for a folder: the nearest, then those beside it that it references, such as Vite's `tsconfig.app.json`.
   */
  of(folder: string): Config[] {
    return remembered(this.byFolder, folder, () => {
      const path = upFrom(folder)
        .flatMap((up) => ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].map((name) => joined(up, name)))
        .find((candidate) => this.tree.has(candidate));
      return path === undefined ? [] : folderOf(path) === folder ? this.family(path) : this.of(folderOf(path));
    });
  }

  private family(path: string): Config[] {
    const folder = folderOf(path);
    const referenced = [this.json(path).references]
      .flat()
      .flatMap((reference) => asText(asTable(reference).path) ?? [])
      .map((target) => joined(folder, target));
    const siblings = [...referenced, joined(folder, 'tsconfig.build.json')].filter(
      (target) => this.tree.has(target) && folderOf(target) === folder,
    );
    return [path, ...siblings].map((each) => this.read(each, folder, new Set()));
  }

  private json(path: string): Table {
    return remembered(this.files, path, () => readJson(this.tree, path, this.report));
  }

  private read(path: string, leaf: string, seen: Set<string>): Config {
    if (seen.has(path) || seen.size > MAX_EXTENDS) return {};
    seen.add(path);
    const folder = folderOf(path);
    const json = this.json(path);
    const config: Config = {};
    for (const name of asTexts(json.extends)) {
      const base = this.extended(name, folder);
      if (base) Object.assign(config, this.read(base, leaf, seen));
    }
    const options = asTable(json.compilerOptions);
    const placed = (value: string): string =>
      value.startsWith('${configDir}') ? joined(leaf, value.slice('${configDir}'.length)) : joined(folder, value);
    for (const key of FOLDERS) {
      const value = asText(options[key]);
      if (value !== undefined) config[key] = placed(value);
    }
    if (options.paths) config.paths = { patterns: asTable(options.paths), folder };
    return config;
  }

  private extended(name: string, folder: string): string | undefined {
    const [, packageName = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(name) ?? [];
    const home = name.startsWith('.') ? undefined : this.packages.named(packageName, folder);
    const stem = home ? joined(home.folder, rest) : joined(folder, name);
    return [stem, `${stem}.json`, joined(stem, 'tsconfig.json')].find((path) => this.tree.has(path));
  }
}
