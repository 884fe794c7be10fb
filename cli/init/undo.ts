// Undoes `init`: stops its server, and removes what it added to the repository.

import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { STORE_FOLDER } from '../../builder/git/locate.ts';
import { Repository } from '../../builder/git/repository.ts';
import { openStore } from '../../builder/store/location.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { stateFolder, writeSetup } from '../setup/state.ts';
import { setClaudeSettings } from './claude-settings.ts';
import { releaseClients, type Say } from './configs.ts';
import { ownRecord } from './init.ts';
import { stopServer } from './server.ts';
import { Workspace } from './workspace.ts';

export async function stop(root: string, say: Say): Promise<void> {
  const setup = ownRecord(root);
  const stopped = setup && (await stopServer(setup));
  say('server', stopped ? `${setup.url} was stopped` : 'none is running for this repository');
}

/** The repository's own store goes too, unless it was there before or has gained other planes. */
async function removeFolder(root: string, ownsStore: boolean, say: Say): Promise<void> {
  const folder = join(root, STORE_FOLDER);
  rmSync(stateFolder(root), { recursive: true, force: true });
  if (!existsSync(folder)) return;
  const planes = await openStore(folder).planes();
  if ((ownsStore && planes.length <= 1) || readdirSync(folder).every((name) => name === '.gitignore')) {
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    say('graph', `removed ${folder}`);
  } else say('graph', `${folder} was kept, since it holds what init did not put there`);
}

export async function remove(root: string, say: Say): Promise<void> {
  const setup = ownRecord(root);
  await stop(root, say);
  const workspace = new Workspace(root, await Repository.open(root), setup?.touched ?? []);
  const released = [releaseClients(workspace, say), await setClaudeSettings(workspace, undefined, false, say)];
  if (released.includes(false)) {
    if (setup) writeSetup({ ...setup, root, hooks: [] });
    throw new EdgeplaneError(
      'failure',
      'Mend the files that were left alone, then run `edgeplane init --remove` again.',
    );
  }
  await removeFolder(root, setup?.madeStore ?? false, say);
}
