import { slices } from '../../../src/common/collections.ts';
import { MEMBERSHIP } from '../../../src/format/code/schema.ts';
import {
  DOCUMENTS_PER_ROW,
  PASSAGE,
  PATHS_PER_ROW,
  SEARCH_SCHEMA,
  type SearchMeta,
  TRAIT_BYTES,
  Trait,
} from '../../../src/format/search/schema.ts';
import type { SqlValue } from '../../../src/format/sql.ts';
import { rowAt } from '../code/numbering.ts';
import type { Written } from '../code/written.ts';
import { passageIdsOf } from '../database/base-ids.ts';
import type { Database } from '../database/database.ts';
import { deflateJsonSync } from '../database/deflate.ts';
import { maskOf } from '../database/groups.ts';
import { type Document, documentsOf, type Holder, holdersOf, traitsAt } from './documents.ts';
import { termRows } from './postings.ts';

const idsOf = ({ declared, passages }: Holder): number[] => [...declared, ...passages].map((each) => each[0]);

function usesOf(id: number, { firstIn, incoming, type }: Written['pairs'], isUse: readonly boolean[]): number {
  let uses = 0;
  for (let at = firstIn[id] as number; at < (firstIn[id + 1] as number) && uses < 255; at++)
    if (isUse[type[incoming[at] as number] as number]) uses++;
  return uses;
}

/** Writes what is known of each document apart from its words, and the meta key `search`. */
async function describe(db: Database, byId: readonly (Holder | null)[], written: Written): Promise<void> {
  const { numbering, pairs } = written;
  const labelAt = (id: number): string => (id < numbering.firstStandIn ? rowAt(numbering, id)[3] : PASSAGE);
  const found = new Set<string>();
  for (let id = 1; id < byId.length; id++) if (byId[id]) found.add(labelAt(id));
  const labels = [...found].sort().slice(0, 255);
  const indexes = new Map(labels.map((label, i) => [label, i]));
  const isUse = pairs.edgeTypes.map((type) => !MEMBERSHIP.includes(type));
  const paths: string[] = [];
  const traits = new Uint8Array(TRAIT_BYTES * (byId.length - 1));
  for (let id = 1, at = 0; id < byId.length; id++, at += TRAIT_BYTES) {
    const holder = byId[id];
    if (!holder) {
      traits[at + 1] = Trait.gap;
      continue;
    }
    const opens = paths.at(-1) !== holder.path;
    if (opens) paths.push(holder.path);
    const isDeclared = id < numbering.firstStandIn;
    traits[at] = indexes.get(labelAt(id)) ?? 255;
    traits[at + 1] = (isDeclared ? traitsAt(id, holder, numbering) : holder.traits) | (opens ? Trait.opensFile : 0);
    traits[at + 2] = isDeclared ? usesOf(id, pairs, isUse) : 0;
  }
  const pathRows = slices(paths, PATHS_PER_ROW).map((list, i) => [i * PATHS_PER_ROW + 1, deflateJsonSync(list)]);
  const rows: SqlValue[][] = [];
  for (let first = 0; first < byId.length - 1; first += DOCUMENTS_PER_ROW)
    rows.push([first + 1, traits.slice(TRAIT_BYTES * first, TRAIT_BYTES * (first + DOCUMENTS_PER_ROW))]);
  await db.insertBound('documents', rows);
  await db.insertBound('document_paths', pathRows);
  await db.setMeta('search', { documents: byId.length - 1, files: paths.length, labels } satisfies SearchMeta);
}

/** Writes the index of words. Only the files that changed are read. It gives a way to list all that is indexed. */
export async function writeSearch(db: Database, written: Written): Promise<() => Document[]> {
  const { numbering, text } = written;
  const holders = holdersOf(numbering, text, await passageIdsOf(db.base));
  const passages = holders.flatMap((holder) => holder.passages);
  const size = ((passages.at(-1) ?? numbering.declared.at(-1))?.[0] ?? 0) + 1;
  const [byId, prints] = [new Array<Holder | null>(size).fill(null), new Float64Array(size)];
  for (const holder of holders) {
    for (const id of idsOf(holder)) {
      byId[id] = holder;
      prints[id] = holder.print;
    }
  }
  const { fresh, stale } = db.groups.byId('documents', prints);
  const changed = [...new Set(fresh.map((id) => byId[id] as Holder))];
  await db.run(SEARCH_SCHEMA);
  const shelves = [...termRows(documentsOf(changed, numbering))];
  await db.send({ index: 'terms', isStale: stale && maskOf(stale), shelves });
  await db.insert('passages', passages);
  await describe(db, byId, written);
  return () => documentsOf(holders, numbering);
}
