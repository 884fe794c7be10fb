// Reads the whole messages of commits.
import { Lru } from '../../common/lru.ts';
import { MESSAGES_PER_PAGE, type MessagePage } from '../../format/git/schema.ts';
import { inflateJson, queryEach } from '../../format/sql.ts';
import { commitsById } from './commits.ts';
import type { History } from './history.ts';

export type Message = [author: string, message: string];

/** Commits in the order of their ids move between a few pages, where a merge has brought older ones. */
const OPEN_PAGES = 8;
const NONE: Message = ['', ''];

/** The message of each of these commits, inflated when it is asked for. In a snapshot of format 1 it is the subject. */
export async function readMessages(history: History, ids: readonly number[]): Promise<(id: number) => Message> {
  const { snapshot, layout, meta } = history;
  if (!meta.messages) {
    const commits = await commitsById(history, ids);
    const subjects = new Map(commits.map(({ id, author, subject }): [number, Message] => [id, [author, subject]]));
    return (id) => subjects.get(id) ?? NONE;
  }
  const pageOf = (id: number): number => Math.floor(layout.rowOf(id) / MESSAGES_PER_PAGE);
  const text = 'SELECT page, data FROM git_messages WHERE page = ?';
  const rows = await queryEach<{ page: number; data: Uint8Array }>(snapshot.sql, text, [...new Set(ids.map(pageOf))]);
  const packed = new Map(rows.flat().map(({ page, data }) => [page, data]));
  const open = new Lru<MessagePage>(OPEN_PAGES);
  return (id) => {
    const page = pageOf(id);
    const entries = open.get(String(page)) ?? open.set(String(page), inflateJson(packed.get(page)));
    return entries[layout.rowOf(id) % MESSAGES_PER_PAGE] ?? NONE;
  };
}
