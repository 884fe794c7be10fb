import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { digest } from '../../builder/digest/index.ts';
import { currentJob, type GitHubEvent, gitHubEvent } from '../../builder/git/ci.ts';
import { repositoryName } from '../../builder/git/locate.ts';
import { holds } from '../../builder/git/remote.ts';
import type { Repository } from '../../builder/git/repository.ts';
import { planeAt } from '../../builder/publish/destination.ts';
import { publish } from '../../builder/publish/publish.ts';
import { openStore } from '../../builder/store/location.ts';
import { isPublisher } from '../../builder/store/publisher/client.ts';
import { hasIdToken } from '../../builder/store/publisher/token.ts';
import { isBucket } from '../../builder/store/s3/address.ts';
import { codeBlock } from '../../src/answer/markdown.ts';
import { messageOf } from '../../src/common/errors.ts';
import { merged } from '../../src/format/changes/record.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { showProgress } from '../digest/progress.ts';
import { formatReport } from '../digest/report.ts';
import { formatPublish } from '../publish/reports.ts';
import { completeCheckout, openCheckout } from './checkout.ts';
import { keepComment } from './comment.ts';
import { pruneStore } from './hosted.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { writeReport } from './report.ts';
import { addSummary, annotate, log, setOutputs } from './runner.ts';

const SUMMARY_CHARACTERS = 100_000;

/** Reports an error as a warning, for a step that must not fail a job whose snapshot is published. */
const warn = (error: unknown): undefined => void annotate('warning', messageOf(error));

const isFork = ({ pull_request: pull, repository }: GitHubEvent): boolean =>
  pull !== undefined && pull.head?.repo?.full_name !== (pull.base?.repo ?? repository)?.full_name;

/** GitHub gives no secrets and no OIDC token to a fork's pull request or to Dependabot. Anywhere else, a missing key is a fault. */
function reachableStore({ store }: Inputs, event: GitHubEvent): string | undefined {
  const secretless = isFork(event) || process.env.GITHUB_ACTOR === 'dependabot[bot]';
  const lacksKey = (location: string): boolean =>
    isPublisher(location) ? !hasIdToken(process.env) : isBucket(location) && !process.env.AWS_SECRET_ACCESS_KEY;
  if (store && !(secretless && lacksKey(store))) return store;
  annotate('notice', `Nothing is published, since ${store ? 'this run has no secrets' : 'the input store is empty'}.`);
  return undefined;
}

/** The ref that this event ended, if it ended one. */
function closedRef(event: GitHubEvent): string | undefined {
  const { action, pull_request: pull, number = pull?.number, ref, ref_type, deleted } = event;
  if (pull) return action === 'closed' ? `pull/${number}` : undefined;
  if (process.env.GITHUB_EVENT_NAME === 'delete') return `refs/${ref_type === 'tag' ? 'tags' : 'heads'}/${ref}`;
  return deleted ? ref : undefined;
}

function tell(title: string, text: string): void {
  log(text);
  addSummary(`### ${title}\n\n${codeBlock(text.slice(0, SUMMARY_CHARACTERS))}`);
}

/** A workflow may check out another repository than its own, and the event says nothing about that one. */
async function isOwn(repository: Repository, { pull_request: pull }: GitHubEvent): Promise<boolean> {
  for (const commit of [process.env.GITHUB_SHA, pull?.head?.sha, pull?.base?.sha]) {
    if (commit && (await holds(repository, commit))) return true;
  }
  return false;
}

async function run(): Promise<void> {
  const whole = gitHubEvent(process.env);
  const inputs = readInputs(whole);
  const to = reachableStore(inputs, whole);
  // A wrong key or bucket is told before the work, not after it.
  const chosen = to ? await planeAt(to, inputs.plane) : inputs.plane;
  const repository = await openCheckout(inputs.path);
  const own = await isOwn(repository, whole);
  const event = own ? whole : {};
  const plane = chosen ?? ((own && process.env.GITHUB_REPOSITORY?.split('/')[1]) || repositoryName(repository.root));
  setOutputs({ plane, published: false });
  const closed = closedRef(event);
  if (closed) return to ? pruneStore(to, plane, repository, { keep: inputs.keep, drop: [closed] }) : undefined;

  const { ops, historyText, cache, keep } = inputs;
  const dir = repository.root;
  const rev = await completeCheckout(repository, event, inputs);
  const from = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'edgeplane-store-'));
  const { progress } = showProgress({ write: log }, process.env);
  const options = { dir, rev, plane, ops, historyText, cache, progress, store: from };
  const digested = await digest(options);
  tell('Edgeplane digest', formatReport(digested));
  const job = own ? currentJob(process.env) : undefined;
  setOutputs({ commit: digested.commit, ref: job?.ref.name ?? digested.ref, 'local-store': from });

  if (to) {
    const digestedTo = await catalogOf(openStore(from), plane);
    // A workflow that many repositories share may list each of them.
    const attached = inputs.attach.filter((name) => name !== plane).map((name) => ({ name }));
    const catalog = { ...digestedTo, attachments: merged(digestedTo.attachments, attached) };
    // Whatever was checked out for a pull request, it must not move a branch.
    const as = job?.ref.kind === 'pull' ? job.ref.name : undefined;
    const published = await publish({ from, to, catalog, dir, as, progress });
    tell('Edgeplane publish', formatPublish(published));
    setOutputs({ published: true, ref: published.ref });
    if (published.ref === published.defaultRef && keep !== Infinity) {
      await pruneStore(to, plane, repository, { keep, repository }).catch(warn);
    }
  }

  const { pull_request: pull, number = pull?.number } = event;
  if (!pull || !number) return;
  const reporting = { repository, pull, digested: options, commit: digested.commit, ref: `pull/${number}` };
  const report = await writeReport({ ...reporting, hosted: to, across: inputs.across, token: inputs.token }).catch(
    warn,
  );
  if (!report) return;
  addSummary(report.markdown);
  setOutputs({ report: report.file });
  if (!inputs.comment || !inputs.token) return;
  await keepComment({ token: inputs.token, pull: number, plane, order: job?.order, markdown: report.markdown }).catch(
    (error) =>
      // A fork's token may not write, whatever the workflow asks for.
      isFork(event) ? annotate('notice', "This pull request's report is in the job's summary.") : warn(error),
  );
}

await run().catch((error) => {
  annotate('error', messageOf(error));
  process.exitCode = 1;
});
