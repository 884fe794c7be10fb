// Asks a whole organisation in workerd, cold, with an index that is fresh, stale, missing or corrupt. docs/organisation.md has the method.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { formatSize } from '../builder/common/size.ts';
import { refreshIndex } from '../builder/publish/index/refresh.ts';
import { ensureBuilt } from '../scripts/edge/run.ts';
import { sum } from '../src/common/collections.ts';
import { INDEX } from '../src/format/index/head.ts';
import { CATALOGS } from '../src/format/layout.ts';
import { OUT_OF_READS } from '../src/query/across/peer.ts';
import { serveFolder } from './organisation/bucket.ts';
import { digestReal, publishService, templateIn } from './organisation/estate.ts';
import {
  differenceOf,
  isFeed,
  isSpread,
  partsOf,
  QUESTIONS,
  type Question,
  truthOf,
} from './organisation/questions.ts';
import { REAL } from './organisation/repositories.ts';
import { printHeader, printRow, wholeNumber } from './report.ts';
import { MAX_MB } from './stress/checks.ts';
import { type Conditions, type Reply, type Service, withService } from './stress/service.ts';

const STATES = ['fresh', 'stale', 'corrupt', 'missing'] as const;
type State = (typeof STATES)[number];

const [LATENCY_MS, STALE_PUBLISHES] = [30, 50];
const [MAX_READS, MAX_FEED_READS, MAX_MS] = [60, 30, 1_500];

const { planes, keep, states, only, maxReads, compare, runs } = new Command()
  .option('--planes <n>', 'how many planes, the real ones among them', wholeNumber, 1_000)
  .option('--keep <dir>', 'build the planes there once, to measure again')
  .addOption(new Option('--states <state...>', "the index's").choices(STATES).default(STATES))
  .option('--only <pattern>', 'ask only the questions that match')
  .option('--max-reads <n>', "the Worker's EDGEPLANE_MAX_READS", wholeNumber)
  .option('--runs <n>', 'how often each question is timed with a fresh index', wholeNumber, 3)
  .option('--no-compare', 'do not work out the right answers, which takes most of the time')
  .parse()
  .opts<{
    planes: number;
    keep?: string;
    states: State[];
    only?: string;
    maxReads?: number;
    compare: boolean;
    runs: number;
  }>();

const folder = keep ?? mkdtempSync(join(tmpdir(), 'edgeplane-organisation-'));
const [real, store, saved] = ['real', `planes-${planes}`, `index-${planes}`].map((name) => join(folder, name)) as [
  string,
  string,
  string,
];
const labelOf = ({ name, input = {} }: Question): string =>
  [name, ...Object.values(input).filter((each) => each !== true)].join(' ');
const questions = QUESTIONS.filter((question) => !only || labelOf(question).match(only));

async function timedRefresh(what: string): Promise<void> {
  const started = performance.now();
  const { read, written, skipped } = await refreshIndex(store);
  if (skipped.length) throw new Error(`The index left out ${JSON.stringify(skipped[0])}`);
  console.log(
    `${what}: ${read} planes read, ${formatSize(written)} written, ${((performance.now() - started) / 1000).toFixed(1)} s`,
  );
}

/** The stale index is the one from before the last publishes, so that every state has the same right answers. */
async function build(): Promise<void> {
  await digestReal(real, join(folder, 'cache'));
  rmSync(store, { recursive: true, force: true });
  cpSync(real, store, { recursive: true });
  const template = await templateIn(join(folder, `template-${planes}`));
  const services = planes - REAL.length;
  for (let number = 1; number <= services; number++) publishService(store, template, number);
  await timedRefresh('Building the index');
  cpSync(join(store, INDEX), join(saved, 'stale'), { recursive: true });
  for (let i = 0; i < STALE_PUBLISHES; i++)
    publishService(store, template, 11 + Math.floor((i * (services - 11)) / STALE_PUBLISHES), 1);
  await timedRefresh(`Refreshing it after ${STALE_PUBLISHES} publishes`);
  cpSync(join(store, INDEX), join(saved, 'fresh'), { recursive: true });
}

/** The corrupt index keeps its head, which would else count as missing, and has a bit flipped in every 4 KB of the rest. */
function setIndex(state: State): void {
  const index = join(store, INDEX);
  rmSync(index, { recursive: true, force: true });
  if (state !== 'missing') cpSync(join(saved, state === 'stale' ? state : 'fresh'), index, { recursive: true });
  for (const name of state === 'corrupt' ? readdirSync(index).filter((each) => !/^head$|guide$/.test(each)) : []) {
    const bytes = readFileSync(join(index, name));
    for (let at = 100; at < bytes.length; at += 4_096) bytes.writeUInt8(bytes.readUInt8(at) ^ 1, at);
    writeFileSync(join(index, name), bytes);
  }
}

