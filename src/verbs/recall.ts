import { z } from 'zod';
import { type Finding, PAGE_ROWS } from '../answer/answer.ts';
import { oneLine } from '../answer/rows.ts';
import { pluck } from '../common/collections.ts';
import { firstFew } from '../common/counted.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { historyNotes } from '../format/git/limits.ts';
import type { Service } from '../format/services.ts';
import type { Located } from '../query/history/lineage.ts';
import { isUnresolved, shortSha } from '../query/history/revisions.ts';
import { commitData, commitRow, unresolvedFinding, withHistory } from '../query/past/findings.ts';
import { pageOf } from '../query/past/page.ts';
import { locateRevision } from '../query/past/revision.ts';
import { callAgain, cursorParameter } from '../query/scope/cursor.ts';
import { parsePlace, treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { readServices } from '../snapshot/code/wire.ts';
import type { Commit } from '../snapshot/git/commits.ts';
import { treeAt } from '../snapshot/git/trees.ts';
import { listChanges } from './recall/changes.ts';
import { diffFile, diffSymbol } from './recall/diff.ts';
import { pathsEndingIn, recallPath } from './recall/file.ts';
import { type Lines, type Recall, type Sides, sidesOf } from './recall/request.ts';
import { searchTree } from './recall/search.ts';
import { findSymbol, showSymbol } from './recall/symbol.ts';

const revision = z.string().trim().min(1).max(500).optional();

const input = {
  name: z.string().min(1).max(1_000).optional().describe('File, path:start-end, folder or symbol, even a deleted one'),
  at: revision.describe('Sha, branch, tag, date, rev@{date} or deployed:<workload>, with any ~n or ^n (HEAD)'),
  vs: revision.describe('Diff from this revision to `at`'),
  pattern: z.string().min(1).max(1_000).optional().describe('Search the tree at `at`'),
  regex: z.boolean().optional(),
  ignore_case: z.boolean().optional(),
  path: z.string().max(1_000).optional().describe('Only this file or folder'),
  service: z.string().min(1).max(1_000).optional().describe('With vs: only its changes'),
  lines: z.number().int().min(1).max(PAGE_ROWS).optional().describe('Max lines or hits'),
  cursor: cursorParameter,
};

type Input = z.output<z.ZodObject<typeof input>>;

/** More rows of one list than a text answer's default budget can show. */
const TEXT_ROWS = 1_000;

const misuse = (problem: string): EdgeplaneError => new EdgeplaneError('usage', `recall: ${problem}`);

function checkCombination({ name, path, service, vs, pattern, regex, ignore_case }: Input): void {
  if (service !== undefined && (vs === undefined || name || path))
    throw misuse('service narrows a comparison of the whole tree, so it needs vs, and no name or path');
  if (pattern !== undefined && vs !== undefined)
    throw misuse('pattern searches one revision and vs compares two; give only one of them');
  if (pattern === undefined && (regex || ignore_case))
    throw misuse(`${regex ? 'regex' : 'ignore_case'} needs a pattern`);
}

async function serviceNamed({ snapshot }: Asked, name: string): Promise<Service> {
  const { services } = await readServices(snapshot);
  const found = services.find((each) => each.name === name);
  if (found) return found;
  const known = services.length
    ? `one of ${firstFew(pluck(services, 'name'), 20)}`
    : 'a service, and this plane has none';
  throw misuse(oneLine(`service must be ${known}, not ${JSON.stringify(name)}`));
}

function parseName(name: string): { path: string; range?: Lines } {
  const { path, from, to } = parsePlace(name);
  if (from !== undefined && (from < 1 || (to ?? from) < from)) {
    throw misuse(`name: in path:start-end, lines count from 1 and start comes first, not ${name}`);
  }
  return { path: treePath(path, 'name'), range: from === undefined ? undefined : { start: from, end: to } };
}

/** Whether the call is about the whole tree or a folder, and not one file or symbol. */
async function namesFolder({ history, commit }: Located, { name, path: under = '' }: Input): Promise<boolean> {
  const { path } = parseName(name ?? under);
  if (!path) return true;
  const tree = await treeAt(history, commit, path);
  return tree.size > 0 && !tree.has(path);
}

async function comparePath(recall: Recall, vs: Commit, path: string, range?: Lines): Promise<Finding | undefined> {
  const trees = await Promise.all([recall.at, vs].map((commit) => treeAt(recall.history, commit, path)));
  if (!path || trees.some((tree) => tree.size && !tree.has(path))) return listChanges(recall, vs, path);
  return (await diffFile(recall, vs, path, range)) ?? recallPath(recall, path);
}

async function recallName(recall: Recall, name: string, vs: Commit | undefined): Promise<Finding> {
  const ofPath = (path: string, range?: Lines): Promise<Finding | undefined> =>
    vs ? comparePath(recall, vs, path, range) : recallPath(recall, path, range);
  const { path, range } = parseName(name);
  const asPath = await ofPath(path, range);
  if (asPath) return asPath;
  const found = await findSymbol(recall, name, vs ? [recall.at, vs] : [recall.at]);
  if ('places' in found) return vs ? diffSymbol(recall, vs, found) : showSymbol(recall, found);
  if ('file' in found) return (await ofPath(found.file)) as Finding;
  return found.data.reason === 'unknown-name' ? ((await pathsEndingIn(recall, path)) ?? found) : found;
}

function recallOf(asked: Asked, { name, cursor, ...flags }: Input, { history, at, from, fork }: Sides): Recall {
  // A branch or a date may name another commit by the next call.
  const again = (next: string): string =>
    callAgain(asked, 'recall', name ? [name] : [], {
      ...flags,
      at: shortSha(at.sha),
      vs: fork ? `${shortSha(fork.commit.sha)}...` : from && shortSha(from.sha),
      cursor: next,
    });
  return {
    asked,
    history,
    at,
    fork,
    under: treePath(flags.path ?? '', 'path'),
    lines: flags.lines,
    cursor,
    again,
    page: (size = asked.format === 'json' ? PAGE_ROWS : TEXT_ROWS) => pageOf(asked, cursor, size, again),
    call: (what, commit) => callAgain(asked, 'recall', [what], { at: shortSha(commit.sha) }),
  };
}

function answer(recall: Recall, { name, pattern, ...flags }: Input, vs: Commit | undefined): Promise<Finding> {
  if (pattern === undefined) return recallName(recall, name ?? recall.under, vs);
  if (name && recall.under) throw misuse('with pattern, give the folder as name or as path, not both');
  return searchTree({ ...recall, under: recall.under || treePath(name ?? '', 'name') }, { ...flags, pattern });
}

export const recall = defineVerb({
  name: 'recall',
  description:
    'The code at any revision, with no checkout: a file, folder or symbol. With pattern, a search of that tree. With vs, a diff of the file or symbol, or with no name the symbols added, removed and changed.',
  input,
  positional: ['name'],
  run: (given, asked) =>
    withHistory(asked, async (history) => {
      checkCombination(given);
      const revision = given.vs?.replace(/(?<=.)\.\.\.$/, '');
      const [at, vs] = await Promise.all([
        locateRevision(asked, history, given.at ?? 'HEAD'),
        revision === undefined ? undefined : locateRevision(asked, history, revision),
      ]);
      if (isUnresolved(at)) return unresolvedFinding(at);
      if (isUnresolved(vs)) return unresolvedFinding(vs);
      const unshipped = !!revision?.startsWith('deployed:') && (await namesFolder(at, given));
      const sides = await sidesOf(at, vs, unshipped || revision !== given.vs);
      if (isUnresolved(sides)) return unresolvedFinding(sides);
      const service = given.service === undefined ? undefined : await serviceNamed(asked, given.service);
      const recall = { ...recallOf(asked, given, sides), service };
      const finding = await answer(recall, given, sides.from);
      const base = sides.fork && sides.from;
      const commits = Object.entries({ at: at.commit, vs: vs?.commit, base }).flatMap(([side, commit]) =>
        commit ? [{ side, commit }] : [],
      );
      const others = [at, vs].flatMap((side) => (side && side.history !== history ? [side.history.meta] : []));
      const notes = others.flatMap(historyNotes).filter((note) => !historyNotes(history.meta).includes(note));
      if (vs && base && finding.data.kind !== 'changes') {
        const flags = { at: shortSha(vs.commit.sha), vs: shortSha(base.sha) };
        const own = callAgain(asked, 'recall', given.name ? [given.name] : [], flags);
        notes.push(`This starts at the merge base, not at vs. For what vs itself changed: ${own}`);
      }
      return {
        ...finding,
        data: { ...Object.fromEntries(commits.map(({ side, commit }) => [side, commitData(commit)])), ...finding.data },
        sections: [
          ...commits.map(({ side, commit }) => ({ items: [`${side}  ${commitRow(commit)}`] })),
          ...finding.sections,
        ],
        notes: [...new Set([...finding.notes, ...notes])],
      };
    }),
});
