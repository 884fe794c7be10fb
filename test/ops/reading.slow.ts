// What the renderers get from a real commit: its links, the files that cannot be read, its branch, and large files.
import { spawnSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askIn } from '../across/support.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { application, deployment, lambda, link, render } from './support.ts';

async function rowsOf(dir, options = {}) {
  const { store, plane } = await digestDir(dir, { historyText: 0, ...options });
  const { rows } = await askIn(store, plane, 'deployed');
  return rows.map(
    (row) => `${row.environment} ${row.image} ${row.provenance === 'unrendered' ? `? ${row.note}` : row.file}`,
  );
}

test('links are followed within the commit, and what cannot be read leaves its images unrendered', async () => {
  const compose = 'services: {api: {image: "r/api:${TAG:-v0}"}}';
  const repo = repository({
    'envs/prod/deploy.yaml': deployment('web', 'r/web:v0'),
    'envs/prod/kustomization.yaml': 'resources:\n  - deploy.yaml\nimages:\n  - name: r/web\n\tnewTag: v1\n',
    'dev/compose.yaml': compose,
    'qa/compose.yaml': compose,
    'versions.env': 'TAG=v1',
    'uat/main.tf': `variable "tag" { default = "v0" }\n${lambda('f', '"r/f:${var.tag}"')}`,
    'uat/terraform.tfvars': Buffer.from('\0GITCRYPT\0\x01\x02\0\0\x03\x04\0'),
  });
  symlinkSync('../versions.env', join(repo.dir, 'dev/.env'));
  symlinkSync('../../outside.env', join(repo.dir, 'qa/.env'));
  repo.commit({});
  const expected = [
    'dev r/api:v1 versions.env',
    'prod r/web:v0 ? envs/prod/kustomization.yaml could not be read',
    'qa r/api:${TAG} ? qa/.env could not be read',
    'uat r/f:${var.tag} ? uat/terraform.tfvars could not be read',
  ];
  expect(await rowsOf(repo.dir)).toEqual(expected);
  rmSync(join(repo.dir, '.git'), { recursive: true });
  expect(await rowsOf(repo.dir)).toEqual(expected);
});

test('links to folders that go round end', async () => {
  const { rows } = await render({
    'app.yaml': application('web', 'path: a, directory: {recurse: true}'),
    'a/d.yaml': deployment('web', 'r/web:1'),
    'a/up': link('..'),
    'a/across': link('../b'),
    'b/back': link('../a'),
  });
  expect(rows).toEqual(['default web r/web:1 a/d.yaml:9']);
});

test('an Application that follows the default branch is known at its commits only', async () => {
  const repo = repository({ 'app.yaml': application('web', 'path: k'), 'k/d.yaml': deployment('web', 'r/web:1') });
  repo.commit({ 'k/d.yaml': deployment('web', 'r/web:2') });
  repo.git('checkout', '-qb', 'next');
  expect(await rowsOf(repo.dir, { rev: 'HEAD~1' })).toEqual(['default r/web:1 k/d.yaml']);
  repo.commit({ 'k/d.yaml': deployment('web', 'r/web:3') });
  const doubted = ['default r/web:3 ? it follows the default branch, not this commit'];
  expect(await rowsOf(repo.dir)).toEqual(doubted);
  const clone = join(scratch(), 'app');
  repo.git('clone', '-q', '--single-branch', '--branch', 'next', repo.dir, clone);
  repo.git('-C', clone, 'update-ref', '--no-deref', '-d', 'refs/remotes/origin/HEAD');
  expect(await rowsOf(clone)).toEqual(doubted);
});

test('each choice among namesakes names one of them', async () => {
  const repo = repository({ 'a.txt': '0' });
  const shas = [repo.commit({ 'a.txt': '1' }), repo.commit({ 'a.txt': '2' })];
  repo.commit({
    'a/api.yaml': deployment('api', `r/api:${shas[0]}`),
    'b/api.yaml': deployment('api', `r/api:${shas[1]}`),
  });
  const { store, plane } = await digestDir(repo.dir);
  const { message } = await askIn(store, plane, 'recall', { at: 'deployed:api' });
  const choices = message.match(/deployed:\S+(?= \()/g);
  expect(choices).toEqual(['deployed:default/api/main@a/api.yaml', 'deployed:default/api/main@b/api.yaml']);
  for (const [i, at] of choices.entries())
    expect(JSON.stringify(await askIn(store, plane, 'recall', { at }))).toContain(shas[i]);
});

test('a large manifest costs that file only, under a small heap', () => {
  const items = Array.from({ length: 12_000 }, (_, i) => ({
    apiVersion: 'v1',
    kind: i ? 'ConfigMap' : 'Secret',
    metadata: { name: `c${i}` },
    data: Object.fromEntries([...'0123456789'].map((key) => [key, 'v'])),
  }));
  const { dir } = repository({
    'dump.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    'dense.yaml': `apiVersion: v1\nkind: List\nitems:\n${'- 1\n'.repeat(1_000_000)}`,
    'web.yaml': deployment('web', 'r/web:1'),
  });
  const run = (...args) =>
    spawnSync(
      process.execPath,
      ['--max-old-space-size=256', 'bin/edgeplane.js', ...args, '--store', join(dir, '.edgeplane')],
      { encoding: 'utf8' },
    );
  expect(run('digest', dir, '--history-text', '0').status).toBe(0);
  const { rows, problems } = JSON.parse(run('deployed', '--json').stdout);
  expect(rows.map(({ image }) => image)).toEqual(['r/web:1']);
  expect(problems).toContainEqual(
    expect.objectContaining({ path: 'dense.yaml', reason: expect.stringContaining('too large') }),
  );
});
