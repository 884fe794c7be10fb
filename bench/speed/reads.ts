import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { startEdge } from '../../scripts/edge/workerd.ts';
import { sum } from '../../src/common/collections.ts';
import { cpuSeconds, descendants, measure, nameOf } from './processes.ts';
import { addRow, median } from './table.ts';
import { type Bench, repeat, type Workspace } from './workspace.ts';

interface Reply {
  ms: number;
  /** The longest chain of reads from R2, and their bytes. Only a cold question has them. */
  depth: number;
  bytes: number;
}

type Ask = (verb: string, input: Record<string, string>) => Promise<Reply>;

const HUB = 'sympy.core.sympify.sympify';
/** From the most used declarations to ordinary ones. */
const SYMBOLS = [
  HUB,
  'sympy.core.symbol.Symbol',
  'sympy.core.basic.Basic.subs',
  'sympy.simplify.simplify.simplify',
  'sympy.ntheory.primetest.isprime',
  'sympy.integrals.integrals.Integral.doit',
  'sympy.polys.polytools.Poly.degree',
  'sympy.geometry.polygon.Triangle.incircle',
  'sympy.ntheory.primetest.mr',
];
const LITERALS = ['isprime', 'NotImplementedError', 'Miller-Rabin'];
const QUESTIONS = [
  'how does it test whether a big number is prime?',
  'how is a definite integral evaluated?',
  'where is a matrix inverted?',
  'simplify trigsimp',
  'Poly factor_list',
];
const WARM_REQUESTS = 450;
const TOKEN = randomBytes(32).toString('hex');
const AUTHORIZATION = { Authorization: `Bearer ${TOKEN}` };
/** It adds 30 ms to each read, and counts them. */
const SLOW_BUCKET = new URL('../../test/http/round-trips.js', import.meta.url);

/** With `cold`, every question finds the Worker's caches empty. */
async function withWorker<T>(
  { store, plane }: Workspace,
  cold: boolean,
  use: (ask: Ask, url: string) => Promise<T>,
): Promise<T> {
  const wrapper = cold ? readFileSync(SLOW_BUCKET, 'utf8') : undefined;
  const edge = await startEdge({ store, wrapper, env: { EDGEPLANE_TOKEN: TOKEN }, log: () => {} });
  let asked = 0;
  const ask: Ask = async (verb, input) => {
    const started = performance.now();
    const response = await fetch(`${edge.url}/v1/planes/${plane}/${verb}?format=text&${new URLSearchParams(input)}`, {
      headers: { ...AUTHORIZATION, 'Test-Variables': JSON.stringify({ RUN: asked++ }) },
    });
    const text = await response.text();
    if (response.headers.get('Edgeplane-Status') !== 'ok') throw new Error(`${verb} ${JSON.stringify(input)}: ${text}`);
    return { ms: performance.now() - started, ...JSON.parse(response.headers.get('Test-Reads') ?? '{}') };
  };
  return use(ask, edge.url).finally(() => edge.close());
}

const inTurn = <T, R>(items: readonly T[], times: number, run: (item: T) => Promise<R>): Promise<R[]> =>
  repeat(times, (index) => run(items[index % items.length] as T));

async function contextRows(ask: Ask, plane: string, mostTrips: number, mostMegabytes?: number): Promise<void> {
  const replies = await inTurn(SYMBOLS, SYMBOLS.length, (name) => ask('context', { name }));
  const worst = (of: keyof Reply): number => Math.max(...replies.map((reply) => reply[of]));
  const measure = `Cold \`context\` on ${plane}, the worst of ${SYMBOLS.length}`;
  addRow({ measure, unit: 'round trips', ours: worst('depth'), most: mostTrips });
  addRow({ measure: '… read from R2', unit: 'MB', ours: worst('bytes') / 2 ** 20, most: mostMegabytes });
}

export const coldContext = (workspace: Workspace, mostTrips: number, label = workspace.plane): Promise<void> =>
  withWorker(workspace, true, (ask) => contextRows(ask, label, mostTrips));

