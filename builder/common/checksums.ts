import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { BLOCK_SIZE } from '../../src/format/guide.ts';

export const sha256Of = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

/** A file's blocks in order. They share one buffer, so each is overwritten by the next. */
export function* blocksOf(file: string): Generator<Uint8Array> {
  const fd = openSync(file, 'r');
  try {
    const block = new Uint8Array(BLOCK_SIZE);
    for (let length = readSync(fd, block); length > 0; length = readSync(fd, block)) yield block.subarray(0, length);
  } finally {
    closeSync(fd);
  }
}

/** The ETag that a bucket gives these bytes. */
export const md5Of = (bytes: Uint8Array): string => createHash('md5').update(bytes).digest('hex');
