// What GitHub and GitLab say of an organisation or a group: its ids, and its repositories.
import { z } from 'zod';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';

export type HostKind = 'github' | 'gitlab';

/** A GitHub organisation or a GitLab group. */
export interface Organisation {
  kind: HostKind;
  /** Such as `https://github.com`. */
  server: string;
  /** Such as `acme`, or `acme/platform` for a subgroup. */
  path: string;
  /** The token for the host's API and for cloning, if one is set. */
  token?: string;
}

export interface HostedRepository {
  /** As a catalog records it: `https://github.com#1296269`. */
  id: string;
  path: string;
  url: string;
  /** Set for one that is no live work of the organisation's own. */
  aside?: 'archived' | 'a fork';
}

const TIMEOUT_MS = 60_000;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const HOSTS = {
  github: { label: 'GitHub', server: 'https://github.com', serverVariable: 'GITHUB_SERVER_URL', token: 'GITHUB_TOKEN' },
  gitlab: { label: 'GitLab', server: 'https://gitlab.com', serverVariable: 'CI_SERVER_URL', token: 'GITLAB_TOKEN' },
};

/** Reads `acme`, or its address in a browser. A bare name is on the host that the CI job runs for, else the public one. */
export function organisationOf(kind: HostKind, written: string, env: NodeJS.ProcessEnv): Organisation {
  const host = HOSTS[kind];
  const text = written.trim();
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  const server = url?.origin ?? (env[host.serverVariable] || host.server).replace(/\/+$/, '');
  const path = (url?.pathname.replace(/^\/(orgs|groups)\//, '') ?? text).replace(/^\/+|\/+$/g, '');
  const refuse = (fault: string): EdgeplaneError => new EdgeplaneError('usage', `--${kind} ${fault}.`);
  if (!(kind === 'github' ? /^\w[\w-]*$/ : /^\w[\w.-]*(\/\w[\w.-]*)*$/).test(path))
    throw refuse(`must be a name such as acme, or an address such as ${host.server}/acme`);
  if (!server.startsWith('https://') && !LOOPBACK.includes(new URL(server).hostname))
    throw refuse('must be on an https:// host, since a token is sent to it');
  return { kind, server, path, token: env[host.token]?.trim() || undefined };
}

/** GitHub's public service and its regional ones have hosts for these. A server of one's own has paths. */
const isGitHubCloud = (server: string): boolean => /^https:\/\/(github\.com|[\w-]+\.ghe\.com)$/.test(server);

function apiOf({ kind, server }: Organisation): string {
  if (kind === 'gitlab') return `${server}/api/v4`;
  return isGitHubCloud(server) ? server.replace('://', '://api.') : `${server}/api/v3`;
}

/** Who signs the OIDC tokens of the organisation's CI jobs. */
export function issuerOf({ kind, server }: Organisation): string {
  if (kind === 'gitlab') return server;
  if (server === HOSTS.github.server) return 'https://token.actions.githubusercontent.com';
  return isGitHubCloud(server) ? server.replace('://', '://token.actions.') : `${server}/_services/token`;
}

async function get<T>(
  organisation: Organisation,
  path: string,
  schema: z.ZodType<T>,
): Promise<{ value: T; more: boolean }> {
  const { kind, token } = organisation;
  const { label, token: variable } = HOSTS[kind];
  const failed = (cause: string): EdgeplaneError =>
    new EdgeplaneError(
      'failure',
      `${label} at ${organisation.server} could not be asked about ${organisation.path}: ${cause}.`,
    );
  const headers = { Accept: 'application/json', ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(apiOf(organisation) + path, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: Error) => Promise.reject(failed(messageOf(error.cause ?? error))),
  );
  const { status } = response;
  if (status === 429 || (response.headers.get('X-RateLimit-Remaining') === '0' && !response.ok))
    throw failed(`its limit of calls is used up${token ? '' : `. Set ${variable}`}`);
  if (!response.ok)
    throw failed(
      `it answered HTTP ${status}${status < 500 ? `. Check the name, and that ${variable} may read it` : ''}`,
    );
  const { data } = schema.safeParse(await response.json().catch(() => undefined));
  if (data === undefined) throw failed(`it does not answer as ${label} does`);
  return { value: data, more: /rel="next"/.test(response.headers.get('Link') ?? '') };
}

/** Every page of a list. Pages are asked for by number, so the token follows no address that a reply gives. */
async function listed<T>(organisation: Organisation, path: string, item: z.ZodType<T>): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; ; page++) {
    const { value, more } = await get(organisation, `${path}&per_page=100&page=${page}`, z.array(item));
    items.push(...value);
    if (!more) return items;
  }
}

const withId = z.object({ id: z.number() });
const groupOf = ({ path }: Organisation): string => `/groups/${encodeURIComponent(path)}`;

/** The ids that a job's token may give for its repository's owner. On GitLab that is the nearest subgroup's. */
export async function ownerIdsOf(organisation: Organisation): Promise<number[]> {
  if (organisation.kind === 'github')
    return [(await get(organisation, `/users/${organisation.path}`, withId)).value.id];
  const { value } = await get(organisation, `${groupOf(organisation)}?with_projects=false`, withId);
  const subgroups = await listed(organisation, `${groupOf(organisation)}/descendant_groups?all_available=true`, withId);
  return [value, ...subgroups].map(({ id }) => id);
}

const common = withId.extend({ archived: z.boolean().optional() });
const gitHubRepository = common.extend({ full_name: z.string(), clone_url: z.string(), fork: z.boolean() });
const gitLabProject = common.extend({
  path_with_namespace: z.string(),
  http_url_to_repo: z.string(),
  forked_from_project: z.unknown().optional(),
});

/** Every repository that the token can see, oldest first. On GitLab that includes those of subgroups. */
export async function repositoriesOf(organisation: Organisation): Promise<HostedRepository[]> {
  const one = (
    { id, archived }: z.output<typeof common>,
    path: string,
    url: string,
    fork: unknown,
  ): HostedRepository => ({
    id: `${organisation.server}#${id}`,
    path,
    url,
    aside: archived ? 'archived' : fork ? 'a fork' : undefined,
  });
  if (organisation.kind === 'github') {
    const path = `/orgs/${organisation.path}/repos?type=all&sort=created&direction=asc`;
    const repositories = await listed(organisation, path, gitHubRepository);
    return repositories.map((each) => one(each, each.full_name, each.clone_url, each.fork));
  }
  const path = `${groupOf(organisation)}/projects?include_subgroups=true&with_shared=false&order_by=id&sort=asc`;
  const projects = await listed(organisation, path, gitLabProject);
  return projects.map((each) => one(each, each.path_with_namespace, each.http_url_to_repo, each.forked_from_project));
}
