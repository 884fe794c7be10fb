import { EdgeplaneError } from '../../src/common/errors.ts';
import { readCatalog } from '../../src/format/catalog.ts';
import type { Published } from '../../src/format/changes/record.ts';
import { findRef, nameIn, type Ref } from '../../src/format/changes/ref-names.ts';
import { hasRetiredPart, heldBy, keyFor } from '../../src/format/changes/retired.ts';
import { homeOf } from '../../src/format/changes/writers.ts';
import { guideKey } from '../../src/format/layout.ts';
import type { Objects } from '../../src/format/objects.ts';
import type { Catalog, SnapshotEntry, Store } from '../../src/format/store.ts';
import { entryOf } from '../../src/store/open.ts';
import type { Progress } from '../common/progress.ts';
import { readRefs, tagsAmong } from '../git/refs.ts';
import { holds } from '../git/remote.ts';
import { Repository } from '../git/repository.ts';
import { commitsBeyond } from '../git/unpushed.ts';
import { guideBytes, snapshotContent } from '../store/content.ts';
import { objectsAt, openStore } from '../store/location.ts';
import { openDestination, type Stayed } from './destination.ts';
import { identityOf } from './identity.ts';
import { openEntry, recordedRefs } from './lineage.ts';
import { type Contender, reasonToStay } from './order.ts';
import { cloneClaimant, snapshotClaimant } from './owner.ts';
import { type TargetOptions, targetOf } from './target.ts';

/** An upload is repeated only when a prune with no grace period took it away. */
const UPLOADS = 5;

export interface PublishOptions extends TargetOptions {
  from: string;
  to: string;
  /** The plane's catalog in `from`. */
  catalog: Catalog;
  /** Which of its snapshots. Default: that of its default ref, which is the last one digested. */
  ref?: string;
  /** Upload and move the ref, whatever the store holds, even in another repository's plane. */
  force?: boolean;
  /** The clone that was digested, which can ask its remote where the ref is now. */
  dir?: string;
  progress?: Progress;
}

export interface PublishReport {
  plane: string;
  commit: string;
  ref: string;
  kind: Ref['kind'];
  store: string;
  key: string;
  size: number;
  /** False if the store had this snapshot already. */
  uploaded: boolean;
  /** Set for a patch: its base, which is uploaded only if the store lacks it. */
  base?: { key: string; size: number; uploaded: boolean };
  /** Whether the ref points at this snapshot now. */
  moved: boolean;
  /** If the ref did not move, the commit at which it stayed, and why. */
  stayed?: Stayed;
  defaultRef: string;
}

function contender(store: Store, plane: string, entry: SnapshotEntry, order?: number, from?: string): Contender {
  return { commit: entry.commit, order, from, open: () => openEntry(store, plane, entry) };
}

/**
 * The tags to publish: one may have been made since the digest. A digest leaves out unpushed work, but a snapshot may be
 * from before its repository had a remote, from an older Edgeplane, or from before a force-push, so it is checked again.
 */
async function pushedTags(repository: Repository, catalog: Catalog, offered: Contender): Promise<Catalog['tags']> {
  const { all, unpushed, isClone } = await readRefs(repository, offered.commit);
  const hidden = new Set(unpushed.map(({ kind, name }) => `${kind} ${name}`));
  const shared = new Set([offered.commit, ...all.map(({ sha }) => sha)]);
  // A shallow clone cannot show that a branch which has moved on still holds its earlier commits.
  const suspects = (isClone ? await recordedRefs(await offered.open()) : []).filter(
    ({ kind, name, sha }) => !shared.has(sha) && (!repository.shallow || hidden.has(`${kind} ${name}`)),
  );
  const beyond = await commitsBeyond(repository, suspects, [...shared]);
  const leaked = suspects.find(({ sha }) => beyond.has(sha));
  if (leaked) {
    throw new EdgeplaneError(
      'failure',
      `This snapshot holds ${leaked.name}, which is not pushed, or was taken back. Digest again, which leaves it out.`,
    );
  }
  return [...catalog.tags.filter(({ name }) => !hidden.has(`tag ${name}`)), ...tagsAmong(all)];
}

async function isStored(objects: Objects, entry: SnapshotEntry): Promise<boolean> {
  const [size, guideSize] = await Promise.all([objects.size(entry.key), objects.size(guideKey(entry))]);
  return size === entry.size && guideSize !== undefined;
}

interface Sent {
  entry: SnapshotEntry;
  uploaded: boolean;
}

