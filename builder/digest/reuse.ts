// Reuses a step's result for as long as nothing that the step read has changed. The step's trees note each file whose
// text it asks for. All else that it depends on, such as which files there are, is named by its caller.
import { sha256Of } from '../common/checksums.ts';
import type { Cache } from '../parse/cache.ts';
import type { SourceFile } from '../source/files.ts';
import type { Tree } from '../source/tree.ts';

interface Kept<T> {
  /** A hash of the step's inputs, and of the blob id of each file that it read. */
  checksum: string;
  read: string[];
  result: T;
}

/** The same tree, which adds to `read` the path of each text that is asked for. */
export const watched = (tree: Tree, read: Set<string>): Tree => ({
  paths: tree.paths,
  has: (path) => tree.has(path),
  text(path) {
    read.add(path);
    return tree.text(path);
  },
});

export interface Step<T> {
  name: string;
  /** What it depends on besides the files' texts and the digest's making, as plain JSON. */
  inputs: unknown;
  /** The result must be plain data, and hold nothing that a snapshot may not. */
  run(): Promise<{ result: T; read: Iterable<string> }>;
}

export async function reused<T>(state: Cache, files: readonly SourceFile[], step: Step<T>): Promise<T> {
  const oids = new Map(files.map(({ path, oid }) => [path, oid]));
  const checksumOf = (read: string[]): string =>
    sha256Of(JSON.stringify([step.inputs, read.map((path) => oids.get(path))]));
  const kept = state.getValue<Kept<T>>(step.name);
  if (kept && kept.checksum === checksumOf(kept.read)) return kept.result;
  const { result, read: paths } = await step.run();
  const read = [...paths];
  state.setValue(step.name, { checksum: checksumOf(read), read, result } satisfies Kept<T>);
  return result;
}
