import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { withHistory } from '../query/past/findings.ts';
import { meaningsOf, noSymbol } from '../query/past/names.ts';
import { type Page, pageOf } from '../query/past/page.ts';
import { callAgain, cursorParameter } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import type { History } from '../snapshot/git/history.ts';
import { logOfPath, logOfSymbol } from './history/log.ts';
import { overview } from './history/overview.ts';

const DEFAULT_LIMIT = 20;

async function logOfName(asked: Asked, history: History, name: string, page: Page): Promise<Finding> {
  const { current, past, notes } = await meaningsOf(history, name);
  const [only, ...others] = current;
  if (others.length) return noSymbol(asked, history, name);
  const log = await (only?.local === ''
    ? logOfPath(history, only.file, page)
    : logOfSymbol(history, name, only ? [only] : past, page));
  return log ? { ...log, notes: [...notes, ...log.notes] } : noSymbol(asked, history, name);
}

export const history = defineVerb({
  name: 'history',
  description:
    'Git history. With no name: HEAD, branches, tags, rebases and the newest commits. With a path or symbol: the commits that changed it, following renames and moves.',
  input: {
    name: z.string().min(1).max(1_000).optional().describe('File, folder or symbol, even a deleted one'),
    limit: z.number().int().min(1).max(5_000).optional().describe(`Rows per list (${DEFAULT_LIMIT})`),
    cursor: cursorParameter,
  },
  positional: ['name'],
  run: ({ name, limit, cursor }, asked) =>
    withHistory(asked, async (opened) => {
      const again = (next: string): string => callAgain(asked, 'history', name ? [name] : [], { limit, cursor: next });
      const page = pageOf(asked, cursor, limit ?? DEFAULT_LIMIT, again);
      const path = treePath(name ?? '', 'name');
      if (!name || !path) return overview(opened, page);
      return (await logOfPath(opened, path, page)) ?? logOfName(asked, opened, name, page);
    }),
});
