/** What an entry of the commit turned out to be. Only `text` is stored and parsed. */
export type FileKind = 'text' | 'binary' | 'huge' | 'withheld' | 'symlink' | 'submodule' | 'lfs' | 'missing';

/** One entry of the commit's tree. */
export interface SourceFile {
  path: string;
  /** Its git object id; in a folder that is no repository, the id that git would give it. */
  oid: string;
  size: number;
  kind: FileKind;
  /** For `text`: what is stored, as UTF-8. A file that is UTF-8 already is kept byte for byte, unless `redacted`. */
  bytes?: Uint8Array;
  /** The encoding that it was converted from, such as `utf-16le` or `windows-1252`. */
  encoding?: string;
  /** Secret values in it were replaced, line for line. */
  redacted?: boolean;
  /** The language that parsed it, or should have. */
  language?: string;
  /** Why it was not stored, or was not parsed whole. */
  reason?: string;
}
