import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { assetPath } from '../../builder/common/assets.ts';
import { STORE_FOLDER } from '../../builder/git/locate.ts';
import { readRefs, tagsAmong } from '../../builder/git/refs.ts';
import { Repository } from '../../builder/git/repository.ts';
import { resolveRevision } from '../../builder/git/revision.ts';
import { prune } from '../../builder/publish/prune/index.ts';
import { openStore } from '../../builder/store/location.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { findEntry } from '../../src/store/open.ts';
import { storeScope } from '../common/source.ts';

const POLL_MS = 200;
const FIRST_RETRY_MS = 5_000;
const TIDYING = { keep: 5, graceMs: 60_000, idleMs: 86_400_000 };

export interface Watched {
  repository: Repository;
  store: string;
  plane: string;
}

export async function repositoryAt(dir: string): Promise<Repository> {
  const repository = existsSync(dir) ? await Repository.open(dir) : undefined;
  if (repository) return repository;
  throw new EdgeplaneError('usage', `--watch follows commits, and ${dir} is not in a git repository.`);
}

/** Whether the plane's default snapshot is that of HEAD, under today's branch and tags. */
export async function isCurrent({ repository, store, plane }: Watched): Promise<boolean> {
  const [{ commit, ref }, catalog] = await Promise.all([
    resolveRevision(repository, 'HEAD'),
    openStore(store).catalog(plane),
  ]);
  if (catalog?.defaultRef !== ref.name || findEntry(catalog)?.commit !== commit) return false;
  return JSON.stringify(catalog.tags) === JSON.stringify(tagsAmong((await readRefs(repository, commit)).all));
}

/** Differs once HEAD may have moved. Looking at a few files is cheap enough to do all day, and works where file events do not. */
function stampOf(gitDir: string, commonDir: string): string {
  const head = readFileSync(join(gitDir, 'HEAD'), 'utf8').trim();
  const shared = [head.replace(/^ref: /, ''), 'packed-refs', 'refs/tags', 'reftable'];
  const files = [...shared.map((name) => join(commonDir, name)), join(gitDir, 'reftable')];
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return [head, ...stats.map((each) => `${each?.ino} ${each?.mtimeMs}`)].join();
}

const isRebasing = (gitDir: string): boolean =>
  ['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(gitDir, name)));

/** In a process of its own, so that answers never wait for it and its memory is given back. */
async function digestHead({ repository, store, plane }: Watched): Promise<void> {
  const args = [assetPath('cli.js'), 'digest', repository.root, `--store=${store}`, `--plane=${plane}`, '--quiet'];
  const child: ChildProcess = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 2], windowsHide: true });
  const stop = (): void => void child.kill();
  process.once('exit', stop);
  const [status, signal] = await once(child, 'exit').finally(() => process.off('exit', stop));
  if (status !== 0) throw new Error(`the digest ended with ${status ?? signal}`);
}

/** A snapshot for each commit would fill the disk. A store other than the repository's own is its owner's to prune. */
async function tidy({ repository, store, plane }: Watched): Promise<void> {
  const catalog = await openStore(store).catalog(plane);
  if (!catalog || resolve(store) !== join(repository.root, STORE_FOLDER)) return;
  const branches = (await repository.text(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])).split('\n');
  const drop = catalog.refs
    .filter(({ name, kind }) => kind === 'branch' && !branches.includes(name))
    .map(({ name }) => name);
  await prune({ store, catalog, drop, remote: (await storeScope(store)).remote, ...TIDYING });
}

/**
 * Digests HEAD whenever it moves, one digest at a time, and resolves once the repository is gone. A rebase is digested
 * when it has ended. A digest that fails is tried again, ever more rarely.
 */
export async function watch(watched: Watched, log: (line: string) => void): Promise<void> {
  const { repository } = watched;
  const gitDir = await repository.text(['rev-parse', '--absolute-git-dir']);
  let seen = '';
  let retry = { at: Infinity, wait: FIRST_RETRY_MS };
  for (; existsSync(gitDir); await sleep(POLL_MS)) {
    try {
      const stamp = stampOf(gitDir, repository.commonDir);
      if ((stamp === seen && Date.now() < retry.at) || isRebasing(gitDir)) continue;
      seen = stamp;
      if (!(await isCurrent(watched))) {
        await digestHead(watched);
        await tidy(watched).catch((error) => log(`edgeplane: ${messageOf(error)}`));
      }
      retry = { at: Infinity, wait: FIRST_RETRY_MS };
    } catch (error) {
      log(`edgeplane: answering from the previous snapshot, since ${messageOf(error)}`);
      retry = { at: Date.now() + retry.wait, wait: retry.wait * 2 };
    }
  }
}
