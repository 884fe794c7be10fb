import { EdgeplaneError } from '../../src/common/errors.ts';
import { COMPLETE_CLONE } from '../../src/format/git/limits.ts';
import { pathOf } from '../common/encoding.ts';
import { GitError } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';
import { resolveRevision } from '../git/revision.ts';
import { byPath, type Entry, type Source } from './source.ts';

const TYPES: Record<string, Entry['type']> = { '120000': 'symlink', '160000': 'submodule' };

async function listEntries(repository: Repository, commit: string): Promise<Entry[]> {
  const listing = await repository.run(['ls-tree', '-r', '-z', '--full-tree', commit]).catch(async (cause: unknown) => {
    if (!(cause instanceof GitError && (await repository.isPartial()))) throw cause;
    const lack = `this partial clone (--filter) lacks the trees of commit ${commit.slice(0, 12)}, and a digest never fetches`;
    throw new EdgeplaneError('failure', `${lack}. ${COMPLETE_CLONE}`, { cause });
  });
  const entries = new Map<string, Entry>();
  for (let at = 0; at < listing.length; ) {
    const tab = listing.indexOf('\t', at);
    const end = listing.indexOf(0, tab);
    const [mode = '', , oid = ''] = listing.toString('latin1', at, tab).split(' ');
    let path = pathOf(listing.subarray(tab + 1, end));
    while (entries.has(path)) path += '~';
    entries.set(path, { path, oid, size: 0, type: TYPES[mode] ?? 'file' });
    at = end + 1;
  }
  const blobs = [...entries.values()].filter(({ type }) => type !== 'submodule');
  const sizes = await repository.sizes(blobs.map(({ oid }) => oid));
  for (const entry of blobs) {
    entry.size = sizes.get(entry.oid) ?? 0;
    if (!sizes.has(entry.oid)) entry.type = 'missing';
  }
  return [...entries.values()].sort(byPath);
}

export async function commitSource(repository: Repository, rev: string): Promise<Source> {
  // Reading any object needs the settings, so git reads them meanwhile.
  const [revision] = await Promise.all([resolveRevision(repository, rev), repository.remoteSettings()]);
  const entries = await listEntries(repository, revision.commit);
  const missing = entries.filter(({ type }) => type === 'missing').length;
  const isPartial = missing > 0 && (await repository.isPartial());
  return {
    ...revision,
    root: repository.root,
    repository,
    entries,
    async *read(wanted) {
      let next = 0;
      for await (const { bytes } of repository.blobs(wanted.map(({ oid }) => oid))) {
        yield [wanted[next++] as Entry, bytes];
      }
    },
    notes: isPartial
      ? [`A partial clone (--filter) lacked ${missing} of the commit's ${entries.length} files. ${COMPLETE_CLONE}`]
      : [],
  };
}
