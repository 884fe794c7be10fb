// The runtime's own zlib, which inflates about ten times as fast as JavaScript does. It is the one module of Node's that the
// Worker imports, under the flags in wrangler.toml. Writers deflate with fflate, whose bytes no upgrade of Node changes.
// biome-ignore lint/correctness/noNodejsModules: workerd has this one.
import { crc32, inflateRawSync } from 'node:zlib';

export { crc32 };

interface Known {
  /** The size of the result, which saves copying. It is no bound: workerd refuses data that comes near a `maxOutputLength`. */
  size?: number;
  dictionary?: Uint8Array;
}

const MIN_BUFFER = 64;

/** Inflates raw deflate. */
export function inflate(deflated: Uint8Array, { size, dictionary }: Known = {}): Uint8Array {
  // With a byte to spare, zlib ends in its first buffer and copies nothing.
  const sized = size === undefined ? {} : { chunkSize: Math.max(size + 1, MIN_BUFFER) };
  const { buffer, byteOffset, length } = inflateRawSync(deflated, {
    ...sized,
    ...(dictionary?.length && { dictionary }),
  });
  return new Uint8Array(buffer, byteOffset, length);
}
