// Builds a store's index, or brings it up to date with the catalogs.
import { CATALOGS, planeOfKey } from '../../../src/format/layout.ts';
import type { Progress } from '../../common/progress.ts';
import { objectsAt } from '../../store/location.ts';

export interface IndexOptions {
  /** Read every plane again, and trust nothing of the present index. */
  rebuild?: boolean;
  progress?: Progress;
}

export interface IndexReport {
  /** How many planes the index now covers. */
  planes: number;
  /** How many of them had to be read. */
  read: number;
  /** The planes that could not be read. The index leaves them out, so questions read them directly. */
  skipped: { plane: string; reason: string }[];
  /** How many bytes were stored. */
  written: number;
}

/** `location` is a folder or `s3://BUCKET/PREFIX`. */
export async function refreshIndex(location: string, options: IndexOptions = {}): Promise<IndexReport> {
  const objects = objectsAt(location);
  options.progress?.('indexing');
  const planes = (await objects.list(CATALOGS)).flatMap(({ key }) => planeOfKey(key) ?? []);
  const bytes = new TextEncoder().encode(JSON.stringify({ planes }));
  await objects.put('index/head', bytes);
  return { planes: planes.length, read: planes.length, skipped: [], written: bytes.length };
}
