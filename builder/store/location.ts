// Opens a store from what the user typed, which is a folder, `s3://BUCKET/PREFIX` or a publisher's URL.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { listPlanes, readCatalog } from '../../src/format/catalog.ts';
import type { Objects, WritableObjects } from '../../src/format/objects.ts';
import type { Store } from '../../src/format/store.ts';
import { openIndex, uncachedSource } from '../../src/store/read-index.ts';
import { Folder } from './folder.ts';
import { folderStore } from './folder-store.ts';
import { isPublisher, publisherAt } from './publisher/client.ts';
import { PublisherObjects } from './publisher/objects.ts';
import { addressOf, isBucket } from './s3/address.ts';
import { S3Objects } from './s3/objects.ts';

export function folderAt(location: string): Folder {
  if (/^[a-z][a-z0-9+.-]+:\/\//i.test(location)) {
    const wanted = isHosted(location)
      ? 'this needs a folder'
      : "a store must be a folder, s3://BUCKET/PREFIX or a publisher's https:// address";
    throw new EdgeplaneError('usage', `The store ${location} is a URL, and ${wanted}.`);
  }
  if (statSync(location, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new EdgeplaneError('usage', `The store ${location} is a file, and a store must be a folder.`);
  }
  return new Folder(resolve(location));
}

/** Whether a store is reached over the network, so that a digest cannot write into it. */
export const isHosted = (location: string): boolean => isBucket(location) || isPublisher(location);

export function objectsAt(location: string): WritableObjects {
  if (isPublisher(location)) return new PublisherObjects(publisherAt(location));
  return isBucket(location) ? new S3Objects(addressOf(location, process.env)) : folderAt(location);
}

function lazyBucketStore(objects: Objects): Store {
  let reader: Promise<Store> | undefined;
  return {
    planes: () => listPlanes(objects),
    catalog: (plane) => readCatalog(objects, plane),
    async open(entry) {
      reader ??= import('./bucket-store.ts').then(({ bucketStore }) => bucketStore(objects));
      return (await reader).open(entry);
    },
  };
}

/** Reads a store, and never writes to it. A folder that does not exist has no planes. */
export function openStore(location: string): Store {
  const objects = objectsAt(location);
  const store = isHosted(location) ? lazyBucketStore(objects) : folderStore(folderAt(location));
  return { ...store, index: () => openIndex(uncachedSource(objects, store.open)) };
}
