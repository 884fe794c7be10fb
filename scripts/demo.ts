import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { environmentToken } from '../cli/common/options.ts';
import { choosePort, ensureBuilt, fail, follow, startWithEnvironment } from './edge/run.ts';

/** In the checkout, where git ignores it. It is made afresh on each run. */
const FOLDER = '.demo';

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { port: { type: 'string' } } });
  const port = await choosePort(values.port);
  await ensureBuilt();
  const { makeShop, SHOP } = await import('./demo/shop.ts');
  const [store, tokenFile] = [join(FOLDER, 'store'), join(FOLDER, 'token')];
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  process.stdout.write(`Making and digesting ${SHOP.join(', ')} in ${FOLDER}/\n`);
  await makeShop(FOLDER, store);
  process.env.EDGEPLANE_TOKEN = environmentToken()?.trim() ?? randomBytes(32).toString('hex');
  writeFileSync(tokenFile, `${process.env.EDGEPLANE_TOKEN}\n`, { mode: 0o600 });
  const edge = await startWithEnvironment(store, port);
  const lines = [
    `\nDashboard  ${edge.url}/`,
    `Token      cat ${tokenFile}`,
    `Feed       curl -H "Authorization: Bearer $(cat ${tokenFile})" "${edge.url}/v1/deployed?format=csv"`,
    `Ask        node bin/edgeplane.js deployed api --plane api --store ${store}`,
    'The Worker is running in workerd, over local R2. Ctrl-C stops it.\n',
  ];
  process.stdout.write(lines.join('\n'));
  await follow(edge);
}

await main().catch(fail);
