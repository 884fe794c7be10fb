// Decides, for one family of languages, which files keep what the last digest found for them: the edges of their use
// sites, and the rows of `Passes`. Nodes, templates and all else are worked out whole each time, from the same lazy linker.
import { remembered } from '../../src/common/collections.ts';
import { sha256Of } from '../common/checksums.ts';
import type { FileFacts } from '../facts/facts.ts';
import type { Tree } from '../source/tree.ts';
import type { ExactTargets } from './exact.ts';
import { type FrameworkRules, joinsEvaluation } from './framework.ts';
import type { Emitted, KeptFamily, KeptFile, KeptLinks } from './kept.ts';
import type { ProjectState } from './language.ts';
import type { Linker } from './linker.ts';
import { labelled } from './nodes.ts';
import { Place, pathKey, readKey } from './reads.ts';
import { type Reached, spread, type Version } from './spread.ts';
import { type Surface, surfaceOf } from './surface.ts';
import type { Sym, Unit } from './unit.ts';

/** What the last digest left. */
export interface Earlier {
  kept: KeptLinks;
  /** The facts that had this `id`, if they can still be had. */
  facts(id: string): FileFacts | undefined;
}

/** How much of a family was linked. */
export interface Relinked {
  family: string;
  files: number;
  linked: number;
  /** Why every file was, where that is not simply how far the change reaches. */
  why?: string;
}

export interface Family {
  name: string;
  linker: Linker;
  /** The state of each of its languages, by the language's name. */
  projects: Map<string, ProjectState>;
  /** The frameworks that it uses, by their place in the list of all. */
  frameworks: Map<number, FrameworkRules>;
}

const NO_READS = new Int32Array(0);
const NO_ENTRIES = (): Surface => new Map();

/** A page and its scripts have one path, and are two files to the linker. */
const fileKey = ({ path, language }: Unit): string => `${language.name} ${path}`;

/** The items that only one of two lists has. */
export function differing(a: Iterable<string>, b: Iterable<string>): string[] {
  const left = new Set(a);
  return [...[...new Set(b)].filter((item) => !left.delete(item)), ...left];
}

/** Whether the rules of all its languages and frameworks say what they rest on besides look-ups. */
export const followsNames = ({ projects, frameworks }: Family): boolean =>
  [...projects.values()].every(({ reuse }) => reuse) &&
  [...frameworks.values()].every((rules) => rules.layout || !joinsEvaluation(rules));

export class Reuse {
  /** The files whose earlier edges hold. */
  readonly clean = new Map<Unit, KeptFile>();
  /** The sites that the linker left open, for each file that a compiler may be asked about. */
  readonly open = new Map<Unit, number[]>();
  private readonly units: Unit[];
  private readonly keys: Map<Unit, KeptFile['keys']>;
  private readonly said = new Map<Unit, string>();
  private readonly layout: string;
  private readonly members: string[];
  /** The last digest's reads. They stay on record while any of its edges do, which may rest on any file's values. */
  private inherited: KeptFamily | undefined;
  private readonly textHashes = new Map<string, string>();
  private why: string | undefined;

  constructor(
    readonly family: Family,
    private readonly tree: Tree,
    private readonly nodeKeys: ReadonlyMap<Sym, string>,
  ) {
    const { linker, projects, frameworks } = family;
    this.units = linker.units.filter(({ library }) => !library);
    this.keys = new Map(this.units.map((unit) => [unit, labelled(unit).map((symbol) => nodeKeys.get(symbol))]));
    linker.passes.keys = nodeKeys;
    this.members = linker.standIns.memberNames();
    const layouts = linker.reads.aside(() => [
      linker.units.filter(({ library }) => library).map(fileKey),
      [...projects].map(([name, { reuse }]) => [name, reuse?.layout()]),
      [...frameworks].flatMap(([at, rules]) => (joinsEvaluation(rules) ? [at, rules.layout?.()] : [])),
    ]);
    this.layout = sha256Of(JSON.stringify(layouts));
  }

  /** `paths` have come or gone since the last digest, and `keys` are those of reads whose answer has changed. */
  plan(earlier: Earlier, paths: readonly string[], keys: readonly number[]): void {
    const kept = earlier.kept.families.get(this.family.name);
    const found = kept ? this.cleanFiles(kept, earlier, paths, keys) : 'the last digest had no such files';
    if (typeof found === 'string') {
      this.why = found;
      return;
    }
    for (const unit of found.units) {
      const file = kept?.files.get(fileKey(unit)) as KeptFile;
      const holding = [...(file.passes ?? [])].filter(([, { reads }]) => !reads.some((key) => found.keys.has(key)));
      this.family.linker.passes.results.set(unit, new Map(holding));
      this.clean.set(unit, file);
    }
    if (this.clean.size) this.inherited = kept;
  }

  /** A compiler's answers for a file may change with any other, so they are compared. */
  compare(exact: ExactTargets): void {
    for (const unit of this.units) {
      this.said.set(unit, exact.hashOf(unit, this.nodeKeys));
      if (this.clean.get(unit)?.exact !== this.said.get(unit)) this.clean.delete(unit);
    }
  }