export async function coldReads(bench: Bench): Promise<void> {
  await withWorker(await bench.open('sympy').ready(false), true, async (ask) => {
    await contextRows(ask, 'sympy', 6, 1.5);
    const cases: [label: string, verb: string, inputs: Record<string, string>[]][] = [
      ['`impact` of a hub', 'impact', [{ name: HUB }]],
      ['first page of `grep`', 'grep', LITERALS.map((pattern) => ({ pattern }))],
      ['`explore`', 'explore', QUESTIONS.map((query) => ({ query }))],
      ['`overview`', 'overview', [{}, { path: 'sympy/core' }]],
      ['`unused`', 'unused', [{}, { path: 'sympy/polys' }]],
      ['`history` of a line', 'history', [{ name: 'sympy/core/basic.py:900' }]],
      ['`history` of a commit', 'history', [{ name: 'HEAD' }]],
      ['`history` by message', 'history', [{ message: 'sympy' }]],
    ];
    for (const [label, verb, inputs] of cases) {
      const replies = await inTurn(inputs, Math.max(bench.runs, 3) * inputs.length, (input) => ask(verb, input));
      const of = (field: keyof Reply): number => median(replies.map((reply) => reply[field]));
      addRow({ measure: `Cold ${label}, at 30 ms a read`, unit: 'ms', ours: of('ms'), most: 1_000 });
      addRow({ measure: `… reading ${(of('bytes') / 2 ** 20).toFixed(1)} MB`, unit: 'round trips', ours: of('depth') });
    }
  });
}

export async function warmContext(bench: Bench): Promise<void> {
  await withWorker(await bench.open('sympy').ready(false), false, async (ask) => {
    const runtimes = descendants(process.pid).filter((pid) => nameOf(pid) === 'workerd');
    if (runtimes.length === 0) throw new Error('found no workerd process to measure');
    const spent = (): number => sum(runtimes.map((pid) => cpuSeconds(pid, 'own')));
    const pass = async (): Promise<number> => {
      const before = spent();
      await inTurn(SYMBOLS, WARM_REQUESTS, (name) => ask('context', { name }));
      return (1000 * (spent() - before)) / WARM_REQUESTS;
    };
    await pass();
    const ours = median(await repeat(bench.runs, pass));
    addRow({ measure: 'Warm `context` in workerd, CPU time', unit: 'ms', ours, most: 5 });
  });
}

/** The median time of an MCP call, once each question has been asked twice. */
async function exploreTime(transport: Transport, name: string, runs: number): Promise<number> {
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(transport);
  const call = async (query: string): Promise<number> => {
    const started = performance.now();
    const result = await client.callTool({ name, arguments: { query } }, undefined, { timeout: 600_000 });
    if (result.isError) throw new Error(`${name} ${query}: ${JSON.stringify(result.content)}`);
    return performance.now() - started;
  };
  try {
    await inTurn(QUESTIONS, 2 * QUESTIONS.length, call);
    return median(await inTurn(QUESTIONS, runs * QUESTIONS.length, call));
  } finally {
    await client.close();
  }
}

export async function warmExplore({ open, peer, runs }: Bench): Promise<void> {
  const sympy = await open('sympy').ready(peer);
  const ours = await withWorker(sympy, false, (_, url) => {
    const transport = new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
      requestInit: { headers: AUTHORIZATION },
    });
    return exploreTime(transport as Transport, 'explore', runs);
  });
  const server = (): Transport => new StdioClientTransport({ ...sympy.peer('serve', '--mcp'), stderr: 'ignore' });
  const base = peer ? await exploreTime(server(), 'codegraph_explore', runs) : undefined;
  addRow({ measure: 'Warm `explore` on sympy, over MCP', unit: 'ms', ours, base, ratio: 0.2 });
}

export async function cliVerb({ open, peer, runs }: Bench): Promise<void> {
  const sympy = await open('sympy').ready(peer);
  const costs = await repeat(5 * runs, async () => ({
    ours: await measure(sympy.ours('context', 'is_strong_lucas_prp')),
    peer: peer ? await measure(sympy.peer('callers', 'is_strong_lucas_prp')) : undefined,
  }));
  const ms = (who: 'ours' | 'peer', of: 'seconds' | 'cpuSeconds'): number =>
    1000 * median(costs.flatMap((cost) => cost[who]?.[of] ?? []));
  const measured = 'A CLI verb on sympy, start to exit';
  addRow({ measure: measured, unit: 'ms', ours: ms('ours', 'seconds'), base: ms('peer', 'seconds'), ratio: 0.7 });
  addRow({ measure: '… its CPU time', unit: 'ms', ours: ms('ours', 'cpuSeconds'), base: ms('peer', 'cpuSeconds') });
}
