import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { EdgeplaneError } from '../common/errors.ts';
import type { Located } from '../query/history/lineage.ts';
import { isUnresolved, type Unresolved } from '../query/history/revisions.ts';
import { nonAnswer, unresolvedFinding, withHistory } from '../query/past/findings.ts';
import { meaningsOf, noSymbol, symbolsAt } from '../query/past/names.ts';
import { pageOf } from '../query/past/page.ts';
import { locateRevision } from '../query/past/revision.ts';
import { callAgain, cursorParameter } from '../query/scope/cursor.ts';
import { parsePlace, treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { commitById } from '../snapshot/git/commits.ts';
import type { History } from '../snapshot/git/history.ts';
import { showCommit } from './history/commit.ts';
import { isSet } from './history/filter.ts';
import { logOfLine } from './history/line.ts';
import { type Listing, logOfAll, logOfPath, logOfSymbol } from './history/log.ts';
import { overview } from './history/overview.ts';

const DEFAULT_LIMIT = 20;
/** The commits of a line come with their whole messages, so fewer are listed. */
const LINE_COMMITS = { usual: 5, most: 200 };

const text = z.string().trim().min(1).max(500).optional();

const input = {
  name: z.string().min(1).max(1_000).optional().describe('path:line, sha, file, folder or symbol, even a deleted one'),
  message: text.describe('Words in it'),
  author: text,
  since: text.describe('Date'),
  until: text,
  at: text.describe('Revision'),
  limit: z.number().int().min(1).max(5_000).optional().describe(`Rows per list (${DEFAULT_LIMIT})`),
  cursor: cursorParameter,
};

type Input = z.output<z.ZodObject<typeof input>>;

/** One call: what was given, and the history that holds the commit at which it is asked. */
interface Question extends Listing {
  asked: Asked;
  history: History;
  given: Input;
}

/** No symbol is likely to be named as a sha is, or with the steps of a revision. */
const REVISION = /^(?:[\da-f]{7,64}|HEAD)(?:[~^]\d*)*$|^deployed:/i;

/** A name that is malformed as a revision is simply none. */
const revisionNamed = ({ asked, history }: Question, name: string): Promise<Located | Unresolved | undefined> =>
  locateRevision(asked, history, name).catch((error: unknown) => {
    if (error instanceof EdgeplaneError && error.kind === 'usage') return undefined;
    throw error;
  });

function commitFinding({ asked, page, filter, given }: Question, found: Located): Promise<Finding> {
  if (given.at) throw new EdgeplaneError('usage', `history: ${given.name} names a commit, so leave out at`);
  if (isSet(filter)) return logOfAll(found.history, { tip: found.commit.id, filter, page });
  return showCommit(asked, found, page);
}

/** A name means a symbol, or else a revision, or else a symbol whose key holds it. A sha comes before all of them. */
async function logOfName(question: Question, name: string): Promise<Finding> {
  const { asked, history } = question;
  const isRevision = REVISION.test(name);
  const early = isRevision ? await revisionNamed(question, name) : undefined;
  if (early && !isUnresolved(early)) return commitFinding(question, early);
  const { current, past, loose, notes } = await meaningsOf(history, name);
  const revision = loose && !isRevision ? await revisionNamed(question, name) : undefined;
  if (revision && !isUnresolved(revision)) return commitFinding(question, revision);
  if (loose && early && !current.length) return unresolvedFinding(early);
  if (revision?.reason === 'ambiguous-prefix' && !current.length) return unresolvedFinding(revision);
  const [only, ...others] = current;
  if (others.length) return noSymbol(asked, history, name);
  const log = await (only?.local === ''
    ? logOfPath(history, only.file, question)
    : logOfSymbol(history, name, only ? [only] : past, question));
  return log ? { ...log, notes: [...notes, ...log.notes] } : noSymbol(asked, history, name);
}

/** The commits that changed what lies around a line: its symbol, or else its file. Symbols are placed only at HEAD. */
async function logAround(question: Question, path: string, line: number): Promise<Finding | undefined> {
  const { history, tip } = question;
  const [symbol] = tip === history.meta.head ? await symbolsAt(history, path, line) : [];
  const log = symbol?.local ? await logOfSymbol(history, symbol.local, [symbol], question) : undefined;
  return log ?? logOfPath(history, path, question);
}

async function logOfPlace(question: Question, path: string, line: number): Promise<Finding> {
  const { asked, history, tip, given } = question;
  const most = Math.min(given.limit ?? LINE_COMMITS.usual, LINE_COMMITS.most);
  const at = async (): Promise<Located> => ({ history, commit: await commitById(history, tip) });
  const [own, around] = await Promise.all([
    given.cursor ? undefined : at().then((located) => logOfLine(asked, located, path, line, most)),
    logAround(question, path, line),
  ]);
  if (given.cursor && around) return around;
  if (!own && !around) return logOfName(question, `${path}:${line}`);
  if (!own)
    return nonAnswer('absent', `${path} is no file at ${given.at ?? 'HEAD'}. Give a revision that had it as at.`, {
      sections: around?.sections,
    });
  if (own.status !== 'ok' || around?.status !== 'ok') return own;
  return {
    status: 'ok',
    data: { ...own.data, ...around.data },
    sections: [...own.sections, ...around.sections],
    notes: [...new Set([...own.notes, ...around.notes])],
  };
}

async function answer(question: Question): Promise<Finding> {
  const { history, given, filter, page } = question;
  const path = treePath(given.name ?? '', 'name');
  if (!given.name || !path) return isSet(filter) || given.at ? logOfAll(history, question) : overview(history, page);
  const log = await logOfPath(history, path, question);
  if (log) return log;
  const place = parsePlace(path);
  if (place.from === undefined) return logOfName(question, given.name);
  const finding = await logOfPlace(question, place.path, place.from);
  const isRange = (place.to ?? place.from) !== place.from && finding.status === 'ok';
  return isRange
    ? { ...finding, notes: ['Only the first line of the range was followed.', ...finding.notes] }
    : finding;
}

export const history = defineVerb({
  name: 'history',
  description:
    'Why is a line so? path:line gives the commits that changed it, with messages. A sha shows that commit; a path or symbol, its commits; no name, refs and the newest commits.',
  input,
  positional: ['name'],
  run: (given, asked) =>
    withHistory(asked, async (opened) => {
      const { name, cursor, limit, at, ...filter } = given;
      const again = (next: string): string =>
        callAgain(asked, 'history', name ? [name] : [], { ...filter, at, limit, cursor: next });
      const page = pageOf(asked, cursor, limit ?? DEFAULT_LIMIT, again);
      const found = at === undefined ? undefined : await locateRevision(asked, opened, at);
      if (isUnresolved(found)) return unresolvedFinding(found);
      const tip = found?.commit.id ?? opened.meta.head;
      return answer({ asked, history: found?.history ?? opened, given, tip, filter, page });
    }),
});
