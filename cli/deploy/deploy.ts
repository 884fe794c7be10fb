import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { r2Endpoint } from '../../builder/store/s3/address.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { TrustedOwner } from '../../src/format/changes/publisher.ts';
import { parseGrants } from '../../src/http/tokens.ts';
import { createBucket, findJurisdiction } from './bucket.ts';
import { currentChoices } from './current.ts';
import { oauthNamespace } from './oauth.ts';
import { type Choices, type Project, projectOf, restrictionOf, storeOf, writeProject } from './project.ts';
import { deployPublisher, type PublisherDeployment } from './publisher.ts';
import { jsonIn, WRANGLER, Wrangler } from './wrangler.ts';

export interface DeployOptions {
  /** The token to set if the Worker has none. Default: a new one. */
  token?: string;
  /** Replace the Worker's token with a new one. */
  rotateToken?: boolean;
  dryRun?: boolean;
  /** Whose CI jobs may publish. With none, a publisher that exists keeps its own. */
  owners?: TrustedOwner[];
  say(step: string): void;
}

export interface Deployment {
  url: string;
  store: string;
  endpoint: string;
  publisher?: PublisherDeployment;
  bucket: 'created' | 'existed';
  oauth: boolean;
  tokenSource: 'new' | 'given' | 'kept';
  /** The token, given only when it is new and so exists nowhere else. */
  token?: string;
}

async function accountOf(wrangler: Wrangler): Promise<string> {
  if (process.env.CLOUDFLARE_ACCOUNT_ID) return process.env.CLOUDFLARE_ACCOUNT_ID;
  const me = await wrangler.run(['whoami', '--json'], { expected: /"loggedIn": ?false/ });
  if (!me.ok)
    throw new EdgeplaneError('failure', `Log in first with \`npx ${WRANGLER} login\`, or set CLOUDFLARE_API_TOKEN.`);
  const { accounts } = jsonIn<{ accounts: { id: string; name: string }[] }>(me);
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

/** Uploads the Worker, and gives its URL. */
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

/** What was not chosen this time stays as it is deployed. */
async function projectFor(wrangler: Wrangler, choices: Choices): Promise<Project> {
  const current = await currentChoices(wrangler);
  const project = projectOf({
    ...choices,
    store: choices.store ?? current.store,
    domain: choices.domain ?? current.domain,
  });
  const bound = current.store?.startsWith(`s3://${project.bucket}/`) ? current.jurisdiction : undefined;
  project.jurisdiction ??= bound ?? (await findJurisdiction(wrangler, project.bucket));
  if (choices.oauth !== false) project.oauthNamespace = current.oauthNamespace;
  return project;
}

async function setUp(wrangler: Wrangler, dir: string, choices: Choices, options: DeployOptions): Promise<Deployment> {
  const account = await accountOf(wrangler);
  wrangler.env.CLOUDFLARE_ACCOUNT_ID = account;
  const tokenSource = await tokenSourceOf(wrangler, options);
  const project = await projectFor(wrangler, choices);
  if (choices.oauth) project.oauthNamespace ??= await oauthNamespace(wrangler, project.name, options.say);
  writeProject(dir, project);
  options.say(`creating the bucket ${project.bucket} in the ${project.jurisdiction} jurisdiction`);
  const created = await createBucket(wrangler, project);
  options.say(`uploading the Worker ${project.name}`);
  const url = await upload(wrangler, dir, project);
  const publisher = await deployPublisher({ dir, project, url, env: wrangler.env }, options);
  // The token comes last, so that no failure loses it. Until it has one, the Worker refuses every question.
  const token = tokenSource === 'new' ? randomBytes(32).toString('hex') : undefined;
  if (tokenSource !== 'kept') {
    options.say('setting its token');
    await wrangler.run(['secret', 'put', 'EDGEPLANE_TOKEN'], { input: token ?? options.token });
  }
  return {
    url,
    publisher,
    store: storeOf(project),
    endpoint: r2Endpoint(account, restrictionOf(project)),
    bucket: created ? 'created' : 'existed',
    oauth: project.oauthNamespace !== undefined,
    tokenSource,
    token,
  };
}

/** Sets up the bucket, the Worker and its token. Run again, it upgrades the Worker and keeps the rest. A dry run gives nothing. */
export async function deploy(choices: Choices, options: DeployOptions): Promise<Deployment | undefined> {
  const dir = mkdtempSync(join(tmpdir(), 'edgeplane-deploy-'));
  try {
    writeProject(dir, projectOf(choices));
    const wrangler = new Wrangler(dir);
    if (!options.dryRun) return await setUp(wrangler, dir, choices, options);
    await wrangler.run(['deploy', '--dry-run'], { shown: true });
    const url = `https://${choices.name}.example.workers.dev`;
    await deployPublisher({ dir, project: projectOf(choices), url, env: wrangler.env }, options);
    return undefined;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
