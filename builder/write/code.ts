import { sum } from '../../src/common/collections.ts';
import type { CodeCounts, CodeMeta } from '../../src/format/code/schema.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../source/files.ts';
import type { Problem } from '../source/tree.ts';
import { Codebase } from './code/codebase.ts';
import { countCalls, countOutlined, countUnread } from './code/counts.ts';
import { writeDetails } from './code/details.ts';
import { Callers, writeEdges } from './code/edges.ts';
import { writeFiles, writeSkipped } from './code/files.ts';
import { Ledger } from './code/ledger.ts';
import { writeNodes } from './code/names.ts';
import { numberNodes } from './code/numbering.ts';
import { pairEdges } from './code/pairs.ts';
import { publishes } from './code/routes.ts';
import { Sites } from './code/sites.ts';
import { tableOf } from './code/table.ts';
import { type Layout, startText } from './code/text.ts';
import { Unexplained } from './code/unexplained.ts';
import { nodeIdsOf, propertyIdsOf } from './database/base-ids.ts';
import type { Database } from './database/database.ts';
import { writeOverview } from './overview/index.ts';
import type { Document } from './search/documents.ts';
import { writeSearch } from './search/index.ts';
import { writeUnused } from './unused/index.ts';

export interface Code {
  graph: Graph;
  /** Every entry of the commit. */
  files: readonly SourceFile[];
  /** The paths that the settings left out. */
  excluded?: readonly string[];
  /** The layout of the source text, if `startText` was called before linking. */
  text?: Layout;
  problems: readonly Problem[];
  /** Blind spots of the whole digest, one sentence each. */
  notes: readonly string[];
  /** Called once the search index is written, with a way to list its documents. */
  indexed?: (documents: () => Document[]) => Promise<void>;
}

/** Writes the snapshot's code part and its meta key. It uses up `graph.sites`, by adding the other edges to it. */
export async function writeCode(db: Database, code: Code): Promise<CodeCounts> {
  const { graph, files, problems, notes, indexed, text = await startText(db, files) } = code;
  const table = tableOf(graph);
  const numbering = numberNodes(graph.nodes, table, await nodeIdsOf(db.base));
  const sites = new Sites(table, await propertyIdsOf(db.base));
  const pairs = pairEdges(table, numbering);
  const callers = new Callers(pairs, numbering.firstTest);
  const { rows, declared, byId, firstTest, firstStandIn } = numbering;
  const ledger = new Ledger(numbering, pairs, sites);
  const written = { numbering, pairs, sites, ledger, text };

  // The writing thread has the most to do for the index of words, so that comes first.
  const documents = await writeSearch(db, written);
  await writeNodes(db, numbering);
  await writeEdges(db, pairs, numbering, callers, sites);
  await writeDetails(db, numbering, pairs, callers);
  await ledger.write(db);
  await db.insert('edge_properties', sites.properties);
  await writeFiles(db, text, numbering);
  const unexplained = new Unexplained(graph, written, db.groups);
  await unexplained.write(db);
  const codebase = new Codebase(written, graph);
  await writeUnused(db, codebase, unexplained, code.excluded ?? []);
  await writeOverview(db, codebase);
  await indexed?.(documents);

  const texts = files.filter(({ kind }) => kind === 'text');
  const counts: CodeCounts = {
    files: files.length,
    textFiles: texts.length,
    textBytes: sum(texts.map(({ bytes }) => bytes?.length ?? 0)),
    declarations: declared.length,
    standIns: rows.length - declared.length,
    edges: table.length,
    languages: countCalls(files, written),
    unread: countUnread(files),
    outlined: countOutlined(files, graph),
    skipped: await writeSkipped(db, files, problems),
  };
  const { edgeTypes } = pairs;
  const chunks = text.chunks.at(-1)?.id ?? 0;
  const meta: CodeMeta = {
    counts,
    edgeTypes,
    firstTest,
    firstStandIn,
    nodes: byId.length,
    chunks,
    notes: [...notes],
    unexplained: true,
    ...(graph.nodes.some(publishes) && { publishes: true }),
  };
  await db.setMeta('code', meta);
  return counts;
}
