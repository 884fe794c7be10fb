import { Lru } from '../common/lru.ts';
import { sha256Hex } from '../common/sha256.ts';
import { summariesOf } from '../query/across/summaries.ts';
import { deployedEverywhere, type Everywhere } from '../query/deployed/rows.ts';
import type { Scope } from '../query/scope/verb.ts';
import { indexOf } from '../store/read-index.ts';

/** The most rows that are cached, over all tokens. They take about 10 MB. */
const MAX_ROWS = 20_000;
/** How long a result is cached if it rests on another service or on a failed read. Those change while no catalog does. */
const UNSURE_MS = 10_000;

const kept = new Lru<{ value: Everywhere; until: number }>(MAX_ROWS);

/**
 * `deployedEverywhere`, worked out once for each state of the catalogs that a token may read. A catalog names its
 * snapshots by their content, so equal catalogs mean equal rows.
 */
export async function recentlyDeployed(scope: Scope): Promise<Everywhere> {
  const { versions } = await indexOf(scope.store);
  const key = await sha256Hex(JSON.stringify([...versions]));
  const known = kept.get(key);
  if (known && Date.now() < known.until) return known.value;
  const value = await deployedEverywhere(scope);
  const whole = value.unread.length === 0 && value.unsearched === 0;
  const isFar = (await summariesOf(scope.store)).some(({ attachments }) => attachments.some(({ remote }) => remote));
  const sure = whole && !isFar;
  kept.set(key, { value, until: sure ? Infinity : Date.now() + UNSURE_MS }, value.rows.length + versions.size + 1);
  return value;
}
