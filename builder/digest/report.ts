import type { CodeCounts } from '../../src/format/code/schema.ts';
import type { GitMeta } from '../../src/format/git/schema.ts';
import type { Relinked } from '../link/api.ts';
import type { SourceFile } from '../source/files.ts';
import type { Problem } from '../source/tree.ts';

export interface CodeSummary {
  files: { total: number; stored: number; parsed: number; fromCache: number };
  /** For each family of languages, how many files were linked. The others kept the edges of the last digest. */
  relinked: Relinked[];
  declarations: number;
  edges: number;
  /** Each language's call sites, by where their edge ends. */
  languages: CodeCounts['languages'];
  /** Source files that no front end reads, by extension. */
  unread: NonNullable<CodeCounts['unread']>;
  /** Every file that was not stored, not parsed whole or stored changed, with the reason. */
  skipped: Problem[];
  /** What the snapshot says of itself. */
  notes: string[];
}

/** What a digest started from, and why it stored a whole snapshot. */
export interface Reuse {
  /** The commit of the base that it was written over. */
  base?: string;
  /** Why it had no base, and ran cold. */
  cold?: string;
  /** Why it is a new base, although it was written over one. */
  whole?: string;
}

export interface DigestReport extends CodeSummary {
  /** The summary of the history part; null for a folder that is no repository. */
  history: GitMeta | null;
  plane: string;
  commit: string;
  ref: string;
  store: string;
  /** The snapshot's key in the store, its size and its SHA-256. With a `base`, they are those of a patch. */
  snapshot: { key: string; size: number; sha256: string; base?: { key: string; size: number } };
  reuse: Reuse;
  warnings: string[];
  seconds: number;
}

export function skippedOf({ path, kind, reason, redacted, language }: SourceFile): Problem[] {
  const reasons = redacted ? ['secret values withheld'] : [];
  if (reason && kind === 'withheld') reasons.push(`withheld: ${reason}`);
  else if (reason) reasons.push(language ? `stored, but not parsed whole: ${reason}` : reason);
  return reasons.map((each) => ({ path, reason: each }));
}
