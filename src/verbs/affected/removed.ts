import { pluck } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { ChangedSymbol } from '../../query/history/changes.ts';
import { type Step, stepsInto } from '../../query/walk/steps.ts';
import { declarationsOf } from '../../snapshot/code/files.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import { MAX_FILES, nodeFor } from './change.ts';

export interface Removed {
  /** Each removed symbol's node in the earlier snapshot. */
  nodes: Map<ChangedSymbol, CodeNode>;
  /** From each user that is still there, to the negated id of what it used. */
  steps: Step[];
}

/** No edge of today's graph ends at a removed symbol, so its users are read from the earlier snapshot. */
export async function removedSince(
  earlier: Snapshot,
  snapshot: Snapshot,
  symbols: readonly ChangedSymbol[],
): Promise<Removed> {
  const declared = await declarationsOf(earlier, pluck(symbols, 'file'));
  const nodes = new Map<ChangedSymbol, CodeNode>();
  for (const symbol of symbols) {
    const node = nodeFor(declared.get(symbol.file) ?? [], symbol);
    if (node) nodes.set(symbol, node);
  }
  const uses = await stepsInto(earlier, pluck([...nodes.values()], 'id'), false);
  const userAt = await readNodes(earlier, pluck(uses, 'src'));
  const files = [...new Set(uses.flatMap(({ src }) => userAt(src).file ?? []))].slice(0, MAX_FILES);
  const today = new Map([...(await declarationsOf(snapshot, files)).values()].flat().map(({ key, id }) => [key, id]));
  const steps = uses.flatMap((step): Step[] => {
    const src = today.get(userAt(step.src).key);
    return src === undefined ? [] : [{ ...step, src, dst: -step.dst, lines: [], through: undefined }];
  });
  return { nodes, steps };
}
