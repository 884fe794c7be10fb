import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedBin } from '../installed.ts';

interface Indexer {
  spec: string;
  bin: string;
  args(scratch: string): string[];
}

/** By a corpus's language. */
export const INDEXERS: Readonly<Record<string, Indexer>> = {
  Python: {
    spec: '@sourcegraph/scip-python@0.6.6',
    bin: 'scip-python',
    args(scratch) {
      // With a list of no packages it asks no pip, so the index is the same on every machine.
      const environment = join(scratch, 'environment.json');
      writeFileSync(environment, '[]');
      return ['index', '.', '--project-name', 'corpus', '--environment', environment, '--quiet'];
    },
  },
};

/** Runs the language's indexer on a corpus, and returns the index's path in `scratch`. */
export function scipIndex(corpus: string, language: string, scratch: string): string {
  const indexer = INDEXERS[language];
  if (!indexer) throw new Error(`--scip has an indexer for ${Object.keys(INDEXERS).join(', ')}, not for ${language}`);
  const index = join(scratch, 'index.scip');
  execFileSync(installedBin(indexer.bin, indexer.spec, indexer.bin), [...indexer.args(scratch), '--output', index], {
    cwd: corpus,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  return index;
}
