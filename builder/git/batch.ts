import { GitError, streamGit } from './process.ts';

export interface GitObject {
  oid: string;
  /** The size in bytes; undefined when the object is missing or damaged. */
  size: number | undefined;
  /** The contents; undefined when the object is missing or damaged, or when only sizes were asked for. */
  bytes: Buffer | undefined;
}

const NEWLINE = 10;

/** Splits `cat-file` output. Each object gets a buffer of its own, so keeping one keeps no more than that. */
async function* splitBatch(chunks: AsyncIterable<Buffer>, contents: boolean): AsyncGenerator<GitObject> {
  let header = '';
  let body: { oid: string; bytes: Buffer; filled: number } | undefined;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      if (body) {
        const copied = chunk.copy(body.bytes, body.filled, at);
        at += copied;
        body.filled += copied;
        if (body.filled < body.bytes.length) break;
        yield { oid: body.oid, size: body.filled - 1, bytes: body.bytes.subarray(0, -1) };
        body = undefined;
        continue;
      }
      const end = chunk.indexOf(NEWLINE, at);
      header += chunk.toString('latin1', at, end < 0 ? chunk.length : end);
      if (end < 0) break;
      at = end + 1;
      const [oid = '', , size] = header.split(' ');
      header = '';
      if (contents && size) body = { oid, bytes: Buffer.allocUnsafeSlow(Number(size) + 1), filled: 0 };
      else yield { oid, size: size ? Number(size) : undefined, bytes: undefined };
    }
  }
}

/** One answer for each id, in order. git dies on a damaged object, so it is started again past it. */
export async function* readBatch(
  dir: string,
  oids: readonly string[],
  contents: boolean,
  signal: AbortSignal,
): AsyncGenerator<GitObject> {
  for (let next = 0; next < oids.length; ) {
    const args = ['cat-file', contents ? '--batch' : '--batch-check'];
    try {
      const output = streamGit(dir, args, `${oids.slice(next).join('\n')}\n`, signal);
      for await (const object of splitBatch(output, contents)) {
        next++;
        yield object;
      }
      return;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const oid = oids[next++];
      if (oid) yield { oid, size: undefined, bytes: undefined };
    }
  }
}
