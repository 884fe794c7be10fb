import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DigestOptions, digest } from '../../builder/digest/index.ts';
import type { GitHubEvent } from '../../builder/git/ci.ts';
import type { Repository } from '../../builder/git/repository.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { openStore } from '../../builder/store/location.ts';
import { renderMarkdown } from '../../src/answer/markdown.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { Attachment, Store } from '../../src/format/store.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { findEntry } from '../../src/store/open.ts';
import { affected } from '../../src/verbs/affected.ts';
import { storeScope } from '../common/source.ts';
import { completeCommit } from './checkout.ts';
import { attachedAt } from './hosted.ts';

/** A comment holds 65,536 characters. */
const BUDGET = 60_000;

export interface Reporting {
  repository: Repository;
  pull: NonNullable<GitHubEvent['pull_request']>;
  /** What the pull request's head was digested with. */
  digested: DigestOptions & { store: string; plane: string };
  commit: string;
  ref: string;
  /** The published store, if this run can read it. */
  hosted?: string;
  across: boolean;
  token?: string;
}

async function mergeBaseOf({ repository, pull, commit }: Reporting): Promise<string> {
  for (const base of [`refs/remotes/origin/${pull.base?.ref}`, pull.base?.sha]) {
    const found = base && (await repository.tryText(['merge-base', '--end-of-options', base, commit]));
    // A branch that has merged the pull request already shares all of it.
    if (found && found !== commit) return found;
  }
  throw new EdgeplaneError(
    'failure',
    "There is no report, since the checkout lacks the pull request's base. Leave fetch-history on.",
  );
}

/** The hosted store, with this job's snapshots added to the plane. */
async function overlay(
  local: Store,
  hosted: Store | undefined,
  plane: string,
  attachments: Attachment[],
): Promise<Store> {
  const [own, published] = await Promise.all([catalogOf(local, plane), hosted?.catalog(plane)]);
  const snapshots = [...(published?.snapshots ?? []), ...own.snapshots];
  const catalog = { ...own, snapshots, attachments };
  return {
    planes: async () => [...new Set([plane, ...((await hosted?.planes()) ?? [])])].sort(),
    catalog: async (name) => (name === plane ? catalog : hosted?.catalog(name)),
    open: (entry) => (hosted && !own.snapshots.some(({ key }) => key === entry.key) ? hosted : local).open(entry),
  };
}

/** Writes what a pull request affects, as Markdown, and gives the file and its text. */
export async function writeReport(reporting: Reporting): Promise<{ file: string; markdown: string }> {
  const { digested, commit, ref } = reporting;
  const { plane } = digested;
  const vs = await mergeBaseOf(reporting);
  const hosted = reporting.hosted === undefined ? undefined : openStore(reporting.hosted);
  const published = await hosted?.catalog(plane);
  // The routes and symbols that the pull request removes exist only in a snapshot of its base.
  if (!published || !findEntry(published, vs)) {
    const { defaultRef } = await catalogOf(openStore(digested.store), plane);
    await completeCommit(reporting.repository, vs, reporting.token);
    await digest({ ...digested, rev: vs, ops: [], historyText: 0, aside: true });
    await updateCatalog(digested.store, plane, (catalog) => ({ ...catalog, defaultRef }));
  }
  const local = await storeScope(digested.store);
  const across = reporting.across && Boolean(published?.attachments.length);
  const { attachments, remote } = attachedAt(reporting.hosted, published?.attachments ?? [], local.remote);
  const scope = { ...local, remote, store: await overlay(local.store, hosted, plane, attachments) };
  const answer = await ask(affected, { plane, ref: commit, vs, across, budget: BUDGET }, scope);
  const markdown = renderMarkdown({ ...answer, ref });
  const file = join(digested.store, 'report.md');
  writeFileSync(file, `${markdown}\n`);
  return { file, markdown };
}
