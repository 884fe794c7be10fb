// A stand-in, on loopback, for a GitHub server and a GitLab one: their OIDC issuers, their lists, and git over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterAll } from 'vitest';
import { repository } from '../support/repository.ts';

export const FORGE_TOKEN = 'forge-token';
/** `acme` and `labs` are GitHub organisations. `shop` is a GitLab group, with one subgroup. */
const OWNER_IDS = { acme: 1, labs: 2, stranger: 3, shop: 10, 'shop/web': 11 };
const PAGE = 3;

export async function startForge() {
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const keys = [{ ...(await exportJWK(publicKey)), kid: 'one', alg: 'RS256', use: 'sig' }];
  const repos = [];
  const asked = [];
  const ownerOf = ({ path }) => OWNER_IDS[path.replace(/\/[^/]+$/, '')];

  const sign = ({ exp = '5m', key = privateKey, ...claims }) =>
    new SignJWT(claims).setProtectedHeader({ alg: 'RS256', kid: 'one' }).setIssuedAt().setExpirationTime(exp).sign(key);

  async function serveGit(request, response, { pathname, search }) {
    const [, path, rest] = /^\/(.*)\.git(\/.*)$/.exec(pathname);
    const login = Buffer.from(request.headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
    if (!login.endsWith(`:${FORGE_TOKEN}`)) return response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end();
    const repo = repos.find((each) => each.path === path && !each.broken);
    if (!repo) return response.writeHead(404).end();
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: repo.dir,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: `/.git${rest}`,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    };
    const backend = spawn('git', ['http-backend'], { env });
    request.pipe(backend.stdin.on('error', () => {}));
    const printed = await buffer(backend.stdout);
    const end = printed.indexOf('\r\n\r\n');
    const type = /^Content-Type: (.*)/m.exec(printed.subarray(0, end).toString())?.[1] ?? 'text/plain';
    response.writeHead(200, { 'Content-Type': type }).end(printed.subarray(end + 4));
  }

  async function answer({ headers }, { pathname, searchParams }) {
    if (pathname.endsWith('/.well-known/openid-configuration')) return { jwks_uri: `${url}/keys` };
    if (pathname === '/keys') return { keys };
    if (pathname === '/id-token') {
      const claims = JSON.parse(Buffer.from(headers.authorization.slice('Bearer '.length), 'base64url'));
      return { value: await sign({ ...claims, aud: searchParams.get('audience') }) };
    }
    const [, name, part] = /^\/api\/v[34]\/(?:users|orgs|groups)\/([^/]+)(?:\/(\w+))?$/.exec(pathname) ?? [];
    const owner = decodeURIComponent(name);
    if (!OWNER_IDS[owner] || (part && headers.authorization !== `Bearer ${FORGE_TOKEN}`)) return undefined;
    if (!part) return { id: OWNER_IDS[owner] };
    if (part === 'descendant_groups')
      return Object.entries(OWNER_IDS).flatMap(([path, id]) => (path.startsWith(`${owner}/`) ? { id } : []));
    const owned = repos.filter(({ path }) => path.startsWith(`${owner}/`));
    return owned.map(({ id, path, archived = false, fork = false }) =>
      part === 'repos'
        ? { id, archived, fork, full_name: path, clone_url: `${url}/${path}.git` }
        : { id, archived, path_with_namespace: path, http_url_to_repo: `${url}/${path}.git` },
    );
  }

  const server = createServer(async (request, response) => {
    const address = new URL(request.url, url);
    asked.push(`${request.method} ${address.pathname}`);
    if (address.pathname.includes('.git/')) return serveGit(request, response, address);
    const value = await answer(request, address);
    if (!Array.isArray(value)) return response.writeHead(value ? 200 : 404).end(JSON.stringify(value ?? {}));
    const end = PAGE * Number(address.searchParams.get('page'));
    const link = end < value.length ? { Link: `<${url}/next>; rel="next"` } : {};
    response.writeHead(200, link).end(JSON.stringify(value.slice(end - PAGE, end)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const issuer = `${url}/_services/token`;

  /** The claims of a GitHub job, by default that of a push to main. All of GitHub's are strings. */
  const gitHubClaims = (repo, more = {}) => ({
    iss: issuer,
    repository: repo.path,
    repository_id: String(repo.id),
    repository_owner_id: String(ownerOf(repo)),
    ref: 'refs/heads/main',
    ref_protected: 'false',
    event_name: 'push',
    run_id: '1',
    ...more,
  });

  return {
    url,
    asked,
    sign,
    gitHubClaims,
    /** What `deploy` makes of `--github acme --github labs --gitlab shop`. */
    owners: [
      { kind: 'github', server: url, name: 'acme', issuer, ids: [1] },
      { kind: 'github', server: url, name: 'labs', issuer, ids: [2] },
      { kind: 'gitlab', server: url, name: 'shop', issuer: url, ids: [10, 11] },
    ],
    /** A new repository. Change its `path` to rename it. */
    create(path, files, more = {}) {
      repos.push({ ...repository(files, path.split('/').at(-1)), path, id: 100 + repos.length, ...more });
      return repos.at(-1);
    },
    /** The variables of a GitHub job that has the permission `id-token: write`. */
    gitHubJob(repo, more = {}) {
      const claims = gitHubClaims(repo, more);
      return {
        GITHUB_SERVER_URL: url,
        GITHUB_REPOSITORY: repo.path,
        GITHUB_REPOSITORY_ID: claims.repository_id,
        GITHUB_EVENT_NAME: claims.event_name,
        GITHUB_REF: claims.ref,
        GITHUB_RUN_ID: claims.run_id,
        GITHUB_SHA: repo.git('rev-parse', 'HEAD'),
        ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/id-token?api-version=2.0`,
        ACTIONS_ID_TOKEN_REQUEST_TOKEN: Buffer.from(JSON.stringify(claims)).toString('base64url'),
      };
    },
    /** The variables of a GitLab job with `id_tokens`. With `request` it is that merge request's. */
    async gitLabJob(repo, aud, { branch = 'main', request = undefined, ...more } = {}) {
      const claims = { iss: url, aud, project_path: repo.path, project_id: String(repo.id), pipeline_id: '1' };
      const pipeline = { ref: branch, ref_type: 'branch', pipeline_source: request ? 'merge_request_event' : 'push' };
      return {
        CI_SERVER_URL: url,
        CI_PROJECT_ID: String(repo.id),
        CI_DEFAULT_BRANCH: 'main',
        CI_COMMIT_SHA: repo.git('rev-parse', 'HEAD'),
        ...(request ? { CI_MERGE_REQUEST_IID: String(request) } : { CI_COMMIT_BRANCH: branch }),
        EDGEPLANE_ID_TOKEN: await sign({ ...claims, ...pipeline, namespace_id: String(ownerOf(repo)), ...more }),
      };
    },
  };
}
