// The feed behind /v1/deployed: the containers of every plane as flat rows, for dashboards and spreadsheets.

import { z } from 'zod';
import { firstFew } from '../common/counted.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { MAX_NAME_LENGTH } from '../query/across/lookup.ts';
import { unsearchedNotes } from '../query/across/search.ts';
import {
  type DeployedRow,
  deployedEverywhere,
  type Everywhere,
  everyPeer,
  PROVENANCES,
} from '../query/deployed/rows.ts';
import { ofImage } from '../query/deployed/select.ts';
import type { Scope } from '../query/scope/verb.ts';
import { type NamedCommit, type NamedJson, namedIn, namedJson, stateOf } from '../verbs/deployed/revision.ts';
import type { FeedRow } from './columns.ts';
import { spellingsOf } from './pasted.ts';
import { recentlyDeployed } from './recent.ts';

const name = z.string().min(1).max(MAX_NAME_LENGTH);
const anyOf = (what: string) => z.array(name).optional().describe(what);
const once = <T extends z.ZodType>(value: T, what: string) =>
  z.array(value).max(1, 'give it once').optional().describe(what);

/** The feed's filters, as a query string gives them: every value is a list, and a row must fit one value of each. */
export const filtersSchema = z.strictObject({
  plane: anyOf('The plane whose manifests state it'),
  environment: anyOf('Its environment'),
  workload: anyOf('Its workload'),
  image: anyOf('Its image, or the end of its path, with or without a tag'),
  provenance: z.array(z.enum(PROVENANCES)).optional().describe('What its tag says of its source'),
  commit_plane: anyOf('The plane that holds its commit'),
  min_behind: once(z.string().regex(/^\d+$/, 'expected a whole number'), 'At least this many commits behind'),
  revision: once(name, 'Adds `state`: whether each row runs, contains or lacks this commit'),
  format: once(z.enum(['json', 'csv']), 'Default: json'),
});

export type Filters = z.output<typeof filtersSchema>;

export interface Feed {
  status: 'ok' | 'candidates';
  rows: FeedRow[];
  total: number;
  /** What `revision` names: one commit, or with `candidates` several. */
  revisions?: NamedJson[];
  planes: { plane: string; commit: string; defaultBranch: string | null }[];
  unread: Everywhere['unread'];
  problems: Everywhere['problems'];
  notes: string[];
}

export function parseFilters(query: Record<string, string[]>): Filters {
  // A dashboard sends a variable that is not set as an empty value.
  const given = Object.entries(query).map(([key, values]) => [key, values.filter(Boolean)] as const);
  const { data, error } = filtersSchema.safeParse(
    Object.fromEntries(given.map(([key, values]) => [key, values.length ? values : undefined])),
  );
  if (data) return data;
  const [issue] = error.issues;
  const known = Object.keys(filtersSchema.shape).join(', ');
  const fault =
    issue?.code === 'unrecognized_keys'
      ? `unknown parameter ${JSON.stringify(issue.keys[0]?.slice(0, 60))}; it takes ${known}`
      : `${String(issue?.path[0])}: ${issue?.message}`;
  throw new EdgeplaneError('usage', `/v1/deployed: ${fault}`);
}

function selected(rows: readonly DeployedRow[], filters: Filters): DeployedRow[] {
  const fits = (allowed: readonly string[] | undefined, value: string | null): boolean =>
    !allowed || allowed.includes(value ?? '');
  const ofImages = filters.image && new Set(filters.image.flatMap((image) => ofImage(rows, image)));
  return rows.filter(
    (row) =>
      fits(filters.plane, row.plane) &&
      fits(filters.environment, row.environment) &&
      fits(filters.workload, row.workload) &&
      fits(filters.provenance, row.provenance) &&
      fits(filters.commit_plane, row.commitPlane) &&
      (ofImages?.has(row) ?? true) &&
      (!filters.min_behind || (row.behind ?? -1) >= Number(filters.min_behind[0])),
  );
}

const flat = ({ candidates, ...row }: DeployedRow): FeedRow => ({
  ...row,
  candidates: candidates.map(({ commit, plane }) => `${commit} of ${plane}`).join(', ') || null,
});

function feedOf({ planes, unread, problems, notes }: Everywhere, rows: FeedRow[]): Feed {
  const read = [...planes].map(([plane, { commit, history }]) => ({
    plane,
    commit,
    defaultBranch: history?.defaultBranch ?? null,
  }));
  return { status: 'ok', rows, total: rows.length, planes: read, unread, problems, notes };
}

async function commitsNamed(scope: Scope, revision: string): Promise<NamedCommit[]> {
  const group = await everyPeer(scope);
  const notes: string[] = [];
  for (const spelling of spellingsOf(revision)) {
    const { named, unsearched } = await namedIn(scope, group, spelling);
    if (named.length) return named;
    notes.push(...unsearchedNotes(unsearched));
  }
  const unread = group.unread.length
    ? ` These could not be read: ${firstFew(
        group.unread.map(({ plane }) => plane),
        20,
      )}.`
    : '';
  const message = `No plane has the revision ${JSON.stringify(revision)}.${unread}`;
  throw new EdgeplaneError('not-found', [message, ...new Set(notes)].join(' '));
}

/** The rows that a commit bears on: those built from its repository, and those whose source is unknown. */
async function feedAbout(scope: Scope, revision: string, filters: Filters): Promise<Feed> {
  const named = await commitsNamed(scope, revision);
  const revisions = named.map(namedJson);
  const [sha = '', ...others] = new Set(revisions.map(({ commit }) => commit));
  if (others.length) {
    return { ...feedOf({ ...(await recentlyDeployed(scope)), notes: [] }, []), status: 'candidates', revisions };
  }
  const all = await deployedEverywhere(scope, sha);
  const planes = named.map(({ plane }) => plane);
  const rows = selected(all.rows, filters).map((row) => ({ ...flat(row), state: stateOf(row, sha, planes, all) }));
  const notes = ['A cherry-pick or a squash of it is another commit, and is not seen.', ...all.notes];
  const concerned = rows.filter(({ state }) => state);
  return { ...feedOf({ ...all, notes }, concerned), revisions };
}

export async function deployedFeed(scope: Scope, filters: Filters): Promise<Feed> {
  const [revision] = filters.revision ?? [];
  if (revision !== undefined) return feedAbout(scope, revision, filters);
  const all = await recentlyDeployed(scope);
  return feedOf(all, selected(all.rows, filters).map(flat));
}
