import { slices } from '../../../src/common/collections.ts';
import { MEMBERSHIP } from '../../../src/format/code/schema.ts';
import {
  DOCUMENTS_PER_ROW,
  PATHS_PER_ROW,
  SEARCH_SCHEMA,
  type SearchMeta,
  Trait,
} from '../../../src/format/search/schema.ts';
import type { SourceFile } from '../../source/files.ts';
import type { Numbering } from '../code/numbering.ts';
import type { Pairs } from '../code/pairs.ts';
import { passageIdsOf } from '../database/base-ids.ts';
import type { Database } from '../database/database.ts';
import { deflateJson } from '../database/deflate.ts';
import { withGaps } from '../database/stable-ids.ts';
import { type Document, documentsOf } from './documents.ts';
import { termRows } from './postings.ts';

/** Writes the index of words and the meta key `search`. Returns what it indexed. */
export async function writeSearch(
  db: Database,
  numbering: Numbering,
  { incoming, edgeTypes }: Pairs,
  files: readonly SourceFile[],
): Promise<Document[]> {
  const documents = documentsOf(numbering, files, await passageIdsOf(db.base));
  const labels = [...new Set(documents.map(({ label }) => label))].sort().slice(0, 255);
  const isUse = edgeTypes.map((type) => !MEMBERSHIP.includes(type));
  const paths: string[] = [];
  const described = documents.map(({ id, label, file, traits }, i): [number, number[]] => {
    const opens = documents[i - 1]?.file !== file;
    if (opens) paths.push(file);
    const uses = id < numbering.firstStandIn ? (incoming[id]?.filter(({ type }) => isUse[type]).length ?? 0) : 0;
    return [id, [labels.indexOf(label), traits | (opens ? Trait.opensFile : 0), Math.min(uses, 255)]];
  });
  const traits = withGaps(described, [0, Trait.gap, 0]);
  const pathRows = slices(paths, PATHS_PER_ROW).map(async (list, i) => [
    i * PATHS_PER_ROW + 1,
    await deflateJson(list),
  ]);
  const passages = documents.slice(numbering.declared.length);

  await db.run(SEARCH_SCHEMA);
  await db.insertBound('terms', termRows(documents));
  await db.insertBound(
    'documents',
    slices(traits, DOCUMENTS_PER_ROW).map((list, i) => [i * DOCUMENTS_PER_ROW + 1, Uint8Array.from(list.flat())]),
  );
  await db.insertBound('document_paths', await Promise.all(pathRows));
  await db.insert(
    'passages',
    passages.map(({ id, file, line, endLine }) => [id, file, line, endLine]),
  );
  const meta: SearchMeta = { documents: traits.length, files: paths.length, labels };
  await db.setMeta('search', meta);
  return documents;
}
