import { link } from '../link/link.ts';
import type { Database } from '../write/database.ts';
import type { Parsed } from './parse.ts';
import { type CodeSummary, countCalls, skippedOf } from './report.ts';
import type { Run } from './run.ts';

/** Links the facts and writes the code plane. It empties `parsed`, so that no later step keeps the facts alive. */
export async function codePlane(run: Run, _db: Database, contents: Parsed): Promise<CodeSummary> {
  const { files, tree, fromCache, timedOut } = contents;
  const parsed = contents.parsed.length;
  run.progress('linking');
  const { graph, problems, ...linked } = await link(tree, contents.parsed.splice(0), {
    check: run.options.checker ?? true,
    parseStub: (_language, path, text) => run.parser.parseStub(path, text),
  });
  const notes = [...run.source.notes, ...linked.notes];
  if (timedOut.length) {
    notes.push(`a safety timeout stopped the parser on ${timedOut.length} of the files, so another digest may differ`);
  }
  run.progress('writing');
  return {
    files: { total: files.length, stored: tree.paths.length, parsed, fromCache },
    nodes: graph.nodes.length,
    edges: graph.edges.length,
    calls: countCalls(graph),
    skipped: [...files.flatMap(skippedOf), ...problems],
    notes,
  };
}
