import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { Lru } from '../../src/common/lru.ts';
import { listPlanes, readCatalog } from '../../src/format/catalog.ts';
import type { Guide } from '../../src/format/guide.ts';
import { guideKey } from '../../src/format/layout.ts';
import type { Meta } from '../../src/format/snapshot.ts';
import type { SnapshotEntry, Store } from '../../src/format/store.ts';
import { badBlock, checkedGuide, checkSize } from '../../src/store/checks.ts';
import { blocksOf } from '../common/checksums.ts';
import { absent } from './files.ts';
import type { Folder } from './folder.ts';
import type { OpenPatched } from './folder-patches.ts';
import { type FileSql, openFile } from './libsql.ts';

const ALWAYS_CHECKED_BYTES = 32 * 2 ** 20;
const STORING_MS = 60_000;
const MAX_CONNECTIONS = 64;

interface Connection {
  /** A text that changes once the file has been written to or replaced. */
  stamp: string;
  meta: Meta;
  sql?: Promise<FileSql>;
  running: number;
}

/**
 * libSQL reads the file itself, so blocks cannot be checked as they are read, and checking them all is slow for a large
 * one. Its checksums were taken as it was stored, and no program can write to it without moving its change time.
 */
function untouchedSinceStored(entry: SnapshotEntry, { ctimeMs }: Stats): boolean {
  const before = Date.parse(entry.storedAt) - Math.floor(ctimeMs);
  return before >= 0 && before < STORING_MS;
}

export function checkBlocks(file: string, entry: SnapshotEntry, guide: Guide): void {
  let index = 0;
  for (const block of blocksOf(file)) {
    if (crc32(block) !== guide.checksums[index]) throw badBlock(entry, index);
    index++;
  }
  if (index < guide.checksums.length) throw badBlock(entry, index);
}

/** Checks a whole snapshot's file and its guide, and gives the guide. */
export async function checkWhole(folder: Folder, entry: SnapshotEntry): Promise<Guide> {
  const file = folder.pathOf(entry.key);
  const stats = await stat(file).catch(absent);
  checkSize(entry, stats?.size);
  const stored = await folder.get(guideKey(entry));
  const guide = checkedGuide(entry, stored?.bytes, stored?.etag ?? '');
  const trusted = stats && entry.size > ALWAYS_CHECKED_BYTES && untouchedSinceStored(entry, stats);
  if (!trusted) checkBlocks(file, entry, guide);
  return guide;
}

/** Closes a connection. One that is still running a query is left to the garbage collector. */
function retire(connection: Connection): void {
  if (connection.running > 0) return;
  connection.sql?.then((sql) => sql.close()).catch(() => undefined);
  connection.sql = undefined;
}

export function folderStore(folder: Folder): Store {
  const connections = new Lru<Connection>(MAX_CONNECTIONS, retire);
  let patches: Promise<OpenPatched> | undefined;

  async function connect(entry: SnapshotEntry): Promise<Connection> {
    const stats = await stat(folder.pathOf(entry.key)).catch(absent);
    const stamp = `${stats?.ino} ${stats?.ctimeMs} ${entry.guideSha256}`;
    const known = connections.get(entry.key);
    if (known?.stamp === stamp) return known;
    const guide = await checkWhole(folder, entry);
    return connections.set(entry.key, { stamp, meta: guide.meta, running: 0 });
  }

  return {
    planes: () => listPlanes(folder),
    catalog: (plane) => readCatalog(folder, plane),
    async open(entry) {
      if (entry.base) {
        patches ??= import('./folder-patches.ts').then(({ folderPatches }) => folderPatches(folder));
        return (await patches)(entry, entry.base);
      }
      const connection = await connect(entry);
      const batch: FileSql['batch'] = async (statements) => {
        connection.running++;
        try {
          connection.sql ??= openFile(folder.pathOf(entry.key));
          return await (await connection.sql).batch(statements);
        } catch (error) {
          // Connecting may be what failed, so the next batch starts afresh.
          connection.sql = undefined;
          throw error;
        } finally {
          connection.running--;
        }
      };
      return { meta: connection.meta, sql: { batch } };
    },
  };
}
