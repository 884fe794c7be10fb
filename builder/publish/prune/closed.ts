import { findRef, fullNames, parseRef } from '../../../src/format/changes/ref-names.ts';
import { homeOf } from '../../../src/format/changes/writers.ts';
import type { Catalog, RefEntry } from '../../../src/format/store.ts';
import { refNamed } from '../../../src/store/open.ts';
import type { Repository } from '../../git/repository.ts';
import { existingRefs } from './existing.ts';

export interface ClosedRef {
  name: string;
  /** Where it pointed when it was found closed. One that has moved since is open again. */
  snapshot: string;
  reason: string;
}

export interface Closed {
  refs: ClosedRef[];
  /** The git tags that the repository no longer has. */
  tags: string[];
  /** What `drop` named that is no ref and may be a commit's sha, or the beginning of one. */
  commits: string[];
  notes: string[];
}

export interface ClosedOptions {
  /** Refs to drop, such as a pull request that has closed, and commits. */
  drop?: readonly string[];
  /** A pull request or a bare commit that has not been published for this long counts as closed. */
  idleMs: number;
}

const SHA = /^[0-9a-f]{4,64}$/i;

/** Call it with a catalog that was read first, so that a branch made meanwhile is not taken for a deleted one. */
export async function findClosed(
  catalog: Catalog,
  repository: Repository | undefined,
  options: ClosedOptions,
): Promise<Closed> {
  const existing = await existingRefs(catalog, repository);
  const doubtOf = (ref?: RefEntry): string | undefined => existing.doubtOf(homeOf(catalog, ref));
  const isMissing = (fullName = ''): boolean => !existing.names.has(fullName);
  const named = (options.drop ?? []).map((text) => {
    const ref = parseRef(text);
    return (text.startsWith('refs/') || ref.kind === 'pull' ? findRef(catalog, ref) : refNamed(catalog, text)) ?? text;
  });
  // A bare commit's ref is named by its digits, and dropping it means the commit.
  const commits = named.flatMap((ref) =>
    typeof ref === 'string' ? (SHA.test(ref) ? [ref] : []) : ref.kind === 'detached' ? [ref.name] : [],
  );
  const asked = named
    .map((ref) => (typeof ref === 'string' ? ref : ref.name))
    .filter((name) => !commits.includes(name));
  const reasonOf = (ref: Catalog['refs'][number]): string | undefined => {
    if (asked.includes(ref.name)) return 'closed';
    if (ref.kind === 'branch' || ref.kind === 'tag')
      return isMissing(fullNames(ref)[0]) && !doubtOf(ref) ? 'deleted' : undefined;
    const storedAt = catalog.snapshots.find(({ key }) => key === ref.snapshot)?.storedAt ?? '';
    return Date.now() - Date.parse(storedAt) >= options.idleMs ? 'idle' : undefined;
  };
  const others = catalog.refs.filter(({ name }) => name !== catalog.defaultRef);
  const notes = asked
    .filter((name) => !others.some((ref) => ref.name === name))
    .map((name) =>
      name === catalog.defaultRef ? `${name} is the default ref, so it stays` : `there is no ref ${name}`,
    );
  const missing = others.filter((ref) => ['branch', 'tag'].includes(ref.kind) && isMissing(fullNames(ref)[0]));
  const doubts = new Set(missing.flatMap((ref) => doubtOf(ref) ?? []));
  for (const doubt of doubts) notes.push(`deleted branches and tags were not looked for: ${doubt}`);
  // A git tag does not say where it came from, so every remote that has a ref here must lack it.
  const knowsTags = !doubtOf() && !catalog.refs.some(doubtOf);
  return {
    refs: others.flatMap((ref) => {
      const reason = reasonOf(ref);
      return reason ? [{ name: ref.name, snapshot: ref.snapshot, reason }] : [];
    }),
    tags: catalog.tags.map(({ name }) => name).filter((name) => knowsTags && isMissing(`refs/tags/${name}`)),
    commits: commits.map((sha) => sha.toLowerCase()),
    notes,
  };
}