  get summary(): Relinked {
    const files = this.units.length;
    return { family: this.family.name, files, linked: files - this.clean.size, why: this.why };
  }

  toKeep(emitted: ReadonlyMap<Unit, Emitted>): KeptFamily {
    const { inherited, layout, members } = this;
    const { direct, indirect } = this.family.linker.reads;
    const joined = (former: Int32Array = NO_READS, read?: Set<number>): Int32Array => {
      if (!read) return former;
      for (const key of former) read.add(key);
      return Int32Array.from(read);
    };
    const files = this.units.map((unit): [string, KeptFile] => [
      fileKey(unit),
      {
        ...(emitted.get(unit) as Emitted),
        path: unit.path,
        id: unit.id,
        keys: this.keys.get(unit) ?? [],
        reads: joined(inherited?.files.get(fileKey(unit))?.reads, direct.get(unit)),
        passes: this.family.linker.passes.results.get(unit),
        open: this.open.get(unit),
        exact: this.said.get(unit) ?? '',
      },
    ]);
    return {
      layout,
      members,
      texts: this.textsRead(),
      indirect: joined(inherited?.indirect, indirect),
      files: new Map(files),
    };
  }

  /** A hash of the family's files, and of all else that its linker was given. */
  hash(): string {
    const files = this.units.map((unit) => [fileKey(unit), unit.id, this.said.get(unit)]);
    return sha256Of(JSON.stringify([this.layout, [...this.textsRead()].sort(), files]));
  }

  private textsRead(): KeptFamily['texts'] {
    const hashes = new Map(this.inherited?.texts);
    for (const path of this.family.linker.reads.texts) remembered(hashes, path, () => this.hashOf(path));
    return hashes;
  }

  private hashOf(path: string): string {
    return remembered(this.textHashes, path, () => {
      const text = this.tree.text(path);
      return text === undefined ? '' : sha256Of(text);
    });
  }

  private isSame(unit: Unit, file: KeptFile | undefined): boolean {
    const keys = this.keys.get(unit) ?? [];
    return unit.id !== undefined && file?.id === unit.id && file.keys.every((key, i) => key === keys[i]);
  }

  private cleanFiles(
    kept: KeptFamily,
    earlier: Earlier,
    paths: readonly string[],
    keys: readonly number[],
  ): { units: Unit[]; keys: Reached['keys'] } | string {
    const { reads } = this.family.linker;
    const read =
      [...kept.texts].find(([path, hash]) => this.hashOf(path) !== hash)?.[0] ??
      [...reads.texts].find((path) => !kept.texts.has(path));
    if (read) return `${read} has changed, which bears on all of them`;
    if (kept.layout !== this.layout) return 'their layout, libraries or frameworks have changed';

    const present = new Set(this.units.map(fileKey));
    const gone = [...kept.files].flatMap(([key, file]) => (present.has(key) ? [] : { key, file }));
    const changed = new Set(this.units.filter((unit) => !this.isSame(unit, kept.files.get(fileKey(unit)))));
    const added = [...changed].filter((unit) => !kept.files.has(fileKey(unit)));
    const moved = [...paths, ...added.map(({ path }) => path), ...gone.map(({ file }) => file.path)];
    if (!reads.followsNames && (changed.size || moved.length))
      return `${[...changed][0]?.path ?? moved[0]} has changed, and these files are linked all or none`;
    const indirect = new Set(kept.indirect);
    const probed = moved.find((path) => indirect.has(pathKey(path)));
    if (probed) return `${probed} has come or gone, and an import may lead there`;

    const surface = (key: string, facts: FileFacts | undefined, nodes: KeptFile['keys'] = []): Surface | undefined =>
      facts && surfaceOf(facts, this.family.projects.get(key.slice(0, key.indexOf(' ')))?.reuse?.ids ?? {}, nodes);
    const former = (key: string, file: KeptFile, unit?: Unit): Version => ({
      path: file.path,
      reads: file.reads,
      before: () =>
        surface(
          key,
          file.id === undefined ? undefined : file.id === unit?.id ? unit.facts : earlier.facts(file.id),
          file.keys,
        ),
    });
    const versions = this.units.map((unit): Version => {
      const key = fileKey(unit);
      const file = kept.files.get(key);
      const version = file ? former(key, file, unit) : { path: unit.path, reads: NO_READS, before: NO_ENTRIES };
      return changed.has(unit) ? { ...version, after: () => surface(key, unit.facts, this.keys.get(unit)) } : version;
    });
    const all = [...versions, ...gone.map(({ key, file }) => ({ ...former(key, file), after: NO_ENTRIES }))];
    const members = differing(kept.members, this.members).map((name) => readKey(Place.members, name));
    const reached = spread(all, indirect, [...keys, ...members]);
    if (typeof reached === 'string') return reached;
    return { units: this.units.filter((_, i) => !reached.files.has(versions[i] as Version)), keys: reached.keys };
  }
}
