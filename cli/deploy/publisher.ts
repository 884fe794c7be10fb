// The second Worker, through which CI jobs publish with no stored key. It lies beside the first, on the same bucket.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { assetPath } from '../../builder/common/assets.ts';
import { issuerOf, type Organisation, ownerIdsOf } from '../../builder/git/hosts.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { TrustedOwner } from '../../src/format/changes/publisher.ts';
import { currentBindings } from './current.ts';
import { type Project, restrictionOf } from './project.ts';
import { Wrangler } from './wrangler.ts';

const SUFFIX = '-publish';
const MAX_NAME_LENGTH = 63;
/** What Cloudflare lets one variable hold. */
const MAX_VARIABLE_BYTES = 5_000;

export interface PublisherDeployment {
  /** What a job gives as its store, and as its token's audience. */
  url: string;
  /** The addresses of the organisations and groups whose repositories may publish. */
  owners: string[];
}

/** Asks each host for the ids behind these names. It changes nothing, so it runs before the rest of a deploy. */
export async function trustedOwners(name: string, organisations: readonly Organisation[]): Promise<TrustedOwner[]> {
  if (organisations.length && (name + SUFFIX).length > MAX_NAME_LENGTH)
    throw new EdgeplaneError('usage', `--name must leave room for ${SUFFIX} within ${MAX_NAME_LENGTH} characters.`);
  const owners = await Promise.all(
    organisations.map(async (each) => {
      const { kind, server, path } = each;
      return { kind, server, name: path, issuer: issuerOf(each), ids: await ownerIdsOf(each) };
    }),
  );
  if (JSON.stringify(owners).length <= MAX_VARIABLE_BYTES) return owners;
  throw new EdgeplaneError('usage', 'These owners have more subgroups than a Worker can list, which is about 500.');
}

function writePublisher(dir: string, project: Project, owners: TrustedOwner[], url: string): void {
  const { name, bucket, prefix, domain } = project;
  const config = {
    ...parse(readFileSync(assetPath('wrangler.toml'), 'utf8')),
    name: name + SUFFIX,
    main: 'worker/worker.js',
    r2_buckets: [{ binding: 'BUCKET', bucket_name: bucket, jurisdiction: restrictionOf(project) }],
    vars: { EDGEPLANE_PREFIX: prefix, EDGEPLANE_OWNERS: JSON.stringify(owners), EDGEPLANE_AUDIENCE: url },
    preview_urls: false,
    workers_dev: !domain,
    routes: domain ? [{ pattern: new URL(url).host, custom_domain: true }] : undefined,
  };
  mkdirSync(dir, { recursive: true });
  cpSync(assetPath('publisher'), join(dir, 'worker'), { recursive: true });
  writeFileSync(join(dir, 'wrangler.json'), JSON.stringify(config));
}

interface Beside {
  /** The first Worker's folder, its project, and the address that it got. */
  dir: string;
  project: Project;
  url: string;
  /** The environment that wrangler runs in. */
  env: NodeJS.ProcessEnv;
}

/** Deploys the publisher if owners are named, which replace its former ones, or upgrades it if it exists. */
export async function deployPublisher(
  { dir: parent, project, url: first, env }: Beside,
  { owners: named = [], dryRun, say }: { owners?: TrustedOwner[]; dryRun?: boolean; say(step: string): void },
): Promise<PublisherDeployment | undefined> {
  if (named.length === 0 && (dryRun || (project.name + SUFFIX).length > MAX_NAME_LENGTH)) return undefined;
  const url = project.domain ? `https://publish.${project.domain.toLowerCase()}` : first.replace('.', `${SUFFIX}.`);
  const dir = join(parent, 'publisher');
  const wrangler = new Wrangler(dir);
  Object.assign(wrangler.env, env);
  writePublisher(dir, project, named, url);
  const bindings = named.length ? [] : await currentBindings(wrangler);
  const kept = bindings.find(({ name }) => name === 'EDGEPLANE_OWNERS')?.text;
  const owners: TrustedOwner[] = kept ? JSON.parse(kept) : named;
  if (owners.length === 0) return undefined;
  if (kept) writePublisher(dir, project, owners, url);
  if (!dryRun) say(`uploading the Worker ${project.name}${SUFFIX}`);
  await wrangler.run(dryRun ? ['deploy', '--dry-run'] : ['deploy'], { shown: true });
  return { url, owners: owners.map(({ server, name }) => `${server}/${name}`) };
}

export function formatPublisher(publisher: PublisherDeployment | undefined): string {
  if (!publisher)
    return 'publish  not set up; --github ORGANISATION or --gitlab GROUP lets CI jobs publish with no key';
  return `publish  ${publisher.url} (for the jobs of ${publisher.owners.join(', ')})`;
}
