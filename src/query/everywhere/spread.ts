// Puts a verb's question to each plane that it may concern, and joins their answers. The verb knows nothing of this: each
// plane's part is what asking that plane alone gives, cut to its share of the budget.
import { z } from 'zod';
import { DEFAULT_BUDGET, type Finding, PAGE_ROWS } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { renderText } from '../../answer/text.ts';
import { present, sum } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Json } from '../../common/json.ts';
import { OUT_OF_READS } from '../across/peer.ts';
import { unreadNotes } from '../across/peers.ts';
import { badCursor, callAgain, type Flags } from '../scope/cursor.ts';
import { EVERYWHERE } from '../scope/planes.ts';
import type { Asked, Spread, Verb } from '../scope/verb.ts';
import { type Chosen, choosePlanes, type Visited, visitPlanes } from './choose.ts';

export const acrossAll = z.enum(['all']).optional();

/** A text answer gives each plane at least this many characters, and a JSON answer holds at most so many planes. */
const [LEAST_SHARE, JSON_PLANES] = [2_000, 50];
/** What the lines around the planes' parts may take. */
const FRAME = 500;

type Input = Record<string, unknown>;
type Found = Visited<Finding>['found'];

/** A cursor names the plane to go on at, so it outlasts a push to any other. */
const cursorAt = (plane: string, { byName }: Chosen): string =>
  `${byName ? 'plane' : 'ranked'}.${encodeURIComponent(plane)}`;

async function planesFrom(asked: Asked, spread: Spread, input: Input): Promise<Chosen> {
  const [, order, name] = /^(plane|ranked)\.(.+)$/.exec(String(input.cursor)) ?? [];
  if (input.cursor !== undefined && !name) throw badCursor();
  const chosen = await choosePlanes(asked.store, spread.probe(input), order === 'plane');
  if (!name) return chosen;
  const next = new URLSearchParams(`plane=${name}`).get('plane') ?? '';
  if (order === 'plane') return { ...chosen, planes: chosen.planes.filter((plane) => plane >= next) };
  if (chosen.byName || !chosen.planes.includes(next))
    throw new EdgeplaneError('usage', 'The planes have changed since this cursor was given. Start again without it.');
  return { ...chosen, planes: chosen.planes.slice(chosen.planes.indexOf(next)) };
}

function callFrom(asked: Asked, verb: Verb, input: Input, cursor: string): string {
  const isFlag = ([name, value]: [string, unknown]): boolean =>
    !verb.positional.includes(name) && value !== z.safeParse(verb.input[name] ?? z.never(), undefined).data;
  const flags = Object.fromEntries(Object.entries(input).filter(isFlag)) as Flags;
  const words = verb.positional.map((name) => String(input[name]));
  return callAgain(asked, verb.name, words, { ...flags, plane: EVERYWHERE, ref: undefined, across: undefined, cursor });
}

/** Each plane's answer under its name. What the short ones leave of their shares goes to the others. */
function blocksOf(found: Found, budget: number): string[] {
  const blockOf = ({ plane, commit, value }: Found[number], share: number): string => {
    const text = renderText({ ...value, verb: '', plane, ref: '', commit, budget: share });
    return text.replace(/.*/, () => `in ${oneLine(plane)} at ${commit.slice(0, 12)}`).replaceAll('\n', '\n  ');
  };
  const blocks = found.map((each) => blockOf(each, budget));
  let room = budget;
  for (const [done, [i, whole]] of [...blocks.entries()].sort(([, a], [, b]) => a.length - b.length).entries()) {
    const share = Math.floor(room / (blocks.length - done));
    let block = whole;
    // The indentation is not counted as the text is cut, so a second try allows for it.
    for (let tries = 0, most = share; block.length >= share && tries < 3; tries++) {
      block = blockOf(found[i] as Found[number], most);
      most -= block.length - share + 2 * block.split('\n').length;
    }
    blocks[i] = block;
    room -= block.length + 1;
  }
  return blocks;
}

const rowsOf = ({ rows }: Spread, { data }: Finding): Record<string, Json>[] =>
  ((rows && data[rows]) ?? []) as Record<string, Json>[];

