// The cases that are committed, digested and asked.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askIn, attach } from '../across/support.ts';
import { needsNoHistory, reposOf } from '../support/cases.ts';
import { edgeplane } from '../support/cli.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import deployed from './deployed.json';
import faults from './faults.json';
import rubyPhp from './ruby-php.json';
import services from './services.json';
import uses from './uses.json';

const cases = [...deployed, ...faults.filter((each) => each.images && !needsNoHistory(each))];
const asked = [...faults, ...uses, ...services, ...rubyPhp].filter((each) => each.answers);
const THROUGH_THE_WORKER = ['gitops-same-release-in-three-repos'];

/** Digests a case's repositories, attached to the last. `fill` turns `@@repo:index:length@@` into digits of a sha. */
async function setUp(each) {
  const repos = reposOf(each);
  const [store, shas] = [scratch(), {}];
  const fill = (text) => text.replace(/@@([\w-]+):(\d+):(\d+)@@/g, (_, name, i, n) => shas[name][i].slice(0, n));
  for (const [name, commits] of Object.entries(repos)) {
    const repo = repository(undefined, name);
    shas[name] = [];
    for (const { files, tag, branch } of Array.isArray(commits) ? commits : [{ files: commits }]) {
      if (branch) repo.git('checkout', '-q', '-b', branch);
      shas[name].push(repo.commit(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, fill(text)]))));
      if (tag) repo.git('tag', tag);
    }
    await digestDir(repo.dir, { store });
  }
  const [plane, ...others] = Object.keys(repos).reverse();
  await attach(store, plane, ...others);
  return { store, plane, shas, fill };
}

test('every case is counted', () => {
  expect(cases).toHaveLength(26);
  expect(asked).toHaveLength(30);
  expect(cases.filter(({ id }) => THROUGH_THE_WORKER.includes(id))).toHaveLength(THROUGH_THE_WORKER.length);
});

test.each(cases)('$id', async (each) => {
  const { store, plane, shas, fill } = await setUp(each);
  const answer = await askIn(store, plane, 'deployed');
  for (const { image, provenance, commit } of each.images) {
    const fits = (row) =>
      provenance === 'unrendered'
        ? row.image.startsWith(fill(image)) && row.provenance === provenance
        : row.image === fill(image);
    const found = answer.rows.filter(fits);
    expect(found, image).not.toEqual([]);
    const [name, index] = commit?.split(':') ?? [];
    for (const row of provenance ? found : [])
      expect(row).toMatchObject({ provenance, commit: name ? shas[name][index] : null });
  }
  for (const image of each.never ?? []) expect(answer.rows.map((row) => row.image)).not.toContain(fill(image));
  for (const secret of each.secrets ?? []) {
    const files = readdirSync(store, { recursive: true }).map((file) => join(store, String(file)));
    const stored = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file));
    const found = await askIn(store, plane, 'grep', { pattern: secret.slice(0, -4) }, 'text');
    expect([JSON.stringify(answer), found, ...stored].some((text) => text.includes(secret))).toBe(false);
  }
  if (THROUGH_THE_WORKER.includes(each.id))
    expect(await (await startWorker(store)).ask(plane, 'deployed')).toEqual(answer);
});

test.each(asked)('$id', async (each) => {
  const { store, plane } = await setUp(each);
  for (const { ask, must = [], mustNot = [] } of each.answers) {
    const { stdout } = await edgeplane([...ask, '--store', store, '--plane', plane]);
    expect(stdout).not.toBe('');
    for (const pattern of must) expect(stdout).toMatch(new RegExp(pattern));
    for (const pattern of mustNot) expect(stdout).not.toMatch(new RegExp(pattern));
  }
});
