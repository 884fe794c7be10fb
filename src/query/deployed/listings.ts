// A listing tells what ran when it was taken. Once a manifest has changed that container's image, either may be right.

import { groupBy } from '../../common/collections.ts';
import { LOOKUP_BATCH } from '../across/lookup.ts';
import { askPeers, type Peers } from '../across/peers.ts';
import type { DeployedRow } from './rows.ts';

type Rivals = [listed: DeployedRow, stated: DeployedRow];

/** Pairs each listed container with its manifests, where none of them states the image that it runs. */
function rivalsAmong(rows: readonly DeployedRow[]): Rivals[] {
  const places = groupBy(rows, (row) => JSON.stringify([row.environment, row.workload, row.container]));
  return [...places.values()].flatMap((same) => {
    const manifests = same.filter(({ origin, provenance }) => origin === 'manifest' && provenance !== 'unrendered');
    return same.flatMap((listed): Rivals[] => {
      if (listed.origin === 'manifest') return [];
      const own = manifests.filter(
        ({ namespace }) => !namespace || !listed.namespace || namespace === listed.namespace,
      );
      const agrees = own.some(({ image, commit }) => image === listed.image || (commit && commit === listed.commit));
      return agrees ? [] : own.map((stated) => [listed, stated]);
    });
  });
}

/**
 * Sets `outdated` on the listed rows that a manifest has overtaken, and `changedAt` on that manifest's row. A plane knows
 * which of its manifests changed since its own listing: those are `changed`. Between two planes, the dates decide.
 */
export async function markOutdated(
  group: Peers,
  rows: readonly DeployedRow[],
  changed: ReadonlySet<DeployedRow>,
): Promise<void> {
  const rivals = rivalsAmong(rows).filter(([listed, stated]) =>
    listed.plane === stated.plane ? changed.has(stated) : stated.provenance !== 'floating',
  );
  for (const [plane, pairs] of groupBy(rivals, ([, stated]) => stated.plane)) {
    const alone = { peers: group.peers.filter(({ name }) => name === plane), unread: [], hidden: 0 };
    const files = [...new Set(pairs.map(([, { file }]) => file))].slice(0, LOOKUP_BATCH);
    const [replied] = await askPeers(alone, { changed: files });
    const dates = new Map(replied?.reply.changed.map(({ path, at }) => [path, at]));
    for (const [listed, stated] of pairs) {
      const at = dates.get(stated.file) ?? null;
      // Git counts whole seconds.
      const earlier = at && listed.listedAt && Date.parse(at) + 1000 <= Date.parse(listed.listedAt);
      if (earlier && listed.plane !== plane) continue;
      listed.outdated = true;
      stated.changedAt = at;
    }
  }
}
