// Holds the operations plane against Kustomize, Helm and Compose themselves, on a clean checkout: tsx bench/manifests.ts DIR

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openStore } from '../builder/store/location.ts';
import { catalogOf } from '../src/query/scope/planes.ts';
import { readOps } from '../src/snapshot/ops/containers.ts';
import { openSnapshot } from '../src/store/open.ts';
import { compareRoots } from './renderers.ts';

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const [dir = '.'] = process.argv.slice(2);

const location = mkdtempSync(join(tmpdir(), 'edgeplane-manifests-'));
try {
  execFileSync(process.execPath, [BIN, 'digest', dir, '--store', location, '--history-text', '0'], { stdio: 'ignore' });
  const store = openStore(location);
  const { containers } = await readOps(await openSnapshot(store, await catalogOf(store)));
  const roots = compareRoots(dir, containers, (source, { message }) =>
    console.log(`${source}: not compared, ${message.split('\n')[0]}`),
  );
  if (roots.length === 0) throw new Error(`${dir} has no Kustomize, Helm or Compose workload`);
  for (const { source, containers: count, differences } of roots) {
    console.log([`${source}: ${count} containers, ${differences.length} differences`, ...differences].join('\n  '));
    if (differences.length) process.exitCode = 1;
  }
} finally {
  rmSync(location, { recursive: true, force: true });
}
