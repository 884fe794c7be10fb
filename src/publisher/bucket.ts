// The publisher's writes to R2. A snapshot or a guide is written once, and only with the hash that its key states.
import type { R2Bucket, R2ObjectBody, R2UploadedPart } from '@cloudflare/workers-types/index.ts';
import { messageOf } from '../common/errors.ts';
import { snapshotsOf } from '../format/layout.ts';
import type { CatalogObjects } from '../format/objects.ts';
import { r2Objects, rootOf } from '../store/bucket/cloudflare.ts';
import { Refusal } from './refusal.ts';

/** Workers have this stream, which hashes what is written to it. */
declare const crypto: Crypto & {
  DigestStream: new (algorithm: string) => WritableStream & { digest: Promise<ArrayBuffer> };
};

/** A stream whose length is known. */
export type Upload = R2ObjectBody['body'];

/** An unfinished upload. Its `name` is random, and chooses the key under which its parts are gathered. */
export interface Staged {
  name: string;
  id: string;
}

const IF_ABSENT = { etagDoesNotMatch: '*' };

const hex = (bytes: ArrayBuffer): string =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** R2's errors for what the job sent, by their code. Any other is a fault of storage. */
const JOBS_FAULTS: Record<string, string> = {
  10011: 'A part other than the last is too small.',
  10024: 'There is no such upload: it was finished, or a prune has ended it.',
  10025: 'The upload is unfinished: one of its parts has not arrived.',
  10037: 'The content does not have the SHA-256 that was stated for it.',
  10048: 'All parts but the last must be of one size.',
};

function refused(error: unknown): never {
  const code = /\((\d+)\)$/.exec(messageOf(error))?.[1] ?? '';
  const message = JOBS_FAULTS[code];
  throw message ? new Refusal(code === '10024' ? 404 : 400, message) : error;
}

export class PublisherBucket {
  readonly objects: CatalogObjects;
  private readonly root: string;

  constructor(
    private readonly bucket: R2Bucket,
    prefix: string,
  ) {
    this.root = rootOf(prefix);
    this.objects = {
      ...r2Objects(bucket, prefix),
      putIf: async (key, bytes, etag) =>
        (await bucket.put(this.root + key, bytes, { onlyIf: etag ? { etagMatches: etag } : IF_ABSENT })) !== null,
    };
  }

  /** An object's size and SHA-256. R2 knows the hash of what came through here, and anything else is read. */
  async describe(key: string): Promise<{ size: number; sha256: string } | undefined> {
    const head = await this.bucket.head(this.root + key);
    if (head?.checksums.sha256) return { size: head.size, sha256: hex(head.checksums.sha256) };
    const object = head && (await this.bucket.get(this.root + key));
    if (!object) return undefined;
    const hash = new crypto.DigestStream('SHA-256');
    await (object.body as unknown as ReadableStream).pipeTo(hash);
    return { size: object.size, sha256: hex(await hash.digest) };
  }

  /** Stores an object, unless the same one is there. */
  async create(key: string, body: Upload, sha256: string): Promise<void> {
    if (await this.bucket.put(this.root + key, body, { sha256, onlyIf: IF_ABSENT }).catch(refused)) return;
    if ((await this.describe(key))?.sha256 === sha256) return;
    const cure = "If it is damaged, `publish --force` with the bucket's key replaces it.";
    throw new Refusal(409, `${key} holds other content, and a job replaces nothing. ${cure}`);
  }

  /** To `prune` this key is that of a snapshot which no catalog lists, so it clears away whatever a job leaves there. */
  private stagingKey(plane: string, name: string): string {
    return `${this.root}${snapshotsOf(plane)}upload-${name}.db`;
  }

  async begin(plane: string): Promise<Staged> {
    const name = hex(crypto.getRandomValues(new Uint8Array(8)).buffer);
    return { name, id: (await this.bucket.createMultipartUpload(this.stagingKey(plane, name))).uploadId };
  }

  addPart(plane: string, { name, id }: Staged, number: number, body: Upload): Promise<R2UploadedPart> {
    return this.bucket.resumeMultipartUpload(this.stagingKey(plane, name), id).uploadPart(number, body).catch(refused);
  }

  /**
   * The binding finishes an upload with no condition and no checksum. So the parts are joined under a key that nothing
   * reads, and streamed from there into a write that has both. It may be repeated, as it is when a reply was lost.
   */
  async finish(plane: string, upload: Staged, parts: R2UploadedPart[], key: string, sha256: string): Promise<void> {
    const staging = this.stagingKey(plane, upload.name);
    if (!(await this.bucket.head(staging)))
      await this.bucket.resumeMultipartUpload(staging, upload.id).complete(parts).catch(refused);
    const joined = await this.bucket.get(staging);
    try {
      if (joined) await this.create(key, joined.body, sha256);
    } catch (error) {
      if (error instanceof Refusal) await this.bucket.delete(staging);
      throw error;
    }
    await this.bucket.delete(staging);
  }
}
