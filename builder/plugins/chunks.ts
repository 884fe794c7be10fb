import { sha256Of } from '../common/checksums.ts';
import type { Readable } from './view.ts';

const MAX_BYTES = 256 * 2 ** 10;

/** Cuts files in path order into chunks of about `typical`. A path decides where, so a new file disturbs few chunks. */
export function chunksOf<File extends Readable>(files: readonly File[], typical: number): File[][] {
  const chunks: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const open = chunks.at(-1);
    const starts = Number.parseInt(sha256Of(file.path).slice(0, 8), 16) % typical === 0;
    if (open && !starts && bytes + file.size <= MAX_BYTES) {
      open.push(file);
      bytes += file.size;
    } else {
      chunks.push([file]);
      bytes = file.size;
    }
  }
  return chunks;
}
