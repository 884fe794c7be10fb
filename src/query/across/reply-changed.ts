import type { Snapshot } from '../../format/snapshot.ts';
import { historyOf } from '../../snapshot/git/history.ts';
import { changesOf } from '../../snapshot/git/trees.ts';
import { ancestorsOf, descendantsOf } from '../history/ancestry.ts';
import type { Reply } from './lookup.ts';

/** When the last change of each file reached the snapshot's branch, which for a merged change is the time of the merge. */
export async function lastChanges(snapshot: Snapshot, paths: readonly string[]): Promise<Reply['changed']> {
  const history = historyOf(snapshot);
  if (!history) return [];
  const { graph, meta } = history;
  const [changes, reached] = await Promise.all([changesOf(history, paths), ancestorsOf(history, meta.head)]);
  const changed: NonNullable<Reply['changed']> = [];
  for (const [i, path] of paths.entries()) {
    const [commit] = changes[i]?.find(([id]) => reached[id]) ?? [];
    if (commit === undefined) continue;
    const having = await descendantsOf(history, commit);
    let arrival = meta.head;
    for (let id: number | undefined = arrival; id !== undefined && having[id]; id = graph.parents(id)[0]) arrival = id;
    changed.push({ path, at: new Date(graph.time(arrival) * 1000).toISOString().replace('.000', '') });
  }
  return changed;
}
