import { buffer } from 'node:stream/consumers';
import type { Content, Listed, Part, StoredObject, Upload, WritableObjects } from '../../../src/format/objects.ts';
import type { Address } from './address.ts';
import { S3Client } from './client.ts';
import { abortUpload, listUploads, PART_BYTES, uploadInParts } from './multipart.ts';
import { childrenOf, textOf } from './xml.ts';

/** Objects in a bucket of R2 or any other S3 service. */
export class S3Objects implements WritableObjects {
  private readonly client: S3Client;

  constructor(address: Address) {
    this.client = new S3Client(address);
  }

  async get(key: string): Promise<StoredObject | undefined> {
    const { status, headers, bytes } = await this.client.send({ method: 'GET', key, expected: [404] });
    return status === 404 ? undefined : { bytes, etag: headers.get('ETag')?.replace(/^W\//, '') ?? '' };
  }

  async size(key: string): Promise<number | undefined> {
    const { status, headers } = await this.client.send({ method: 'HEAD', key, expected: [404] });
    return status === 404 ? undefined : Number(headers.get('Content-Length'));
  }

  async range(key: string, offset: number, length: number): Promise<Part | undefined> {
    const range = { Range: `bytes=${offset}-${offset + length - 1}` };
    const call = { method: 'GET', key, headers: range, expected: [404, 416] } as const;
    const { status, headers, bytes } = await this.client.send(call);
    if (status === 404) return undefined;
    if (status === 416) return { bytes: new Uint8Array(), size: (await this.size(key)) ?? 0 };
    if (status === 206) return { bytes, size: Number(headers.get('Content-Range')?.split('/')[1]) };
    return { bytes: bytes.subarray(offset, offset + length), size: bytes.length };
  }

  async list(below: string): Promise<Listed[]> {
    const { prefix } = this.client.address;
    const listed: Listed[] = [];
    for (let next = {}; ; ) {
      const query = { 'list-type': '2', prefix: prefix + below, ...next };
      const page = await this.client.xml({ method: 'GET', query }, 'ListBucketResult');
      for (const object of childrenOf(page, 'Contents')) {
        const key = textOf(object, 'Key').slice(prefix.length);
        const [size, modified] = [Number(textOf(object, 'Size')), new Date(textOf(object, 'LastModified'))];
        listed.push({ key, size, modified, version: textOf(object, 'ETag').replaceAll('"', '') });
      }
      if (textOf(page, 'IsTruncated') !== 'true') return listed;
      next = { 'continuation-token': textOf(page, 'NextContinuationToken') };
    }
  }

  async put(key: string, body: Uint8Array): Promise<void> {
    await this.client.send({ method: 'PUT', key, body });
  }

  /** If a write went through and its reply was lost, this says that it did not. Changes must bear being made twice. */
  async putIf(key: string, body: Uint8Array, etag: string | undefined): Promise<boolean> {
    const headers: Record<string, string> = etag === undefined ? { 'If-None-Match': '*' } : { 'If-Match': etag };
    return (await this.client.send({ method: 'PUT', key, body, headers, expected: [404, 409, 412] })).status < 300;
  }

  async copyIn(key: string, content: Content): Promise<boolean> {
    if (content.size > PART_BYTES) await uploadInParts(this.client, key, content);
    else await this.put(key, await buffer(content.chunks(PART_BYTES)));
    return (await this.size(key)) === content.size;
  }

  async delete(key: string): Promise<void> {
    await this.client.send({ method: 'DELETE', key, expected: [404] });
  }

  uploads(prefix: string): Promise<Upload[]> {
    return listUploads(this.client, prefix);
  }

  abort(upload: Upload): Promise<void> {
    return abortUpload(this.client, upload);
  }
}