/** Adds up counts, and records of counts. */
function added(values: readonly (Json | undefined)[]): Json {
  const records = values.filter((value) => typeof value === 'object') as Record<string, Json>[];
  if (records.length === 0) return sum(values.map((value) => Number(value ?? 0)));
  return Object.fromEntries(Object.keys(records[0] ?? {}).map((name) => [name, added(records.map((of) => of[name]))]));
}

function dataOf(spread: Spread, found: Found): Finding['data'] {
  const { rows, total } = spread;
  const planes = found.map(({ plane, commit, value: { status, data, notes } }) => ({
    plane,
    commit,
    status,
    ...data,
    ...(rows && { [rows]: undefined }),
    notes: [...notes],
  }));
  const all = found.flatMap(({ plane, value }) => rowsOf(spread, value).map((row) => ({ plane, ...row })));
  const counts = found.flatMap(({ value }) => (total && value.status === 'ok' ? value.data[total] : []));
  return { ...(rows && { [rows]: all }), ...(total && { [total]: added(counts) }), planes: planes as Json };
}

export async function spreadOver(verb: Verb, spread: Spread, input: Input, asked: Asked): Promise<Finding> {
  const { store, format, budget = DEFAULT_BUDGET } = asked;
  const chosen = await planesFrom(asked, spread, input);
  const most = Math.min(spread.most ?? Infinity, format === 'json' ? JSON_PLANES : Math.ceil(budget / LEAST_SHARE));
  const room = (found: Found): number =>
    sum(found.map(({ value }) => rowsOf(spread, value).length)) < PAGE_ROWS ? most - found.length : 0;
  const refusals: EdgeplaneError[] = [];
  let answered = 0;
  const visited = await visitPlanes(store, chosen.planes, room, async (snapshot, catalog) => {
    const alone = { ...asked, snapshot, catalog, plane: undefined, budget: undefined, exact: true };
    try {
      const finding = await verb.run({ ...input, across: undefined, cursor: undefined }, alone);
      answered++;
      return finding.status === 'not-found' ? undefined : finding;
    } catch (error) {
      // One plane may refuse what another takes, such as a kind of symbol that it does not have.
      if (!(error instanceof EdgeplaneError && error.kind === 'usage')) throw error;
      return void refusals.push(error);
    }
  });
  if (refusals[0] && answered === 0) throw refusals[0];
  const { found, empty, left } = visited;
  const unread = [...visited.unread, ...empty.sort().map((plane) => ({ plane, reason: 'it has no snapshot yet' }))];

  const ranOut = left.length > 0 && room(found) > 0;
  const notes = present(
    ranOut && `${counted(left.length, 'plane')} not read yet, since ${OUT_OF_READS}. The cursor goes on.`,
    chosen.byName &&
      spread.probe(input).ranking &&
      'The planes are in the order of their names: ranking needs a fresh index.',
    spread.note,
    ...unreadNotes({ unread, hidden: 0 }),
  );
  const more = (shown: number): string =>
    callFrom(asked, verb, input, cursorAt(found[shown]?.plane ?? left[0] ?? '', chosen));
  const further = input.cursor === undefined ? '' : 'further ';
  const summary = found.length
    ? `found in ${left.length ? 'at least ' : ''}${counted(found.length, `${further}plane`)} of ${chosen.total}`
    : left.length
      ? 'found in none of the planes that were read'
      : `found in no ${further}plane of ${chosen.total}`;
  const space = budget - FRAME - notes.join().length - more(found.length).length;
  const items = format === 'json' ? [] : blocksOf(found, space);
  const cursor = left[0] === undefined ? null : cursorAt(left[0], chosen);
  return {
    status: found.length || left.length || further ? 'ok' : 'not-found',
    data: {
      ...dataOf(spread, found),
      atLeast: !!cursor || found.some(({ value }) => value.data.atLeast),
      unread,
      cursor,
    },
    sections: [{ items: [summary] }, { items, atLeast: left.length > 0, more }],
    notes,
  };
}
