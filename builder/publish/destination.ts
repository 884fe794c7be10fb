// The last step of a publish, which lists the snapshot. With a key it is taken here, and without one by the publisher.
import { EdgeplaneError } from '../../src/common/errors.ts';
import { isOwnedBy } from '../../src/format/changes/claim.ts';
import type { Entered, Entering } from '../../src/format/changes/publisher.ts';
import { type Published, record } from '../../src/format/changes/record.ts';
import { findRef } from '../../src/format/changes/ref-names.ts';
import { hasRetiredPart } from '../../src/format/changes/retired.ts';
import type { Catalog, SnapshotEntry } from '../../src/format/store.ts';
import { openStore } from '../store/location.ts';
import { isPublisher, publisherAt } from '../store/publisher/client.ts';
import { type Claimant, refusal, relationTo, takenOver } from './owner.ts';
import { catalogToWrite, updateCatalog } from './store.ts';

const DECISIONS = 100;

export interface Stayed {
  commit: string;
  reason: string;
}

interface Arrival {
  to: string;
  plane: string;
  published: Published;
  claimant: Claimant;
  force?: boolean;
  /** Why the ref must stay where this catalog has it, if it must. */
  whyStay(present: Catalog): Promise<Stayed | undefined>;
}

/** Lists an uploaded snapshot, unless a prune has retired one of its objects, and gives the catalog as it then is. */
type Enter = (entry: SnapshotEntry) => Promise<{ catalog: Catalog; stayed?: Stayed }>;

async function withKey({ to, plane, published, claimant, force, whyStay }: Arrival): Promise<Enter> {
  const target = openStore(to);
  async function claim(present: Catalog): Promise<Catalog> {
    const relation = await relationTo(target, present, claimant);
    if (relation !== 'owner' && !force) throw refusal(present, claimant);
    return takenOver(present, relation);
  }
  // Another repository is refused before it uploads, and again at the write, in case the two are racing.
  await claim(await catalogToWrite(to, plane));
  return async (entry) => {
    let stayed: Stayed | undefined;
    const catalog = await updateCatalog(to, plane, async (stored) => {
      if (hasRetiredPart(stored, entry)) return stored;
      const present = await claim(stored);
      stayed = await whyStay(present);
      return record(present, entry, published, !stayed);
    });
    return { catalog, stayed };
  };
}

/** Only the job can ask its remote where the ref is, so it decides whether the ref moves, and says what it saw. */
async function throughPublisher({ to, plane, published, whyStay }: Arrival): Promise<Enter> {
  const publisher = publisherAt(to);
  await publisher.plane(plane);
  const present = (): Promise<Catalog> => publisher.ask({ method: 'GET', path: '/catalog' });
  // A job may check out other repositories, and the publisher cannot tell their snapshots from its own.
  if (!published.owner || !isOwnedBy(await present(), published.owner))
    throw new EdgeplaneError(
      'failure',
      `This snapshot is not of the job's own repository, so it stays out of ${plane}.`,
    );
  const { ref, defaultBranch, tags, environments } = published;
  const attachments = published.attachments.flatMap(({ name, remote }) => (remote ? [] : name));
  return async (entry) => {
    let catalog = await present();
    for (let decision = 0; decision < DECISIONS; decision++) {
      const [seen, stayed] = [findRef(catalog, ref)?.snapshot, await whyStay(catalog)];
      const body: Entering = { entry, ref, move: !stayed, seen, defaultBranch, tags, attachments, environments };
      const reply = await publisher.ask<Entered>({ method: 'POST', path: '/enter', body });
      catalog = reply.catalog;
      if (reply.entered || hasRetiredPart(catalog, entry)) return { catalog, stayed };
    }
    throw new EdgeplaneError('unavailable', `Other jobs kept moving ${ref.name}. Try again.`);
  };
}

/** Refuses a writer whose plane this is not, before anything is uploaded. */
export const openDestination = (arrival: Arrival): Promise<Enter> =>
  isPublisher(arrival.to) ? throughPublisher(arrival) : withKey(arrival);

/** Fails if a store cannot be reached, and gives the plane to digest as: a publisher's choice, or else `wanted`. */
export async function planeAt(location: string, wanted: string | undefined): Promise<string | undefined> {
  if (isPublisher(location)) return publisherAt(location).plane(wanted);
  await openStore(location).planes();
  return wanted;
}
