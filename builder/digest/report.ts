import type { SourceFile } from '../files.ts';
import type { Graph } from '../graph.ts';
import type { Problem } from '../tree.ts';

export interface CodeSummary {
  files: { total: number; stored: number; parsed: number; fromCache: number };
  nodes: number;
  edges: number;
  /** Call sites, by where their edge ends. */
  calls: { internal: number; external: number; unresolved: number };
  /** Every file that was not stored, not parsed whole or stored changed, with the reason. */
  skipped: Problem[];
  /** What the snapshot says of itself. */
  notes: string[];
}

export interface DigestReport extends CodeSummary {
  plane: string;
  commit: string;
  ref: string;
  store: string;
  /** The snapshot's key in the store, its size and its SHA-256. */
  snapshot: { key: string; size: number; sha256: string };
  warnings: string[];
  seconds: number;
}

export function countCalls({ nodes, edges }: Graph): CodeSummary['calls'] {
  const ends = new Map<string, 'external' | 'unresolved'>();
  for (const { key, label, extraLabels } of nodes) {
    if (label === 'UnresolvedRef') ends.set(key, 'unresolved');
    else if (extraLabels.includes('External')) ends.set(key, 'external');
  }
  const calls = { internal: 0, external: 0, unresolved: 0 };
  for (const { type, dst } of edges) if (type === 'CALLS') calls[ends.get(dst) ?? 'internal']++;
  return calls;
}

export function skippedOf({ path, kind, reason, redacted, language }: SourceFile): Problem[] {
  const reasons = redacted ? ['secret values withheld'] : [];
  if (reason && kind === 'withheld') reasons.push(`withheld: ${reason}`);
  else if (reason) reasons.push(language ? `stored, but not parsed whole: ${reason}` : reason);
  return reasons.map((each) => ({ path, reason: each }));
}
