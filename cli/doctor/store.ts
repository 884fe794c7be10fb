import { randomUUID } from 'node:crypto';
import { verify } from '../../builder/publish/verify.ts';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { isBucket } from '../../builder/store/s3/address.ts';
import { counted } from '../../src/common/counted.ts';
import type { WritableObjects } from '../../src/format/objects.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { findEntry, openSnapshot } from '../../src/store/open.ts';
import { storeScope } from '../common/source.ts';
import { type Checks, fail, type Heads } from './checks.ts';

/** Some S3 services accept a condition and ignore it. */
async function probeWrites(objects: WritableObjects): Promise<string> {
  const key = `doctor/${randomUUID()}`;
  const write = (text: string, etag?: string): Promise<boolean> => objects.putIf(key, Buffer.from(text), etag);
  await write('first');
  try {
    const { etag } = (await objects.get(key)) ?? fail('An object that was just written cannot be read back.');
    const sound = !(await write('again')) && (await write('second', etag)) && !(await write('stale', etag));
    return sound
      ? 'the key may write, and conditional writes hold'
      : fail("This service does not honour conditional writes, so racing publishers would lose each other's refs.");
  } finally {
    await objects.delete(key);
  }
}

export async function storeHeads(location: string, only?: string): Promise<Heads> {
  const store = openStore(location);
  const heads: Heads = new Map();
  for (const plane of only ? [only] : await store.planes()) {
    const catalog = await store.catalog(plane).catch(() => undefined);
    heads.set(plane, (catalog && findEntry(catalog)?.commit) ?? null);
  }
  return heads;
}

/** Runs the checks of a store, and tells whether the store could be read at all. */
export async function checkStore(checks: Checks, location: string, only?: string): Promise<boolean> {
  let planes: string[] = [];
  const readable = await checks.run('store', async () => {
    planes = await (await storeScope(location)).store.planes();
    return `${location} holds ${counted(planes.length, 'plane')}`;
  });
  if (!readable) return false;
  if (isBucket(location)) await checks.run('write', () => probeWrites(objectsAt(location)));
  if (planes.length === 0)
    await checks.run('snapshot', async () => fail(`Nothing has been published to ${location} yet.`));
  const store = openStore(location);
  for (const plane of only ? [only] : planes) {
    await checks.run('snapshot', async () => {
      const catalog = await catalogOf(store, plane);
      const { faults, snapshots } = await verify(objectsAt(location), catalog.plane, { quick: true });
      if (faults.length) fail(faults.join(' '));
      const { ref, commit } = await openSnapshot(store, catalog);
      return `${plane} has ${counted(snapshots, 'snapshot')}, and ${ref} is at ${commit.slice(0, 12)}`;
    });
  }
  return true;
}
