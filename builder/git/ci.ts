import { readFileSync } from 'node:fs';
import { parseRef, pullRef, type Ref } from '../../src/format/changes/ref-names.ts';

/** What a CI system says of the job that is running. */
export interface Job {
  ref: Ref;
  /** The commit that `ref` was at when the job began. */
  commit?: string;
  /** A number that grows from one CI run to the next, and stays the same when a run is repeated. */
  order?: number;
  defaultBranch?: string;
  /** The host's number for the job's repository, which outlasts a rename. */
  repositoryId?: string;
}

interface GitHubRepository {
  name?: string;
  full_name?: string;
  private?: boolean;
  default_branch?: string;
}

interface PullSide {
  sha?: string;
  ref?: string;
  repo?: GitHubRepository | null;
}

export interface GitHubEvent {
  action?: string;
  number?: number;
  ref?: string;
  ref_type?: string;
  deleted?: boolean;
  repository?: GitHubRepository;
  pull_request?: { number?: number; head?: PullSide; base?: PullSide };
}

export function gitHubEvent({ GITHUB_EVENT_PATH }: NodeJS.ProcessEnv): GitHubEvent {
  try {
    return JSON.parse(readFileSync(GITHUB_EVENT_PATH ?? '', 'utf8')) ?? {};
  } catch {
    return {};
  }
}

const orderOf = (text: string | undefined): number | undefined =>
  /^\d{1,15}$/.test(text ?? '') ? Number(text) : undefined;

const idOf = (host: string, id: string | undefined): string | undefined => (id ? `${host}#${id}` : undefined);

function gitHubJob(env: NodeJS.ProcessEnv): Job | undefined {
  if (!env.GITHUB_REF) return undefined;
  const { repository, pull_request: pull, number = pull?.number } = gitHubEvent(env);
  // A run's number starts again in each workflow, and its id does not.
  const job = {
    order: orderOf(env.GITHUB_RUN_ID) ?? orderOf(env.GITHUB_RUN_NUMBER),
    defaultBranch: repository?.default_branch,
    repositoryId: idOf(env.GITHUB_SERVER_URL ?? 'https://github.com', env.GITHUB_REPOSITORY_ID),
  };
  // For pull_request_target, GITHUB_REF is the base branch.
  if (pull && number) return { ...job, ref: pullRef(number), commit: pull.head?.sha };
  return { ...job, ref: parseRef(env.GITHUB_REF), commit: env.GITHUB_SHA };
}

function gitLabJob(env: NodeJS.ProcessEnv): Job | undefined {
  const { CI_MERGE_REQUEST_IID: request, CI_COMMIT_TAG: tag, CI_COMMIT_BRANCH: branch } = env;
  const name = request ? `pull/${request}` : tag ? `refs/tags/${tag}` : branch && `refs/heads/${branch}`;
  if (!name) return undefined;
  const job = { commit: env.CI_COMMIT_SHA, order: orderOf(env.CI_PIPELINE_ID), defaultBranch: env.CI_DEFAULT_BRANCH };
  const repositoryId = idOf(env.CI_SERVER_URL ?? 'https://gitlab.com', env.CI_PROJECT_ID);
  return { ...job, ref: parseRef(name), repositoryId };
}

export const currentJob = (env: NodeJS.ProcessEnv): Job | undefined => gitHubJob(env) ?? gitLabJob(env);
