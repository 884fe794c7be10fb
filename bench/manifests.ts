// Holds the operations plane against Kustomize and Helm themselves, on a clean checkout: tsx bench/manifests.ts DIR
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, parseAllDocuments } from 'yaml';
import { openStore } from '../builder/publish/store.ts';
import { groupBy } from '../src/collections.ts';
import { readOps } from '../src/snapshot/ops/containers.ts';
import type { ContainerRow } from '../src/snapshot/ops/schema.ts';
import { openSnapshot } from '../src/store/open.ts';
import { catalogOf } from '../src/verbs/planes.ts';

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const [dir = '.'] = process.argv.slice(2);

function commandFor({ tool, source }: ContainerRow): string[] {
  if (tool === 'kustomize') return ['kustomize', 'build', dirname(source)];
  let chart = dirname(source);
  while (!existsSync(join(dir, chart, 'Chart.yaml'))) chart = dirname(chart);
  const { name } = parse(String(execFileSync('git', ['-C', dir, 'show', `HEAD:${join(chart, 'Chart.yaml')}`])));
  return [
    'helm',
    'template',
    name,
    chart,
    '--skip-tests',
    ...(basename(source) === 'Chart.yaml' ? [] : ['-f', source]),
  ];
}

/** `container image` for each container at any depth of a document. */
function containersIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    /^(containers|initContainers)$/.test(key) && Array.isArray(inner)
      ? inner.map(({ name, image }) => `${name} ${image}`)
      : containersIn(inner),
  );
}

const spelled = ({ workload, container, image }: ContainerRow): string => `${workload} ${container} ${image}`;

/** A workload that two roots of one environment render alike is stored once, under either. */
function compare(source: string, rows: readonly ContainerRow[], all: readonly ContainerRow[]): void {
  const [first] = rows as [ContainerRow];
  const [program = '', ...args] = commandFor(first);
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: dir,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  if (status !== 0) throw new Error(`${source}: ${program} failed: ${stderr.trim().split('\n')[0]}`);
  const theirs = parseAllDocuments(stdout, { uniqueKeys: false })
    .map((document) => document.toJS())
    .flatMap((object) => containersIn(object).map((each) => `${object.metadata.name} ${each}`));
  const stored = all.filter(({ environment }) => environment === first.environment).map(spelled);
  const faults = [
    ...theirs.filter((each) => !stored.includes(each)).map((each) => `MISSING ${each}`),
    ...rows
      .map(spelled)
      .filter((each) => !theirs.includes(each))
      .map((each) => `WRONG ${each}`),
  ];
  console.log([`${source}: ${theirs.length} containers, ${faults.length} differences`, ...faults].join('\n  '));
  if (faults.length) process.exitCode = 1;
}

const location = mkdtempSync(join(tmpdir(), 'edgeplane-manifests-'));
try {
  execFileSync(process.execPath, [BIN, 'digest', dir, '--store', location, '--history-text', '0'], { stdio: 'ignore' });
  const store = openStore(location);
  const { containers } = await readOps(await openSnapshot(store, await catalogOf(store)));
  const rendered = containers.filter(({ tool }) => tool === 'kustomize' || tool === 'helm');
  if (rendered.length === 0) throw new Error(`${dir} has no Kustomize or Helm workload`);
  for (const [source, rows] of groupBy(rendered, (row) => row.source)) compare(source, rows, rendered);
} finally {
  rmSync(location, { recursive: true, force: true });
}
