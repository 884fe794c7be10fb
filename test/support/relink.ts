// Links a tree as a digest does, from what the last linking kept, and makes random edits to try that on.
import { deserialize, serialize } from 'node:v8';
import { sha256Of } from '../../builder/common/checksums.ts';
import { PackedFacts, packFacts } from '../../builder/facts/packed.ts';
import { frameworks } from '../../builder/frameworks/index.ts';
import { allEdges } from '../../builder/graph/edge-table.ts';
import { extensionOf, languageOf, languages } from '../../builder/languages/index.ts';
import { link, loadStubs, translatedFiles } from '../../builder/link/api.ts';
import { treeOf } from '../../builder/source/tree.ts';
import { LIBRARIES, loadedOnce, parseStub } from './link.ts';

const packed = new Map();
const recall = (id) => packed.get(id) && new PackedFacts(packed.get(id));

async function parse(text, extension) {
  const id = sha256Of(`${extension} ${text}`);
  const frontEnd = await loadedOnce(languageOf(`.${extension}`));
  if (!packed.has(id)) packed.set(id, packFacts(frontEnd(text, extension)));
  return { id, facts: recall(id) };
}

/** `graph` is a line for each node, edge and file, in the order that the writer gets them. */
export async function relink(files, last = undefined, check = false) {
  const tree = treeOf(files);
  const parsed = [];
  for (const path of tree.paths) {
    const language = languageOf(path);
    if (language) parsed.push({ path, language, ...(await parse(files[path], extensionOf(path))) });
  }
  parsed.push(...(await translatedFiles(tree, frameworks, async (_, end, code) => (await parse(code, end)).facts)));
  parsed.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
  const stubs = await loadStubs(tree, parsed, { languages, parse: parseStub, root: LIBRARIES });
  let kept: Buffer;
  const earlier = last && { kept: deserialize(last.kept), facts: recall };
  const keep = (next) => (kept = serialize(next));
  const { graph, relinked } = await link(tree, parsed, { frameworks, languages, stubs, check, earlier, keep });
  const explained = [...graph.explained].map(([path, offsets]) => [path, [...offsets]]);
  const lines = [...graph.nodes, ...allEdges(graph), ...explained].map((each) => JSON.stringify(each));
  return { kept, relinked, nodes: graph.nodes, graph: lines };
}

const WORD = /[A-Za-z_]\w*/g;

/**
 * One edit of a tree, such as breaks or changes its links. `nodes` are those of its graph, and `below(n)` gives a random
 * whole number below n. The edit need not leave a valid program.
 */
export function edited(files, nodes, below) {
  const pick = (items) => items[below(items.length)];
  const declared = nodes.filter(
    ({ label, properties }) => label !== 'UnresolvedRef' && properties.line && files[properties.file],
  );
  if (declared.length === 0) return files;
  const { file, name, line, end_line = line, _name_line = line } = pick(declared).properties;
  const lines = files[file].split('\n');
  const withLines = (at, count, ...added) => ({ ...files, [file]: lines.toSpliced(at, count, ...added).join('\n') });
  const near = declared.filter(({ properties }) => properties.file === file);
  const otherName = () => pick(below(2) ? near : declared).properties.name;
  const names = new Set(declared.map(({ properties }) => properties.name));
  const own = lines.slice(line - 1, end_line);
  const inside = line - 1 + below(Math.max(own.length, 1));
  const renamed = (text, to) => text.replace(WORD, (word) => (word === name ? to : word));
  const swapped = (at) => {
    const words = lines[at]?.match(WORD) ?? [];
    const word = pick(words.some((each) => names.has(each)) ? words.filter((each) => names.has(each)) : words);
    const to = otherName();
    return withLines(
      at,
      1,
      lines[at]?.replace(WORD, (each) => (each === word ? to : each)),
    );
  };
  const { [file]: text, ...others } = files;
  const beside = file.replace(/[^/]*?(?=(?:\.\w+)?$)/, otherName().replace(/\W/g, ''));
  return pick([
    () => withLines(0, 0, '', ''),
    () => withLines(line - 1, own.length),
    () => withLines(inside, 1),
    () => withLines(below(Math.min(lines.length, 12)), 1),
    () => withLines(line - 1, 0, ...own),
    () => withLines(line - 1, 0, renamed(own.join('\n'), otherName())),
    () => withLines(_name_line - 1, 1, renamed(lines[_name_line - 1] ?? '', otherName())),
    () => ({ ...files, [file]: renamed(text, `${name}2`) }),
    () => swapped(_name_line - 1),
    () => swapped(inside),
    () => swapped(end_line - 1),
    () => swapped(below(Math.min(lines.length, 12))),
    () => pick([others, { ...others, [beside]: text }, { ...files, [beside]: text }]),
  ])();
}
