import { EdgeplaneError } from '../../../src/common/errors.ts';
import type { Content, Upload } from '../../../src/format/objects.ts';
import type { S3Client } from './client.ts';
import { childrenOf, escapeXml, textOf } from './xml.ts';

/** R2 wants all parts but the last to be of one size. */
export const PART_BYTES = 8 * 2 ** 20;
const MAX_PARTS = 10_000;
const PARTS_AT_ONCE = 3;

export async function abortUpload(client: S3Client, { key, id }: Pick<Upload, 'key' | 'id'>): Promise<void> {
  await client.send({ method: 'DELETE', key, query: { uploadId: id }, expected: [404] });
}

/** The etag of each part, or `undefined` if the upload was aborted meanwhile. */
async function sendParts(client: S3Client, key: string, id: string, content: Content): Promise<string[] | undefined> {
  const parts = content.chunks(Math.max(PART_BYTES, Math.ceil(content.size / MAX_PARTS)));
  const etags: string[] = [];
  let taken = 0;
  let aborted = false;
  const sender = async (): Promise<void> => {
    // The senders share one generator, and one that leaves this loop ends it for all.
    for await (const body of parts) {
      const number = ++taken;
      const query = { partNumber: String(number), uploadId: id };
      const { status, headers } = await client.send({ method: 'PUT', key, query, body, expected: [404] });
      aborted ||= status === 404;
      if (aborted) return;
      etags[number - 1] = headers.get('ETag') ?? '';
    }
  };
  const senders = await Promise.allSettled(Array.from({ length: PARTS_AT_ONCE }, sender));
  for (const ended of senders) if (ended.status === 'rejected') throw ended.reason;
  return aborted ? undefined : etags;
}

/** The object appears whole or not at all. An upload that is aborted from elsewhere ends quietly, with no object. */
export async function uploadInParts(client: S3Client, key: string, content: Content): Promise<void> {
  const begun = await client.xml({ method: 'POST', key, query: { uploads: '' } }, 'InitiateMultipartUploadResult');
  const id = textOf(begun, 'UploadId');
  try {
    const etags = await sendParts(client, key, id, content);
    if (!etags) return;
    const parts = etags.map(
      (etag, i) => `<Part><PartNumber>${i + 1}</PartNumber><ETag>${escapeXml(etag)}</ETag></Part>`,
    );
    const body = Buffer.from(`<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`);
    // A second try gets 404 if the first went through and its reply was lost.
    await client.send({ method: 'POST', key, query: { uploadId: id }, body, expected: [404] });
  } catch (error) {
    const unreachable = error instanceof EdgeplaneError && error.kind === 'unavailable';
    if (!unreachable) await abortUpload(client, { key, id }).catch(() => undefined);
    throw error;
  }
}

export async function listUploads(client: S3Client, below: string): Promise<Upload[]> {
  const { prefix } = client.address;
  const uploads: Upload[] = [];
  for (let markers = {}; ; ) {
    const query = { uploads: '', prefix: prefix + below, ...markers };
    const page = await client.xml({ method: 'GET', query }, 'ListMultipartUploadsResult');
    for (const upload of childrenOf(page, 'Upload')) {
      const key = textOf(upload, 'Key').slice(prefix.length);
      uploads.push({ key, id: textOf(upload, 'UploadId'), begun: new Date(textOf(upload, 'Initiated')) });
    }
    if (textOf(page, 'IsTruncated') !== 'true') return uploads;
    markers = { 'key-marker': textOf(page, 'NextKeyMarker'), 'upload-id-marker': textOf(page, 'NextUploadIdMarker') };
  }
}
