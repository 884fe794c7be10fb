// Finds a commit's CODEOWNERS file among its stored text, and tells who owns a path.
import { oneLine } from '../../answer/rows.ts';
import { present } from '../../common/collections.ts';
import { firstFew } from '../../common/counted.ts';
import { Lru } from '../../common/lru.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog } from '../../format/store.ts';
import { readFiles, type StoredFile } from '../../snapshot/code/files.ts';
import { readLines } from '../../snapshot/code/text.ts';
import { type Host, linesOf, type Rules, rulesOf, SECTION_HEADING } from './rules.ts';

/** The rule that gives a path its owners, in one section. */
export type Ownership = { owners: string[]; section: string | null; optional: boolean; file: string; line: number };

/** Where each host looks, in its order. */
const PLACES: Record<Host, string[]> = {
  GitHub: ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'],
  GitLab: ['CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'],
};
export const CODEOWNERS_PATHS = [...new Set([...PLACES.GitHub, ...PLACES.GitLab])];
const GITLAB_PIPELINE = '.gitlab-ci.yml';
/** GitHub does not load a larger file. */
const MAX_SIZE = 3 * 2 ** 20;
/** A file's name that only a wildcard fits. */
const ANY_FILE = '\0';

export class Owners {
  constructor(
    /** The CODEOWNERS file, if the commit has one that can be read. */
    readonly file?: string,
    private readonly rules: Rules = { sections: [], invalid: [] },
    /** What the owners given may lack. */
    readonly notes: readonly string[] = [],
  ) {}

  /** Empty for a path that nobody owns. */
  of(path: string): Ownership[] {
    return this.rules.sections.flatMap(({ name, optional, rules, exclusions }) => {
      const rule = exclusions.some((fits) => fits(path)) ? undefined : rules.findLast(({ fits }) => fits(path));
      if (!rule?.owners.length) return [];
      return { owners: [...new Set(rule.owners)], section: name, optional, file: this.file ?? '', line: rule.line };
    });
  }

  /** Those who own a folder as a whole: the owners of a new file in it, whatever its name. */
  ofFolder(folder: string): Ownership[] {
    return this.of(folder ? `${folder}/${ANY_FILE}` : ANY_FILE);
  }
}

/** The owners of one path in words, such as `@ana @web; @docs (Docs, optional)`. */
export const ownersText = (all: readonly Omit<Ownership, 'file' | 'line'>[]): string =>
  oneLine(
    all
      .map(
        ({ owners, section, optional }) =>
          owners.join(' ') + (section ? ` (${section}${optional ? ', optional' : ''})` : ''),
      )
      .join('; ') || 'none',
  );

/** The line of an answer that names the owners of one file, with the rules that say so. */
export const ownersRow = (all: readonly Ownership[]): string =>
  `owners: ${ownersText(all)}${all[0] ? `  [${all[0].file}:${all.map(({ line }) => line).join(',')}]` : ''}`;

/** The host that the plane was published from, where its address tells. */
function hostOf({ owner }: Catalog): Host | undefined {
  const [address = ''] = /^(?:\w+:\/\/)?[^/]*/.exec(owner?.id ?? owner?.remotes[0] ?? '') ?? [];
  return /gitlab/i.test(address) ? 'GitLab' : /github/i.test(address) ? 'GitHub' : undefined;
}

async function load(snapshot: Snapshot, known: Host | undefined): Promise<[Owners, size: number]> {
  const found = await readFiles(snapshot, [...CODEOWNERS_PATHS, GITLAB_PIPELINE]);
  const at = (path: string): StoredFile | undefined => found.find((file) => file?.path === path);
  const likely = known ?? (at(GITLAB_PIPELINE) ? 'GitLab' : 'GitHub');
  // A mirror may have only the file of the other host.
  const file = [...PLACES[likely], ...CODEOWNERS_PATHS].map(at).find(Boolean);
  if (!file) return [new Owners(), 0];
  const { path, kind, reason, size } = file;
  if (kind !== 'text' || size > MAX_SIZE) {
    const why = kind === 'text' ? 'it is over 3 MB' : (reason ?? kind);
    return [
      new Owners(undefined, undefined, [oneLine(`No owners are named, since ${path} was not read (${why}).`)]),
      0,
    ];
  }
  const text = (await readLines(snapshot, [{ file, from: 1, to: file.lines }])).flat().join('\n');
  const hasSections = (): boolean =>
    linesOf(text).some(([, line]) => /^(\s|$)/.test(SECTION_HEADING.exec(line)?.[3] ?? '-'));
  const [only, other] = (['GitHub', 'GitLab'] as const).filter((each) => PLACES[each].includes(path));
  const host = other ? (known ?? (hasSections() ? 'GitLab' : likely)) : (only as Host);
  const rules = rulesOf(text, host);
  const lines = `${rules.invalid.length > 1 ? 'lines' : 'line'} ${firstFew(rules.invalid, 5)}`;
  const notes = present(
    rules.invalid.length &&
      `By ${host}'s rules, ${path} is not valid at ${lines}, so the owners meant there are not named.`,
  );
  return [new Owners(path, rules, notes), size];
}

/** Every `context` asks for owners, so the rules of the latest snapshots are kept, up to this many bytes of their text. */
const kept = new Lru<{ meta: Snapshot['meta']; owners: Owners }>(2 ** 20);
const ENTRY_SIZE = 4_096;

export async function readOwners({ snapshot, catalog }: { snapshot: Snapshot; catalog: Catalog }): Promise<Owners> {
  const host = hostOf(catalog);
  const key = `${snapshot.plane} ${snapshot.commit} ${host}`;
  const cached = kept.get(key);
  // Another store, or another digest of this commit, has another `meta`.
  if (cached?.meta === snapshot.meta) return cached.owners;
  const [owners, size] = await load(snapshot, host);
  return kept.set(key, { meta: snapshot.meta, owners }, size + ENTRY_SIZE).owners;
}
