import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { assetPath } from '../builder/common/assets.ts';
import { environmentToken, repositoryPlane, storeLocation } from '../cli/common/options.ts';
import { EdgeplaneError } from '../src/common/errors.ts';
import { choosePort, ensureBuilt, fail, follow, startWithEnvironment, typedIn } from './edge/run.ts';

/** The token, and how its user gets it. It is never printed, since terminals end up in logs. */
function tokenFor(store: string): { token: string; where: string } {
  const given = environmentToken();
  if (given) return { token: given.trim(), where: 'echo $EDGEPLANE_TOKEN' };
  const file = join(store, 'token');
  if (!existsSync(file)) writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600 });
  const quoted = /^[\w./-]+$/.test(file) ? file : `'${file.replaceAll("'", `'\\''`)}'`;
  return { token: readFileSync(file, 'utf8').trim(), where: `cat ${quoted}` };
}

async function sample(url: string, token: string, question: string): Promise<string> {
  const response = await fetch(`${url}${question}`, { headers: { Authorization: `Bearer ${token}` } });
  if (response.ok) return response.text();
  throw new EdgeplaneError('failure', `The Worker answered ${response.status}: ${await response.text()}`);
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    options: { store: text, plane: text, port: text },
    allowPositionals: true,
  });
  if (positionals.length > 1)
    throw new EdgeplaneError('usage', 'usage: npm start -- [DIR] [--store DIR] [--plane NAME] [--port N]');
  const dir = positionals[0] === undefined ? process.cwd() : resolve(typedIn, positionals[0]);
  const store = resolve(typedIn, storeLocation(values, dir));
  const plane = values.plane ?? repositoryPlane(dir);
  const port = await choosePort(values.port);
  await ensureBuilt();

  const digest = [assetPath('cli.js'), 'digest', dir, '--store', store, `--plane=${plane}`];
  const { status } = spawnSync(process.execPath, digest, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);

  const { token, where } = tokenFor(store);
  process.env.EDGEPLANE_TOKEN = token;
  const edge = await startWithEnvironment(store, port);
  const question = `/v1/planes/${encodeURIComponent(plane)}/status?format=text`;
  const answer = await sample(edge.url, token, question);
  const lines = [
    `\n$ curl -H "Authorization: Bearer $(${where})" "${edge.url}${question}"`,
    answer,
    `\nMCP URL  ${edge.url}/mcp`,
    `Token    ${where}`,
    'The Worker is running in workerd, over local R2. Ctrl-C stops it.\n',
  ];
  process.stdout.write(lines.join('\n'));
  await follow(edge);
}

await main().catch(fail);
