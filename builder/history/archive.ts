import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { remembered } from '../../src/common/collections.ts';
import type { Json } from '../../src/common/json.ts';
import type { Cache } from '../parse/cache.ts';
import type { Verdict } from './versions.ts';

/** Versions of one file as the snapshot stores them. */
export interface PackedRun {
  /** The version in the snapshot's commit that the first delta starts from. */
  base: string | undefined;
  oids: string[];
  texts: Uint8Array;
  /** For a file that a language reads. */
  outlines: Uint8Array | undefined;
  /** For each version, why it was not parsed whole, if it was not. */
  problems: (string | undefined)[];
  /** Every name that the versions declare. */
  locals: string[];
  timedOut: boolean;
}

/** What earlier digests found out about one path's versions. */
export interface PathRecord {
  policy: string;
  verdicts: Map<string, Verdict>;
  runs: PackedRun[];
  /** The deflated bytes of the versions that were converted to UTF-8 and not redacted. */
  originals: Map<string, Uint8Array>;
}

const keyOf = (path: string): string => `history path ${path}`;

/** The cache of past versions, with one entry for each path. A change replaces it, so no stale text piles up. */
export class Archive {
  private readonly records = new Map<string, PathRecord>();
  private readonly changed = new Set<string>();
  private readonly policy: string;

  /** What is redacted depends on the settings and on the build, whose bundle names its other chunks by their content. */
  constructor(
    private readonly cache: Cache,
    settings: Json,
  ) {
    const build = readFileSync(fileURLToPath(import.meta.url));
    this.policy = createHash('sha256').update(build).update(JSON.stringify(settings)).digest('hex');
  }

  read(path: string): PathRecord {
    const fresh = (): PathRecord =>
      this.load(path) ?? { policy: this.policy, verdicts: new Map(), runs: [], originals: new Map() };
    return remembered(this.records, path, fresh);
  }

  edit(path: string): PathRecord {
    this.changed.add(path);
    return this.read(path);
  }

  /** Removes what was cached of a path while one of these versions was not yet withheld, or under other rules. */
  forget(path: string, withheld: readonly string[]): void {
    const record = this.load(path);
    const holds = ({ verdicts, originals, runs }: PathRecord, oid: string): boolean =>
      verdicts.has(oid) || originals.has(oid) || runs.some(({ oids }) => oids.includes(oid));
    const isClean = record && !withheld.some((oid) => holds(record, oid));
    if (!isClean && this.cache.get(keyOf(path))?.length) this.cache.set(keyOf(path), '');
  }

  save(): void {
    for (const path of this.changed) this.cache.set(keyOf(path), serialize(this.read(path)));
  }

  private load(path: string): PathRecord | undefined {
    const entry = this.cache.get(keyOf(path));
    try {
      const record: PathRecord | undefined = entry?.length ? deserialize(entry) : undefined;
      return record?.policy === this.policy ? record : undefined;
    } catch {
      // A newer Node wrote it.
      return undefined;
    }
  }
}
