// Divides a tree into programs. Constants are global within a program, but two applications in one repository each have
// their own `User`. A folder with a Gemfile and no gemspec is an application. It sees its own files, those of the
// tree's gems, and those that lie in no application.
import { posix } from 'node:path';
import { remembered } from '../../../../src/common/collections.ts';
import type { Linker, Sym, Unit } from '../../../link/api.ts';
import { isGemfile, isGemspec } from '../../../manifests/bundler.ts';
import { foldersAbove } from '../../../manifests/each.ts';
import { Ancestors } from './ancestors.ts';
import { Members } from './members.ts';
import { Namespaces } from './namespaces.ts';
import type { Requires } from './requires.ts';

const MAX_HOPS = 4;

export class Programs {
  private readonly byFolder = new Map<string | undefined, Members>();
  private readonly homes = new Map<Unit, string | undefined>();
  private readonly inGems = new Set<Unit>();

  /** `libraries` has the squashed names of the gems that the tree depends on. */
  constructor(
    private readonly linker: Linker,
    private readonly units: readonly Unit[],
    private readonly libraries: ReadonlySet<string>,
    private readonly requires: Requires,
  ) {
    const foldersOf = (wanted: (path: string) => boolean): Set<string> =>
      new Set(units.filter(({ path }) => wanted(path)).map(({ path }) => posix.dirname(path)));
    const [gems, bundles] = [foldersOf(isGemspec), foldersOf(isGemfile)];
    for (const unit of units.filter(({ library }) => !library)) {
      const folders = foldersAbove(unit.path);
      const nearest = folders.find((folder) => gems.has(folder) || bundles.has(folder));
      if (nearest !== undefined && gems.has(nearest)) this.inGems.add(unit);
      this.homes.set(
        unit,
        folders.find((folder) => bundles.has(folder) && !gems.has(folder)),
      );
    }
  }

  isInGem(unit: Unit): boolean {
    return this.inGems.has(unit);
  }

  /** The program that a file's names are sought in. */
  of(unit: Unit): Members {
    const home = this.homes.get(unit);
    return remembered(this.byFolder, home, () => {
      const seen = this.units.filter((each) => this.inGems.has(each) || (this.homes.get(each) ?? home) === home);
      const table = new Namespaces(seen, this.libraries);
      return new Members(
        this.linker,
        table,
        new Ancestors(table, this.requires, (file) => this.groupBase(file)),
        this.requires,
      );
    });
  }

  /** The programs of the tree's own files. */
  all(): Set<Members> {
    return new Set([...this.homes.keys()].map((unit) => this.of(unit)));
  }

  /** The opening that is a class's node. An application may pick a gem's opening that the gem's own program does not. */
  headOf(opening: Sym): Sym {
    let head = opening;
    for (let hop = 0; hop < MAX_HOPS && !head.unit.library; hop++)
      head = this.of(head.unit).table.of(head)?.head ?? head;
    return head;
  }

  private groupBase({ path }: Unit): string {
    const { libraries } = this;
    const isMinitest = libraries.has('minitest') && (!libraries.has('rspec') || /(?:^|\/)test\//.test(path));
    return isMinitest ? 'Minitest::Spec' : 'RSpec::Core::ExampleGroup';
  }
}
