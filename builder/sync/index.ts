// Brings a store up to date with many repositories. All are asked where they stand, and those that moved are digested.
import { resolve } from 'node:path';
import { groupBy, inTurns } from '../../src/common/collections.ts';
import { messageOf } from '../../src/common/errors.ts';
import { addressesOf, claimPlane, isOwnedBy } from '../../src/format/changes/claim.ts';
import type { Catalog } from '../../src/format/store.ts';
import type { Progress } from '../common/progress.ts';
import type { Organisation } from '../git/hosts.ts';
import { unlessDamaged } from '../publish/lineage.ts';
import { updateCatalog } from '../publish/store.ts';
import { objectsAt, openStore } from '../store/location.ts';
import { credentialsFor } from './fetch.ts';
import { isInShard, type Member, membersOf, type Shard, withoutCredentials } from './members.ts';
import { Runner } from './runner.ts';
import { caughtUp, isPublished, standingOf } from './survey.ts';
import type { Task } from './task.ts';

const ASKED_AT_ONCE = 8;
const TIMEOUT_MS = 3_600_000;

export interface SyncOptions extends Pick<Task, 'store' | 'cache' | 'rebuild' | 'historyText'> {
  /** A file of clone URLs or paths, one a line. */
  list?: string;
  organisations: readonly Organisation[];
  shard?: Shard;
  /** How long one repository may take. */
  timeoutMs?: number;
  dryRun?: boolean;
  progress?: Progress;
}

export interface Synced {
  repository: string;
  /** `moved` is what a dry run says in place of `published`. */
  status: 'published' | 'moved' | 'unchanged' | 'skipped' | 'failed';
  plane?: string;
  ref?: string;
  commit?: string;
  /** Why it failed or was skipped, or why its ref stayed at another commit. */
  reason?: string;
  warnings?: string[];
}

/** Gives a function that finds a repository's catalog by its id or address, whatever its plane is called. */
async function readOwners(location: string): Promise<(member: Member) => Catalog | undefined> {
  const store = openStore(location);
  // A damaged catalog fails its own repository later, and no other.
  const read = await inTurns(await store.planes(), ASKED_AT_ONCE, (plane) => store.catalog(plane).catch(unlessDamaged));
  const signsOf = (owner: Catalog['owner']): string[] => [owner?.id ?? [], addressesOf(owner)].flat();
  const signed = read.flatMap((catalog) => (catalog ? signsOf(catalog.owner).map((sign) => ({ sign, catalog })) : []));
  const bySign = groupBy(signed, ({ sign }) => sign);
  return ({ owner, path }) => {
    const found = signsOf(owner).flatMap((sign) => bySign.get(sign)?.map(({ catalog }) => catalog) ?? []);
    const own = found.filter((catalog) => isOwnedBy(catalog, owner));
    return own.find(({ plane }) => path.endsWith(`/${plane}`)) ?? own[0];
  };
}

const failed = ({ label }: Member, error: unknown, plane?: string): Synced => ({
  repository: label,
  status: 'failed',
  plane,
  reason: withoutCredentials(messageOf(error)),
});

/** Asks where a repository stands, and makes the changes to its plane that need no digest. */
async function survey(
  options: SyncOptions,
  member: Member,
  seen: Catalog | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Synced> {
  const { label: repository, owner, path, skipped } = member;
  if (skipped) return { repository, status: 'skipped', reason: skipped };
  const standing = await standingOf(member, env);
  if (!standing) return { repository, status: 'skipped', reason: 'it has no commit' };
  if (seen && !options.dryRun) {
    await claimPlane(objectsAt(options.store), { owner, path, known: seen.plane, decide: async () => false });
    await updateCatalog(options.store, seen.plane, (present) => caughtUp(present, seen, member, standing));
  }
  const status = seen && !options.rebuild && isPublished(seen, standing) ? 'unchanged' : 'moved';
  return { repository, status, plane: seen?.plane, ref: standing.branch, commit: standing.commit };
}

/** What became of each repository of the shard. One that fails stops no other. */
export async function sync(options: SyncOptions): Promise<Synced[]> {
  const { store, organisations, shard, rebuild, historyText, timeoutMs = TIMEOUT_MS, progress } = options;
  progress?.('listing');
  const all = await membersOf(options.list, organisations);
  const members = all.filter((member) => !shard || isInShard(member, shard));
  const addresses = new Set(all.flatMap(({ owner }) => addressesOf(owner)));
  const [catalogOf, env] = [await readOwners(store), credentialsFor(organisations, process.env)];
  const sharing = groupBy(
    all.filter(({ skipped }) => !skipped),
    (member) => catalogOf(member)?.plane,
  );
  let asked = 0;
  const rows = await inTurns(members, ASKED_AT_ONCE, async (member) => {
    const seen = catalogOf(member);
    const other = seen && !member.skipped && sharing.get(seen.plane)?.find((each) => each !== member);
    // With no id, an address that one repository gave up and another took leads both to one plane.
    const row =
      other && seen.owner?.remotes[0] !== member.owner.remotes[0]
        ? failed(member, `its address once wrote the plane ${seen.plane}, which ${other.label} writes too`)
        : await survey(options, member, seen, env).catch((error) => failed(member, error, seen?.plane));
    progress?.('asking', { done: ++asked, total: members.length });
    return { member, row };
  });
  const due = options.dryRun ? [] : rows.filter(({ row }) => row.status === 'moved');
  const [runner, cache] = [new Runner(env), options.cache && resolve(options.cache)];
  for (const [done, each] of due.entries()) {
    const { member, row } = each;
    progress?.('publishing', { done, total: due.length });
    const task = { member, store, known: row.plane, addresses, cache, rebuild, historyText, timeoutMs };
    each.row = await runner.run(task).then(
      ({ plane, ref, commit, stayed, warnings }): Synced => {
        const reason = stayed && `${ref} stays at ${stayed.commit.slice(0, 12)}: ${stayed.reason}`;
        return { repository: member.label, status: 'published', plane, ref, commit, reason, warnings };
      },
      (error) => failed(member, error, row.plane),
    );
  }
  runner.close();
  return rows.map(({ row }) => row);
}
