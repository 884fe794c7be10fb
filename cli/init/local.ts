import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { assetPath } from '../../builder/common/assets.ts';
import { STORE_FOLDER } from '../../builder/git/locate.ts';
import type { Repository } from '../../builder/git/repository.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { isNamedToken } from '../../src/format/token.ts';
import { readSettings } from '../../src/http/settings.ts';
import { environmentStore, environmentToken, repositoryPlane } from '../common/options.ts';
import { showProgress } from '../digest/progress.ts';
import { isFree, pinnedPort } from '../serve/listen.ts';
import { isCurrent } from '../serve/watch.ts';
import { isOwnServer } from '../setup/ask.ts';
import type { Setup } from '../setup/state.ts';
import type { Say } from './configs.ts';
import type { Connection, InitOptions } from './init.ts';
import { hashOf } from './lock.ts';
import { freePort, logFile, PROOF_TIMEOUT_MS, type ServerPlan, startServer, stopServer } from './server.ts';

function tokenFor(earlier: Setup | undefined): string {
  // A named token is one of a hosted service, and a server of one's own takes a static one.
  const given = [environmentToken()?.trim()].find((each) => each !== undefined && !isNamedToken(each));
  const token = given ?? (earlier?.server && earlier.token) ?? randomBytes(32).toString('hex');
  const { fault } = readSettings({ ...process.env, EDGEPLANE_TOKEN: token });
  if (fault) throw new EdgeplaneError('usage', fault.replace(/ As it is set up.*/, ''));
  return token;
}

async function digestNow({ root, plane, store }: ServerPlan, rebuild: boolean | undefined, say: Say): Promise<void> {
  const { digest } = await import('../../builder/digest/index.ts');
  const { progress, clear } = showProgress(process.stderr, process.env);
  const shown = process.stderr.isTTY ? progress : undefined;
  const report = await digest({ dir: root, plane, store, rebuild, progress: shown }).finally(clear);
  const size = `${report.files.total.toLocaleString('en-US')} files in ${report.seconds.toFixed(1)} s`;
  say('graph', `digested commit ${report.commit.slice(0, 12)} of ${plane} (${report.ref}): ${size}`);
  for (const warning of report.warnings) say('note', warning);
}

/** Digests the repository and has a server follow it: the one that is running, if it would be started just so today. */
export async function localService(
  root: string,
  repository: Repository | undefined,
  earlier: Setup | undefined,
  options: InitOptions,
  say: Say,
): Promise<Connection> {
  const last = earlier?.server && earlier;
  const store = resolve(
    options.store || environmentStore() || (last?.root === root && last.server?.store) || join(root, STORE_FOLDER),
  );
  const plane = options.plane ?? last?.plane ?? repositoryPlane(root);
  const plan = { root, plane, store, token: tokenFor(earlier), watch: repository !== undefined };
  const pinned = options.port || (await pinnedPort(root));
  const lastPort = last && Number(new URL(last.url).port);
  const recipe = hashOf(plan, assetPath('cli.js'), statSync(assetPath('cli.js')).mtimeMs);

  if (!options.rebuild && repository && (await isCurrent({ repository, store, plane })))
    say('graph', `${plane} is up to date`);
  else await digestNow(plan, options.rebuild, say);

  const live = last && (await isOwnServer(last, PROOF_TIMEOUT_MS));
  const moves = pinned !== undefined && pinned !== lastPort;
  if (live && last.server?.recipe === recipe && !moves && !options.rebuild) {
    say('server', `${last.url} is already running (pid ${last.server.pid})`);
    return { plane, url: last.url, token: last.token, server: last.server };
  }
  if (pinned && (moves || !live) && !(await isFree(pinned))) {
    throw new EdgeplaneError(
      'failure',
      `Port ${pinned} is in use. Free it, or change --port or [server] in edgeplane.toml.`,
    );
  }
  if (live) await stopServer(last);
  const { pid, url } = await startServer(plan, pinned ?? (await freePort(root, lastPort)));
  say('server', `${url} ${last ? 'was restarted' : 'was started'} (pid ${pid}); its log is ${logFile(root)}`);
  if (last && url !== last.url) say('note', `it was at ${last.url}, so restart any agent that is running`);
  if (!repository)
    say('note', 'this folder is no git repository, so there are no commits to follow: run init again after edits');
  return { plane, url, token: plan.token, server: { pid, store, recipe } };
}
