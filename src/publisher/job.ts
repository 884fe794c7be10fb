// Reads what a CI job is, and what it may do, from the claims of its verified token.
import { z } from 'zod';
import type { TrustedOwner } from '../format/changes/publisher.ts';
import { parseRef, type Ref } from '../format/changes/ref-names.ts';
import type { Owner } from '../format/store.ts';
import { Refusal } from './refusal.ts';

export interface Job {
  /** The repository's id and address, as a catalog records them. */
  owner: Owner;
  /** Such as `acme/api`. */
  path: string;
  /** The id of the organisation or group that the repository lies in. */
  ownerId: number;
  /** The one ref that it may publish. */
  ref?: Ref;
  /** GitLab's token names a merge request's source branch and not its number, so that branch stands for it. */
  sourceBranch?: string;
  isProtected: boolean;
  /** The kinds of ref that it may drop, beside its own. */
  drops: readonly Ref['kind'][];
  order: number;
}

const id = z.coerce.number().int().positive();
const text = z.string().min(1);
const flag = z
  .unknown()
  .optional()
  .transform((value) => String(value) === 'true');

const gitHubClaims = z.object({
  repository: text,
  repository_id: id,
  repository_owner_id: id,
  ref: text,
  ref_protected: flag,
  event_name: text,
  run_id: id,
});

const gitLabClaims = z.object({
  project_path: text,
  project_id: id,
  job_project_id: id.optional(),
  namespace_id: id,
  ref: text,
  ref_type: z.enum(['branch', 'tag']),
  ref_protected: flag,
  pipeline_source: text,
  pipeline_id: id,
});

/**
 * The events whose job runs the code of the ref that its token names. With any other, such as `pull_request_target` or
 * `workflow_run`, the token names the default branch although the job may have checked out a stranger's code.
 */
const OWN_CODE_EVENTS = [
  'push',
  'create',
  'release',
  'merge_group',
  'schedule',
  'workflow_dispatch',
  'repository_dispatch',
];

function claimsBy<T>(schema: z.ZodType<T>, claims: unknown): T {
  const { data, error } = schema.safeParse(claims);
  if (data) return data;
  throw new Refusal(
    401,
    `The token is not a CI job's: its claim ${error?.issues[0]?.path.join('.')} is missing or wrong.`,
  );
}

const ownerAt = (server: string, repositoryId: number, path: string): Owner => {
  const { hostname, pathname } = new URL(server);
  const address = `${hostname}${pathname.replace(/\/$/, '')}/${path}`.toLowerCase();
  return { id: `${server}#${repositoryId}`, remotes: [address], folders: [] };
};

function gitHubRights(event: string, ref: Ref): Pick<Job, 'ref' | 'drops'> {
  // Once a pull request is merged, its last job's token names the base branch and no number.
  if (event === 'pull_request') return ref.kind === 'pull' ? { ref, drops: [] } : { drops: ['pull'] };
  if (event === 'delete') return { drops: ['branch', 'tag'] };
  if (OWN_CODE_EVENTS.includes(event)) return { ref, drops: [] };
  throw new Refusal(
    403,
    `A job that ${event} started may not publish, since its token does not show whose code it runs. Use push or pull_request.`,
  );
}

function gitHubJob(server: string, given: unknown): Job {
  const claims = claimsBy(gitHubClaims, given);
  return {
    owner: ownerAt(server, claims.repository_id, claims.repository),
    path: claims.repository,
    ownerId: claims.repository_owner_id,
    isProtected: claims.ref_protected,
    order: claims.run_id,
    ...gitHubRights(claims.event_name, parseRef(claims.ref)),
  };
}

function gitLabJob(server: string, given: unknown): Job {
  const claims = claimsBy(gitLabClaims, given);
  const { project_id: project, job_project_id: runningIn = project, pipeline_source: source } = claims;
  if (runningIn !== project || source === 'external_pull_request_event')
    throw new Refusal(403, 'A merge request from another project may not publish.');
  const isBranch = claims.ref_type === 'branch';
  return {
    owner: ownerAt(server, project, claims.project_path),
    path: claims.project_path,
    ownerId: claims.namespace_id,
    isProtected: claims.ref_protected,
    order: claims.pipeline_id,
    ref: source === 'merge_request_event' ? undefined : { name: claims.ref, kind: claims.ref_type },
    sourceBranch: isBranch ? claims.ref : undefined,
    drops: [],
  };
}

export const jobOf = ({ kind, server }: TrustedOwner, claims: unknown): Job =>
  kind === 'github' ? gitHubJob(server, claims) : gitLabJob(server, claims);
