// Decodes the few fields of a SCIP index (a protobuf message) that binding needs.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';

/** A name's place on one line. Lines and columns count from 0. */
export interface Occurrence {
  line: number;
  start: number;
  end: number;
  symbol: string;
  isDefinition: boolean;
}

export interface ScipDocument {
  path: string;
  /** What its columns count: 1 for UTF-8 bytes, 2 for UTF-16 units, 3 for code points, 0 where it does not say. */
  encoding: number;
  /** The text that was indexed. Most indexers leave it out. */
  text?: string;
  occurrences: Occurrence[];
}

export interface ScipIndex {
  /** Its file's name. */
  name: string;
  /** The URI of the folder that its paths start from, on the machine that made it. */
  root: string;
  documents: ScipDocument[];
}

const DEFINITION = 1;

/** Hands the fields of a message to their readers, by their numbers in scip.proto, and skips the others. */
function readMessage(bytes: Uint8Array, fields: Record<number, (reader: BinaryReader, type: WireType) => void>): void {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    const read = fields[field];
    if (read) read(reader, type);
    else reader.skip(type, field);
  }
}

function occurrenceOf(bytes: Uint8Array, symbols: Map<string, string>): Occurrence | undefined {
  const listed: number[] = [];
  let typed: number[] | undefined;
  let [symbol, roles] = ['', 0];
  const range = (size: number) => (reader: BinaryReader) => {
    const numbers = new Array<number>(size).fill(0);
    const put = (i: number) => (inner: BinaryReader) => numbers.splice(i, 1, inner.int32());
    readMessage(reader.bytes(), Object.fromEntries(numbers.map((_, i) => [i + 1, put(i)])));
    typed = numbers;
  };
  readMessage(bytes, {
    1(reader, type) {
      const end = type === WireType.LengthDelimited ? reader.uint32() + reader.pos : reader.pos + 1;
      while (reader.pos < end) listed.push(reader.int32());
    },
    2(reader) {
      const read = reader.string();
      symbol = symbols.get(read) ?? read;
      symbols.set(symbol, symbol);
    },
    3(reader) {
      roles = reader.int32();
    },
    8: range(3),
    9: range(4),
  });
  const [line = 0, start = 0, ...rest] = typed ?? listed;
  const onOneLine = rest.length === 1 || (rest.length === 2 && rest[0] === line);
  return symbol && onOneLine
    ? { line, start, end: rest.at(-1) as number, symbol, isDefinition: (roles & DEFINITION) > 0 }
    : undefined;
}

function documentOf(bytes: Uint8Array, symbols: Map<string, string>): ScipDocument {
  const document: ScipDocument = { path: '', encoding: 0, occurrences: [] };
  readMessage(bytes, {
    1: (reader) => Object.assign(document, { path: reader.string().replaceAll('\\', '/') }),
    2(reader) {
      const occurrence = occurrenceOf(reader.bytes(), symbols);
      if (occurrence) document.occurrences.push(occurrence);
    },
    5: (reader) => Object.assign(document, { text: reader.string() || undefined }),
    6: (reader) => Object.assign(document, { encoding: reader.int32() }),
  });
  return document;
}

/** Reads a SCIP index, gzipped or not. */
export async function readIndex(file: string): Promise<ScipIndex> {
  const bytes = await readFile(file).catch((cause) => {
    throw new EdgeplaneError('failure', `cannot read --scip ${file}: ${messageOf(cause)}`, { cause });
  });
  const index: ScipIndex = { name: basename(file), root: '', documents: [] };
  const symbols = new Map<string, string>();
  try {
    readMessage(bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes, {
      1: (reader) => readMessage(reader.bytes(), { 3: (inner) => Object.assign(index, { root: inner.string() }) }),
      2: (reader) => index.documents.push(documentOf(reader.bytes(), symbols)),
    });
  } catch (cause) {
    throw new EdgeplaneError('failure', `--scip ${file} is no SCIP index, or is cut short (${messageOf(cause)})`, {
      cause,
    });
  }
  if (index.documents.length === 0) throw new EdgeplaneError('failure', `--scip ${file} holds no documents`);
  return index;
}
