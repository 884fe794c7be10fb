// Requests at and past each limit, against the largest corpus.
import { Readable } from 'node:stream';
import { sum } from '../../src/common/collections.ts';
import { cpuSeconds, descendants, nameOf } from '../speed/processes.ts';
import { check, MAX_MB, type Stress } from './checks.ts';
import { MB } from './memory.ts';
import { type Service, withService } from './service.ts';
import { range, versionStores } from './stores.ts';

/** A refusal must be quick. Work that is allowed must fit well inside the 30 s that Cloudflare's paid plan gives. */
const [REFUSAL_CPU_S, WORK_CPU_S] = [0.5, 10];
/** It needs no literal, so the index rules no text out. */
const COSTLY = '(.*){20}[\\x00-\\x08][^q]{40}';
const CONTINUES = /continue: GET \S+[?&]cursor=/;
const HUB = 'sympy.core.sympify.sympify';

type Case = [what: string, verb: string, input: unknown, says: RegExp];

const long = 'a'.repeat(900_000);
const nested = (name: string): Readable => Readable.from([`{"${name}":${'['.repeat(400_000)}${']'.repeat(400_000)}}`]);
const toolCall = (id: number): object => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name: 'impact', arguments: { plane: 'sympy', name: HUB, budget: 1_000_000 } },
});

const refused = (): Case[] => [
  ['A body of 2 MB', 'grep', { pattern: 'a'.repeat(2 * MB) }, /over the limit of 1048576 bytes/],
  [
    'A body of 1 MB and a byte, of unstated length',
    'grep',
    Readable.from([Buffer.alloc(MB + 1, 32)]),
    /over the limit/,
  ],
  ['JSON nested 400,000 deep', 'context', nested('name'), /name must be text/],
  ['A pattern of 900,000 characters', 'grep', { pattern: long }, /pattern must be text, 1 to 1000/],
  ['A regex of a million steps', 'grep', { pattern: '((a{100}){100}){100}', regex: true }, /pattern/],
  ['A regex of 100,000 instructions', 'grep', { pattern: '[a-z]{999}'.repeat(100), regex: true }, /pattern/],
  ['A name of 900,000 characters', 'context', { name: long }, /name must be text/],
  ['A query of 900,000 characters', 'search', { query: long }, /query must be text/],
  ['A ref of 900,000 characters', 'context', { name: HUB, ref: long }, /ref must be text/],
  ['A revision of 450,000 steps', 'recall', { at: `HEAD${'^0'.repeat(450_000)}` }, /at must be text/],
  ['50,000 files', 'affected', { files: range(50_000).map((i) => `f${i}.py`) }, /files must be a list/],
  ['Depth 7', 'impact', { name: HUB, depth: 7 }, /depth must be a whole number, 1 to 6/],
  ['A budget of a billion', 'impact', { name: HUB, budget: 1e9 }, /budget must be a whole number/],
  ['A lookup of 100,000 keys', 'lookup', { keys: range(100_000).map(String) }, /lookup: keys/],
  ['An MCP batch of 3,000 calls', '/mcp', range(3_000).map(toolCall), /batch/],
];

const ALLOWED: Case[] = [
  ['`(a+)+$` over all text', 'grep', { pattern: '(a+)+$', regex: true }, /^synced/],
  ['A costly regex that matches nothing', 'grep', { pattern: COSTLY, regex: true }, CONTINUES],
  ['A letter, with most context', 'grep', { pattern: 'e', max_results: 200, context: 10, budget: 1e6 }, CONTINUES],
  ['The same regex in `recall`', 'recall', { pattern: COSTLY, regex: true, at: 'HEAD' }, /^synced/],
  ['`impact` of a hub at depth 6, as JSON', 'impact', { name: HUB, depth: 6, format: 'json' }, /"endedBy":"budget"/],
  ['`fathom` of a hub', 'fathom', { name: HUB, depth: 4 }, /^synced/],
  ['`context` of a hub, as JSON', 'context', { name: 'sympy.core.symbol.Symbol', format: 'json' }, /^\{"verb"/],
  ['A name of one letter', 'context', { name: 'q' }, /^synced/],
  ['A name that nothing has', 'context', { name: 'zq'.repeat(400) }, /not found/],
  ['`affected` by the core', 'affected', { files: ['sympy/core/basic.py', 'sympy/core/expr.py'], depth: 6 }, /^synced/],
  [
    '`explore` of common words',
    'explore',
    { query: 'eval args symbol expr matrix poly test is as', budget: 1e6 },
    /^synced/,
  ],
  ['A lookup of 2,000 keys', 'lookup', { keys: range(2_000).map((i) => `sympy.${i.toString(36)}.x`) }, /"keys"/],
];

async function run(service: Service, [what, verb, input, says]: Case, isRefused: boolean): Promise<void> {
  const runtimes = descendants(process.pid).filter((pid) => nameOf(pid) === 'workerd');
  const spent = (): number => sum(runtimes.map((pid) => cpuSeconds(pid, 'own')));
  const path = verb.startsWith('/') ? verb : `/v1/planes/sympy/${verb}?format=text`;
  const ask = (RUN: string): ReturnType<Service['post']> => service.post(path, input, { variables: { RUN } });
  const before = spent();
  const { status, body } = await ask(what);
  const seconds = spent() - before;
  // Taking samples costs time, so memory is measured in a run of its own.
  const [, { total }] = await service.peakDuring(100, async () => isRefused || ask(`${what}, again`));
  const clear = says.test(body) && (isRefused ? status >= 400 && status < 500 && body.length < 1_000 : status < 500);
  const within = seconds < (isRefused ? REFUSAL_CPU_S : WORK_CPU_S) && total < MAX_MB;
  check(what, `HTTP ${status}, ${seconds.toFixed(2)} s of CPU, ${total.toFixed(0)} MB`, clear && within);
  if (!clear) console.error(`  ${body.slice(0, 300)}`);
}

export async function limits({ scratch }: Stress): Promise<void> {
  const [store] = (await versionStores(scratch)) as [string];
  await withService(store, async (service) => {
    for (const each of ALLOWED) await run(service, each, false);
    for (const each of refused()) await run(service, each, true);
  });
}
