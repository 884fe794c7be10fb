// Reads of R2 that go wrong, clients that hang up, and snapshots that are damaged where they lie.

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { openStore } from '../../builder/store/location.ts';
import { sum } from '../../src/common/collections.ts';
import { messageOf } from '../../src/common/errors.ts';
import { BLOCK_SIZE } from '../../src/format/guide.ts';
import { catalogKey, guideKey, snapshotsOf } from '../../src/format/layout.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { entryOf } from '../../src/store/open.ts';
import { evenly } from '../report.ts';
import { check, checkNone, type Stress } from './checks.ts';
import { answerFrom, isAnswer, Judge, put, type Question, questionsAbout } from './questions.ts';
import { type Conditions, type Reply, type Service, withService } from './service.ts';
import { range, versionStores } from './stores.ts';

const PLANES = ['goldmark', 'javafx-base', 'regex-syntax'];
const CLEAR = /Storage failed 4 times|fails its checksum|is corrupt/;
const FLIPS = 100;
const ADMISSION_TRIES = 3;

/** Each round finds the caches empty, and is followed by the same questions with no fault. */
const ROUNDS: [what: string, conditions: Conditions, hangsUp?: boolean][] = [
  ['A third of reads fail', { fault: 'fail', share: 1 / 3 }],
  ['A third of reads come back short', { fault: 'short', share: 1 / 3 }],
  ['A third of reads have a flipped bit', { fault: 'flip', share: 1 / 3 }],
  ['A tenth of reads stall', { fault: 'stall', share: 0.1 }],
  ['All reads fail', { fault: 'fail' }],
  ['Every other client hangs up', { latencyMs: 30 }, true],
];

/** Stalled reads hold their slots, so a question that waits behind them may be told to come back, and does. */
async function putUntilAdmitted(...args: Parameters<typeof put>): Promise<Reply> {
  let reply = await put(...args);
  for (let tries = 1; reply.status === 429 && tries < ADMISSION_TRIES; tries++) reply = await put(...args);
  return reply;
}

async function spoiledReads(service: Service, questions: readonly Question[], judge: Judge): Promise<void> {
  for (const [what, conditions, hangsUp] of ROUNDS) {
    const variables = { RUN: what };
    const faults: string[] = [];
    const settle = (question: Question, reply: Reply, mayFail: boolean): Reply => {
      if (isAnswer(reply)) judge.add(question, reply.body);
      else if (!mayFail || !CLEAR.test(reply.body)) faults.push(`${reply.status} ${reply.body}`);
      return reply;
    };
    const spoiled = questions.map(async (question, i) => {
      const signal = hangsUp && i % 2 === 0 ? AbortSignal.timeout(20 + 5 * i) : undefined;
      const reply = await putUntilAdmitted(service, question, { ...conditions, variables }, signal).catch((error) => {
        if (!signal?.aborted) throw error;
      });
      return reply ? [settle(question, reply, !hangsUp)] : [];
    });
    const replies = (await Promise.all(spoiled)).flat();
    for (const question of questions) settle(question, await put(service, question, { variables }), false);
    const struck = sum(replies.map(({ costs }) => costs.faults)) + questions.length - replies.length;
    const answered = replies.filter(isAnswer).length;
    check(`${what}: faults; answers; errors`, `${struck}; ${answered}; ${replies.length - answered}`, struck > 0);
    checkNone('… unclear errors, and errors once it is over', faults);
  }
}

/** Flips one bit at a time in the files of a folder, which is what `edgeplane serve` and the CLI read. */
async function flippedFiles(from: string, store: string, plane: string, questions: readonly Question[]): Promise<void> {
  const entry = entryOf(await catalogOf(openStore(from), plane));
  const answers = (): Promise<string[]> => {
    const opened = openStore(store);
    return Promise.all(questions.map((question) => answerFrom(opened, question).catch(messageOf)));
  };
  const right = await answers();
  const faults: string[] = [];
  let caught = 0;
  for (const [i, bit] of fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: FLIPS }).entries()) {
    const part = (i % 2 && entry.base) || entry;
    const file = join(store, i % 5 ? part.key : guideKey(part));
    const whole = readFileSync(file);
    const spoiled = Buffer.from(whole);
    const at = (bit >> 3) % whole.length;
    spoiled.writeUInt8(whole.readUInt8(at) ^ (1 << (bit & 7)), at);
    writeFileSync(file, spoiled);
    const changed = (await answers()).filter((answer, j) => answer !== right[j]);
    caught += Number(changed.length > 0);
    faults.push(...changed.filter((answer) => !CLEAR.test(answer)));
    writeFileSync(file, whole);
  }
  check(`${FLIPS} flipped bits in a folder's patch, base or guides: refused`, caught, caught > 0);
  checkNone('… other answers that changed', faults);
}

/** One bit in every fourth block, so that some questions meet one and some do not. */
async function flippedInBucket(
  store: string,
  plane: string,
  questions: readonly Question[],
  judge: Judge,
): Promise<void> {
  const entry = entryOf(await catalogOf(openStore(store), plane));
  const file = join(store, (entry.base ?? entry).key);
  const bytes = readFileSync(file);
  for (const i of range(Math.floor(bytes.length / BLOCK_SIZE / 4))) {
    const at = (4 * i + 3) * BLOCK_SIZE + ((i * 7_919) % BLOCK_SIZE);
    bytes.writeUInt8(bytes.readUInt8(at) ^ 1, at);
  }
  writeFileSync(file, bytes);
  const errors: string[] = [];
  await withService(store, async (service) => {
    const asked = questions.map(async (question) => {
      const reply = await put(service, question);
      if (isAnswer(reply)) judge.add(question, reply.body);
      else errors.push(reply.body);
    });
    await Promise.all(asked);
  });
  const found = `${questions.length - errors.length}; ${errors.length}`;
  const clear = errors.length > 0 && errors.every((error) => CLEAR.test(error));
  check("A flipped bit in every fourth block of R2's copy: answers; refusals by name", found, clear);
}

export async function faults({ scratch }: Stress): Promise<void> {
  const [[first], store] = [(await versionStores(scratch)) as [string], join(scratch, 'faulty')];
  rmSync(store, { recursive: true, force: true });
  const questions: Question[] = [];
  for (const plane of PLANES) {
    for (const path of [catalogKey(plane), snapshotsOf(plane)]) {
      cpSync(join(first, path), join(store, path), { recursive: true });
    }
    questions.push(...evenly(await questionsAbout(first, plane), 19));
  }
  const judge = new Judge([first]);
  await withService(store, (service) => spoiledReads(service, questions, judge));
  const about = (plane: string): Question[] => questions.filter((question) => question.plane === plane);
  await flippedFiles(first, store, 'goldmark', about('goldmark'));
  await flippedInBucket(store, 'javafx-base', about('javafx-base'), judge);
  checkNone('Wrong answers under these faults', await judge.wrong());
}
