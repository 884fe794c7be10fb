// Many clients with mixed verbs, while publishes and prunes go on.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { nothingRunning } from '../../builder/publish/prune/deployed.ts';
import { prune } from '../../builder/publish/prune/index.ts';
import { publish } from '../../builder/publish/publish.ts';
import { openStore } from '../../builder/store/location.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { check, checkMemory, checkNone, type Stress } from './checks.ts';
import { isAnswer, Judge, put, type Question, questionsAbout } from './questions.ts';
import { type Reply, type Service, TOKEN, withService } from './service.ts';
import { MOVING, PLANES, range, versionStores } from './stores.ts';

const PUBLISH_MS = 1_000;
/** A request must end before what it reads is deleted. The default is an hour. */
const GRACE_MS = 60_000;
const MAX_TRIES = 50;
const BURST = 1_000;

async function publishFrom(from: string, to: string, plane: string): Promise<void> {
  await publish({ from, to, catalog: await catalogOf(openStore(from), plane), force: true, dir: from, env: {} });
}

/** Moves each plane in turn to its next version and prunes it, until `going` is false. */
async function churn(service: Service, versions: string[], store: string, going: () => boolean): Promise<string> {
  let [turn, deleted] = [0, 0];
  for (; going(); turn++) {
    const plane = MOVING[turn % MOVING.length] as string;
    await publishFrom(versions[(1 + Math.floor(turn / MOVING.length)) % versions.length] as string, store, plane);
    const catalog = await catalogOf(openStore(store), plane);
    deleted += (await prune({ store, catalog, running: nothingRunning(), keep: 0, graceMs: GRACE_MS })).deleted.length;
    await service.sync();
    await sleep(PUBLISH_MS);
  }
  return `${turn}; ${deleted}`;
}

const isRefusal = ({ status, retryAfter }: Reply): boolean =>
  (status === 429 || status === 503) && Number(retryAfter) > 0;

/** Clients that come back when they are told to. */
class Crowd {
  sent = 0;
  refused = 0;
  readonly failures: string[] = [];

  constructor(
    private readonly service: Service,
    private readonly judge: Judge,
  ) {}

  async ask(questions: readonly Question[], clients: number): Promise<void> {
    const queue = questions.values();
    const client = async (): Promise<void> => {
      for (const question of queue) await this.insist(question);
    };
    await Promise.all(range(clients).map(client));
  }

  private async insist(question: Question): Promise<void> {
    for (let tries = 1; ; tries++) {
      if (++this.sent % 2_000 === 0) console.error(`  ${this.sent} requests`);
      const reply = await put(this.service, question);
      if (isAnswer(reply)) return this.judge.add(question, reply.body);
      if (!isRefusal(reply) || tries === MAX_TRIES) {
        return void this.failures.push(`${reply.status} ${reply.body} for ${JSON.stringify(question)}`);
      }
      this.refused++;
      await sleep(1000 * Number(reply.retryAfter));
    }
  }
}

async function checkLog({ logs }: Service, sent: number, questions: readonly Question[]): Promise<void> {
  await sleep(1_000);
  const lines = logs.filter((line) => line.startsWith('{"time"') && JSON.parse(line).status);
  check('Log lines, for requests', `${lines.length}, for ${sent}`, lines.length === sent);
  const keys = [...new Set(questions.flatMap(({ verb, input }) => (verb === 'describe' ? String(input.name) : [])))];
  const telling = (line: string): boolean => [TOKEN, ...keys].some((text) => line.includes(text));
  checkNone('… that hold the token or a symbol that was asked about', logs.filter(telling));
}

export async function load({ scratch, clients, requests }: Stress): Promise<void> {
  const [versions, store] = [await versionStores(scratch), join(scratch, 'live')];
  const [first] = versions as [string];
  rmSync(store, { recursive: true, force: true });
  const pool: Question[] = [];
  for (const plane of PLANES) {
    await publishFrom(first, store, plane);
    pool.push(...(await questionsAbout(first, plane)));
  }
  const drawn = (numRuns: number): Question[] =>
    fc.sample(fc.constantFrom(...pool), { seed: numRuns, numRuns, unbiased: true });
  const judge = new Judge(versions);
  await withService(store, async (service) => {
    const crowd = new Crowd(service, judge);
    let going = true;
    const asking = (): Promise<void> =>
      crowd.ask(drawn(requests), clients).finally(() => {
        going = false;
      });
    const [[, memory], churned] = await Promise.all([
      service.peakDuring(1_000, asking),
      churn(service, versions, store, () => going),
    ]);
    check(
      `${clients} clients over ${PLANES.length} planes: requests; told to come back`,
      `${requests}; ${crowd.refused}`,
    );
    check('… publishes meanwhile; objects that prunes deleted', churned);
    checkMemory(`${clients} clients`, memory);

    const before = crowd.refused;
    const [, burst] = await service.peakDuring(1_000, () => crowd.ask(drawn(BURST), BURST));
    check(`${BURST} clients at once: told to come back`, crowd.refused - before, crowd.refused > before);
    checkMemory(`${BURST} clients`, burst);
    const after = crowd.refused;
    await crowd.ask(drawn(100), 4);
    check('… and of 100 requests after it', crowd.refused - after, crowd.refused === after);
    checkNone('Requests that got no answer in the end', crowd.failures);
    await checkLog(service, crowd.sent, pool);
  });
  checkNone(`Wrong or mixed answers, over ${judge.commits} commits`, await judge.wrong());
}
