// Joins the deployed images to the planes that they come from, so that the feeds need read no history. Each plane's reply
// rests on that plane alone, so it can be given to any token that may read the plane.
import { append, inTurns } from '../../../src/common/collections.ts';
import { EdgeplaneError, unlessForUser } from '../../../src/common/errors.ts';
import { imageId } from '../../../src/format/index/keys.ts';
import { decodePiece, encodePiece } from '../../../src/format/index/pieces.ts';
import type { Store, StoreIndex } from '../../../src/format/store.ts';
import { aboutImages, type Releases } from '../../../src/query/across/indexed.ts';
import { replyTo } from '../../../src/query/across/reply.ts';
import { imageSieve, runsOf, sift } from '../../../src/query/across/sieves.ts';
import { imagesOf } from '../../../src/query/deployed/rows.ts';
import { MAX_SEARCHED } from '../../../src/query/history/plane-histories.ts';
import type { CurrentOps } from '../../../src/snapshot/ops/containers.ts';
import { openSnapshot } from '../../../src/store/open.ts';
import { type Entry, NO_PIECE } from './planes.ts';

const PLANES_AT_ONCE = 4;

async function releasesOf(
  store: Store,
  { row, catalog: known }: Entry,
  images: string[],
): Promise<Releases | undefined> {
  const catalog = known ?? (await store.catalog(row.name));
  if (!catalog) return undefined;
  const asked = { store, catalog, snapshot: await openSnapshot(store, catalog) };
  const [named, runs] = [new Set(images), new Set(images.flatMap(runsOf))];
  const ask = async (search: number): Promise<Releases['first']> =>
    aboutImages(await replyTo(asked, { images, prefixes: [...runs], search }), named, runs);
  const first = await ask(0);
  return { first, searched: first.unsearched ? await ask(MAX_SEARCHED) : undefined };
}

/**
 * Brings each entry's `releases` up to date, and gives the ids of the images that they now answer for. `index` has the
 * new postings, and `before` is the ids that the last refresh gave.
 */
export async function joinImages(
  store: Store,
  index: StoreIndex,
  entries: readonly Entry[],
  before: ReadonlySet<number>,
): Promise<number[]> {
  const images = imagesOf(entries.flatMap(({ pieces }) => decodePiece<CurrentOps>(pieces.containers).containers));
  const sifted = await sift(index, images.map(imageSieve));
  if (!sifted) throw new EdgeplaneError('damaged', 'The postings of the index cannot be read.');
  const concerning = new Map<string, string[]>();
  for (const [i, image] of images.entries()) for (const plane of sifted[i] ?? []) append(concerning, plane, image);
  await inTurns(entries, PLANES_AT_ONCE, async (entry) => {
    const own = concerning.get(entry.row.name);
    if (!own) {
      entry.pieces.releases = NO_PIECE;
    } else if (entry.catalog || own.some((image) => !before.has(imageId(image)))) {
      const releases = await releasesOf(store, entry, own).catch(unlessForUser);
      entry.pieces.releases = releases ? encodePiece(releases) : NO_PIECE;
      // With no version the plane is never fresh, so questions read it, and so does the next refresh.
      if (!releases) entry.row.version = '';
    } else if (entry.pieces.releases.length) {
      const { first, searched } = decodePiece<Releases>(entry.pieces.releases);
      const still = [new Set(own), new Set(own.flatMap(runsOf))] as const;
      const kept = { first: aboutImages(first, ...still), searched: searched && aboutImages(searched, ...still) };
      entry.pieces.releases = encodePiece(kept);
    }
  });
  return images.map(imageId);
}
