import type { Repository } from '../git/repository.ts';

export interface Rebase {
  branch: string;
  time: number;
  before: string | null;
  after: string;
  onto: string;
}

interface ReflogEntry {
  sha: string;
  ref: string;
  time: number;
  message: string;
}

// The words before the brackets are the command that was typed: `rebase -i`, `pull --rebase origin main`.
const BRANCH_REBASED = /^(?:rebase|pull).*?(?:\(finish\)| finished): refs\/heads\/(\S+) onto ([\da-f]+)$/;
const HEAD_RETURNED = /^(?:rebase|pull).*?\(finish\): returning to refs\/heads\/(\S+)$/;
const HEAD_STARTED = /^(?:rebase|pull).*?\(start\): /;

/** Each ref's entries, newest first. */
async function readReflog(repository: Repository, which: string): Promise<ReflogEntry[]> {
  const args = ['log', '--walk-reflogs', '--no-show-signature', '--date=unix', '--format=%H %gD %gs', which, '--'];
  return [...((await repository.tryText(args)) ?? '').matchAll(/^(\w+) (\S+)@\{(\d+)\} (.*)$/gm)].map(
    ([, sha = '', ref = '', time, message = '']) => ({ sha, ref, time: Number(time), message }),
  );
}

/** The reflogs' rebases, newest first. Those of a deleted branch are left only in HEAD's reflog. */
export async function readRebases(repository: Repository): Promise<Rebase[]> {
  const [branches, head] = await Promise.all([readReflog(repository, '--branches'), readReflog(repository, 'HEAD')]);
  const rebases: Rebase[] = [];
  for (const [i, { sha, ref, time, message }] of branches.entries()) {
    const [, branch, onto] = BRANCH_REBASED.exec(message) ?? [];
    if (!branch || !onto) continue;
    const before = branches.find((entry, j) => j > i && entry.ref === ref)?.sha ?? null;
    rebases.push({ branch, time, before, after: sha, onto });
  }
  for (const [i, { sha, time, message }] of head.entries()) {
    const branch = HEAD_RETURNED.exec(message)?.[1];
    if (!branch || rebases.some((known) => known.branch === branch && known.after === sha)) continue;
    const start = head.find((entry, j) => j > i && HEAD_STARTED.test(entry.message));
    if (start) rebases.push({ branch, time, before: null, after: sha, onto: start.sha });
  }
  return rebases.sort((a, b) => b.time - a.time);
}
