import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { contain } from '../../src/query/history/ancestry.ts';
import { compare, containing, distanceOf, lineageOf } from '../../src/query/history/lineage.ts';
import { resolveRevision } from '../../src/query/history/revisions.ts';
import { commitsById, commitsByPrefix } from '../../src/snapshot/git/commits.ts';
import { treeAt } from '../../src/snapshot/git/trees.ts';
import { readTexts, readVersions } from '../../src/snapshot/git/versions.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { historyIn } from './support.ts';

const SEED = 77;
// More than one page of the graph, and more than one epoch of trees.
const COMMITS = 2_300;
const START = Date.UTC(2020, 0, 1) / 1000;
const BRANCHES = ['main', 'develop', 'feature/x'];

/** Three branches that merge each other at random, with clocks that sometimes run backwards. */
function randomHistory() {
  const step = fc.record({ branch: fc.nat(2), merge: fc.nat(11), file: fc.nat(24), act: fc.nat(9), skew: fc.nat(20) });
  const tips = [];
  return fc
    .sample(fc.noBias(step), { seed: SEED, numRuns: COMMITS })
    .map(({ branch, merge, file, act, skew }, i) => {
      const [from, other] = [tips[branch], merge === branch ? undefined : tips[merge]];
      tips[branch] = i + 1;
      const path = `d${file % 3}/f${file}.txt`;
      const text = `a first line that stays\nversion ${i}\n`;
      return [
        `commit refs/heads/${BRANCHES[branch]}\nmark :${i + 1}`,
        `committer case <case@example.invalid> ${START + (i - (skew ? 0 : 30)) * 3_600} +0000\ndata <<.\n${i}\n.`,
        from && `from :${from}`,
        from && other && `merge :${other}`,
        act ? `M 100644 inline ${path}\ndata ${text.length}\n${text}` : `D ${path}`,
        i % 500 === 499 && `reset refs/tags/v${i}\nfrom :${i + 1}`,
      ]
        .filter(Boolean)
        .join('\n');
    })
    .join('\n\n');
}

let repo;
let history;
let shas;
const run = (args, input) => execFileSync('git', args, { cwd: repo.dir, input, encoding: 'utf8' });
const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: SEED, numRuns });
const someCommits = async (count) => (await commitsByPrefix(history, sample(fc.constantFrom(...shas), count))).flat();

beforeAll(async () => {
  repo = repository();
  run(['fast-import', '--quiet'], `${randomHistory()}\n`);
  repo.git('tag', '-a', 'annotated', '-m', 'x', 'develop~4');
  repo.git('update-ref', 'refs/remotes/origin/only-there', 'main~7');
  shas = repo.git('rev-list', '--all').split('\n');
  history = await historyIn(await digestDir(repo.dir));
});

test('revisions name the commit that git names, or none where git names none', async () => {
  const names = ['HEAD', '@', ...BRANCHES, 'v499', 'annotated', 'refs/tags/v999', 'heads/develop', 'origin/only-there'];
  const base = fc.oneof(
    fc.constantFrom(...names),
    fc.constantFrom(...shas.map((sha, i) => sha.slice(0, 4 + (i % 37)))),
  );
  const step = fc.oneof(
    fc.constantFrom('~', '^', '^0', '^2', '~0', '^{}'),
    fc.nat(400).map((n) => `~${n}`),
  );
  const revisions = sample(fc.tuple(base, fc.array(step, { maxLength: 3 })), 400).map(
    ([name, steps]) => name + steps.join(''),
  );
  const named = run(['cat-file', '--batch-check=%(objectname)'], revisions.map((one) => `${one}^{commit}\n`).join(''));
  const expected = named
    .trimEnd()
    .split('\n')
    .map((line) => (line.includes(' ') ? undefined : line));
  const found = await Promise.all(revisions.map((revision) => resolveRevision(history, revision)));
  expect(found.map(({ sha }) => sha)).toEqual(expected);
  expect(expected.filter(Boolean).length).toBeGreaterThan(200);
  expect(found.filter(({ reason }) => reason === 'before-history').length).toBeGreaterThan(10);
});

test('a date is the first commit along first parents that is no later', async () => {
  for (const hours of sample(fc.integer({ min: 50, max: COMMITS }), 12)) {
    const date = new Date((START + hours * 3_600) * 1000).toISOString();
    const before = (tip, moment) => repo.git('rev-list', '-1', '--first-parent', `--before=${moment}`, tip);
    expect((await resolveRevision(history, `develop@{${date}}`)).sha).toBe(before('develop', date));
    expect((await resolveRevision(history, date.slice(0, 10))).sha).toBe(
      before('HEAD', `${date.slice(0, 10)}T23:59:59Z`),
    );
  }
});

