import { realpathSync } from 'node:fs';
import { openStore } from '../../builder/store/location.ts';
import { serve } from '../../cli/serve/server.ts';
import { writeSetup } from '../../cli/setup/state.ts';
import { closeAfterFile } from '../support/closing.ts';
import { digestFiles } from '../support/digest.ts';
import { TOKEN } from '../support/worker.ts';

/** A repository as `init` leaves it, with its server in this process. Gives the digest's report, `root`, `setup` and `server`. */
export async function setUpRepository(files, options = {}) {
  const report = await digestFiles(files, { checker: false, ...options });
  const { store, plane } = report;
  const root = realpathSync(report.repo.dir);
  const logs = [];
  const server = await serve(openStore(store), 0, { EDGEPLANE_TOKEN: TOKEN }, (line) => logs.push(line), { root });
  closeAfterFile(server);
  const setup = {
    root,
    plane,
    url: server.url,
    token: TOKEN,
    server: { pid: process.pid, store, recipe: '' },
    hooks: ['session', 'guard', 'prompt'],
    touched: [],
  };
  writeSetup(setup);
  return { ...report, root, setup, server, logs };
}
