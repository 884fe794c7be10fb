import { readFile, stat } from 'node:fs/promises';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { formatSize } from '../common/size.ts';

const MAX_BYTES = 128 * 2 ** 20;
const TIMEOUT_MS = 120_000;
const TOO_LARGE = `it is larger than ${formatSize(MAX_BYTES)}`;

export const isUrl = (source: string): boolean => /^https?:\/\//i.test(source);

async function download(url: string): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const part of response.body ?? []) {
    length += part.length;
    if (length > MAX_BYTES) throw new Error(TOO_LARGE);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

async function readLocal(path: string): Promise<Buffer> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new Error('there is no such file');
  if (found.size > MAX_BYTES) throw new Error(TOO_LARGE);
  return readFile(path);
}

/** The bytes at a URL or a path. */
export async function bytesAt(source: string): Promise<Buffer> {
  if (isUrl(source) && /^\w+:\/\/[^/?#]*@/.test(source))
    throw new EdgeplaneError('failure', 'a URL with a user name or a password cannot be kept in the settings');
  try {
    return await (isUrl(source) ? download(source) : readLocal(source));
  } catch (error) {
    throw new EdgeplaneError('failure', `cannot read ${source}: ${messageOf(Object(error).cause ?? error)}`);
  }
}
