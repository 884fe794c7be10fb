// Opens a store from what the user typed, which is a folder or `s3://BUCKET/PREFIX`.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { listPlanes, readCatalog } from '../../src/format/catalog.ts';
import type { WritableObjects } from '../../src/format/objects.ts';
import type { Store } from '../../src/format/store.ts';
import { Folder } from './folder.ts';
import { folderStore } from './folder-store.ts';
import { addressOf, isBucket } from './s3/address.ts';
import { S3Objects } from './s3/objects.ts';

export function folderAt(location: string): Folder {
  if (/^[a-z][a-z0-9+.-]+:\/\//i.test(location)) {
    const wanted = isBucket(location) ? 'this needs a folder' : 'a store must be a folder or s3://BUCKET/PREFIX';
    throw new EdgeplaneError('usage', `The store ${location} is a URL, and ${wanted}.`);
  }
  if (statSync(location, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new EdgeplaneError('usage', `The store ${location} is a file, and a store must be a folder.`);
  }
  return new Folder(resolve(location));
}

export const objectsAt = (location: string): WritableObjects =>
  isBucket(location) ? new S3Objects(addressOf(location, process.env)) : folderAt(location);

/** Reads a store, and never writes to it. A folder that does not exist has no planes. */
export function openStore(location: string): Store {
  if (!isBucket(location)) return folderStore(folderAt(location));
  const objects = objectsAt(location);
  let reader: Promise<Store> | undefined;
  return {
    planes: () => listPlanes(objects),
    catalog: (plane) => readCatalog(objects, plane),
    async open(entry) {
      reader ??= import('./s3/store.ts').then(({ bucketStore }) => bucketStore(objects));
      return (await reader).open(entry);
    },
  };
}
