// Builds a snapshot's guide: a small object with its checksums and the interior pages of its b-trees. A reader that has
// the guide finds a row with one ranged read of the leaf, where it would otherwise need one for each level of the tree.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Guide } from '../../src/format/guide.ts';
import { deflatePages, type GuidePages, type PackedPage, packedSize, packPage } from '../../src/format/guide-pages.ts';
import type { Meta } from '../../src/format/snapshot.ts';
import { query } from '../../src/format/sql.ts';
import { blocksOf } from '../common/checksums.ts';
import { openFile } from './libsql.ts';

/** Every cold request reads the whole guide, so past this the deepest interior pages are left to be fetched. */
const MAX_PAGE_BYTES = 4 * 2 ** 20;
/** A table whose root page packs to this size has that page in the guide, even if it is a leaf. */
const SMALL_TABLE_BYTES = 4096;

const INTERIOR_INDEX = 2;
const INTERIOR_TABLE = 5;

type ReadPage = (number: number) => Buffer;

const cellsOf = (page: Buffer, start: number): number[] =>
  Array.from({ length: page.readUInt16BE(start + 3) }, (_, i) => page.readUInt16BE(start + 12 + 2 * i));

/** The pages that a b-tree page points to, none for a leaf: https://www.sqlite.org/fileformat.html#b_tree_pages */
function childrenOf(number: number, read: ReadPage): number[] {
  const page = read(number);
  const start = number === 1 ? 100 : 0;
  if (page[start] !== INTERIOR_INDEX && page[start] !== INTERIOR_TABLE) return [];
  return [...cellsOf(page, start), start + 8].map((at) => page.readUInt32BE(at));
}

/** The pages that hold the rest of an interior page's long rows. Every search that passes such a row reads them all. */
function overflowsOf(number: number, read: ReadPage): number[] {
  const page = read(number);
  const localBytes = (share: number): number => Math.floor(((page.length - 12) * share) / 255) - 23;
  const [most, least] = [localBytes(64), localBytes(32)];
  const chain: number[] = [];
  for (const cell of page[0] === INTERIOR_INDEX ? cellsOf(page, 0) : []) {
    let [at, size, byte] = [cell + 4, 0, 0];
    do {
      byte = page.readUInt8(at++);
      size = size * 128 + (byte & 127);
    } while (byte > 127);
    if (size <= most) continue;
    const kept = least + ((size - least) % (page.length - 4));
    for (let next = page.readUInt32BE(at + (kept <= most ? kept : least)); next; next = read(next).readUInt32BE(0))
      chain.push(next);
  }
  return chain;
}

/** A b-tree's interior pages, level by level. Its leaves all lie at one depth, so one page speaks for its level. */
function interiorLevels(root: number, read: ReadPage): number[][] {
  const levels: number[][] = [];
  let level = [root];
  while (level[0] !== undefined && childrenOf(level[0], read).length > 0) {
    levels.push(level);
    level = level.flatMap((number) => childrenOf(number, read));
  }
  return levels;
}

function choosePages(roots: number[], pageSize: number, read: ReadPage): Map<number, PackedPage> {
  const pages = new Map([1, ...childrenOf(1, read)].map((number) => [number, packPage(read(number))]));
  for (const root of roots) {
    const page = packPage(read(root));
    if (packedSize(page) <= SMALL_TABLE_BYTES) pages.set(root, page);
  }
  // Any level saves one round trip, so the narrowest are the best buy.
  const levels = roots.flatMap((root) => interiorLevels(root, read)).sort((a, b) => a.length - b.length);
  let room = MAX_PAGE_BYTES;
  const overflows = levels.map((level) => level.flatMap((number) => overflowsOf(number, read)));
  for (const level of [...levels, ...overflows.sort((a, b) => a.length - b.length)]) {
    room -= level.length * pageSize;
    if (room < 0) break;
    for (const number of level) pages.set(number, packPage(read(number)));
  }
  return pages;
}

async function describe(file: string): Promise<{ meta: Meta; roots: number[]; pageSize: number }> {
  const sql = await openFile(file);
  try {
    const rows = await query<{ key: string; value: string }>(sql, 'SELECT key, value FROM meta ORDER BY key');
    const trees = await query<{ rootpage: number }>(sql, 'SELECT rootpage FROM sqlite_schema WHERE rootpage > 0');
    const [pragma] = await query<{ page_size: number }>(sql, 'PRAGMA page_size');
    const meta = Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)])) as Meta;
    return { meta, roots: trees.map(({ rootpage }) => rootpage), pageSize: Number(pragma?.page_size) };
  } finally {
    sql.close();
  }
}

export const pageReader =
  (fd: number, pageSize: number): ReadPage =>
  (number) => {
    const page = Buffer.alloc(pageSize);
    readSync(fd, page, 0, pageSize, (number - 1) * pageSize);
    return page;
  };

/** What a guide carries of a database: its `meta` table, and the pages that lead to the others. */
export async function guidedPages(file: string): Promise<{ meta: Meta; pageSize: number; pages: GuidePages }> {
  const { meta, roots, pageSize } = await describe(file);
  const fd = openSync(file, 'r');
  try {
    return { meta, pageSize, pages: choosePages(roots, pageSize, pageReader(fd, pageSize)) };
  } finally {
    closeSync(fd);
  }
}

/** Builds the guide to a finished snapshot, and hashes the snapshot in the same pass. */
export async function buildGuide(file: string): Promise<{ guide: Guide; sha256: string }> {
  const hash = createHash('sha256');
  const checksums: number[] = [];
  let size = 0;
  for (const block of blocksOf(file)) {
    hash.update(block);
    checksums.push(crc32(block));
    size += block.length;
  }
  const { meta, pageSize, pages } = await guidedPages(file);
  return { guide: { size, pageSize, meta, checksums, ...deflatePages(pages) }, sha256: hash.digest('hex') };
}
