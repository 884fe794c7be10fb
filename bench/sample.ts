import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { Command } from 'commander';
import type { GraphEdge, GraphNode } from '../builder/graph/graph.ts';
import { groupBy, remembered } from '../src/common/collections.ts';
import { edgeplane } from './accuracy/edgeplane.ts';
import { seededOrder, wholeNumber } from './report.ts';

interface Flags {
  types: string;
  seed: number;
  count: number;
  examples: number;
}

interface Edge extends GraphEdge {
  from: GraphNode;
  to: GraphNode;
  place: string;
}

const MAX_LINE = 160;

function digestedEdges(dir: string): Edge[] {
  const store = mkdtempSync(join(tmpdir(), 'edgeplane-sample-'));
  try {
    edgeplane('digest', dir, '--store', store, '--quiet', '--history-text', '0');
    const lines = edgeplane('export', 'graph', '--store', store).trim().split('\n');
    const records: (GraphNode | GraphEdge)[] = lines.map((line) => JSON.parse(line));
    const nodes = new Map(records.flatMap((record) => ('key' in record ? [[record.key, record]] : [])));
    return records.flatMap((record) => {
      if ('key' in record) return [];
      const [from, to] = [nodes.get(record.src), nodes.get(record.dst)] as [GraphNode, GraphNode];
      return { ...record, from, to, place: `${from.properties.file}:${record.properties.line}` };
    });
  } finally {
    rmSync(store, { recursive: true, force: true });
  }
}

const draw = (edges: readonly Edge[], seed: number, count: number): Edge[] =>
  seededOrder(edges, ({ place, to }) => `${place} ${to.properties.name}`, seed).slice(0, count);

function main(dir: string, extensions: string[], { types, seed, count, examples }: Flags): void {
  const texts = new Map<unknown, string[]>();
  const quote = ({ properties: { file } }: GraphNode, line: unknown): string => {
    const read = (): string[] =>
      execFileSync('git', ['-C', dir, 'show', `HEAD:${file}`], { encoding: 'utf8', maxBuffer: 2 ** 30 }).split('\n');
    return `${file}:${line}  ${remembered(texts, file, read)[Number(line) - 1]?.trim().slice(0, MAX_LINE)}`;
  };
  const edges = digestedEdges(dir).filter(
    ({ type, from }) =>
      types.split(',').includes(type) && extensions.includes(extname(String(from.properties.file)).slice(1)),
  );
  if (edges.length === 0) throw new Error(`no file of ${dir} that ends in ${extensions.join(', ')} has ${types} edges`);
  const open = edges.filter(({ to }) => to.label === 'UnresolvedRef');
  const inside = edges.filter(({ to }) => to.label !== 'UnresolvedRef' && !to.extraLabels.includes('External'));
  const share = (100 * (1 - open.length / edges.length)).toFixed(1);
  const outside = edges.length - open.length - inside.length;
  console.log(`${share}% of ${edges.length} resolved (${inside.length} here, ${outside} external, ${open.length} not)`);

  const causes = [...groupBy(open, ({ properties }) => properties._reason)].sort((a, b) => b[1].length - a[1].length);
  for (const [reason, group] of causes) {
    console.log(`\n${group.length}: ${reason}`);
    for (const { from, to, properties } of draw(group, seed, examples))
      console.log(`    [${to.properties.name}] ${quote(from, properties.line)}`);
  }
  for (const [i, { type, from, to, properties }] of draw(inside, seed, count).entries()) {
    console.log(`\n${i + 1}. ${from.key} ${type} ${to.key}\n    ${quote(from, properties.line)}`);
    console.log(`    ${quote(to, properties._target_line ?? to.properties._name_line)}`);
  }
}

new Command('npm run bench:sample --')
  .description("Digests a repository, and prints a language's share resolved, its ledger and a seeded sample of edges.")
  .argument('<dir>', 'a git repository')
  .argument('<extension...>', 'the files that the edges start in')
  .option('--types <types>', 'edge types, with commas between', 'CALLS')
  .option('--seed <n>', 'which sample', wholeNumber, 1)
  .option('--count <n>', 'its size', wholeNumber, 30)
  .option('--examples <n>', 'sites to quote for each reason in the ledger', wholeNumber, 0)
  .action(main)
  .parse();
