import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { askText, digestDir, digestFiles, exportedGraph } from '../support/digest.ts';
import { repository } from '../support/repository.ts';
import { installed, reasonsOf, watGuest } from './support.ts';

const guest = await watGuest();

describe('a hostile guest', () => {
  let report;
  let reasons;
  beforeAll(async () => {
    const repo = repository();
    const outside = join(repo.dir, '../outside');
    writeFileSync(outside, 'LEAKED');
    symlinkSync(outside, join(repo.dir, 'link'));
    repo.commit({
      ...installed(
        'wat',
        guest,
        '[plugin_host]\ntimeout = 1\nmax_memory = "16MB"\nmax_output = "2MB"\nchunk_files = 1',
      ),
      '.env': 'KEY=LEAKED',
      'inside.txt': 'in the commit',
      'good.x': '{"name": "good", "file": "good.x"}',
      'spin.x': 's',
      'allocate.x': 'a',
      'recurse.x': 'd',
      'trap.x': 'tpanicked at\n\u001b[31mline 3',
      'flood.x': 'f',
      'pointer.x': 'p',
      'read-inside.x': 'rsub/../inside.txt',
      'read-parent.x': 'rsub/../../outside',
      'read-absolute.x': `r${outside}`,
      'read-link.x': 'rlink',
      'read-withheld.x': 'r.env',
      'read-untracked.x': 'runtracked.txt',
      'read-git.x': 'r.git/HEAD',
      'wrong-json.x': '{',
      'wrong-line.x': '{"line": "one"}',
      'wrong-place.x': '{"file": "../outside"}',
    });
    writeFileSync(join(repo.dir, 'untracked.txt'), 'LEAKED');
    report = await digestDir(repo.dir);
    reasons = reasonsOf(report);
  });

  test.each([
    ['spin.x', 'it was stopped after 1 s'],
    ['allocate.x', 'holding 16 MB of plugin_host.max_memory'],
    ['recurse.x', 'Maximum call stack size exceeded'],
    ['trap.x', 'it trapped (wasm `unreachable` instruction executed); its stderr: panicked at [31mline 3'],
    ['flood.x', 'its output is larger than plugin_host.max_output (2 MB)'],
    ['pointer.x', 'outside the bounds'],
    ['read-inside.x', 'in the commit'],
    ['read-parent.x', 'lies outside the root'],
    ['read-absolute.x', 'lies outside the root'],
    ['read-link.x', 'is no readable file of this commit'],
    ['read-withheld.x', 'is no readable file of this commit'],
    ['read-untracked.x', 'is no readable file of this commit'],
    ['read-git.x', 'is no readable file of this commit'],
  ])('loses %s: %s', (path, reason) => {
    expect(reasons[path]).toContain('plugin wat: ');
    expect(reasons[path]).toContain(reason);
  });

  test('loses no other file, and what it malformed is dropped and counted', async () => {
    expect(await askText(report, 'describe', { name: 'good' })).toContain('good.x  Function');
    const own = (await exportedGraph(report)).filter(({ properties }) => properties._generated_by === 'wat@1');
    expect(own.map(({ key }) => key)).toEqual(['good.x']);
    const status = await askText(report, 'status');
    expect(status).toContain('dropped 3 malformed facts, such as node wrong-json.x: its properties are not JSON');
    expect(status).toContain('dropped 1 dangling edge');
    expect(status).toContain('a safety timeout stopped the parser on 1 of the files');
  });
});

test('a trap costs its own file and not its chunk', async () => {
  const files = { 'a.x': '{}', 'b.x': 't', 'c.x': '{}' };
  const report = await digestFiles({ ...files, ...installed('wat', guest, '[plugin_host]\nchunk_files = 1000000') });
  expect(Object.keys(reasonsOf(report))).toEqual(['b.x', 'wat.wasm']);
  expect(await askText(report, 'describe', { name: 'c.x' })).toContain('c.x  Function');
});

test('a guest that imports sockets is refused at load', async () => {
  const sockets = '(import "wasi:sockets/instance-network@0.2.0" "instance-network" (func (result i32)))';
  const bytes = await watGuest((text) => text.replace(';; MORE IMPORTS', sockets));
  await expect(digestFiles(installed('wat', bytes))).rejects.toThrow(/wat was refused: it imports wasi:sockets\//);
});

test('bytes that differ from the pin are refused', async () => {
  const files = { ...installed('wat', guest), 'wat.wasm': Buffer.concat([guest, Buffer.from([0, 1, 0])]) };
  await expect(digestFiles(files)).rejects.toThrow('wat.wasm has changed');
});
