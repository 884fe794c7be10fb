import { z } from 'zod';
import { type Finding, MAX_LINES } from '../answer/answer.ts';
import { oneLine, titled } from '../answer/rows.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { about, nameParameter } from '../query/names/subject.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { type PathLines, parsePlace, treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { innermostAt, nodesOfFiles, readFiles, readFolder, type StoredFile } from '../snapshot/code/files.ts';
import type { CodeNode } from '../snapshot/code/nodes.ts';
import { withLinks } from './snippet/links.ts';
import { listingOf, pathsLike } from './snippet/listing.ts';
import { nothing, sourceOf } from './snippet/source.ts';

/** Shown either side of a line that no declaration of a readable size holds. */
const LINES_AROUND = 20;
const FIRST_CANDIDATES = 30;

type Input = { name: string; lines?: number; cursor?: string };

async function ofFile(
  asked: Asked,
  file: StoredFile,
  { from, to }: PathLines,
  lines: number | undefined,
): Promise<Finding> {
  const most = lines ?? MAX_LINES;
  if (from === 0 || (to ?? Infinity) < (from ?? 1)) {
    throw new EdgeplaneError('usage', 'name: in path:start-end, start must be 1 or more, and end no less than start');
  }
  if (from === undefined || to !== undefined || from > file.lines)
    return sourceOf(asked, { file, from: from ?? 1, to: to ?? file.lines, most });
  if (lines !== undefined) return sourceOf(asked, { file, from, to: from + lines - 1, most });
  const [nodes = []] = await nodesOfFiles(asked.snapshot, [{ nodes: file.nodes, span: [from, from] }]);
  const symbol = innermostAt(nodes, from);
  const [start, end] = [symbol?.line ?? from, symbol?.endLine ?? from];
  if (symbol && symbol.label !== 'Module' && end > start && end - start < most)
    return sourceOf(asked, { file, from: start, to: end, most, symbol });
  return sourceOf(asked, { file, from: Math.max(1, from - LINES_AROUND), to: from + LINES_AROUND, most });
}

async function ofSymbol(asked: Asked, symbol: CodeNode, most: number): Promise<Finding> {
  const [file] = symbol.file === null ? [] : await readFiles(asked.snapshot, [symbol.file]);
  if (!file)
    return nothing(`${symbol.key} is declared outside this tree, so it has no source here; context lists its uses`);
  if (symbol.line === null || symbol.label === 'Package')
    return sourceOf(asked, { file, from: 1, to: file.lines, most });
  return sourceOf(asked, { file, from: symbol.line, to: symbol.endLine ?? symbol.line, most, symbol });
}

/** Answers for the end of a path, such as a file's bare name. */
async function ofEndings(
  asked: Asked,
  paths: string[],
  place: PathLines,
  { name, lines, cursor }: Input,
): Promise<Finding> {
  const [file] = paths.length === 1 ? await readFiles(asked.snapshot, paths) : [];
  if (file) return ofFile(asked, file, place, lines);
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'snippet', [name], { cursor: next }));
  const { shown, section } = pager.list('paths', paths, FIRST_CANDIDATES);
  const candidates = shown.map((path) => ({ key: path, label: 'File', file: path }));
  return {
    status: 'candidates',
    data: { name, candidates, total: paths.length, atLeast: false, cursor: pager.finish() },
    sections: section(`candidates for ${oneLine(name)} (${paths.length}); ask again with one path`, oneLine),
    notes: [],
  };
}

async function snippetOf(input: Input, asked: Asked): Promise<Finding> {
  const { name, lines, cursor } = input;
  const place = parsePlace(name);
  const [whole, path] = [treePath(name, 'name'), treePath(place.path, 'name')];
  const [[named, placed], entries] = await Promise.all([
    readFiles(asked.snapshot, [whole, path]),
    readFolder(asked.snapshot, whole),
  ]);
  if (named) return ofFile(asked, named, { path: whole }, lines);
  if (placed) return ofFile(asked, placed, place, lines);
  if (entries.length) return listingOf(asked, whole, entries, cursor);
  let near: string[] = [];
  const otherwise = async (): Promise<Finding | undefined> => {
    const like = await pathsLike(asked, path);
    near = like.near;
    return like.endings.length ? ofEndings(asked, like.endings, place, input) : undefined;
  };
  const finding = await about(asked, name, (symbol) => ofSymbol(asked, symbol, lines ?? MAX_LINES), {
    cursor,
    otherwise,
  });
  if (finding.status !== 'not-found' || !('near' in finding.data) || !(near.length || /\/.*\.\w+$/.test(path)))
    return finding;
  const sections = [
    { items: [`not found: no file, folder or symbol is named ${oneLine(name)}`] },
    ...titled('files with a near name', near.map(oneLine)),
    ...finding.sections.filter(({ title }) => title === 'near spellings'),
  ];
  return { ...finding, data: { ...finding.data, nearPaths: near }, sections };
}

export const snippet = defineVerb({
  name: 'snippet',
  description: 'Numbered source of a symbol, a file, path:line or path:start-end. A folder gives its listing.',
  input: {
    name: nameParameter.describe('Symbol, path[:line[-end]] or folder'),
    lines: z.number().int().min(1).max(MAX_LINES).optional().describe('Most lines to show'),
    links: z.boolean().optional().describe('JSON only'),
    cursor: cursorParameter,
  },
  positional: ['name'],
  async run(input, asked) {
    const finding = await snippetOf(input, asked);
    return input.links && asked.format === 'json' ? withLinks(asked.snapshot, finding) : finding;
  },
});
