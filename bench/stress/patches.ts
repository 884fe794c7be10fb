// Incremental digests that are killed at any moment, and publishes of patches that race with prunes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest } from '../../builder/digest/index.ts';
import { prune } from '../../builder/publish/prune/index.ts';
import { publish } from '../../builder/publish/publish.ts';
import { verify } from '../../builder/publish/verify.ts';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { messageOf } from '../../src/common/errors.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { entryOf } from '../../src/store/open.ts';
import { corpusDir, git } from '../corpora.ts';
import { evenly } from '../report.ts';
import { check, checkNone, type Stress } from './checks.ts';
import { answerFrom, questionsAbout } from './questions.ts';
import { commitFiles, range } from './stores.ts';

const BIN = fileURLToPath(new URL('../../bin/edgeplane.js', import.meta.url));
const PLANE = 'goldmark';
const KILLS = 12;

/** Digests in a process of its own, which is killed after `killMs`. Gives the time taken, or nothing if it was killed. */
async function digestFor(dir: string, store: string, killMs?: number): Promise<number | undefined> {
  const started = performance.now();
  const args = [BIN, 'digest', dir, '--store', store, '--plane', PLANE, '--quiet'];
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', 'ignore', 2],
    timeout: killMs,
    killSignal: 'SIGKILL',
  });
  const [status, signal] = await once(child, 'exit');
  if (status) throw new Error(`the digest ended with ${status}`);
  return signal ? undefined : performance.now() - started;
}

async function differences(store: string, fresh: string): Promise<string[]> {
  const [ours, theirs] = [openStore(store), openStore(fresh)];
  const faults: string[] = [];
  for (const question of evenly(await questionsAbout(fresh, PLANE), 40)) {
    if ((await answerFrom(ours, question).catch(messageOf)) !== (await answerFrom(theirs, question)))
      faults.push(JSON.stringify(question));
  }
  return faults;
}

export async function patches({ scratch }: Stress): Promise<void> {
  const root = join(scratch, 'patches');
  const [dir, store, to] = [join(root, 'repository'), join(root, 'store'), join(root, 'published')];
  rmSync(root, { recursive: true, force: true });
  git(scratch, 'clone', '-q', corpusDir(PLANE), dir);
  const [path = ''] = git(dir, 'ls-files', '*.go').split('\n');
  const edit = (n: number): void =>
    commitFiles(dir, { [path]: `${readFileSync(join(dir, path), 'utf8')}\nfunc added${n}() {}\n` });
  await digestFor(dir, store);
  edit(KILLS);
  const usualMs = (await digestFor(dir, store)) as number;

  const faults: string[] = [];
  let [killed, patched] = [0, 0];
  for (const n of range(KILLS)) {
    const before = git(dir, 'rev-parse', 'HEAD');
    edit(n);
    // Every fourth commit is rewritten, so that the kill may also strike while a new base is stored and kept.
    if (n % 4 === 3) git(dir, 'reset', '-q', '--soft', git(dir, 'rev-list', '--max-parents=0', 'HEAD'));
    if (n % 4 === 3) git(dir, 'commit', '-q', '--amend', '-m', `Rewrite ${n}`);
    // The store and the cache are written last, so most kills come late.
    killed += Number(!(await digestFor(dir, store, Math.ceil(usualMs * Math.sqrt((n + 1) / KILLS)))));
    const { commit } = entryOf(await catalogOf(openStore(store), PLANE));
    if (![before, git(dir, 'rev-parse', 'HEAD')].includes(commit)) faults.push(`the store is at ${commit}`);
    faults.push(...(await verify(objectsAt(store), PLANE)).faults);

    await digestFor(dir, store);
    const catalog = await catalogOf(openStore(store), PLANE);
    patched += Number(!!entryOf(catalog).base);
    const present = await openStore(to).catalog(PLANE);
    await Promise.all([
      publish({ from: store, to, catalog, dir, env: {}, order: n }),
      present && prune({ store: to, catalog: present, keep: 0, graceMs: 0 }),
    ]);
    faults.push(...(await verify(objectsAt(to), PLANE)).faults);
    if (n % 4 !== 2) continue;
    const fresh = join(root, `fresh-${n}`);
    await digest({ dir, store: fresh, plane: PLANE });
    faults.push(...(await differences(to, fresh)));
  }
  check(
    `${KILLS} incremental digests: killed; patches when run again`,
    `${killed}; ${patched}`,
    killed > 0 && patched > 0,
  );
  checkNone('… damaged stores, also after a publish beside a prune, and answers unlike a cold digest’s', faults);
}
