import { beforeAll, describe, expect, test } from 'vitest';
import { Owners, ownersText } from '../../src/query/owners/owners.ts';
import { rulesOf } from '../../src/query/owners/rules.ts';
import { affected } from '../../src/verbs/affected.ts';
import { context } from '../../src/verbs/context.ts';
import { services } from '../../src/verbs/services.ts';
import { askerOf } from '../history/support.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';

const ownersBy = (host, text, path) => ownersText(new Owners('CODEOWNERS', rulesOf(text, host)).of(path));

test.each([
  // The pattern, a path, and whether it fits on GitHub and on GitLab.
  ['*', 'a/.b', true, true],
  ['*.js', 'a/b.js', true, true],
  ['*.js', 'a/b.JS', false, false],
  ['apps/', 'x/apps/y/z', true, true],
  ['apps/', 'apps', false, false],
  ['/apps/', 'x/apps/y', false, false],
  ['docs/api/', 'x/docs/api/y', false, true],
  ['/docs', 'docs/a/b', true, false],
  ['/docs', 'docs', true, true],
  ['docs/*', 'docs/a', true, true],
  ['docs/*', 'docs/a/b', false, false],
  ['/*', 'a/b', false, false],
  ['**/logs', 'a/b/logs/c', true, false],
  ['/docs/**', 'docs/a/b', true, false],
  ['/docs/**/*.md', 'docs/a.md', true, true],
  ['/docs/**/*.md', 'docs/a/b/c.md', true, true],
  ['a?c', 'a😀c', true, true],
  ['a\\ b/', 'a b/c', true, true],
  ['*.[ch]', 'a.h', false, true],
  ['*.[!a-h]', 'a.c', false, false],
  ['/app/\\[id\\]/', 'app/[id]/page.tsx', true, true],
  ['\\#a', '#a', false, true],
  ['a+(b).c', 'a+(b).c', true, true],
  [`${'*a'.repeat(40)}b`, `b${'a'.repeat(200)}`, false, false],
])('%s against %s', (pattern, path, ...fits) => {
  expect(['GitHub', 'GitLab'].map((host) => ownersBy(host, `${pattern} @a`, path) === '@a')).toEqual(fits);
});

test('on GitHub the last valid rule decides, and may name nobody', () => {
  const text = '\uFEFF* @all\r\n\r\n/a/\t@org/a b@example.com # @not\r\n/a/free\r\n/a/x bob\r\n!/a/y @c\r\n';
  expect(['z', 'a/x', 'a/free/z'].map((path) => ownersBy('GitHub', text, path))).toEqual([
    '@all',
    '@org/a b@example.com',
    'none',
  ]);
  expect(rulesOf(text, 'GitHub').invalid).toEqual([5, 6]);
});

test('on GitLab each section has its say', () => {
  const text = `* @all
[Docs][2] @writers
docs/
!docs/old/
*.md @g/sub/md nobody @@maintainer
^[Data base] @dba
*.sql
[DOCS]
README.md @ana # and @bo
[Broken @x`;
  expect(['docs/a.sql', 'a.md', 'docs/old/a.md', 'README.md'].map((path) => ownersBy('GitLab', text, path))).toEqual([
    '@all; @writers (Docs); @dba (Data base, optional)',
    '@all; @g/sub/md @@maintainer (Docs)',
    '@all',
    '@all; @ana @bo (Docs)',
  ]);
  expect(rulesOf(text, 'GitLab').invalid).toEqual([10]);
});

describe('answers', () => {
  const store = scratch();
  let [base, json, text] = [];
  beforeAll(async () => {
    const repo = repository();
    base = repo.commit({
      '.github/CODEOWNERS': '/api/ @org/api\n/api/db/ @dba\n/api/*.[ch] @c\n',
      CODEOWNERS: '* @unread\n',
      'api/Dockerfile': 'FROM node\nCOPY . .\nCMD ["node", "main.ts"]\n',
      'api/main.ts': 'export function serve() {}\n',
      'api/db/pool.ts': 'export function connect() {}\n',
      'tool.ts': 'export function lint() {}\n',
    });
    await digestDir(repo.dir, { store });
    repo.commit({
      '.github/CODEOWNERS': null,
      CODEOWNERS: '[Mine] @me\n*\n',
      'api/db/pool.ts': null,
      'pool.ts': 'export function connect() {}\n',
    });
    ({ json, text } = askerOf(await digestDir(repo.dir, { store })));
  });

  test('context names the owners of the file, and the lines that are not valid', async () => {
    const answer = await text(context, { name: 'connect', ref: base });
    expect(answer).toContain('owners: @dba  [.github/CODEOWNERS:2]');
    expect(answer).toContain("By GitHub's rules, .github/CODEOWNERS is not valid at line 3");
    expect((await json(context, { name: 'lint', ref: base })).owners).toEqual([]);
    expect((await json(context, { name: 'lint' })).owners).toEqual([
      { owners: ['@me'], section: 'Mine', optional: false, file: 'CODEOWNERS', line: 2 },
    ]);
  });

  test('services names those of the folder, and of its parts', async () => {
    expect(await text(services, { ref: base })).toMatch(/api\/ .*owners @org\/api/);
    expect(await text(services, { name: 'api', ref: base })).toContain('1 file in it, such as api/db/pool.ts: @dba');
  });

  test('a change has the owners that its base gives, under both names of a renamed file', async () => {
    const { owners, notes } = await json(affected, { vs: base });
    expect(owners).toMatchObject([
      { owners: ['@dba'], files: ['api/db/pool.ts'] },
      { owners: [], files: ['.github/CODEOWNERS', 'CODEOWNERS', 'pool.ts'] },
    ]);
    expect(notes.join()).toContain('those before the change');
  });
});
