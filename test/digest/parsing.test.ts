import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { assetPath } from '../../builder/common/assets.ts';
import { Cache } from '../../builder/parse/cache.ts';
import { Pool } from '../../builder/parse/pool.ts';
import { sum } from '../../src/common/collections.ts';
import { askText, digestDir, exportedCalls } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';

const FILES = {
  'a.ts': 'export function a() {}\n',
  'b.ts': "import { a } from './a';\na();\n",
  'c.ts': "import { a } from './a';\n\na();\n",
};
const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((file) => statSync(file).isFile());

/** The real parse process, made to fail on the files that declare certain names. */
function faultyPool() {
  const entry = join(scratch(), 'faulty.mjs');
  writeFileSync(
    entry,
    `import ${JSON.stringify(pathToFileURL(assetPath('parse.js')))};
    const { stringify } = JSON;
    JSON.stringify = (...args) => {
      const json = stringify(...args);
      if (json?.includes('"crashHere"')) process.kill(process.pid, 'SIGKILL');
      if (json?.includes('"throwHere"')) throw new Error('out of bounds');
      if (json?.includes('"hangHere"')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      return json;
    };`,
  );
  return new Pool(entry);
}

test('a crash, an exception and a hang each cost one file', async () => {
  const padding = (size) => `// ${'x'.repeat(size)}\n`;
  const { dir } = repository({
    ...FILES,
    'crash.ts': `function crashHere() {}\n${padding(300)}`,
    'throw.ts': 'function throwHere() { }\n',
    'hang.ts': `function hangHere() {}\n${padding(200)}`,
    'edgeplane.toml': 'digest.parse_timeout = 1',
  });
  const pool = faultyPool();
  const report = await digestDir(dir, { pool, checker: false }).finally(() => pool.close());
  expect(report.skipped.map(({ path, reason }) => `${path} ${reason.replace(/.*whole: /, '')}`)).toEqual([
    'crash.ts the parser crashed (SIGKILL)',
    'hang.ts the parser was stopped after 1 s',
    'throw.ts the parser failed: out of bounds',
  ]);
  expect(await exportedCalls(report)).toHaveLength(2);
  expect(await askText(report, 'status')).toContain('a safety timeout stopped the parser on 1 of the files');
});

test('a parser that cannot load fails the digest, and is blamed on no file', async () => {
  const entry = join(scratch(), 'broken.mjs');
  writeFileSync(entry, 'process.exit(3);');
  const pool = new Pool(entry);
  const digesting = digestDir(repository(FILES).dir, { pool }).finally(() => pool.close());
  await expect(digesting).rejects.toThrow('could not load the parser of .ts files');
});

test('a cold digest gives the same bytes from a warm, a damaged or an ignored cache as from none', async () => {
  const { dir, commit } = repository(FILES);
  const cache = scratch();
  const run = async (options = {}) => {
    rmSync(join(cache, 'bases'), { recursive: true, force: true });
    const { files, snapshot } = await digestDir(dir, { cache, checker: false, ...options });
    return [files.fromCache, snapshot.sha256];
  };
  await run();
  commit({ 'a.ts': '\n\nexport function a() {}\n' });
  const [, fresh] = await run({ cache: scratch() });
  expect(await run()).toEqual([2, fresh]);
  expect(await run({ rebuild: true })).toEqual([0, fresh]);
  for (const file of filesIn(cache))
    writeFileSync(file, readFileSync(file, 'latin1').replace('"line":', '"lime":'), 'latin1');
  expect(await run()).toEqual([0, fresh]);
  expect(await run()).toEqual([3, fresh]);
});

test('a cache that cannot be written costs a warning', async () => {
  const { dir } = repository(FILES);
  const { warnings, files } = await digestDir(dir, { cache: join(dir, 'a.ts'), checker: false });
  const told = ['the cache could not keep a base', 'the facts cache could not be written'];
  expect([files.parsed, warnings]).toEqual([3, told.map((text) => expect.stringContaining(text))]);
});

test("the cache drops another build's entries, keeps within its bound, and leaves other files alone", () => {
  const dir = scratch();
  writeFileSync(join(dir, 'notes.txt'), '');
  const open = (digit) => new Cache(dir, digit.repeat(16), { maxBytes: 2_500, rebuild: false });
  open('a').set('key', 'old');
  expect([String(open('a').get('key')), open('b').get('key')]).toEqual(['old', undefined]);
  const cache = open('b');
  for (const key of ['one', 'two', 'three']) cache.set(key, 'x'.repeat(1_000));
  cache.trim();
  expect(readdirSync(dir)).toEqual([`facts-${'b'.repeat(16)}`, 'notes.txt']);
  const held = (keys) => keys.filter((key) => open('b').get(key));
  expect(held(['one', 'two', 'three'])).toHaveLength(2);
  // Each of these digests adds too little to pass the bound by itself.
  const later = ['a', 'b', 'c', 'd', 'e', 'f'];
  for (const key of later) {
    const next = open('b');
    next.set(key, 'x'.repeat(200));
    next.trim();
    expect(sum(filesIn(dir).map((file) => statSync(file).size))).toBeLessThan(2_550);
  }
});
