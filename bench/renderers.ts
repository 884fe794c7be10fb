// Runs the real Helm, Kustomize, Compose and OpenTofu, and reads what they would deploy.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { groupBy } from '../src/common/collections.ts';
import type { ContainerRow } from '../src/format/ops/schema.ts';

/** A tool ran, and refused its input. */
export class Refusal extends Error {}

/** A tool's output. It gets an empty home, none of the caller's variables, no cluster or daemon, and no telemetry. */
export function runTool(cwd: string, [program = '', ...args]: readonly string[]): string {
  const home = mkdtempSync(join(tmpdir(), 'edgeplane-tool-'));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DOCKER_HOST: `unix://${home}/no-daemon`,
    CHECKPOINT_DISABLE: '1',
    OTEL_SDK_DISABLED: 'true',
  };
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  rmSync(home, { recursive: true, force: true });
  if (error) throw new Error(`${program} could not be run, and must be on the PATH: ${error.message}`);
  if (status !== 0) throw new Refusal(`${program} failed: ${stderr.trim()}`);
  return stdout;
}

export type Deployed = Pick<ContainerRow, 'workload' | 'container' | 'image'>;

function containersIn(value: unknown, workload: string): Deployed[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    /^(containers|initContainers)$/.test(key) && Array.isArray(inner)
      ? inner.map(({ name, image }) => ({ workload, container: name, image }))
      : containersIn(inner, workload),
  );
}

/** Each container at any depth of the Kubernetes objects that a tool printed. */
export const kubernetesContainers = (output: string): Deployed[] =>
  parseAllDocuments(output, { uniqueKeys: false })
    .map((document) => document.toJS())
    .flatMap((object) => containersIn(object, object?.metadata?.name));

/** `options` come before Compose's `config` command. */
export function composeContainers(cwd: string, options: readonly string[] = []): Deployed[] {
  const output = runTool(cwd, ['docker-compose', '--profile', '*', ...options, 'config', '--format', 'json']);
  const { name, services } = JSON.parse(output) as { name: string; services: Record<string, { image?: string }> };
  return Object.entries(services).map(([service, { image = `${name}-${service}` }]) => ({
    workload: service,
    container: service,
    image,
  }));
}

/** What the tool makes of the root that a row came from. Undefined for a root that no one command renders. */
function containersOfRoot(dir: string, { tool, source }: ContainerRow): Deployed[] | undefined {
  if (tool === 'kustomize') return kubernetesContainers(runTool(dir, ['kustomize', 'build', dirname(source)]));
  if (tool === 'compose' && /^(?:docker-)?compose\.ya?ml$/.test(basename(source)))
    return composeContainers(join(dir, dirname(source)));
  if (tool !== 'helm') return undefined;
  let chart = dirname(source);
  while (!existsSync(join(dir, chart, 'Chart.yaml'))) chart = dirname(chart);
  const { name } = parse(readFileSync(join(dir, chart, 'Chart.yaml'), 'utf8'));
  const values = basename(source) === 'Chart.yaml' ? [] : ['-f', source];
  return kubernetesContainers(runTool(dir, ['helm', 'template', name, `./${chart}`, '--skip-tests', ...values]));
}

export interface Comparison {
  source: string;
  containers: number;
  differences: string[];
}

const spelled = ({ workload, container, image }: Deployed): string => `${workload} ${container} ${image}`;

/**
 * Compares each root of a checkout with its tool. A root with a row that has no whole image is left out, since the tool
 * would need the network or a pipeline's variables for it. Without `onRefusal`, a tool that refuses a root ends it all.
 */
export function compareRoots(
  dir: string,
  all: readonly ContainerRow[],
  onRefusal?: (source: string, refusal: Refusal) => void,
): Comparison[] {
  return [...groupBy(all, (row) => row.source)].flatMap(([source, rows]) => {
    const [first] = rows as [ContainerRow];
    const isWhole = rows.every(
      ({ image, unrendered }) => image && !image.includes('$') && !unrendered?.includes('not in the commit'),
    );
    let theirs: string[] | undefined;
    try {
      theirs = isWhole ? containersOfRoot(dir, first)?.map(spelled) : undefined;
    } catch (error) {
      if (!onRefusal || !(error instanceof Refusal)) throw error;
      onRefusal(source, error);
    }
    if (!theirs) return [];
    // A workload that two roots of one environment render alike is stored once, under either.
    const stored = all.filter(({ environment }) => environment === first.environment).map(spelled);
    const differences = [
      ...theirs.filter((each) => !stored.includes(each)).map((each) => `MISSING ${each}`),
      ...rows
        .map(spelled)
        .filter((each) => !theirs.includes(each))
        .map((each) => `WRONG ${each}`),
    ];
    return { source, containers: theirs.length, differences };
  });
}
