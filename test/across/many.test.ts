import { expect, test } from 'vitest';
import { openStore } from '../../builder/store/location.ts';
import { renderMarkdown } from '../../src/answer/markdown.ts';
import { renderText } from '../../src/answer/text.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { verbs } from '../../src/verbs/index.ts';
import { dependentsOf, storeOf } from './support.ts';

const USERS = 20;
const users = Array.from({ length: USERS }, (_, i) => `export function use${i}(x) { x.round(); return round(1); }\n`);
const folder = openStore(
  await storeOf({
    lib: { 'package.json': '{"name":"@s/lib","main":"i.ts"}', 'i.ts': 'export function round(x) { return x; }' },
    app: {
      'package.json': '{"name":"app","dependencies":{"@s/lib":"1"}}',
      'i.ts': `import { round } from '@s/lib';\n${users.join('')}`,
    },
  }),
);

let opened = 0;

/** Copies of one consumer stand in for many digests. Planes whose names begin with `down` cannot be read. */
function askAmong(names, verb, input, format) {
  const store = {
    planes: async () => ['lib', ...names],
    open: (entry) => folder.open(entry).finally(() => opened++),
    async catalog(plane) {
      if (plane.startsWith('down')) throw new EdgeplaneError('unavailable', 'storage failed');
      return plane === 'lib' ? folder.catalog(plane) : { ...(await folder.catalog('app')), plane };
    },
  };
  const asked = verbs.find(({ name }) => name === verb);
  return ask(asked, { plane: 'lib', across: 'all', ...input }, { store }, format);
}
const named = (prefix, length) => Array.from({ length }, (_, i) => `${prefix}-service-${i}`);
const planes = [...named('up', 300), ...named('down', 300)];

test.each([
  ['impact', { name: 'round' }],
  ['affected', { files: ['i.ts'] }],
])('%s over 600 planes keeps to its budget, lists dependents and counts what it leaves out', async (verb, input) => {
  const answer = await askAmong(planes, verb, input, 'text');
  for (const [render, budget, least] of [
    [renderText, 24_000, 150],
    [renderText, 3_000, 5],
    [renderMarkdown, 24_000, 150],
  ]) {
    const text = render({ ...answer, budget });
    expect(text.length).toBeLessThan(budget);
    expect(new Set(text.match(/up-service-\d+(?=.*i\.use)/g)).size).toBeGreaterThan(least);
    expect(text).toMatch(/of 6300 shown; continue: .*300 reaching, 300 unreadable.*295 more planes could not be read/s);
  }
});

test('the cursor of a JSON answer leads through every dependent once', async () => {
  const first = (await askAmong(planes, 'impact', { name: 'round' }, 'json')).data;
  const second = (await askAmong(planes, 'impact', { name: 'round', cursor: first.cursor }, 'json')).data;
  const all = [first, second].flatMap(dependentsOf);
  expect([all.length, new Set(all).size, second.cursor]).toEqual([300 * USERS, 300 * USERS, null]);
  expect(first.across.unread).toHaveLength(300);
});

test('without an index, impact opens a plane once for each distance, however many planes it walks on from', async () => {
  opened = 0;
  await askAmong(named('up', 30), 'impact', { name: 'round', depth: 2 }, 'json');
  expect(opened).toBeGreaterThan(60);
  expect(opened).toBeLessThan(100);
});
