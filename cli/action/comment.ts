import { EdgeplaneError } from '../../src/common/errors.ts';

const PAGE = 100;
const TIMEOUT_MS = 30_000;

interface Comment {
  id: number;
  body?: string;
  user?: { login?: string; type?: string } | null;
}

export interface Posting {
  token: string;
  pull: number;
  plane: string;
  /** The CI run's id, so that a slow job does not put an old report over a new one. */
  order?: number;
  markdown: string;
}

async function call<T>(token: string, method: string, path: string, body?: string): Promise<T> {
  const response = await fetch(`${process.env.GITHUB_API_URL ?? 'https://api.github.com'}${path}`, {
    method,
    headers: {
      Authorization: `Bearer ${token}`,
      Accept: 'application/vnd.github+json',
      'Content-Type': 'application/json',
    },
    body: body === undefined ? undefined : JSON.stringify({ body }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const text = await response.text();
  if (response.ok) return JSON.parse(text || 'null');
  const cure = response.status === 403 ? ' The job needs the permission pull-requests: write.' : '';
  throw new EdgeplaneError('failure', `GitHub answered HTTP ${response.status} to ${method} ${path}.${cure}`);
}

/** Writes a plane's one comment on a pull request, or brings it up to date. */
export async function keepComment({ token, pull, plane, order = 0, markdown }: Posting): Promise<void> {
  const issues = `/repos/${process.env.GITHUB_REPOSITORY}/issues`;
  const marker = `<!-- edgeplane ${Buffer.from(plane).toString('hex')} run `;
  const body = `${marker}${order} -->\n${markdown}`;
  // A workflow's own token has no user, and writes as a bot.
  const me = await call<Comment['user']>(token, 'GET', '/user').catch(() => undefined);
  const isOurs = ({ body, user }: Comment): boolean =>
    Boolean(body?.startsWith(marker)) && (me?.login ? user?.login === me.login : user?.type !== 'User');
  const ours: Comment[] = [];
  for (let page = 1, full = true; full; page++) {
    const comments = await call<Comment[]>(token, 'GET', `${issues}/${pull}/comments?per_page=${PAGE}&page=${page}`);
    ours.push(...comments.filter(isOurs));
    full = comments.length === PAGE;
  }
  if (ours.some((comment) => Number.parseInt(comment.body?.slice(marker.length) ?? '', 10) > order)) return;
  const [first, ...doubles] = ours;
  if (first) await call(token, 'PATCH', `${issues}/comments/${first.id}`, body);
  else await call(token, 'POST', `${issues}/${pull}/comments`, body);
  // Two first runs at once may each have written one.
  for (const { id } of doubles) await call(token, 'DELETE', `${issues}/comments/${id}`);
}
