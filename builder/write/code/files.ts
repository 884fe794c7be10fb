// Writes the tables that list the commit's files and folders, and what was skipped.
import { append, comparePaths, compareText, groupBy } from '../../../src/common/collections.ts';
import type { CodeCounts, NodeRow } from '../../../src/format/code/schema.ts';
import type { SourceFile } from '../../source/files.ts';
import type { Problem } from '../../source/tree.ts';
import type { Database } from '../database/database.ts';
import type { Numbering } from './numbering.ts';
import { finishText, type Layout, type NodeRanges } from './text.ts';

function nodeRanges({ declared }: Numbering): Map<string, NodeRanges> {
  const ranges = new Map<string, NodeRanges>();
  for (let i = 0; i < declared.length; i++) {
    const { 0: id, 4: file } = declared[i] as NodeRow;
    if (file === null) continue;
    const last = ranges.get(file)?.at(-1);
    if (last && last[1] === declared[i - 1]?.[0]) last[1] = id;
    else append(ranges, file, [id, id]);
  }
  return ranges;
}

/** A folder's size is the count of the files below it. */
function folderRows(files: readonly SourceFile[]): (string | number)[][] {
  const entries = new Map<string, [folder: string, name: string, kind: string, size: number]>();
  for (const { path, kind, size } of files) {
    const names = path.split('/');
    for (const [depth, name] of names.entries()) {
      const folder = names.slice(0, depth).join('/');
      const id = `${folder}\0${name}`;
      const isFile = depth === names.length - 1;
      entries.set(id, [folder, name, isFile ? kind : 'folder', isFile ? size : (entries.get(id)?.[3] ?? 0) + 1]);
    }
  }
  return [...entries].sort(([a], [b]) => compareText(a, b)).map(([, row]) => row);
}

export async function writeFiles(db: Database, text: Layout, numbering: Numbering): Promise<void> {
  const ranges = nodeRanges(numbering);
  const rows = [...text.files].map(([file, { lines, chunks }]) => {
    const { path, oid, size, kind, language = null, encoding = null, redacted, reason = null } = file;
    const layout = [
      lines,
      JSON.stringify(chunks.map(([{ id }, line]) => [id, line])),
      JSON.stringify(ranges.get(path) ?? []),
    ];
    return [path, oid, size, kind, language, encoding, redacted ? 1 : 0, reason, ...layout];
  });
  await db.insert('files', rows);
  await db.insert('folders', folderRows([...text.files.keys()]));
  await finishText(db, text, ranges);
}

type Skipped = Problem & { kind: string };

function* skippedOf({ path, kind, reason, redacted }: SourceFile): Generator<Skipped> {
  if (kind !== 'text') yield { path, kind, reason: reason ?? kind };
  else if (reason) yield { path, kind: 'unparsed', reason };
  if (redacted) yield { path, kind: 'redacted', reason: 'its secret values were replaced' };
}

/** Skipped files that may hide code are listed before those that never held any. */
const KIND_ORDER = [
  'unparsed',
  'problem',
  'missing',
  'huge',
  'withheld',
  'redacted',
  'lfs',
  'submodule',
  'symlink',
  'binary',
];

export async function writeSkipped(
  db: Database,
  files: readonly SourceFile[],
  problems: readonly Problem[],
): Promise<CodeCounts['skipped']> {
  const own = files.flatMap((file) => [...skippedOf(file)]);
  const told = new Set(own.map(({ path, reason }) => `${path}\0${reason}`));
  const others = problems.filter(({ path, reason }) => !told.has(`${path}\0${reason}`));
  const all = [...own, ...others.map((problem) => ({ ...problem, kind: 'problem' }))].sort(
    (a, b) =>
      KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
      comparePaths(a.path, b.path) ||
      compareText(a.reason, b.reason),
  );
  await db.insert(
    'skipped',
    all.map(({ path, kind, reason }, i) => [i + 1, path, kind, reason]),
  );
  return [...groupBy(all, ({ kind }) => kind)].map(([kind, group]) => ({ kind, count: group.length }));
}