/** Reading every plane takes longer than all the rest, so a kept folder keeps the right answers too. */
async function keptTruthOf(question: Question): Promise<unknown> {
  const file = join(saved, `${encodeURIComponent(labelOf(question))}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify({ right: await truthOf(store, question) }));
  return JSON.parse(readFileSync(file, 'utf8')).right;
}

/** Follows the cursor of an answer that is made of each plane's own. */
async function askWhole(service: Service, question: Question, conditions: Conditions = {}): Promise<Reply[]> {
  const { plane = '*', ...input } = question.input ?? {};
  if (isFeed(question)) return [await service.get(question.name, conditions)];
  const pages: Reply[] = [];
  for (let cursor: string | undefined; ; ) {
    const page = await service.post(`/v1/planes/${plane}/${question.name}`, { ...input, cursor }, conditions);
    pages.push(page);
    cursor = isSpread(question) && JSON.parse(page.body).cursor;
    if (!cursor) return pages;
  }
}

/** An answer is right, or it says that reads ran out, which only a Worker with no index to go by may do. */
function verdictOn(question: Question, pages: Reply[], right: unknown, state: State): string {
  const [{ status, body }] = pages as [Reply];
  if (status >= 500) return `FAILED: HTTP ${status} ${body.slice(0, 200)}`;
  if (/^\{[^{]*"status":"candidates"/.test(body)) return 'FAILED: the question is ambiguous';
  const isCut = !isSpread(question) && (body.includes(OUT_OF_READS) || /^edgeplane_plane_up\S+ 0$/m.test(body));
  if (isCut) return state === 'missing' || state === 'corrupt' ? 'in part, and says so' : 'FAILED: out of reads';
  if (right === undefined) return 'not compared';
  const bodies = pages.map((page) => JSON.parse(page.body));
  const difference = differenceOf(isSpread(question) ? partsOf(question, bodies) : bodies[0], right);
  return difference ? `FAILED: ${difference}` : `same${pages.length > 1 ? `, in ${pages.length} pages` : ''}`;
}

/** Each run has a workerd of its own, so that nothing is cached and no code is warm. */
function inNewWorker<T>(use: (service: Service) => Promise<T>): Promise<T> {
  const env = { TEST_BUCKET_URL: bucket.url, ...(maxReads && { EDGEPLANE_MAX_READS: String(maxReads) }) };
  return withService(join(folder, 'empty'), use, env);
}

async function measure(question: Question, right: unknown, state: State): Promise<void> {
  const [pages, memory] = await inNewWorker((service) =>
    service.peakDuring(state === 'fresh' ? 100 : 2_000, () => askWhole(service, question)),
  );
  const reads = sum(pages.map(({ costs }) => costs.calls));
  // Sampling memory stops the isolate, so time is taken apart from it.
  const times: number[] = [];
  for (let run = 0; run < (state === 'fresh' ? runs : 0); run++) {
    const timed = await inNewWorker((service) => askWhole(service, question, { latencyMs: LATENCY_MS }));
    times.push(sum(timed.map(({ ms }) => ms)));
  }
  const ms = times.sort((a, b) => a - b)[times.length >> 1];
  const hasTarget = state === 'fresh' && (question.isNarrow || isFeed(question));
  const marked = (value: number, isOver: boolean): string => `${value.toFixed(0)}${isOver ? ' OVER' : ''}`;
  const row = [
    marked(reads, !!hasTarget && reads > (isFeed(question) ? MAX_FEED_READS : MAX_READS)),
    ms === undefined ? '' : marked(ms, !!question.isNarrow && ms > MAX_MS),
    marked(memory.total, memory.total >= MAX_MB),
    verdictOn(question, pages, right, state),
  ];
  if (/OVER|FAILED/.test(row.join())) process.exitCode = 1;
  printRow([state, `\`${labelOf(question)}\``, ...row]);
}

await ensureBuilt();
mkdirSync(folder, { recursive: true });
if (!existsSync(join(saved, 'fresh'))) await build();
const bucket = await serveFolder(store);
// The first listing reads every catalog's file, which is no part of a Worker's time.
await fetch(`${bucket.url}/?prefix=${CATALOGS}`);
try {
  const truths = new Map<Question, unknown>();
  for (const question of compare ? questions : []) truths.set(question, await keptTruthOf(question));
  printHeader(['Index', 'Question', 'Reads', 'ms', 'MB', 'Answer']);
  for (const state of states) {
    setIndex(state);
    for (const question of questions) await measure(question, truths.get(question), state);
  }
} finally {
  bucket.close();
  if (!keep) rmSync(folder, { recursive: true, force: true });
}
