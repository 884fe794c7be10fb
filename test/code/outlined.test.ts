import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { digest } from '../../builder/digest/index.ts';
import { askText, digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

const CART =
  'local M = {}\n-- Sums the basket.\nfunction M.total()\n  return 1\nend\nfunction M.lonely() end\nreturn M\n';
const first = await digestFiles({
  'cart.lua': CART,
  'till.lua': 'function pay()\n  return require("cart").total()\nend\n',
  'db/1.sql': 'CREATE TABLE orders (paid_at date);\n',
  'db/2.sql': 'CREATE TABLE orders (id int);\n',
  'tax.ex': 'defmodule Tax do\n  def rate(a), do: a\n  def rate(a, b), do: b\n  def zero, do: 0\nend\n',
  'web/a.js': 'export function show() {}\n',
});
first.repo.commit({ 'cart.lua': CART.replace('return 1', 'return 2') }, 'Count twice');
const report = await digestDir(first.repo.dir);
const ask = (verb, input) => askText(report, verb, input);

test('an outline serves search, snippet, history and uses', async () => {
  expect(await ask('search', { query: 'sums basket' })).toContain('cart.lua::M.total');
  expect(await ask('explore', { query: 'M.total' })).toContain('return 2');
  expect(await ask('snippet', { name: 'M.total' })).toContain('return 2');
  expect(await ask('history', { name: 'M.total' })).toContain('Count twice');
  expect(await ask('history', { name: 'M.lonely' })).not.toContain('Count twice');
  expect(await ask('uses', { name: 'M.total' })).toMatch(/text only \(1\)\n\s*till\.lua:2/);
});

test.each([
  ['context', { name: 'M.lonely' }],
  ['impact', { name: 'M.lonely' }],
  ['uses', { name: 'M.lonely' }],
  ['trace', { from: 'pay', to: 'M.total' }],
  ['affected', { files: ['cart.lua'] }],
  ['affected', { vs: 'HEAD~1' }],
])('%s says that the language has no call edges', async (verb, input) => {
  const answer = await ask(verb, input);
  expect(answer).toContain('lua has no call edges');
  expect(answer).not.toMatch(/nothing (uses|recorded)/);
});

test('status says so too, and an answer about another language does not', async () => {
  expect(await ask('status')).toContain('lua  2 files, declarations only: no call edges');
  expect(await ask('impact', { name: 'show' })).not.toContain('has no call edges');
});

test('neither a namesake nor a name that the outline leaves out is hidden', async () => {
  expect(await ask('uses', { name: 'db/1.sql::orders' })).toContain('db/2.sql:1');
  expect(await ask('context', { name: 'paid_at' })).toMatch(/may declare it[\s\S]*db\/1\.sql:1/);
});

test('an Elixir function is found by its arity', async () => {
  expect(await ask('context', { name: 'Tax.rate/2' })).toContain('signature: def rate(a, b)');
  expect(await ask('context', { name: 'zero/0' })).toContain('signature: def zero');
});

test('a digest loads only the grammars that it needs', async () => {
  const dir = scratch();
  // Each parse process notes the grammars that it reads.
  writeFiles(dir, {
    'note.cjs': `const fs = require('node:fs'), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => {
  if (/grammars.\\w+\\.wasm$/.test(path)) fs.appendFileSync(__dirname + '/read', path + '\\n');
  return read(path, ...rest);
};
require('node:module').syncBuiltinESMExports();`,
  });
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(join(dir, 'note.cjs'))}`);
  try {
    const repo = repository({ 'a.lua': CART, 'a.sql': 'CREATE TABLE a (b int);', 'a.go': 'package a\n' });
    await digest({ dir: repo.dir, store: scratch() });
  } finally {
    vi.unstubAllEnvs();
  }
  const read = new Set(readFileSync(join(dir, 'read'), 'utf8').match(/\w+(?=\.wasm)/g));
  expect([...read].filter((name) => name !== 'runtime').sort()).toEqual(['go', 'lua']);
});
