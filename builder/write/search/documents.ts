import { append } from '../../../src/common/collections.ts';
import { baseOf, segmentsOf } from '../../../src/format/code/keys.ts';
import type { NodeRow } from '../../../src/format/code/schema.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import { PASSAGE, Trait } from '../../../src/format/search/schema.ts';
import type { SourceFile } from '../../source/files.ts';
import { traitsOf } from '../../source/traits.ts';
import { type Numbering, nodeAt, textOf, textsOf } from '../code/numbering.ts';
import { type Layout, lineStarts } from '../code/text.ts';
import type { Ids } from '../database/base-ids.ts';
import { Print } from '../database/print.ts';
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

/** The documents of one file: its declarations, or else its passages. */
export interface Holder {
  path: string;
  /** The text that its documents share, and the traits that the file gives them. */
  source: Uint8Array;
  traits: number;
  declared: NodeRow[];
  passages: Passage[];
  /** The fingerprint of all that its documents are made from. */
  print: number;
}

export type Passage = [id: number, file: string, line: number, endLine: number];

const [SUMMARY_CHARS, PASSAGE_LINES] = [300, 50];
const NO_TEXT = new Uint8Array();
/** A larger file that declares nothing is data. */
const MAX_PROSE_SIZE = 200_000;
const NO_PROSE =
  /(?:^|\/)(?:[^/]*[.-]lock(?:\.\w+)?|go\.sum|LICEN[CS]E[^/]*)$|\.(?:svg|map|snap|csv|tsv|jsonl|ipynb|po|min\.\w+)$/i;

/** Where each line starts, from line 1 at index 0, and then where the last ends. */
function lineBounds(source: Uint8Array): number[] {
  const starts = lineStarts(source);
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
  const starts = lineBounds(source);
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

/** The traits of a declaration: its own, and those of its file. */
export const traitsAt = (id: number, { traits }: Holder, { firstTest }: Numbering): number =>
  (id >= firstTest ? Trait.test : 0) | traits;

function declarations(holder: Holder, numbering: Numbering): Document[] {
  const { source } = holder;
  const documents = holder.declared.map(([id, key, name, label, file, line, endLine]): Document => {
    const { properties } = nodeAt(numbering, id);
    const summary = [properties.signature, properties.doc_comment].map((text) => textOf(text)?.slice(0, SUMMARY_CHARS));
    return {
      id,
      label,
      file: file ?? '',
      line: line ?? 0,
      endLine: endLine ?? line ?? 0,
      traits: traitsAt(id, holder, numbering),
      ...(label === 'Module' && file ? placeWords(file) : { name, owner: segmentsOf(baseOf(key, name)).at(-2) ?? '' }),
      summary: [...summary, ...textsOf(properties.serves)].join('\n').trim(),
      source,
      ranges: [],
    };
  });
  if (documents.length) shareLines(documents, source);
  return documents;
}

function passages({ path, source, traits, passages: all }: Holder): Document[] {
  const starts = all.length ? lineBounds(source) : [];
  const shared = { label: PASSAGE, traits, ...placeWords(path), summary: '', source };
  return all.map(([id, file, line, endLine]) => {
    return { ...shared, id, file, line, endLine, ranges: [[starts[line - 1] as number, starts[endLine] as number]] };
  });
}

/** The documents of some files, in the order of their ids. */
export const documentsOf = (holders: readonly Holder[], numbering: Numbering): Document[] =>
  holders.flatMap((holder) => declarations(holder, numbering).concat(passages(holder))).sort((a, b) => a.id - b.id);

function passagesOf({ path, bytes = NO_TEXT }: SourceFile, lines: number): Passage[] {
  if (bytes.length > MAX_PROSE_SIZE || NO_PROSE.test(path)) return [];
  return Array.from({ length: Math.ceil(lines / PASSAGE_LINES) }, (_, i) => {
    return [0, path, i * PASSAGE_LINES + 1, Math.min((i + 1) * PASSAGE_LINES, lines)];
  });
}

/** Every file that has documents. `earlier` has the ids of the base's passages. */
export function holdersOf(numbering: Numbering, text: Layout, earlier: Ids): Holder[] {
  const byPath = new Map<string, NodeRow[]>();
  for (const row of numbering.declared) append(byPath, row[4] ?? '', row);
  const holders: Holder[] = [];
  for (const [file, { lines, print }] of text.files) {
    const { path, kind, bytes } = file;
    if (kind !== 'text' || !bytes) continue;
    const declared = byPath.get(path) ?? [];
    byPath.delete(path);
    const holder: Holder = { path, source: bytes, traits: traitsOf(path, bytes), declared, passages: [], print };
    // A manifest has a node for its package, which holds none of its text.
    if (declared.every((row) => row[3] === 'Package')) {
      if (declared.length) holders.push(withoutText(path, declared));
      holder.declared = [];
      holder.passages = passagesOf(file, lines);
      if (inTestFolder(path)) holder.traits |= Trait.test;
    }
    holders.push(holder);
  }
  for (const [path, declared] of byPath) holders.push(withoutText(path, declared));
  const all = holders.flatMap((holder) => holder.passages);
  const ids = stableIds(
    all.map(([, file, line]) => earlier.get(`${line} ${file}`)),
    numbering.firstStandIn,
  );
  for (const [i, passage] of all.entries()) passage[0] = ids[i] as number;
  const print = new Print();
  for (const holder of holders) {
    print.wide(holder.print).text(holder.path).json(holder.passages);
    for (const { 0: id } of holder.declared) print.wide(numbering.prints.node[id] as number);
    holder.print = print.end();
  }
  return holders;
}

const withoutText = (path: string, declared: NodeRow[]): Holder => ({
  path,
  source: NO_TEXT,
  traits: 0,
  declared,
  passages: [],
  print: 0,
});
