import { posix } from 'node:path';
import { remembered } from '../../src/common/collections.ts';
import { ABSENT, type VersionKind } from '../../src/format/git/schema.ts';
import type { Decoder } from '../source/decode.ts';
import type { SourceFile } from '../source/files.ts';

/** What may be stored of a version, once it has been read. */
export interface Verdict {
  kind: VersionKind;
  size?: number;
  encoding?: string;
  redacted?: boolean;
  /** Why it is not stored, or was not parsed whole. For a submodule, its commit. */
  detail?: string;
}

/** One content of a file. Files of one name in several folders share it, so a move stores nothing twice. */
export interface Version {
  id: number;
  oid: string;
  /** The newest path that has it. */
  path: string;
  /** Set when the snapshot's commit has it, so that the code part holds its text and declarations. */
  head?: SourceFile;
  /** Undefined for a version that was not read, because `--history-text` has no room for it. */
  verdict?: Verdict;
}

function headVerdict({ kind, size, encoding, redacted, reason, oid }: SourceFile): Verdict {
  return { kind, size, encoding, redacted, detail: kind === 'submodule' ? oid : reason };
}

/** Numbers versions from 1, in the order first seen. */
export class Versions {
  readonly all: Version[] = [];
  private readonly byKey = new Map<string, Version>();
  /** For each path, why it is withheld, and the name under which its versions are shared. */
  private readonly paths = new Map<string, { refusal: string | undefined; name: string }>();

  constructor(
    private readonly decoder: Decoder,
    files: readonly SourceFile[],
  ) {
    for (const file of files) {
      const type = { symlink: 'l', submodule: 's' }[file.kind as string] ?? 'f';
      const version = this.get(this.idOf(file.path, type + file.oid));
      if (!version.head) Object.assign(version, { head: file, verdict: headVerdict(file) });
    }
  }

  get(id: number): Version {
    return this.all[id - 1] as Version;
  }

  /** The id of a path's version, which is added if it is new. `blob` is spelled as in an `Edit`. */
  idOf(path: string, blob: string): number {
    if (!blob) return ABSENT;
    const { refusal, name } = remembered(this.paths, path, () => {
      const reason = this.decoder.refuse(path, 0)?.reason;
      return { refusal: reason, name: reason ? `/${path}` : posix.basename(path) };
    });
    const key = `${blob} ${name}`;
    let version = this.byKey.get(key);
    if (!version) {
      version = { id: this.all.length + 1, oid: blob.slice(1), path };
      if (blob.startsWith('l')) version.verdict = { kind: 'symlink' };
      else if (blob.startsWith('s')) version.verdict = { kind: 'submodule', detail: version.oid };
      else if (refusal) version.verdict = { kind: 'withheld', detail: refusal };
      this.all.push(version);
      this.byKey.set(key, version);
    }
    return version.id;
  }
}
