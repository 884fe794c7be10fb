// Writes each commit's whole message. A page is cached by the commits that it holds, so a digest reads and redacts only
// the messages of the pages that have changed, which after a push is the last.
import { groupBy, slices } from '../../src/common/collections.ts';
import { MESSAGES_PER_PAGE, type MessagePage } from '../../src/format/git/schema.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import { redactMessage } from '../secrets/text.ts';
import type { Database } from '../write/database/database.ts';
import type { CommitRecord } from './commits.ts';
import type { Numbering } from './numbering.ts';
import { pack } from './pack.ts';

const MAX_MESSAGE = 20_000;
const PAGES_PER_READ = 64;

/** A message is cut only once it is redacted, since half of a secret may not look like one. */
function stored(written: string): string {
  const text = redactMessage(written.replaceAll('\r\n', '\n')).trim();
  if (text.length <= MAX_MESSAGE) return text;
  return `${text.slice(0, MAX_MESSAGE)}\n… (${text.length - MAX_MESSAGE} more characters are not stored)`;
}

/** The messages as they were written, by sha. */
async function readMessages(repository: Repository, shas: readonly string[]): Promise<Map<string, string>> {
  const args = ['rev-list', '--no-walk=unsorted', '--encoding=UTF-8', '--format=%x00%H%x00%B%x00', '--stdin'];
  const fields = (await repository.text(args, `${shas.join('\n')}\n`)).split('\0');
  return new Map(slices(fields, 3).map(([, sha = '', message = '']) => [sha, message]));
}

export async function writeMessages(
  db: Database,
  repository: Repository,
  commits: readonly CommitRecord[],
  numbering: Numbering,
  { cache, policy }: { cache: Cache; policy: string },
): Promise<void> {
  const rows = commits.map(({ sha, author }, id) => ({ row: numbering.commit(id), sha, author }));
  rows.sort((a, b) => a.row - b.row);
  const pages = [...groupBy(rows, ({ row }) => Math.floor(row / MESSAGES_PER_PAGE))];
  for (const some of slices(pages, PAGES_PER_READ)) {
    const batch = some.map(([page, held]) => {
      const key = `history messages ${policy} ${held.map(({ row, sha }) => `${row} ${sha}`).join()}`;
      return { page, held, key, cached: cache.get(key) };
    });
    const shas = batch.flatMap(({ held, cached }) => (cached ? [] : held.map(({ sha }) => sha)));
    const messages = shas.length ? await readMessages(repository, shas) : undefined;
    const packed = batch.map(({ page, held, key, cached }) => {
      if (cached) return [page, cached];
      const entries: MessagePage = [];
      for (const { row, sha, author } of held)
        entries[row % MESSAGES_PER_PAGE] = [author, stored(messages?.get(sha) ?? '')];
      const data = pack(entries);
      cache.set(key, data);
      return [page, data];
    });
    await db.insertBound('git_messages', packed);
  }
}
