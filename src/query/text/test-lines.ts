import { codeMeta } from '../../format/code/schema.ts';
import { inTestFolder } from '../../format/code/test-paths.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { nodesOfFiles } from '../../snapshot/code/files.ts';
import type { Piece } from '../../snapshot/code/text.ts';

/**
 * Tells which lines of a file are test code. The ids of its declarations settle that for most files. Only one that mixes
 * tests with production code, as Rust's do, costs a read.
 */
export async function testLinesOf(snapshot: Snapshot, { path, nodes }: Piece): Promise<(line: number) => boolean> {
  const { firstTest } = codeMeta(snapshot);
  if (nodes.length === 0) return () => inTestFolder(path);
  if (nodes.every(([first]) => first >= firstTest)) return () => true;
  const [declared = []] = await nodesOfFiles(snapshot, [{ nodes: nodes.filter(([, last]) => last >= firstTest) }]);
  const tests = declared.filter(({ test }) => test);
  return (at) => tests.some(({ line, endLine }) => line !== null && line <= at && at <= (endLine ?? line));
}
