import { append } from '../../../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../../../src/common/paths.ts';
import { asTable, asText, type Table } from '../../../../manifests/each.ts';
import type { Manifest } from '../../../../manifests/manifest.ts';
import { npmManifest } from '../../../../manifests/npm.ts';
import type { Tree } from '../../../../source/tree.ts';
import { type Report, readJson } from './json.ts';
import { within } from './paths.ts';

export interface Package {
  folder: string;
  name: string | undefined;
  json: Table;
}

const SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

const sharedFolders = (a: string, b: string): number => upFrom(a).filter((up) => within(up, b) !== undefined).length;

/** The package.json files of a tree. */
export class Packages {
  readonly manifests: Manifest[] = [];
  private readonly byFolder = new Map<string, Package>();
  private readonly byName = new Map<string, Package[]>();

  constructor(
    private readonly tree: Tree,
    report: Report,
  ) {
    for (const path of tree.paths) {
      if (path !== 'package.json' && !path.endsWith('/package.json')) continue;
      const json = readJson(tree, path, report);
      const found = { folder: folderOf(path), name: asText(json.name) || undefined, json };
      this.byFolder.set(found.folder, found);
      if (found.name) append(this.byName, found.name, found);
      if (Object.keys(json).length) this.manifests.push(npmManifest(path, tree.text(path) ?? ''));
    }
  }

  at(folder: string): Package | undefined {
    return this.byFolder.get(folder);
  }

  /** The packages whose folders contain this one, nearest first. */
  around(folder: string): Package[] {
    return upFrom(folder).flatMap((up) => this.byFolder.get(up) ?? []);
  }

  /**
   * Finds the package of this tree that an import from `folder` names. Having that name is not enough: a workspace or a
   * dependency must tie it to the importer.
   */
  named(name: string, folder: string): Package | undefined {
    const around = this.around(folder);
    const own = around.find((each) => each.name === name);
    if (own) return own;
    const installed = upFrom(folder).flatMap((up) => this.at(`${up && `${up}/`}node_modules/${name}`) ?? []);
    if (installed[0]) return installed[0];
    const wanted = around.flatMap(({ json }) => SECTIONS.flatMap((key) => asText(asTable(json[key])[name]) ?? []))[0];
    const linked = /^(?:workspace|file|link|portal):|^\*$/.test(wanted ?? '');
    const candidates = (this.byName.get(name) ?? [])
      .filter((each) => linked || (this.inWorkspace(each, folder) && !isOtherMajor(wanted, each)))
      .map((each) => ({ each, shared: sharedFolders(each.folder, folder) - (isFixture(each.folder) ? 0.5 : 0) }))
      .sort((a, b) => b.shared - a.shared);
    return candidates[0]?.shared === candidates[1]?.shared ? undefined : candidates[0]?.each;
  }

  private inWorkspace(member: Package, importer: string): boolean {
    return upFrom(importer).some((root) => {
      const inner = within(root, member.folder);
      if (inner === undefined || isFixture(inner)) return false;
      const has = (file: string): boolean => this.tree.has(root ? `${root}/${file}` : file);
      return this.at(root)?.json.workspaces || ['pnpm-workspace.yaml', 'lerna.json', 'rush.json', 'nx.json'].some(has);
    });
  }
}

const isFixture = (folder: string): boolean => /(?:^|\/)(?:node_modules|_*fixtures?_*)\//.test(folder);

/** Whether a range asks for another major version than the workspace has, so that it comes from the registry. */
function isOtherMajor(range: string | undefined, { json }: Package): boolean {
  const wanted = /^[\^~]?(\d+)\.[^ |]*$/.exec(range ?? '')?.[1];
  const present = /^(\d+)\./.exec(asText(json.version) ?? '')?.[1];
  return wanted !== undefined && present !== undefined && present !== '0' && wanted !== present;
}
