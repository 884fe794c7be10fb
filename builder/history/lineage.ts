// A secret that was first committed under an innocent name is the same secret. Take `env.txt`, which is edited twice and
// then renamed to `.env`: all three versions of `env.txt` are withheld, and so is an edit of it on a branch that was cut
// before the rename. A new `env.txt` that is added afterwards descends from none of them, and is stored.
import { append, groupBy } from '../../src/common/collections.ts';
import { ABSENT, type PathChange } from '../../src/format/git/schema.ts';
import type { Repository } from '../git/repository.ts';
import type { Decoder } from '../source/decode.ts';
import type { Version, Versions } from './versions.ts';

/** The id of an empty file, in SHA-1 and in SHA-256. Unrelated files share it, so it shows no descent. */
const EMPTY_BLOB = /^(e69de29bb2d1d6434b8b|473a0f4c3be8a93681a2)/;

/** A name such as `secrets.json` withholds a file only for some content, so the versions that took one are read first. */
export async function judgeRenamed(
  repository: Repository,
  versions: Versions,
  byPath: ReadonlyMap<string, readonly PathChange[]>,
  decoder: Decoder,
): Promise<void> {
  const suspects = [...byPath]
    .filter(
      ([path, changes]) => changes.some(([, , , other]) => other !== undefined) && decoder.secrets.isSuspect(path),
    )
    .flatMap(([, changes]) => changes.flatMap(([, id]) => (id === ABSENT ? [] : [versions.get(id)])))
    .filter(({ verdict }) => !verdict);
  if (!suspects.length) return;
  for await (const [version, bytes] of repository.withBytes(suspects)) {
    const decoded = bytes && decoder.decode(version.path, bytes);
    if (decoded?.kind === 'withheld') version.verdict = { kind: 'withheld', detail: decoded.reason };
  }
}

/** Withholds each past version that a withheld one came from, or has the content of. */
export function withholdLineage(
  versions: Versions,
  byPath: ReadonlyMap<string, readonly PathChange[]>,
  decoder: Decoder,
): void {
  const queue = versions.all.filter(({ verdict, path }) => verdict?.kind === 'withheld' && !decoder.excluded(path));
  if (!queue.length) return;
  const earlier = new Map<number, { id: number; renamed: boolean }[]>();
  const later = new Map<number, number[]>();
  for (const [, version, before, other] of [...byPath.values()].flat()) {
    for (const id of version === ABSENT ? [] : before.filter((one) => one !== ABSENT)) {
      append(earlier, version, { id, renamed: other !== undefined });
      if (other === undefined) append(later, id, version);
    }
  }
  const copies = groupBy(versions.all, ({ oid }) => oid);
  const seen = new Set(queue);
  // The versions under a name that a rename ended. A file that was only copied lives on, perhaps without the secret.
  const ended = new Set<Version>();
  const reach = (version: Version, detail: string, isEnded = false): void => {
    const isNew = !seen.has(version) || (isEnded && !ended.has(version));
    if (!isNew || EMPTY_BLOB.test(version.oid) || decoder.secrets.isAllowed(version.path)) return;
    seen.add(version);
    if (isEnded) ended.add(version);
    version.verdict ??= { kind: 'withheld', detail };
    queue.push(version);
  };
  const FORMER = 'an earlier version of a withheld file';
  for (const version of queue) {
    if (EMPTY_BLOB.test(version.oid)) continue;
    for (const copy of copies.get(version.oid) ?? []) {
      if (decoder.secrets.guardsCopy(copy.path)) reach(copy, 'the same content as a withheld file');
    }
    copies.delete(version.oid);
    const isEnded = ended.has(version);
    for (const { id, renamed } of earlier.get(version.id) ?? []) reach(versions.get(id), FORMER, renamed || isEnded);
    for (const id of isEnded ? (later.get(version.id) ?? []) : []) reach(versions.get(id), FORMER, true);
  }
}
