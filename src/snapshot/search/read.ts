// Reads the search index. A document is a declaration, or a passage of a file that declares nothing.

import { sum } from '../../common/collections.ts';
import { codeMeta } from '../../format/code/schema.ts';
import { decodeTerms, prefixIdOf, type Term } from '../../format/search/postings.ts';
import {
  DOCUMENTS_PER_ROW,
  PASSAGE,
  PATHS_PER_ROW,
  searchMeta,
  TRAIT_BYTES,
  Trait,
} from '../../format/search/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { inflateJson, queryEach, type Row } from '../../format/sql.ts';
import { type CodeNode, firstsOf, readNodes } from '../code/nodes.ts';

/** These terms, and all that share their first letters. */
export async function readTerms(
  { sql }: Snapshot,
  terms: readonly string[],
  table: 'terms' | 'git_topics' = 'terms',
): Promise<Map<string, Term>> {
  const ids = [...new Set(terms.map(prefixIdOf))];
  const found = await queryEach<{ postings: Uint8Array }>(sql, `SELECT postings FROM ${table} WHERE shelf = ?`, ids);
  return new Map(found.flat().flatMap(({ postings }) => [...decodeTerms(postings)]));
}

/** What ranking needs to know of every document, without reading its node. */
export class Documents {
  /** The number of each document's file, indexed by document id. A file with tests among its code counts twice. */
  readonly files: Int32Array;
  /** How many documents each file has, indexed by file number. */
  readonly sizes: number[] = [];
  readonly count: number;

  private constructor(
    readonly lastId: number,
    readonly labels: readonly string[],
    private readonly bytes: Uint8Array,
  ) {
    this.files = new Int32Array(lastId + 1);
    for (let id = 1; id <= lastId; id++) {
      if (this.traits(id) & Trait.gap) continue;
      if (this.traits(id) & Trait.opensFile) this.sizes.push(0);
      this.files[id] = this.sizes.length - 1;
      (this.sizes[this.sizes.length - 1] as number)++;
    }
    this.count = sum(this.sizes);
  }

  static async read(snapshot: Snapshot): Promise<Documents> {
    const { documents, labels } = searchMeta(snapshot);
    const firsts = firstsOf(documents, DOCUMENTS_PER_ROW);
    const bytes = new Uint8Array((documents + 1) * TRAIT_BYTES);
    for (const row of (await queryEach<Row>(snapshot.sql, 'SELECT * FROM documents WHERE first = ?', firsts)).flat()) {
      bytes.set(row.traits as Uint8Array, (row.first as number) * TRAIT_BYTES);
    }
    return new Documents(documents, labels, bytes);
  }

  label(id: number): string {
    return this.labels[this.bytes[id * TRAIT_BYTES] as number] ?? '';
  }

  traits(id: number): number {
    return this.bytes[id * TRAIT_BYTES + 1] as number;
  }

  uses(id: number): number {
    return this.bytes[id * TRAIT_BYTES + 2] as number;
  }
}

/** The files' paths, indexed by the numbers that `Documents` gives files. */
export async function readDocumentPaths(snapshot: Snapshot): Promise<string[]> {
  const firsts = firstsOf(searchMeta(snapshot).files, PATHS_PER_ROW);
  const found = await queryEach<Row>(snapshot.sql, 'SELECT paths FROM document_paths WHERE first = ?', firsts);
  return found.flat().flatMap(({ paths }) => inflateJson<string[]>(paths));
}

type PassageRow = { id: number; file: string; line: number; end_line: number };

/** Each document as a node. A passage is keyed by its path, and has no edges or details under its id. */
export async function documentsAt(snapshot: Snapshot, ids: readonly number[]): Promise<CodeNode[]> {
  const { firstStandIn } = codeMeta(snapshot);
  const [declared, others] = [ids.filter((id) => id < firstStandIn), ids.filter((id) => id >= firstStandIn)];
  const [nodeAt, rows] = await Promise.all([
    readNodes(snapshot, declared),
    queryEach<PassageRow>(snapshot.sql, 'SELECT * FROM passages WHERE id = ?', others),
  ]);

  const passages = new Map(
    rows.flat().map(({ id, file, line, end_line: endLine }): [number, CodeNode] => {
      return [id, { id, key: file, name: file, label: PASSAGE, file, line, endLine, test: false, external: false }];
    }),
  );
  return ids.map((id) => passages.get(id) ?? nodeAt(id));
}
