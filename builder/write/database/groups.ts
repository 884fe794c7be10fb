// A large table's rows come in groups, such as the edges that leave one node. Each group has a fingerprint of all that
// its rows are made from, and a base keeps those of its own groups. So a digest over the base builds only the groups
// whose fingerprints differ. With no base, every group differs, and the same code writes them all.
import { remembered } from '../../../src/common/collections.ts';

/** What is kept beside a base, by the name of the step that keeps it. It says nothing that the base does not hold. */
export interface KeptGroups {
  byId: Map<string, Float64Array>;
  byKey: Map<string, Map<Key, number>>;
  results: Map<string, Map<number, unknown>>;
}

export type Key = string | number;

export interface Changes<K extends Key> {
  /** The groups to build. Ids rise, and other keys are in the order in which they were given. */
  fresh: K[];
  /** Those, and the groups that are gone. It is undefined if the base has no group to keep. */
  stale: K[] | undefined;
}

/** A table of 0 and 1 that says which ids are among some. */
export function maskOf(ids: readonly number[], size = ids.reduce((most, id) => Math.max(most, id), 0) + 1): Uint8Array {
  const mask = new Uint8Array(size);
  for (const id of ids) mask[id] = 1;
  return mask;
}

export class Groups {
  /** What this snapshot keeps, if it becomes a base. */
  readonly kept: KeptGroups = { byId: new Map(), byKey: new Map(), results: new Map() };

  constructor(private readonly base: KeptGroups | undefined) {}

  /** `prints` has 0 at an id that has no group. */
  byId(name: string, prints: Float64Array): Changes<number> {
    this.kept.byId.set(name, prints);
    const earlier = this.base?.byId.get(name);
    const [fresh, stale]: [number[], number[]] = [[], []];
    const known = earlier?.length ?? 0;
    for (let id = 0; id < prints.length || id < known; id++) {
      const print = id < prints.length ? prints[id] : 0;
      if (print === (id < known ? earlier?.[id] : 0)) continue;
      if (print) fresh.push(id);
      if (earlier) stale.push(id);
    }
    return { fresh, stale: earlier && stale };
  }

  byKey<K extends Key>(name: string, prints: Map<K, number>): Changes<K> {
    this.kept.byKey.set(name, prints);
    const earlier = this.base?.byKey.get(name) as Map<K, number> | undefined;
    const fresh = [...prints.keys()].filter((key) => prints.get(key) !== earlier?.get(key));
    return { fresh, stale: earlier && fresh.concat([...earlier.keys()].filter((key) => !prints.has(key))) };
  }

  /** What the base kept of some work whose inputs have this fingerprint. */
  recall<T>(name: string, print: number): T | undefined {
    return this.base?.results.get(name)?.get(print) as T | undefined;
  }

  keep<T>(name: string, print: number, result: T): T {
    remembered(this.kept.results, name, () => new Map()).set(print, result);
    return result;
  }

  /** The result of some work whose inputs have this fingerprint. It is the base's, if the base did the same work. */
  result<T>(name: string, print: number, work: () => T): T {
    return this.keep(name, print, this.recall<T>(name, print) ?? work());
  }
}
