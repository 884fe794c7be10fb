import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { r2Endpoint } from '../../builder/publish/s3/address.ts';
import { EdgeplaneError } from '../../src/errors.ts';
import { parseGrants } from '../../src/http/tokens.ts';
import { type Project, writeProject } from './project.ts';
import { WRANGLER, Wrangler } from './wrangler.ts';

export interface DeployOptions {
  /** The token to set if the Worker has none. Default: a new one. */
  token?: string;
  /** Replace the Worker's token with a new one. */
  rotateToken?: boolean;
  dryRun?: boolean;
  say(step: string): void;
}

export interface Deployment {
  url: string;
  endpoint: string;
  bucket: 'created' | 'existed';
  tokenSource: 'new' | 'given' | 'kept';
  /** Only a new one, which exists nowhere else. */
  token?: string;
}

async function accountOf(wrangler: Wrangler): Promise<string> {
  if (process.env.CLOUDFLARE_ACCOUNT_ID) return process.env.CLOUDFLARE_ACCOUNT_ID;
  const { ok, stdout } = await wrangler.run(['whoami', '--json'], { expected: /"loggedIn": ?false/ });
  if (!ok)
    throw new EdgeplaneError('failure', `Log in first with \`npx ${WRANGLER} login\`, or set CLOUDFLARE_API_TOKEN.`);
  const { accounts } = JSON.parse(stdout.slice(stdout.indexOf('{'))) as { accounts: { id: string; name: string }[] };
  if (accounts[0] && accounts.length === 1) return accounts[0].id;
  const choices = accounts.map(({ id, name }) => `\n  ${id}  ${name}`).join('');
  throw new EdgeplaneError('usage', `Set CLOUDFLARE_ACCOUNT_ID to the account to deploy to.${choices}`);
}

async function tokenSourceOf(
  wrangler: Wrangler,
  { token, rotateToken }: DeployOptions,
): Promise<Deployment['tokenSource']> {
  const { stdout } = await wrangler.run(['secret', 'list'], { expected: /Worker ".*" not found/ });
  if (!rotateToken && /"EDGEPLANE_TOKENS?"/.test(stdout)) return 'kept';
  if (!rotateToken && token) return parseGrants(token, undefined) && 'given';
  if (!process.env.CI) return 'new';
  throw new EdgeplaneError(
    'usage',
    "A new token would be printed into this job's log. Deploy from a terminal, or set EDGEPLANE_TOKEN.",
  );
}

/** Gives the Worker's URL. */
async function upload(wrangler: Wrangler, dir: string, { domain }: Project): Promise<string> {
  const output = join(dir, 'output.jsonl');
  wrangler.env.WRANGLER_OUTPUT_FILE_PATH = output;
  await wrangler.run(['deploy'], { shown: true });
  const url = domain ? `https://${domain}` : /"targets":\["(https:[^"]+)"/.exec(readFileSync(output, 'utf8'))?.[1];
  if (url) return url;
  throw new EdgeplaneError(
    'failure',
    'wrangler deployed to no address. Register a workers.dev subdomain, or pass --domain.',
  );
}

async function setUp(wrangler: Wrangler, dir: string, project: Project, options: DeployOptions): Promise<Deployment> {
  const account = await accountOf(wrangler);
  wrangler.env.CLOUDFLARE_ACCOUNT_ID = account;
  const tokenSource = await tokenSourceOf(wrangler, options);
  options.say(`creating the bucket ${project.bucket}`);
  const { ok } = await wrangler.run(['r2', 'bucket', 'create', project.bucket], {
    expected: /code: 10004|already exists/,
  });
  options.say(`uploading the Worker ${project.name}`);
  const url = await upload(wrangler, dir, project);
  // The token comes last, so that no failure loses it. Until it has one, the Worker refuses every question.
  const token = tokenSource === 'new' ? randomBytes(32).toString('hex') : undefined;
  if (tokenSource !== 'kept') {
    options.say('setting its token');
    await wrangler.run(['secret', 'put', 'EDGEPLANE_TOKEN'], { input: token ?? options.token });
  }
  return { url, endpoint: r2Endpoint(account), bucket: ok ? 'created' : 'existed', tokenSource, token };
}

/** Sets up the bucket, the Worker and its token. Run again, it upgrades the Worker and keeps the rest. A dry run gives nothing. */
export async function deploy(project: Project, options: DeployOptions): Promise<Deployment | undefined> {
  const dir = mkdtempSync(join(tmpdir(), 'edgeplane-deploy-'));
  try {
    writeProject(dir, project);
    const wrangler = new Wrangler(dir);
    if (!options.dryRun) return await setUp(wrangler, dir, project, options);
    await wrangler.run(['deploy', '--dry-run'], { shown: true });
    return undefined;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
