// The rules about secrets that come from outside the digested commit: an old branch or tag knows nothing of what the
// default branch has since declared secret.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { USUAL_DEFAULTS } from '../../src/format/changes/ref-names.ts';
import { pathOf } from '../common/encoding.ts';
import type { Repository } from '../git/repository.ts';
import type { Inherited } from '../secrets/index.ts';
import { SETTINGS_FILE, secretsIn } from '../settings/settings.ts';
import type { Decoder } from './decode.ts';
import type { Source } from './source.ts';

/** The commits of the default branch, here and on each remote. Where that branch is in doubt, each candidate counts. */
async function defaultTips(repository: Repository): Promise<string[]> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const listed = (await repository.tryText(['for-each-ref', format, 'refs/heads', 'refs/remotes'])) ?? '';
  const branchOf = (ref = ''): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
  const refs = listed.split('\n').map((line) => {
    const [sha = '', ref, target] = line.split(' ');
    return { sha, name: branchOf(ref), target: branchOf(target) };
  });
  const usual = USUAL_DEFAULTS.find((one) => refs.some(({ name }) => name === one));
  const names = new Set([usual, ...refs.map(({ name, target }) => (name === 'HEAD' ? target : undefined))]);
  return [...new Set(refs.filter(({ name }) => names.has(name)).map(({ sha }) => sha))];
}

/** A commit's edgeplane.toml, if it has one. One that cannot be read may list secrets, so it stops the digest. */
async function settingsAt(repository: Repository, commit: string): Promise<Buffer | undefined> {
  const name = `${commit}:${SETTINGS_FILE}`;
  const oid = await repository.resolve(name);
  if (!oid) return undefined;
  for await (const { bytes } of repository.blobs([oid])) if (bytes) return bytes;
  const lack = `this clone lacks the ${SETTINGS_FILE} of commit ${commit.slice(0, 12)}, which may list secrets to withhold`;
  throw new EdgeplaneError('failure', `${lack}. In a partial clone, \`git show ${name}\` fetches it`);
}

/** What the default branch has renamed since a commit, as pairs of the old and the new path, newest first. */
async function renamesSince(repository: Repository, commit: string, tips: readonly string[]): Promise<string[][]> {
  if (!tips.length) return [];
  const commits = await repository.tryText(['rev-list', '--topo-order', ...tips, `^${commit}`, '--']);
  if (!commits) return [];
  const args = ['diff-tree', '--stdin', '-r', '-z', '--no-commit-id', '--name-status', '--diff-filter=R', '-l1000'];
  // A partial clone lacks the blobs to compare, and may lack the trees too.
  const output = await repository
    .run([...args, '-M'], `${commits}\n`)
    .catch(() => repository.run([...args, '-M100%'], `${commits}\n`))
    .catch(() => Buffer.alloc(0));
  return Array.from(output.toString('latin1').matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g), ([, ...paths]) =>
    paths.map((path) => pathOf(Buffer.from(path, 'latin1'))),
  );
}

export interface Inheritance extends Inherited {
  renames: string[][];
}

export async function readInheritance({ repository: own, outer, commit }: Source): Promise<Inheritance> {
  const repository = own ?? outer?.repository;
  if (!repository) return { withhold: [], renames: [] };
  const tips = await defaultTips(repository);
  const others = tips.filter((tip) => tip !== commit);
  const [renames, ahead, ...copies] = await Promise.all([
    own ? renamesSince(own, commit, others) : [],
    own && others.length ? own.tryText(['rev-list', '-1', ...others, `^${commit}`, '--']) : undefined,
    ...[own ? commit : 'HEAD', ...others].map((each) => settingsAt(repository, each)),
  ]);
  const file = join(repository.root, SETTINGS_FILE);
  if (outer && statSync(file, { throwIfNoEntry: false })?.isFile()) copies.push(readFileSync(file));
  const lists = copies.map(secretsIn);
  const allow = ahead ? secretsIn(await settingsAt(repository, ahead)).allow : undefined;
  return { withhold: lists.map(({ withhold }) => withhold), allow, prefix: outer?.prefix, renames };
}

/** A file of an old branch is withheld when the default branch has since given it the name of a withheld one. */
export async function markRenamed(source: Source, decoder: Decoder, { renames }: Inheritance): Promise<void> {
  const { secrets } = decoder;
  const mark = (path: string): void => {
    if (!secrets.withheld(path)) secrets.mark(path, 'later renamed to a withheld file');
  };
  // The later names that withhold a file only for some content, indexed by its earlier path.
  const suspect = new Map<string, string>();
  for (const [from = '', to = ''] of renames) {
    if (secrets.withheld(to)) mark(from);
    else if (secrets.isSuspect(to) || suspect.has(to)) suspect.set(from, suspect.get(to) ?? to);
  }
  const entries = source.entries.filter(
    ({ path, type, size }) => suspect.has(path) && type === 'file' && !decoder.tooLarge(size),
  );
  if (!entries.length) return;
  for await (const [{ path }, bytes] of source.read(entries)) {
    if (bytes && decoder.decode(suspect.get(path) ?? path, bytes).kind === 'withheld') mark(path);
  }
}
