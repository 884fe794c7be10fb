import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { history } from '../../src/verbs/history.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { askerOf } from './support.ts';

const fn = (name, body) => `export function ${name}(amount: number) {\n  return ${body};\n}\n\n`;
const source = (round, tax, more = '') => fn('round', round) + more + fn('pad', 0) + fn('fill', 1) + fn('tax', tax);
const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const WHY = 'Round halves up\n\nBanks round to even, which lost\na cent on refunds.';

const at = {};
let repo;
let json;
let text;

beforeAll(async () => {
  repo = repository();
  const on = (...branch) => repo.git('checkout', '-q', ...branch);
  const merge = (branch) => repo.git('merge', '-q', '--no-ff', '--no-edit', branch);
  at.first = repo.commit(
    { 'money.ts': source('Math.round(amount)', 'amount * 0.2'), kept: 'a\n', undone: 'a\n' },
    'Start',
  );
  on('-b', 'old-name');
  at.tax = repo.commit({ 'money.ts': source('Math.round(amount)', 'amount * 0.25') }, 'Raise the tax');
  // This branch changes a file and changes it back, so its merge keeps the first commit's line.
  on('-b', 'no-change', 'main');
  repo.commit({ kept: 'b\n' });
  repo.commit({ kept: 'a\n' });
  on('main');
  at.round = repo.commit({ 'money.ts': source('Math.round(amount + 1e-9)', 'amount * 0.2'), undone: 'b\n' }, WHY);
  merge('no-change');
  const moved = source('Math.round(amount + 1e-9)', 'amount * 0.2', fn('fee', 2));
  repo.commit({ 'money.ts': null, 'src/cash.ts': moved }, 'Move');
  merge('old-name');
  on('-b', 'revert');
  at.revert = repo.commit({ undone: 'a\n' }, `Revert\n\nIt ran with ${TOKEN} and\n\n    DB_PASSWORD=hunter2 make`);
  on('main');
  merge('revert');
  repo.git('commit', '-q', '--allow-empty', '--author=Zoë Park <zoe@example.invalid>', '-m', 'Note refunds');
  repo.git('tag', 'v1', at.round);
  ({ json, text } = askerOf(await digestDir(repo.dir)));
});

const lineOf = async (name, input = {}, ask = json) => (await ask(history, { name, ...input })).line;
const shas = ({ commits }) => commits.map(({ commit }) => commit);

describe('a line', () => {
  test('is blamed as git does, through renames, merges and reverts', async () => {
    let checked = 0;
    for (const path of ['src/cash.ts', 'kept', 'undone']) {
      for (const [, sha, from, line] of repo.git('blame', '-p', path).matchAll(/^(\w{40}) (\d+) (\d+)/gm)) {
        const { commits } = await lineOf(`${path}:${line}`, { limit: 1 });
        expect([path, line, commits[0].commit, commits[0].line]).toEqual([path, line, sha, Number(from)]);
        checked++;
      }
    }
    expect(checked).toBe(22);
  });

  test('has its earlier commits with whole messages, and then the log of its symbol', async () => {
    const answer = await json(history, { name: 'src/cash.ts:2' });
    expect(answer.line).toMatchObject({
      endedBy: 'added',
      commits: [
        { commit: at.round, message: WHY, change: 'changed', file: 'money.ts', line: 2 },
        { commit: at.first, change: 'added', text: '  return Math.round(amount);' },
      ],
    });
    expect(shas(answer)).toEqual(shas(await json(history, { name: 'round' })));
    expect(await text(history, { name: 'src/cash.ts:2' })).toMatch(
      /last changed by .* Round halves up\n.*\n {2}Banks round/,
    );
  });

  test('is continued, and asked about, at another revision', async () => {
    const { lastSeen } = await lineOf('src/cash.ts:18', { limit: 1 });
    expect(shas(await lineOf(`${lastSeen.file}:${lastSeen.line}`, { at: lastSeen.commit }))).toEqual([at.first]);
    for (const name of ['src/cash.ts:99', 'src/cash.ts:0', 'money.ts:2'])
      expect(await json(history, { name })).toMatchObject({ status: 'not-found', reason: 'absent' });
  });

  test('names no commit where the stored history ends', async () => {
    const dir = scratch();
    execFileSync('git', ['clone', '-q', '--depth=4', pathToFileURL(repo.dir).href, dir]);
    const { json: cut } = askerOf(await digestDir(dir, { historyText: 0 }));
    expect(await lineOf('kept:1', {}, cut)).toMatchObject({ commits: [], endedBy: 'beyond-shallow' });
    expect(await lineOf('undone:1', {}, cut)).toMatchObject({ commits: [], endedBy: 'beyond-stored-text' });
  });
});

describe('a commit', () => {
  test('has its message, files and symbols, by sha or by tag', async () => {
    for (const name of [at.round.slice(0, 8), 'v1']) {
      expect(await json(history, { name })).toMatchObject({
        shown: { commit: at.round, message: WHY, parents: [at.first] },
        changed: [{ local: 'round' }],
        files: [{ path: 'money.ts' }, { path: 'undone' }],
      });
    }
    expect((await json(history, { name: at.first })).totals).toMatchObject({ added: 4, files: 3 });
    expect((await json(history, { name: 'abcdef123' })).reason).toBe('unknown-revision');
  });

  test('has no secret in its body', async () => {
    const { shown } = await json(history, { name: at.revert });
    expect(shown.message).toBe('Revert\n\nIt ran with REDACTED and\n\n    DB_PASSWORD=REDACTED make');
    expect((await json(history, { message: 'hunter2' })).total).toBe(0);
  });
});

test('commits are found by words, phrases, author and date', async () => {
  const found = async (input) => (await json(history, input)).commits.map(({ subject }) => subject);
  expect(await found({ message: 'REFUNDS' })).toEqual(['Note refunds', 'Round halves up']);
  expect(await found({ message: 'refunds "lost a cent"' })).toEqual(['Round halves up']);
  expect(await found({ message: '"a lost" (' })).toEqual([]);
  expect(await found({ author: 'ZOË' })).toEqual(['Note refunds']);
  expect(await found({ name: 'src/cash.ts', message: 'refunds' })).toEqual(['Round halves up']);
  expect(await found({ since: '2024-01-02', until: '2024-01-02' })).toEqual(['Raise the tax']);
  expect(await found({ at: 'v1' })).toEqual(['Round halves up', 'Start']);
  expect(await text(history, { message: 'refunds', limit: 1 })).toContain('--message refunds --limit 1 --cursor');
  expect((await json(history, { message: 'banks' })).commits[0].matched).toBe('Banks round to even, which lost');
  await expect(json(history, { since: 'last week' })).rejects.toThrow('is no date');
  await expect(json(history, { since: '2024-02-01', until: '2024-01-01' })).rejects.toThrow('is after');
});