/** Puts one object and its guide in the other store, unless it is there. Nothing if the upload was aborted. */
async function send(
  options: PublishOptions,
  present: Catalog | undefined,
  source: SnapshotEntry,
): Promise<Sent | undefined> {
  const { catalog, force, progress } = options;
  const to = objectsAt(options.to);
  const key = keyFor(catalog.plane, present, source);
  const isSame = (each: SnapshotEntry): boolean => each.key === key && each.guideSha256 === source.guideSha256;
  const now = (): SnapshotEntry => ({ ...source, key, storedAt: new Date().toISOString() });
  if (!force && heldBy(present).some(isSame) && (await isStored(to, now())))
    return { entry: present?.snapshots.find(isSame) ?? now(), uploaded: false };
  const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);
  const read = (bytes: number): void =>
    progress?.('uploading MB', { done: megabytes(bytes), total: megabytes(source.size) });
  const from = objectsAt(options.from);
  await to.put(guideKey({ ...source, key }), await guideBytes(from, source));
  const arrived = await to.copyIn(key, snapshotContent(from, source, read));
  return arrived ? { entry: now(), uploaded: true } : undefined;
}

/** Sends a snapshot, after its base if it has one. The base may have another key there than here. */
async function upload(options: PublishOptions, source: SnapshotEntry): Promise<(Sent & { base?: Sent }) | undefined> {
  const present = await readCatalog(objectsAt(options.to), options.catalog.plane);
  const base = source.base && (await send(options, present, source.base));
  if (source.base && !base) return undefined;
  const own = await send(options, present, source);
  return own && base ? { ...own, entry: { ...own.entry, base: base.entry }, base } : own;
}

/** Copies one snapshot to another store, and changes that store's catalog last. It is safe to kill, and to repeat. */
export async function publish(options: PublishOptions): Promise<PublishReport> {
  const { catalog, to, ref: asked = catalog.defaultRef } = options;
  const { plane } = catalog;
  const target = openStore(to);
  const source = entryOf(catalog, asked);
  const clone = await Repository.open(options.dir ?? '.').catch(() => undefined);
  const repository = clone && (await holds(clone, source.commit)) ? clone : undefined;
  const aim = await targetOf({ catalog, entry: source, asked }, repository, options);
  const known = repository ? await identityOf(repository, {}) : catalog.owner;
  const owner = known && { ...known, id: aim.repositoryId ?? known.id };
  const offered = contender(openStore(options.from), plane, source, aim.order, owner?.remotes[0] ?? owner?.folders[0]);
  const claimant =
    repository && owner
      ? cloneClaimant(repository, source.commit, owner)
      : snapshotClaimant(await offered.open(), owner);
  const published: Published = {
    ...aim,
    owner,
    tags: repository ? await pushedTags(repository, catalog, offered) : catalog.tags,
    attachments: catalog.attachments,
    environments: catalog.listings.filter(({ snapshot }) => snapshot === source.key).map((each) => each.environment),
  };

  async function whyStay(present: Catalog): Promise<Stayed | undefined> {
    const ref = findRef(present, published.ref);
    const head = present.snapshots.find(({ key }) => key === ref?.snapshot);
    if (!head || options.force) return undefined;
    const held = contender(target, plane, head, ref?.order, homeOf(present, ref) ?? present.owner?.folders[0]);
    const reason = await reasonToStay(published.ref, held, offered, repository);
    return reason ? { commit: head.commit, reason } : undefined;
  }

  const enter = await openDestination({ to, plane, published, claimant, force: options.force, whyStay });
  for (let attempt = 0; attempt < UPLOADS; attempt++) {
    const sent = await upload(options, source);
    if (!sent) continue;
    const { entry, uploaded, base } = sent;
    const { catalog: after, stayed } = await enter(entry);
    if (hasRetiredPart(after, entry)) continue;
    const { commit, key, size } = entry;
    const ref = { ref: nameIn(after, published.ref), kind: published.ref.kind };
    return {
      plane,
      commit,
      ...ref,
      store: to,
      key,
      size,
      uploaded,
      base: base && { key: base.entry.key, size: base.entry.size, uploaded: base.uploaded },
      moved: !stayed,
      stayed,
      defaultRef: after.defaultRef,
    };
  }
  throw new EdgeplaneError(
    'unavailable',
    `The upload to ${to} was removed ${UPLOADS} times. Is a prune running with --grace 0?`,
  );
}
