// Turns the name that a verb was given into one node, or else into an answer that lists candidates or near spellings.

import { z } from 'zod';
import type { Finding } from '../../answer/answer.ts';
import { oneLine, placeOf, symbolJson, symbolRow, tally, titled } from '../../answer/rows.ts';
import { pluck, remembered } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { segmentsOf } from '../../format/code/keys.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type PlacedSite, readNamesakes } from '../../snapshot/code/ledger.ts';
import { eachKey } from '../../snapshot/code/names.ts';
import { type CodeNode, nodesAt, readNodes } from '../../snapshot/code/nodes.ts';
import { graphNotes, unreadNote } from '../scope/blind-spots.ts';
import { callAgain, Pager, within } from '../scope/cursor.ts';
import type { Asked } from '../scope/verb.ts';
import { hitItems } from '../text/hits.ts';
import { type Mentions, mentionsOf, unreadMentionsOf, unreadNamesakeNote } from '../text/mentions.ts';
import { type Resolution, resolveExactly, resolveLoosely } from './resolve.ts';
import { editDistance, toleranceOf } from './spelling.ts';

export const nameParameter = z.string().trim().min(1).max(1_000).describe('Name, key or file:line');

const FIRST_CANDIDATES = 30;
const NEAR_SPELLINGS = 8;

export const siteRow = ({ ref, reason, test, ...place }: PlacedSite): string =>
  `${placeOf(place)}  ${oneLine(ref)}  (${oneLine(reason)})${test ? '  [test]' : ''}`;

async function candidates(
  asked: Asked,
  name: string,
  { ids, known, atLeast, notes }: Resolution,
  cursor?: string,
): Promise<Finding> {
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'describe', [name], { cursor: next }));
  const window = pager.window('candidates', ids.length, FIRST_CANDIDATES);
  const nodes = within(ids, window).map(await readNodes(asked.snapshot, within(ids, window), known));
  const { firstTest, firstStandIn } = codeMeta(asked.snapshot);
  const tests = ids.filter((id) => id >= firstTest && id < firstStandIn).length;
  const count = `${atLeast ? 'at least ' : ''}${tally(ids.length - tests, tests)}`;
  return {
    status: 'candidates',
    data: { name, candidates: nodes.map(symbolJson), total: ids.length, atLeast, cursor: pager.finish() },
    sections: window.section(
      `candidates for ${oneLine(name)} (${count}); ask again with one key`,
      nodes.map(symbolRow),
    ),
    notes: [...notes, ...unreadNote(asked.snapshot)],
  };
}

const wordsOf = (name: string): string[] => segmentsOf(name.replace(/(?<=\w)[(@~].*/s, '').toLowerCase());

async function nearSpellings(snapshot: Snapshot, name: string): Promise<CodeNode[]> {
  const [last = '', owner] = wordsOf(name).reverse();
  const most = toleranceOf(last);
  const distances = new Map<string, number>();
  const near: [id: number, score: number][] = [];
  await eachKey(snapshot, (key, id) => {
    if (id >= codeMeta(snapshot).firstStandIn) return;
    const [own = '', ownOwner = ''] = wordsOf(key).reverse();
    const distance = remembered(distances, own, () => editDistance(last, own, most));
    if (distance <= most) near.push([id, distance + (owner === undefined ? 0 : editDistance(owner, ownOwner, 3))]);
  });
  near.sort((a, b) => a[1] - b[1]);
  return nodesAt(snapshot, pluck(near.slice(0, NEAR_SPELLINGS), 0));
}

const lastWordOf = (name: string): string => segmentsOf(name).at(-1) || name;

/** `unread` are the name's lines in files with no graph, one of which may well declare it. */
async function absent(asked: Asked, name: string, unread: Mentions | undefined): Promise<Finding> {
  const { snapshot } = asked;
  const last = lastWordOf(name);
  const [near, { production, tests, first }, mentions] = await Promise.all([
    nearSpellings(snapshot, name),
    readNamesakes(snapshot, last),
    unread ?? mentionsOf(snapshot, last, () => true),
  ]);
  const { hits, total, atLeast } = mentions;
  const more = (): string => callAgain(asked, 'grep', [last]);
  const verdict = unread
    ? `not found in the graph, but files that have no graph hold ${oneLine(last)}, and may declare it`
    : `not found: nothing is declared as ${oneLine(name)}`;
  const used = production + tests;
  const called = used
    ? `${oneLine(last)} is called or used here at ${counted(used, 'site')} that no declaration was bound to`
    : `no unresolved call here uses the name ${oneLine(last)}`;
  return {
    status: 'not-found',
    data: {
      name,
      near: near.map(symbolJson),
      unresolvedUses: first,
      mentions: hits,
      totals: { unresolvedUses: { production, tests }, mentions: total },
    },
    sections: [
      { items: [verdict] },
      ...(total ? [{ title: 'lines that hold the name', items: hitItems(hits), total, atLeast, more }] : []),
      ...titled('near spellings', near.map(symbolRow)),
      { title: called, items: first.map(siteRow), total: used, more },
    ],
    notes: graphNotes(snapshot),
  };
}

export interface SubjectOptions {
  /** The cursor that continues a list of candidates. */
  cursor?: string;
  /** Tried when no declaration has the name as written, before substrings are. */
  otherwise?: () => Promise<Finding | undefined>;
  /** What `resolveExactly` gave, if the verb has asked it already. */
  exact?: Resolution;
}

/** Answers about the one node that a name means, or else with its candidates or its near spellings. */
export async function about(
  asked: Asked,
  name: string,
  answer: (node: CodeNode) => Promise<Finding>,
  { cursor, otherwise, exact }: SubjectOptions = {},
): Promise<Finding> {
  let found = exact ?? (await resolveExactly(asked.snapshot, name));
  const other = found.known.some(({ external }) => !external) ? undefined : await otherwise?.();
  if (other) return other;
  if (asked.exact && found.ids.length === 0) return { status: 'not-found', data: { name }, sections: [], notes: [] };
  // A file with no graph that holds the very name is likelier meant than a key that only contains it.
  const unread = found.ids.length ? undefined : await unreadMentionsOf(asked.snapshot, lastWordOf(name));
  const loose = found.ids.length === 0 && !unread;
  if (loose) found = await resolveLoosely(asked.snapshot, name);
  const [node] = found.known;
  if (found.ids.length <= 1 && !node) return absent(asked, name, unread);
  const [finding, namesakes] = await Promise.all([
    node && found.ids.length <= 1 ? answer(node) : candidates(asked, name, found, cursor),
    lastWordOf(name) === name ? unreadNamesakeNote(asked.snapshot, name) : [],
  ]);
  const data = loose ? { ...finding.data, loose } : finding.data;
  return { ...finding, data, notes: [...new Set([...found.notes, ...namesakes, ...finding.notes])] };
}
