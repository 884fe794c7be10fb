import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { storeLocation } from '../cli/common/options.ts';
import { EdgeplaneError } from '../src/common/errors.ts';
import { readSettings } from '../src/http/settings.ts';
import { choosePort, ensureBuilt, fail, follow, startWithEnvironment, typedIn, warn } from './edge/run.ts';

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { store: { type: 'string' }, port: { type: 'string' }, oauth: { type: 'boolean' } },
  });
  const store = resolve(typedIn, storeLocation(values, typedIn));
  if (!existsSync(store)) throw new EdgeplaneError('not-found', `There is no store at ${store}. Digest into it first.`);
  const port = await choosePort(values.port);
  await ensureBuilt();
  const edge = await startWithEnvironment(store, port, values.oauth);
  const { fault } = readSettings(process.env);
  if (fault) warn(`edgeplane: ${fault}`);
  process.stdout.write(`Serving ${store} from the Worker at ${edge.url}\nMCP: ${edge.url}/mcp\n`);
  await follow(edge);
}

await main().catch(fail);
