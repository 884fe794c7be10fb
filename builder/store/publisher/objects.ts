import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { encodeCatalog } from '../../../src/format/catalog.ts';
import { UPLOAD_PART_BYTES } from '../../../src/format/changes/publisher.ts';
import { CATALOGS, catalogKey, snapshotsOf } from '../../../src/format/layout.ts';
import type { Content, Listed, Part, StoredObject, WritableObjects } from '../../../src/format/objects.ts';
import type { Catalog } from '../../../src/format/store.ts';
import { sha256Of } from '../../common/checksums.ts';
import type { Publisher } from './client.ts';

const PARTS_AT_ONCE = 3;

const needsKey = (): Promise<never> =>
  Promise.reject(
    new EdgeplaneError(
      'usage',
      "A publisher lets a job read its own plane and publish its own ref. This needs the bucket's key, and a store s3://BUCKET/PREFIX.",
    ),
  );

/** A store as one CI job sees it through the publisher: it holds that job's plane, and no other. */
export class PublisherObjects implements WritableObjects {
  constructor(private readonly publisher: Publisher) {}

  /** The name of a snapshot or a guide within the job's plane, if the key is one's. */
  private async fileOf(key: string): Promise<string | undefined> {
    const folder = snapshotsOf(await this.publisher.plane());
    return key.startsWith(folder) ? key.slice(folder.length) : undefined;
  }

  async get(key: string): Promise<StoredObject | undefined> {
    const isCatalog = key === catalogKey(await this.publisher.plane());
    const bytes = isCatalog
      ? encodeCatalog(await this.publisher.ask<Catalog>({ method: 'GET', path: '/catalog' }))
      : (await this.range(key, 0, Infinity))?.bytes;
    return bytes && { bytes, etag: sha256Of(bytes) };
  }

  async size(key: string): Promise<number | undefined> {
    const file = await this.fileOf(key);
    if (!file) return undefined;
    return (await this.publisher.ask<{ size?: number }>({ method: 'GET', path: `/files/${file}/size` })).size;
  }

  async range(key: string, offset: number, length: number): Promise<Part | undefined> {
    const { publisher } = this;
    const file = await this.fileOf(key);
    if (!file) return undefined;
    const query = { offset, length: Math.min(length, UPLOAD_PART_BYTES) };
    const reply = await publisher.send(await publisher.about({ method: 'GET', path: `/files/${file}`, query }));
    if (reply.status === 404) return undefined;
    if (reply.status !== 200) return publisher.valueOf(reply);
    const size = Number(reply.headers.get('Edgeplane-Size'));
    const end = offset + query.length;
    const rest = end < Math.min(size, offset + length) && (await this.range(key, end, length - query.length));
    return { bytes: rest ? Buffer.concat([reply.bytes, rest.bytes]) : reply.bytes, size };
  }

  async list(prefix: string): Promise<Listed[]> {
    if (prefix !== CATALOGS) return needsKey();
    const key = catalogKey(await this.publisher.plane());
    return [{ key, size: (await this.get(key))?.bytes.length ?? 0, modified: new Date() }];
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.copyIn(key, {
      size: bytes.length,
      async *chunks(length) {
        for (let at = 0; at < bytes.length; at += length) yield bytes.subarray(at, at + length);
      },
    });
  }

  async copyIn(key: string, content: Content): Promise<boolean> {
    const file = (await this.fileOf(key)) ?? (await needsKey());
    if (content.size > UPLOAD_PART_BYTES) await this.sendInParts(file, content);
    else {
      const body = await buffer(content.chunks(UPLOAD_PART_BYTES));
      await this.publisher.ask({ method: 'PUT', path: `/files/${file}`, query: { sha256: sha256Of(body) }, body });
    }
    return (await this.size(key)) === content.size;
  }

  /** A 404 ends it quietly: a prune has ended the upload, or it was finished by a call whose reply was lost. */
  private async sendInParts(file: string, content: Content): Promise<void> {
    const { publisher } = this;
    const upload = await publisher.ask<Record<string, string>>({ method: 'POST', path: '/uploads' });
    const [chunks, hash] = [content.chunks(UPLOAD_PART_BYTES), createHash('sha256')];
    const parts: unknown[] = [];
    let taken = 0;
    const sender = async (): Promise<void> => {
      // The senders share one generator, and one that leaves this loop ends it for all.
      for await (const body of chunks) {
        hash.update(body);
        const query = { ...upload, number: ++taken };
        const reply = await publisher.send(
          await publisher.about({ method: 'PUT', path: '/uploads/part', query, body }),
        );
        if (reply.status === 404) return;
        parts[query.number - 1] = publisher.valueOf(reply);
      }
    };
    await Promise.all(Array.from({ length: PARTS_AT_ONCE }, sender));
    if (parts.filter(Boolean).length < Math.ceil(content.size / UPLOAD_PART_BYTES)) return;
    const body = { ...upload, file, parts, sha256: hash.digest('hex') };
    const reply = await publisher.send(await publisher.about({ method: 'POST', path: '/uploads/finish', body }));
    if (reply.status !== 404) publisher.valueOf(reply);
  }

  putIf = needsKey;
  delete = needsKey;
}
