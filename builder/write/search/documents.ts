import { comparePaths, groupBy } from '../../../src/common/collections.ts';
import { baseOf, segmentsOf } from '../../../src/format/code/keys.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import { PASSAGE, Trait } from '../../../src/format/search/schema.ts';
import type { SourceFile } from '../../source/files.ts';
import { traitsOf } from '../../source/traits.ts';
import { type Numbering, textOf, textsOf } from '../code/numbering.ts';
import type { Ids } from '../database/base-ids.ts';
import { stableIds } from '../database/stable-ids.ts';

/** What the index ranks: a declaration, or a passage of a file that declares nothing. */
export interface Document {
  /** A declaration has its node's id. Those of passages come after, as the stand-ins' do. */
  id: number;
  label: string;
  file: string;
  line: number;
  endLine: number;
  traits: number;
  name: string;
  /** What it is a part of: its type, or a file's folders. */
  owner: string;
  /** Its signature, the opening of its doc, and its routes. */
  summary: string;
  source: Uint8Array;
  /** The byte ranges of `source` that it holds and no declaration inside it does. */
  ranges: [from: number, to: number][];
}

const [NEWLINE, SUMMARY_CHARS, PASSAGE_LINES] = [10, 300, 50];
const NO_TEXT = new Uint8Array();
/** A larger file that declares nothing is data. */
const MAX_PROSE_SIZE = 200_000;
const NO_PROSE =
  /(?:^|\/)(?:[^/]*[.-]lock(?:\.\w+)?|go\.sum|LICEN[CS]E[^/]*)$|\.(?:svg|map|snap|csv|tsv|jsonl|ipynb|po|min\.\w+)$/i;

/** Where each line starts, from line 1 at index 0, and then where the last ends. */
function lineStarts(source: Uint8Array): number[] {
  const starts = [0];
  for (let at = source.indexOf(NEWLINE); at >= 0; at = source.indexOf(NEWLINE, at + 1)) starts.push(at + 1);
  if (starts.at(-1) !== source.length) starts.push(source.length);
  return starts;
}

function opensComment(source: Uint8Array, start: number): boolean {
  let at = start;
  while (source[at] === 32 || source[at] === 9) at++;
  return source[at] === 42 || source[at] === 47 || (source[at] === 35 && source[at + 1] === 32);
}

/** Gives each line to the innermost declaration that holds it. The comment above a declaration is its own. */
function shareLines(documents: readonly Document[], source: Uint8Array): void {
  const starts = lineStarts(source);
  const owners = new Array<Document | undefined>(starts.length - 1);
  for (const document of documents.toSorted((a, b) => b.endLine - b.line - (a.endLine - a.line))) {
    let first = document.line - 1;
    const outer = owners[first];
    while (first > 0 && owners[first - 1] === outer && opensComment(source, starts[first - 1] as number)) first--;
    // A declaration on the line of its holder, such as a parameter that is a field, leaves the line to the holder.
    const sharesLine = outer?.line === document.line && outer.label !== 'Module';
    if (document.label === 'Module' && document.line <= 1) owners.fill(document);
    else if (document.line > 0 && !sharesLine) owners.fill(document, first, document.endLine);
  }
  for (let first = 0, line = 1; line <= owners.length; line++) {
    if (line < owners.length && owners[line] === owners[first]) continue;
    owners[first]?.ranges.push([starts[first] as number, starts[line] as number]);
    first = line;
  }
}

/** A file's name without its extension, or its folder's where the name says nothing; and the folders above that. */
function placeWords(path: string): Pick<Document, 'name' | 'owner'> {
  const names = path.replace(/(?<=[^/])\.\w+$/, '').split('/');
  if (names.length > 1 && /^(?:index|mod|lib|__init__)$/.test(names.at(-1) as string)) names.pop();
  return { name: names.pop() as string, owner: names.slice(-2).join(' ') };
}

function declarations({ nodes, declared, firstTest }: Numbering): Document[] {
  return declared.map(([id, key, name, label, file, line, endLine], i) => {
    const properties = nodes[i]?.properties ?? {};
    const summary = [properties.signature, properties.doc_comment].map((text) => textOf(text)?.slice(0, SUMMARY_CHARS));
    return {
      id,
      label,
      file: file ?? '',
      line: line ?? 0,
      endLine: endLine ?? line ?? 0,
      traits: id >= firstTest ? Trait.test : 0,
      ...(label === 'Module' && file ? placeWords(file) : { name, owner: segmentsOf(baseOf(key, name)).at(-2) ?? '' }),
      summary: [...summary, ...textsOf(properties.serves)].join('\n').trim(),
      source: NO_TEXT,
      ranges: [],
    };
  });
}

function passagesOf(file: string, source: Uint8Array): Document[] {
  if (source.length > MAX_PROSE_SIZE || NO_PROSE.test(file)) return [];
  const starts = lineStarts(source);
  const traits = traitsOf(file, source) | (inTestFolder(file) ? Trait.test : 0);
  const shared = { id: 0, label: PASSAGE, file, traits, ...placeWords(file), summary: '', source };
  return Array.from({ length: Math.ceil((starts.length - 1) / PASSAGE_LINES) }, (_, i) => {
    const [line, endLine] = [i * PASSAGE_LINES + 1, Math.min((i + 1) * PASSAGE_LINES, starts.length - 1)];
    return { ...shared, line, endLine, ranges: [[starts[line - 1] as number, starts[endLine] as number]] };
  });
}

/** `earlier` has the ids of the base's passages. */
export function documentsOf(numbering: Numbering, files: readonly SourceFile[], earlier: Ids): Document[] {
  const documents = declarations(numbering);
  const declared = groupBy(documents, ({ file }) => file);
  for (const { path, kind, bytes } of files.toSorted((a, b) => comparePaths(a.path, b.path))) {
    if (kind !== 'text' || !bytes) continue;
    const own = declared.get(path) ?? [];
    // A manifest has a node for its package, which holds none of its text.
    if (own.every(({ label }) => label === 'Package')) {
      for (const passage of passagesOf(path, bytes)) documents.push(passage);
      continue;
    }
    const traits = traitsOf(path, bytes);
    for (const document of own) Object.assign(document, { source: bytes, traits: document.traits | traits });
    shareLines(own, bytes);
  }
  const passages = documents.slice(numbering.declared.length);
  const ids = stableIds(
    passages.map(({ line, file }) => earlier.get(`${line} ${file}`)),
    numbering.firstStandIn,
  );
  for (const [i, passage] of passages.entries()) passage.id = ids[i] as number;
  return documents;
}
