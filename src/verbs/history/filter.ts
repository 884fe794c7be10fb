// Narrows a list of commits by their messages, authors and dates.
import { pluck, present, slices } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import { NO_BODIES } from '../../format/git/limits.ts';
import { parseDate } from '../../query/history/revision-syntax.ts';
import type { History } from '../../snapshot/git/history.ts';
import { readMessages } from '../../snapshot/git/messages.ts';

export type Filter = { message?: string; author?: string; since?: string; until?: string };

export interface Filtered<T> {
  kept: T[];
  /** By commit, the line of its body that holds a word that its subject lacks. */
  quotes: Map<number, string>;
  notes: string[];
}

/** The most characters of messages that one answer searches. */
const MAX_SEARCHED = 24 * 2 ** 20;
const COMMITS_PER_READ = 32_768;
/** A snapshot of format 1 has a row to read for each commit. */
const MAX_SUBJECTS = 5_000;
const QUOTE_LENGTH = 160;

export const isSet = (filter: Filter): boolean => Object.values(filter).some((value) => value !== undefined);

const folded = (text: string): string => text.normalize().toLowerCase();

/** The words of a query, and its phrases in double quotes. A phrase may run over the end of a line. */
const termsOf = (query: string): RegExp[] =>
  [...query.normalize().matchAll(/"\s*([^"\s][^"]*)"|\S+/g)].map(
    ([word, phrase]) =>
      new RegExp(
        (phrase ?? word)
          .trim()
          .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
          .replace(/\s+/g, '\\s+'),
        'iu',
      ),
  );

function quoteOf(message: string, terms: readonly RegExp[]): string | undefined {
  const [subject = ''] = message.split('\n', 1);
  const at = terms.find((term) => !term.test(subject))?.exec(message)?.index;
  if (at === undefined) return undefined;
  const start = Math.max(message.lastIndexOf('\n', at) + 1, at - QUOTE_LENGTH / 2);
  return message
    .slice(start, start + QUOTE_LENGTH)
    .split('\n', 1)[0]
    ?.trim();
}

async function withinDates<T extends { commit: number }>(
  { graph }: History,
  all: readonly T[],
  { since, until }: Filter,
): Promise<T[]> {
  const [from, to] = [since ? parseDate(since, '00:00:00') : -Infinity, until ? parseDate(until) : Infinity];
  if (from > to) throw new EdgeplaneError('usage', `history: since (${since}) is after until (${until})`);
  await graph.load();
  return all.filter(({ commit }) => graph.time(commit) >= from && graph.time(commit) <= to);
}

/** The entries whose commits pass, in their order. */
export async function filtered<T extends { commit: number }>(
  history: History,
  all: readonly T[],
  filter: Filter,
): Promise<Filtered<T>> {
  const { graph, meta } = history;
  const dated = await withinDates(history, all, filter);
  const [terms, author] = [termsOf(filter.message ?? ''), folded(filter.author ?? '')];
  const quotes = new Map<number, string>();
  if (!terms.length && !author) return { kept: dated, quotes, notes: [] };
  const kept: T[] = [];
  let [searched, characters] = [0, 0];
  for (const some of slices(meta.messages ? dated : dated.slice(0, MAX_SUBJECTS), COMMITS_PER_READ)) {
    if (characters > MAX_SEARCHED) break;
    const messageOf = await readMessages(history, pluck(some, 'commit'));
    for (const entry of some) {
      if (characters > MAX_SEARCHED) break;
      const [name, message] = messageOf(entry.commit);
      searched++;
      characters += message.length;
      if ((author && !folded(name).includes(author)) || !terms.every((term) => term.test(message))) continue;
      kept.push(entry);
      const quote = quoteOf(message, terms);
      if (quote) quotes.set(entry.commit, quote);
    }
  }
  const left = dated.slice(searched);
  const newest = new Date(1_000 * left.reduce((most, { commit }) => Math.max(most, graph.time(commit)), 0));
  const notes = present(
    left.length &&
      `${counted(left.length, 'older commit')} went unsearched: ask again with until ${newest.toISOString().replace('.000', '')}.`,
    terms.length && !meta.messages && NO_BODIES,
    !kept.length && author.includes('@') && 'Authors are recorded by name, not by address or handle.',
  );
  return { kept, quotes, notes };
}