test('a prefix of two commits is ambiguous, and a branch that only origin has is found', async () => {
  const prefix = shas
    .map((sha) => sha.slice(0, 4))
    .sort()
    .find((one, i, all) => one === all[i + 1]);
  const { reason, candidates } = await resolveRevision(history, prefix);
  expect(reason).toBe('ambiguous-prefix');
  expect(candidates.map(({ sha }) => sha)).toEqual(shas.filter((sha) => sha.startsWith(prefix)).sort());
  expect((await resolveRevision(history, 'only-there')).sha).toBe(repo.git('rev-parse', 'main~7'));
});

test.each(['HEAD~x', 'a..b', '~1', 'HEAD@{yesterday}', '2024-02-30', 'HEAD^{tree}'])('%s is a usage error', (text) =>
  expect(resolveRevision(history, text)).rejects.toMatchObject({ kind: 'usage' }),
);

test('distances and ancestry agree with the parents that git lists', async () => {
  const listed = repo
    .git('rev-list', '--all', '--parents')
    .split('\n')
    .map((line) => line.split(' '));
  const parents = new Map(listed.map(([sha, ...rest]) => [sha, rest]));
  const within = (tip) => {
    const seen = new Set([tip]);
    for (const sha of seen) for (const parent of parents.get(sha)) seen.add(parent);
    return seen;
  };
  const lacking = (a, b) => [...a].filter((sha) => !b.has(sha)).length;
  const main = within(repo.git('rev-parse', 'main'));
  const commits = [...(await someCommits(60)), await resolveRevision(history, 'develop')];
  const sets = commits.map(({ sha }) => within(sha));
  expect(commits.map(({ behind, ahead }) => [behind, ahead])).toEqual(
    sets.map((set) => [lacking(main, set), lacking(set, main)]),
  );
  for (const [i, commit] of commits.slice(0, 10).entries()) {
    expect(await contain(history, commits, commit)).toEqual(sets.map((set) => set.has(commit.sha)));
    const { behind } = await compare(history, await lineageOf({ history, commit }, history), commits[i + 1].id);
    expect(behind).toBe(lacking(sets[i + 1], sets[i]));
  }
});

test('whatever a shallow clone says of distance and ancestry, the whole history confirms', async () => {
  const dir = scratch();
  run(['clone', '-q', '--depth', '14', '--no-single-branch', `file://${repo.dir}`, dir]);
  run(['-C', dir, 'fetch', '-q', '--depth', '3', 'origin', 'refs/tags/v*:refs/tags/v*']);
  const shallow = await historyIn(await digestDir(dir, { plane: 'shallow' }));
  const commits = await commitsById(shallow, [...Array(shallow.graph.size).keys()]);
  const whole = (
    await commitsByPrefix(
      history,
      commits.map(({ sha }) => sha),
    )
  ).flat();
  const lineages = await Promise.all(commits.map((commit) => lineageOf({ history: shallow, commit }, shallow)));
  const seen = new Set();
  for (const [i, commit] of commits.entries()) {
    const located = { history: shallow, commit };
    const distances = [await distanceOf(shallow, located), await distanceOf(shallow, { history, commit: whole[i] })];
    for (const { behind, ahead } of distances) {
      expect([behind ?? whole[i].behind, ahead ?? whole[i].ahead]).toEqual([whole[i].behind, whole[i].ahead]);
      seen.add(behind === null ? 'no distance' : 'a distance');
    }
    const said = lineages.map(await containing(shallow, commit.sha, located));
    const truth = await contain(history, whole, whole[i]);
    expect(said.map((each, j) => each ?? truth[j])).toEqual(truth);
    for (const each of said) seen.add(each);
  }
  expect(seen).toEqual(new Set(['no distance', 'a distance', true, false, null]));
});

test('the tree of any commit has git’s paths and texts', async () => {
  const commits = await someCommits(25);
  expect(new Set(commits.map(({ epoch }) => epoch)).size).toBeGreaterThan(1);
  for (const commit of commits) {
    const tree = await treeAt(history, commit);
    const textOf = await readTexts(history, await readVersions(history, [...tree.values()]));
    const lines = [...tree].flatMap(([path, id]) =>
      textOf(id)
        .trimEnd()
        .split('\n')
        .map((line) => `${commit.sha}:${path}:${line}`),
    );
    expect(lines.join('\n')).toBe(repo.git('grep', '--no-color', '-e', '', commit.sha));
  }
});
