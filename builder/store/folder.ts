import { copyFile, mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Content, Listed, Part, StoredObject, WritableObjects } from '../../src/format/objects.ts';
import { md5Of, sha256Of } from '../common/checksums.ts';
import { absent, codeOf, flush, isAbandoned, ownedName } from './files.ts';
import { replaceIf } from './lock.ts';

const STAGING = 'staging';
const CHUNK_BYTES = 8 * 2 ** 20;
const STAGED_STALE_MS = 3_600_000;

/** Objects as files. Each is written in `staging/`, flushed, then renamed into place. */
export class Folder implements WritableObjects {
  constructor(private readonly root: string) {}

  pathOf(key: string): string {
    return join(this.root, key);
  }

  async get(key: string): Promise<StoredObject | undefined> {
    const bytes = await readFile(this.pathOf(key)).catch(absent);
    return bytes && { bytes, etag: sha256Of(bytes) };
  }

  async size(key: string): Promise<number | undefined> {
    return (await stat(this.pathOf(key)).catch(absent))?.size;
  }

  async range(key: string, offset: number, length: number): Promise<Part | undefined> {
    const handle = await open(this.pathOf(key)).catch(absent);
    if (!handle) return undefined;
    try {
      const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, offset);
      return { bytes: buffer.subarray(0, bytesRead), size: (await handle.stat()).size };
    } finally {
      await handle.close();
    }
  }

  async list(prefix: string, tagged = false): Promise<Listed[]> {
    const listed: Listed[] = [];
    for (const name of (await readdir(this.pathOf(prefix)).catch(absent)) ?? []) {
      const key = prefix + name;
      const stats = await stat(this.pathOf(key)).catch(absent);
      const bytes = tagged && stats?.isFile() ? await readFile(this.pathOf(key)).catch(absent) : undefined;
      if (stats?.isFile())
        listed.push({ key, size: stats.size, modified: stats.mtime, version: bytes && md5Of(bytes) });
      else if (stats?.isDirectory()) listed.push(...(await this.list(`${key}/`, tagged)));
    }
    return listed;
  }

  put(key: string, bytes: Uint8Array): Promise<void> {
    return this.place(key, (path) => writeFile(path, bytes));
  }

  putIf(key: string, bytes: Uint8Array, etag: string | undefined): Promise<boolean> {
    return this.staged(
      (path) => writeFile(path, bytes),
      (path) => replaceIf(path, this.pathOf(key), async () => (await this.get(key))?.etag === etag),
    );
  }

  /** Takes a local file, which is gone afterwards. */
  async moveIn(key: string, file: string): Promise<void> {
    await this.place(key, (path) =>
      rename(file, path).catch((error) => (codeOf(error) === 'EXDEV' ? copyFile(file, path) : Promise.reject(error))),
    );
    await rm(file, { force: true });
  }

  async copyIn(key: string, content: Content): Promise<boolean> {
    await this.place(key, (path) => writeFile(path, content.chunks(CHUNK_BYTES)));
    return true;
  }

  delete(key: string): Promise<void> {
    return rm(this.pathOf(key), { force: true });
  }

  private place(key: string, write: (path: string) => Promise<void>): Promise<void> {
    return this.staged(write, async (path) => {
      const target = this.pathOf(key);
      await mkdir(dirname(target), { recursive: true });
      await rename(path, target);
      // The name must reach the disk before a catalog holds it. Not every system can flush a folder.
      await flush(dirname(target), 'r').catch(() => undefined);
    });
  }

  private async staged<T>(write: (path: string) => Promise<void>, finish: (path: string) => Promise<T>): Promise<T> {
    await mkdir(this.pathOf(STAGING), { recursive: true });
    await this.sweep();
    const path = this.pathOf(`${STAGING}/${ownedName()}`);
    try {
      await write(path);
      await flush(path, 'r+');
      return await finish(path);
    } finally {
      await rm(path, { force: true });
    }
  }

  /** Removes what killed writers left. */
  private async sweep(): Promise<void> {
    for (const name of await readdir(this.pathOf(STAGING))) {
      const path = this.pathOf(`${STAGING}/${name}`);
      const stats = await stat(path).catch(absent);
      if (stats && isAbandoned(name, stats.ctimeMs, STAGED_STALE_MS)) await rm(path, { recursive: true, force: true });
    }
  }
}
