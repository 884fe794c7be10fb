// Reuses a step's result for as long as nothing that the step read has changed. The step's trees note each file whose
// text it asks for. Most files are only searched for a sign, as every JSON file is for `apiVersion`. For those the answer is
// noted instead, and asked for again once the file has changed. All else that the step depends on, such as which files
// there are, is named by its caller.
import { remembered } from '../../src/common/collections.ts';
import { sha256Of } from '../common/checksums.ts';
import type { Cache } from '../parse/cache.ts';
import type { Contents } from '../source/read.ts';
import { holds, type Tree } from '../source/tree.ts';

/** What a step has asked of the commit's files. */
export class StepReads {
  readonly texts = new Set<string>();
  readonly signs = new Map<string, Map<RegExp, boolean>>();

  /** `open` is the tree without withheld files. */
  constructor(private readonly open: Tree) {}

  /** The same tree, whose reads are noted here. */
  watch(tree: Tree): Tree {
    return {
      paths: tree.paths,
      has: (path) => tree.has(path),
      text: (path) => {
        this.texts.add(path);
        return tree.text(path);
      },
      holds: (path, sign) => {
        const found = holds(tree, path, sign);
        // Nothing is kept of a withheld file's content, and the two trees may differ on it.
        if (!this.open.has(path)) this.texts.add(path);
        else remembered(this.signs, path, () => new Map()).set(sign, found);
        return found;
      },
    };
  }
}

interface KeptStep<T> {
  /** A hash of the step's inputs. */
  inputs: string;
  /** Each file that it asked about, with its blob id. Without `signs`, its text was read. */
  files: [path: string, oid: string | undefined, signs: Map<RegExp, boolean> | undefined][];
  result: T;
}

export interface Step<T> {
  name: string;
  /** What it depends on besides the files' texts and the digest's making, as plain JSON. */
  inputs: unknown;
  /** The result must be plain data, and hold nothing of a withheld file that a snapshot may not. */
  run(reads: StepReads): Promise<T>;
}

export async function reused<T>(
  state: Cache,
  { files, tree }: Pick<Contents, 'files' | 'tree'>,
  step: Step<T>,
): Promise<T> {
  const oids = new Map(files.map(({ path, oid }) => [path, oid]));
  const inputs = sha256Of(JSON.stringify(step.inputs));
  const isSame = ([path, oid, signs]: KeptStep<T>['files'][number]): boolean =>
    oid === oids.get(path) || (!!signs && [...signs].every(([sign, found]) => holds(tree, path, sign) === found));
  const kept = state.getValue<KeptStep<T>>(step.name);
  if (kept?.inputs === inputs && kept.files.every(isSame)) return kept.result;
  const reads = new StepReads(tree);
  const result = await step.run(reads);
  const { texts, signs } = reads;
  state.setValue(step.name, {
    inputs,
    files: [...new Set([...texts, ...signs.keys()])].map((path) => [
      path,
      oids.get(path),
      texts.has(path) ? undefined : signs.get(path),
    ]),
    result,
  } satisfies KeptStep<T>);
  return result;
}
