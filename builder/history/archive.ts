import { readFileSync } from 'node:fs';
import { remembered } from '../../src/common/collections.ts';
import { assetPath } from '../common/assets.ts';
import { sha256Of } from '../common/checksums.ts';
import type { Cache } from '../parse/cache.ts';
import type { Settings } from '../settings/settings.ts';
import type { Decoder } from '../source/decode.ts';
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

/**
 * Names all that decides what is redacted: the build and the settings. A branch that is behind the default one inherits
 * its `allow` list, which counts only where it differs from the branch's own, so the two share what is cached.
 */
export function policyOf(settings: Settings, { secrets }: Decoder): string {
  const allow = secrets.inherited.allow ?? settings.secrets.allow;
  return sha256Of(JSON.stringify([readFileSync(assetPath('build.txt'), 'utf8'), settings, allow]));
}

const keyOf = (path: string): string => `history path ${path}`;

/** The cache of past versions, with one entry for each path. A change replaces it, so no stale text piles up. */
export class Archive {
  private readonly records = new Map<string, PathRecord>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly cache: Cache,
    private readonly policy: string,
  ) {}

  read(path: string): PathRecord {
    const fresh = (): PathRecord =>
      this.load(path) ?? { policy: this.policy, verdicts: new Map(), runs: [], originals: new Map() };
    return remembered(this.records, path, fresh);
  }

  edit(path: string): PathRecord {
    this.changed.add(path);
    return this.read(path);
  }

  /** Removes what was cached of a path while one of these versions was not yet withheld, or under other rules, and tells if there was any. */
  forget(path: string, withheld: readonly string[]): boolean {
    const record = this.load(path);
    const holds = ({ verdicts, originals, runs }: PathRecord, oid: string): boolean =>
      verdicts.has(oid) || originals.has(oid) || runs.some(({ oids }) => oids.includes(oid));
    const isClean = record && !withheld.some((oid) => holds(record, oid));
    if (isClean || !this.cache.get(keyOf(path))?.length) return false;
    this.cache.set(keyOf(path), '');
    return true;
  }

  save(): void {
    for (const path of this.changed) this.cache.setValue(keyOf(path), this.read(path));
  }

  private load(path: string): PathRecord | undefined {
    const record = this.cache.getValue<PathRecord>(keyOf(path));
    return record?.policy === this.policy ? record : undefined;
  }
}
