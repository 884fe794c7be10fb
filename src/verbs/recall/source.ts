import { type Finding, MAX_LINES, PAGE_ROWS } from '../../answer/answer.ts';
import { numbered } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { linesOf } from '../../query/history/diff.ts';
import type { FileAt } from '../../query/history/locate.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { nonAnswer, versionNotes, withoutText } from '../../query/past/findings.ts';
import { displayed } from '../../snapshot/code/text.ts';
import { type FileVersion, originalBytes, readTexts, readVersions } from '../../snapshot/git/versions.ts';
import type { Lines, Recall } from './request.ts';

const LINES = { text: MAX_LINES, json: PAGE_ROWS };

const base64Of = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/** Numbered lines of a file at the revision. `title` stands in for the path where they are a declaration's. */
export async function showSource(
  recall: Recall,
  { path, version: id }: FileAt,
  range?: Lines,
  title?: string,
): Promise<Finding> {
  const { history, at, asked } = recall;
  const [version] = (await readVersions(history, [id])) as [FileVersion];
  const refusal = withoutText(history, path, at, version);
  if (refusal) return refusal;
  const text = (await readTexts(history, [version]))(id);
  const all = linesOf(text);
  const { start = 1, end = all.length } = range ?? {};
  if (range && start > all.length) {
    return nonAnswer(
      'beyond-file',
      `${path} had ${counted(all.length, 'line')} at ${shortSha(at.sha)}, so it had no line ${start}.`,
    );
  }
  const wanted = all.slice(start - 1, end);
  const most = LINES[asked.format ?? 'text'];
  const shown = wanted.slice(0, Math.min(recall.lines ?? most, most));
  const last = start + wanted.length - 1;
  const rest = (count: number): string => `${path}:${start + count}-${last}`;
  const original = asked.format === 'json' && !range ? await originalBytes(history.snapshot, version, text) : undefined;
  const plain = shown.map((line) => displayed(line.replace(/\n$/, '')));
  const heading = all.length ? `${path}:${start}-${last}  (${counted(all.length, 'line')})` : `${path} is empty`;
  return {
    status: 'ok',
    data: {
      kind: 'file',
      path,
      line: start,
      endLine: start + shown.length - 1,
      totalLines: all.length,
      text: shown.join(''),
      next: shown.length < wanted.length ? rest(shown.length) : undefined,
      encoding: version.encoding ?? undefined,
      base64: original && base64Of(original),
      redacted: version.redacted ? true : undefined,
    },
    sections: [
      { items: [title ?? heading] },
      { items: numbered(plain, start), total: wanted.length, more: (count) => recall.call(rest(count), at) },
    ],
    notes: versionNotes(path, version),
  };
}

const KINDS_SHOWN = new Set(['binary', 'huge', 'withheld', 'symlink', 'submodule', 'lfs', 'missing']);

/** What a folder held. `tree` has all below it. */
export async function showFolder(recall: Recall, folder: string, tree: ReadonlyMap<string, number>): Promise<Finding> {
  const prefix = folder && `${folder}/`;
  const entries = [...groupBy(tree, ([path]) => path.slice(prefix.length).replace(/\/.*/s, '/'))];
  const page = recall.page();
  const shown = page.of(entries);
  const ids = shown.flatMap(([name, [file]]) => (file && !name.endsWith('/') ? [file[1]] : []));
  const versions = (await readVersions(recall.history, ids)).values();
  const rows = shown.map(([name, files]) =>
    name.endsWith('/')
      ? { name: name.slice(0, -1), kind: 'folder', files: files.length }
      : { name, kind: versions.next().value?.kind ?? 'unstored' },
  );
  const items = rows.map(({ name, kind, files }) =>
    files ? `${name}/  ${counted(files, 'file')}` : KINDS_SHOWN.has(kind) ? `${name}  [${kind}]` : name,
  );
  return {
    status: 'ok',
    data: { kind: 'folder', path: folder, entries: rows, total: entries.length, cursor: page.next(entries.length) },
    sections: [page.section(`${folder || '.'}/  (${counted(tree.size, 'file')})`, items, entries.length)],
    notes: [],
  };
}
