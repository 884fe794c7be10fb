// A manifest that does not parse still deploys something. If the real tool rejects it too, the cluster runs what it
// said when it was last whole; if that tool accepts it, the cluster runs what it says now. Both are kept.

import type { OpsProblem } from '../../../src/format/ops/schema.ts';
import type { Snapshot } from '../../../src/format/snapshot.ts';
import { query } from '../../../src/format/sql.ts';
import type { Catalog, Store } from '../../../src/format/store.ts';
import { readFiles } from '../../../src/snapshot/code/files.ts';
import { readLines } from '../../../src/snapshot/code/text.ts';
import { readOps } from '../../../src/snapshot/ops/containers.ts';
import { descendsFrom, openEntry, recorded, unlessDamaged } from '../lineage.ts';
import type { Running } from './deployed.ts';

const MAX_NEIGHBOURS = 200;
const SETTINGS = /\.(?:ya?ml|json|tf|tfvars|env)$/i;
/** What an image's tag can be made of, with a digit in it as every version and nearly every sha has. */
const WORD = /\w[\w.-]{0,127}/g;

/** A tag is often set beside the file that broke: in a chart's values, in `.env` or in `*.tfvars`. */
async function withNeighbours(head: Snapshot, path: string): Promise<string[]> {
  const folder = path.replace(/(?:(?<=^|\/)templates\/.*|[^/]*)$/, '');
  const text = `SELECT name FROM folders WHERE folder = ? AND kind = 'text'`;
  const names = (await query<{ name: string }>(head.sql, text, folder.slice(0, -1))).map(({ name }) => name);
  const settings = names.filter((name) => SETTINGS.test(name) && !/lock/.test(name)).slice(0, MAX_NEIGHBOURS);
  return [path, ...settings.map((name) => folder + name)];
}

/** Adds the words of a manifest and its neighbours, and says whether the snapshot has that manifest's text. */
async function addWords({ words }: Running, head: Snapshot, path: string): Promise<boolean> {
  const files = await readFiles(head, await withNeighbours(head, path));
  const ranges = files.flatMap((file) => (file?.kind === 'text' ? [{ file, from: 1, to: file.lines }] : []));
  for (const line of (await readLines(head, ranges)).flat()) {
    for (const word of line.match(WORD) ?? []) if (/\d|^[a-f]{7,}$/.test(word)) words.add(word);
  }
  return files[0]?.kind === 'text';
}

/** Adds what the manifests with these problems may run, and gives the problems whose files cannot even be looked at. */
export async function salvage(
  running: Running,
  store: Store,
  catalog: Catalog,
  head: Snapshot,
  problems: readonly OpsProblem[],
): Promise<OpsProblem[]> {
  let broken = [...new Set(problems.map(({ path }) => path))];
  const lost = new Set<string>();
  for (const path of broken) if (!(await addWords(running, head, path))) lost.add(path);
  for (const entry of catalog.snapshots.toReversed()) {
    if (broken.length === 0) break;
    // A shallow history lacks the earlier commits, so only one that is known to be on another branch is passed over.
    const elsewhere = (await recorded(head, [entry.commit])).length && !(await descendsFrom(head, entry.commit));
    if (entry.commit === head.commit || elsewhere) continue;
    const earlier = await openEntry(store, catalog.plane, entry).catch(unlessDamaged);
    if (!earlier) continue;
    const ops = await readOps(earlier);
    const still = broken.filter((path) => ops.problems.some((problem) => problem.path === path));
    if (still.length === broken.length) continue;
    broken = still;
    if (ops.containers.length) running.lastRead.add(entry.key);
    for (const { image } of ops.containers) running.images.add(image);
  }
  return problems.filter(({ path }) => lost.has(path));
}
