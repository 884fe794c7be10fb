import type { Command } from 'commander';
import { isBucket } from '../../builder/store/s3/address.ts';
import { environmentStore, environmentToken, type StoreOptions, withStoreOptions } from '../common/options.ts';
import { type OrganisationFlags, organisationsOf, withOrganisations } from '../common/organisations.ts';
import { type Deployment, type DeployOptions, deploy } from '../deploy/deploy.ts';
import { type Choices, projectOf, storeOf } from '../deploy/project.ts';
import { formatPublisher, trustedOwners } from '../deploy/publisher.ts';

type Flags = StoreOptions &
  OrganisationFlags &
  Choices &
  Pick<DeployOptions, 'rotateToken' | 'dryRun'> & { json?: boolean };

function formatDeployment(
  { url, publisher, store, endpoint, bucket, oauth, tokenSource, token }: Deployment,
  plane?: string,
): string {
  const tokens = {
    new: `${token}\n         It is shown only this once. Clients read it from EDGEPLANE_TOKEN.`,
    given: 'set from EDGEPLANE_TOKEN',
    kept: 'unchanged; --rotate-token makes a new one',
  };
  return `deployed ${url}
mcp      ${url}/mcp${plane ? `/${encodeURIComponent(plane)}` : ''}
${formatPublisher(publisher)}
store    ${store} (the bucket ${bucket === 'created' ? 'was created' : 'was there already'})
endpoint ${endpoint}
token    ${tokens[tokenSource]}
         For each person or dashboard: edgeplane token create NAME --store ${store}
oauth    ${oauth ? 'on; --no-oauth turns it off' : 'off; --oauth turns it on, for claude.ai and ChatGPT'}

In Cloudflare's dashboard, under R2, create an API token with Object Read & Write on this bucket alone.
${publisher ? 'Give its key to the scheduled sync alone, and the publish address to the Action' : 'Give its key, the store and the endpoint to the Action'} (docs/hosting.md), then check with:
  edgeplane doctor --url ${url}
`;
}

async function run({ json, ...flags }: Flags): Promise<void> {
  const ambient = environmentStore();
  const choices = { ...flags, store: flags.store || (ambient && isBucket(ambient) ? ambient : undefined) };
  const project = projectOf(choices);
  const store = storeOf(project);
  const say = (step: string): void => void process.stderr.write(`${step}\n`);
  const owners = await trustedOwners(project.name, organisationsOf(flags));
  const done = await deploy(choices, { ...flags, owners, token: environmentToken(), say });
  const planned = `A dry run, which changed nothing. The Worker passed wrangler's checks. A real run would:
  create the R2 bucket ${project.bucket}${project.jurisdiction ? ` in the ${project.jurisdiction} jurisdiction` : ''}, unless it exists
  upload the Worker ${project.name}, which reads ${store}, to ${project.domain ?? 'workers.dev'}
  ${owners.length ? `upload the Worker ${project.name}-publish, for the jobs of ${owners.map(({ name }) => name).join(', ')}` : 'upgrade its publisher, if it has one'}
  ${flags.rotateToken ? 'replace its token with a new one' : 'give it a token, unless it has one'}
  ${flags.oauth === undefined ? 'leave OAuth as it is' : flags.oauth ? 'turn OAuth on, with a KV namespace' : 'turn OAuth off'}
A Worker that exists keeps the store and the domain that you do not name.
`;
  if (json) process.stdout.write(`${JSON.stringify({ name: project.name, store, dryRun: !done, ...done })}\n`);
  else process.stdout.write(done ? formatDeployment(done, flags.plane) : planned);
}

export function register(program: Command): void {
  withStoreOptions(
    withOrganisations(program.command('deploy'), 'set up a second Worker, for publishing with no key from'),
    'the plane whose MCP URL to print',
    's3://BUCKET/PREFIX (default: $EDGEPLANE_STORE, else the one that it reads now, else a bucket named as the Worker is)',
  )
    .description('Set up the R2 bucket, the Worker and its token on Cloudflare, or upgrade the Worker')
    .option('--name <name>', "the Worker's name", 'edgeplane')
    .option('--domain <host>', 'serve at this host of one of your zones, or at workers.dev (default: as last time)')
    .option(
      '--jurisdiction <name>',
      "the bucket's: eu, us, fedramp or default (default: that of the bucket, if it exists)",
    )
    .option(
      '--oauth',
      'let hosted agents, such as claude.ai and ChatGPT, connect by OAuth (default: as last time, else off)',
    )
    .option('--no-oauth', 'turn OAuth off')
    .option('--rotate-token', 'replace the token with a new one')
    .option('--dry-run', 'have wrangler check the Worker, and change nothing')
    .option('--json', 'print the result as JSON')
    .action(run);
}
