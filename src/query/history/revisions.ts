// Resolves a revision to a commit of one snapshot's history.
import { CUT, type RefKind } from '../../format/git/schema.ts';
import { type Commit, commitById, commitsByPrefix, refsByName } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { looksLikeDate, parseDate, parseRevision, REVISION_FORMS, type RevisionStep } from './revision-syntax.ts';

/** Why a revision names no one commit. */
export interface Unresolved {
  reason:
    | 'unknown-revision'
    | 'ambiguous-prefix'
    | 'before-history'
    | 'beyond-shallow'
    | 'beyond-limit'
    | 'beyond-partial'
    | 'not-deployed';
  message: string;
  candidates?: Commit[];
}

export interface RevisionSources {
  /** The catalog's tags, which include those pushed after the snapshot was made. */
  tags?: readonly { name: string; commit: string }[];
  /** The full sha that `deployed:<target>` runs. */
  deployed?: (target: string) => Promise<string | Unresolved>;
}

export const isUnresolved = (found: unknown): found is Unresolved =>
  typeof found === 'object' && found !== null && 'reason' in found;

export const shortSha = (sha: string): string => sha.slice(0, 12);

/** What a name may mean, in git's order; last, the branch that a CI clone has only as `origin/<name>`. */
function refsNamed(name: string): [RefKind, string][] {
  const [, folder, rest = ''] = /^(?:refs\/)?(tags|heads|remotes)\/(.+)/.exec(name) ?? [];
  const qualified: [RefKind, string][] = [];
  if (folder === 'tags') qualified.push(['tag', rest]);
  if (folder === 'heads') qualified.push(['branch', rest], ['remote', `origin/${rest}`]);
  if (folder === 'remotes') qualified.push(['remote', rest]);
  return [...qualified, ['tag', name], ['branch', name], ['remote', name], ['remote', `origin/${name}`]];
}

function unknown({ meta }: History, name: string): Unresolved {
  const message = `No branch, tag or commit ${JSON.stringify(name)} is in this history`;
  if (meta.shallow) return { reason: 'beyond-shallow', message: `${message}; it may lie beyond the shallow clone.` };
  return { reason: 'unknown-revision', message: `${message}. A revision is ${REVISION_FORMS}.` };
}

async function byPrefix(history: History, prefix: string): Promise<number | Unresolved> {
  const [candidates = []] = await commitsByPrefix(history, [prefix]);
  if (candidates.length < 2) return candidates[0]?.id ?? unknown(history, prefix);
  const message = `The prefix ${prefix} is ambiguous: several commits start with it. Give more digits.`;
  return { reason: 'ambiguous-prefix', message, candidates };
}

async function resolveBase(history: History, name: string, sources: RevisionSources): Promise<number | Unresolved> {
  if (name === 'HEAD') return history.meta.head;
  if (name.startsWith('deployed:')) {
    const sha = await sources.deployed?.(name.slice('deployed:'.length));
    if (sha === undefined) return { reason: 'not-deployed', message: `Nothing here says what ${name} runs.` };
    return isUnresolved(sha) ? sha : byPrefix(history, sha);
  }
  if (/^[\da-f]{40}$/i.test(name)) return byPrefix(history, name);
  const ref = (await refsByName(history, refsNamed(name))).find(Boolean);
  if (ref) return ref.commit.id;
  if (name === 'origin/HEAD' && history.meta.defaultBranch) {
    return resolveBase(history, `remotes/origin/${history.meta.defaultBranch}`, sources);
  }
  const late = sources.tags?.find((tag) => tag.name === name.replace(/^(refs\/)?tags\//, ''));
  if (late) return byPrefix(history, late.commit);
  if (looksLikeDate(name)) return walk(history, history.meta.head, { until: parseDate(name) }, name);
  return /^[\da-f]{4,64}$/i.test(name) ? byPrefix(history, name) : unknown(history, name);
}

/** The reason to give for a walk that wanted a parent of `last`, and found none recorded. */
async function ranOut(history: History, last: number, revision: string): Promise<Unresolved> {
  const { sha, committedAt } = await commitById(history, last);
  const commit = `${shortSha(sha)} (${committedAt})`;
  const ended = (reason: Unresolved['reason'], where: string): Unresolved => ({
    reason,
    message: `${revision} is ${where} ${commit}.`,
  });
  const { graph, meta } = history;
  if (!graph.parents(last).includes(CUT)) return ended('before-history', 'before history begins: the first commit is');
  if (meta.lacks === 'trees') return ended('beyond-partial', 'beyond what the partial clone held, which is');
  if (meta.shallow) return ended('beyond-shallow', 'beyond the shallow clone, which ends at');
  return ended('beyond-limit', 'beyond the recorded commits, which end at');
}

async function nthParent(history: History, id: number, nth: number, revision: string): Promise<number | Unresolved> {
  if (nth === 0) return id;
  await history.graph.load(id);
  const parents = history.graph.parents(id);
  const parent = parents[nth - 1];
  if (parent !== undefined && parent !== CUT) return parent;
  if (parents.length === 0 || parents.includes(CUT)) return ranOut(history, id, revision);
  const { sha } = await commitById(history, id);
  return { reason: 'unknown-revision', message: `${revision} names nothing: ${shortSha(sha)} has no parent ${nth}.` };
}

async function walk(
  history: History,
  from: number,
  step: RevisionStep,
  revision: string,
): Promise<number | Unresolved> {
  if ('parent' in step) return nthParent(history, from, step.parent, revision);
  const { graph } = history;
  for (let id = from, walked = 0; ; walked++) {
    if (!graph.has(id)) await graph.load(id);
    if ('until' in step ? graph.time(id) <= step.until : walked === step.ancestor) return id;
    const [parent = CUT] = graph.parents(id);
    if (parent === CUT) return ranOut(history, id, revision);
    id = parent;
  }
}

/** Throws a usage error for text that is no revision at all. */
export async function resolveRevision(
  history: History,
  revision: string,
  sources: RevisionSources = {},
): Promise<Commit | Unresolved> {
  const { base, steps } = parseRevision(revision);
  let found = await resolveBase(history, base, sources);
  for (const step of steps) if (!isUnresolved(found)) found = await walk(history, found, step, revision);
  return isUnresolved(found) ? found : commitById(history, found);
}
