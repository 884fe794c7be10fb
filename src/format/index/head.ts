// The head of a store's index: the one object of it that changes. docs/organisation.md describes the whole.
import { deflateSync, strToU8 } from 'fflate';
import { sha256Hex } from '../../common/sha256.ts';
import { inflateJson } from '../sql.ts';
import { type IndexedPlane, PART_NAMES, type PartName, type StoredSnapshot } from '../store.ts';

export const INDEX = 'index/';
export const HEAD_KEY = `${INDEX}head`;

/** An index of any other version counts as absent. Raise it when a key or a part comes to mean something else. */
const INDEX_VERSION = 2;
const HASH_LENGTH = 64;

export interface PartObject {
  key: string;
  size: number;
  sha256: string;
}

export interface Head {
  planes: IndexedPlane[];
  /** The postings: a base, and perhaps a smaller file with the slots that were added since. */
  segments: StoredSnapshot[];
  parts: Record<PartName, PartObject>;
  /** The images that the part `releases` answers for, each as its `imageId`. */
  images: number[];
  nextSlot: number;
  /** The snapshots that no plane has a slot for any more, and whose keys the base still holds. */
  replaced: { plane: string; snapshot: string }[];
}

/** The SHA-256 of the rest in hex, and then deflated JSON. */
export async function encodeHead(head: Head): Promise<Uint8Array> {
  const body = deflateSync(strToU8(JSON.stringify({ version: INDEX_VERSION, ...head })));
  const bytes = new Uint8Array(HASH_LENGTH + body.length);
  bytes.set(strToU8(await sha256Hex(body)));
  bytes.set(body, HASH_LENGTH);
  return bytes;
}

/** Gives undefined for a head that is damaged, or of another version. */
export async function decodeHead(bytes: Uint8Array): Promise<Head | undefined> {
  const body = bytes.subarray(HASH_LENGTH);
  if (new TextDecoder().decode(bytes.subarray(0, HASH_LENGTH)) !== (await sha256Hex(body))) return undefined;
  const { version, ...head } = inflateJson<Head & { version: number }>(body);
  return version === INDEX_VERSION ? head : undefined;
}

/** Cuts a part into the bytes of each plane. A plane with nothing to say has none. */
export function piecesOf({ planes }: Head, part: PartName, bytes: Uint8Array): Map<string, Uint8Array> {
  const column = PART_NAMES.indexOf(part);
  let end = 0;
  return new Map(
    planes.map(({ name, sizes }) => {
      const start = end;
      end += sizes[column] ?? 0;
      return [name, bytes.subarray(start, end)];
    }),
  );
}
