import { pluck, sum } from '../../src/common/collections.ts';
import { optimiseCheaply, optimiseWithoutInlining } from '../common/runtime.ts';
import { Programs } from '../flow/program.ts';
import { addHops } from '../frameworks/hops/index.ts';
import { frameworks } from '../frameworks/index.ts';
import { languages } from '../languages/index.ts';
import { type KeptLinks, type Linked, link } from '../link/api.ts';
import type { ScipIndex } from '../scip/decode.ts';
import type { InCode } from '../services/evidence/index.ts';
import { gatewaysInCode } from '../services/gateways/code/index.ts';
import type { CloudFunction } from '../wire/functions/model.ts';
import { findEndpoints } from '../wire/index.ts';
import { startText } from '../write/code/text.ts';
import { writeCode } from '../write/code.ts';
import type { Database } from '../write/database/database.ts';
import type { Document } from '../write/search/documents.ts';
import { embedDocuments } from './embed.ts';
import { keptEndpoints } from './endpoints.ts';
import type { Parsed } from './parse.ts';
import { type CodeSummary, skippedOf } from './report.ts';
import type { DigestRun } from './run.ts';
import { scipBindings } from './scip.ts';

/** The name under which the state holds what linking keeps. */
const LINKS = 'links';
const NOTHING_KEPT = "the last digest's edges are missing from the cache, or damaged there";
const SHORT_RUN_BYTES = 10_000_000;

/** It empties `parsed` and lets go of the linker, so that the facts can be freed before the graph is written. */
async function graphOf(
  run: DigestRun,
  contents: Parsed,
  indexes: ScipIndex[],
  functions: readonly CloudFunction[],
  hasBase: boolean,
): Promise<Pick<Linked, 'graph' | 'problems' | 'notes' | 'relinked'> & InCode> {
  const { tree, parsed, stubs, contribution } = contents;
  const kept = run.state.getValue<KeptLinks>(LINKS);
  const linked = await link(tree, parsed.splice(0), {
    languages,
    frameworks,
    check: run.options.checker ?? true,
    indexed: scipBindings(run, indexes.splice(0), tree),
    stubs,
    earlier: kept && { kept, facts: (id) => run.parser.recall(id) },
    keep: (next) => run.state.setValue(LINKS, next),
  });
  const programs = new Programs(linked);
  const served = await findEndpoints(linked, tree, functions, programs, keptEndpoints(run.state, contents, linked));
  const proxies = gatewaysInCode(linked, tree, programs);
  addHops(linked, tree, programs);
  const { graph, problems, notes } = linked;
  const relinked = kept || !hasBase ? linked.relinked : linked.relinked.map((each) => ({ ...each, why: NOTHING_KEPT }));
  notes.push(...(contribution?.addTo(graph) ?? []));
  return { graph, problems, notes, relinked, served, proxies };
}

export async function writeCodePart(
  run: DigestRun,
  db: Database,
  contents: Parsed,
  indexes: ScipIndex[],
  functions: readonly CloudFunction[],
): Promise<CodeSummary & InCode> {
  const { files, tree, fromCache, timedOut } = contents;
  const parsed = contents.parsed.length + (contents.contribution?.parsed ?? 0);
  run.progress('linking');
  if (sum(files.map(({ size, language }) => (language ? size : 0))) < SHORT_RUN_BYTES) optimiseCheaply();
  else if (db.base) optimiseWithoutInlining();
  const text = await startText(db, files);
  const { graph, problems, notes, relinked, served, proxies } = await graphOf(
    run,
    contents,
    indexes,
    functions,
    !!db.base,
  );
  notes.push(...run.source.notes);
  const kept = new Set(pluck(files, 'path'));
  const excluded = pluck(run.source.entries, 'path').filter((path) => !kept.has(path));
  if (excluded.length) notes.push(`digest.exclude in edgeplane.toml left out ${excluded.length} of the files`);
  if (timedOut.length) {
    notes.push(`a safety timeout stopped the parser on ${timedOut.length} of the files, so another digest may differ`);
  }
  run.progress('writing');
  const indexed = (documents: () => Document[]): Promise<void> => embedDocuments(run, db, documents);
  const written = await writeCode(db, { graph, files, excluded, text, problems, notes, indexed });
  const { declarations, edges, languages, unread = [] } = written;
  await db.setMeta('wire', run.settings.wire);
  return {
    files: { total: files.length, stored: tree.paths.length, parsed, fromCache },
    relinked,
    declarations,
    edges,
    languages,
    unread,
    skipped: [...files.flatMap(skippedOf), ...problems],
    notes,
    served,
    proxies,
  };
}
