// A plane's bytes in a part of the index: the length of its JSON, as 32 bits, and then that JSON deflated. A question inflates
// thousands of them, and without the length each would take a buffer of 16 KB.
import { deflateSync, strFromU8, strToU8 } from 'fflate';
import { inflate } from '../zlib.ts';

const LENGTH_BYTES = 4;

export function encodePiece(facts: unknown): Uint8Array {
  const json = strToU8(JSON.stringify(facts));
  const deflated = deflateSync(json);
  const piece = new Uint8Array(LENGTH_BYTES + deflated.length);
  new DataView(piece.buffer).setUint32(0, json.length, true);
  piece.set(deflated, LENGTH_BYTES);
  return piece;
}

export function decodePiece<T>(piece: Uint8Array): T {
  const size = new DataView(piece.buffer, piece.byteOffset).getUint32(0, true);
  return JSON.parse(strFromU8(inflate(piece.subarray(LENGTH_BYTES), { size }))) as T;
}
