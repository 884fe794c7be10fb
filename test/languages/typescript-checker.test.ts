import { expect, test } from 'vitest';
import { languageOf } from '../../builder/languages/index.ts';
import { ask, LIMITS } from '../../builder/languages/typescript/rules/check/check.ts';
import { callsOf, check, linkFiles } from '../support/link.ts';

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "~/*": ["./src/*"] } } }',
  'src/Päts.ts': `// 🐈 shifts every byte offset
    export class Cat { kind = 'cat' as const; speak() {} } // @def cat
    export class Dog { kind = 'dog' as const; speak() {} } // @def dog
    export type Lazy<T> = { [K in keyof T]: NonNullable<T[K]> };`,
  'src/use.ts': `import type { Cat, Dog, Lazy } from '~/Päts'; // 🐕
    export function use(pet: Cat | Dog, lazy: Lazy<{ dog: Dog }>, loose: any) {
      if (pet.kind === 'cat') pet.speak(); // @calls cat
      lazy.dog.speak(); // @calls dog
      lazy.dog.kind; // @reads dog
      pet.speak(); // @unresolved
      loose.speak(); // @unresolved
    }`,
  'src/plain.js': `/** @param {import('./Päts').Cat} cat */
    export function plain(cat) { cat.speak(); } // @calls cat`,
};

test('the checker binds what only a compiler can, and nothing through any or a union', async () => {
  const graph = await check(FILES, { check: true });
  const bound = callsOf(graph).filter(({ target }) => target !== 'unresolved');
  expect(bound.map(({ properties }) => properties._resolved_by)).toEqual(['checker', 'checker', 'checker']);
});

test.each([
  [{ work: -1 }, 'it reached its cap on work'],
  [{ seconds: 0 }, 'it timed out after 0 s'],
  [{ text: 10 }, 'their files and imports exceed'],
])('past the limit %o it only leaves a note', async (limit, why) => {
  const {
    projects,
    linkers: [linker],
  } = await linkFiles(FILES);
  const questions = new Map([[linker.unit('src/use.ts'), [FILES['src/use.ts'].indexOf('speak')]]]);
  const { bindings, notes } = await ask(projects.get(languageOf('.ts')).project, questions, { ...LIMITS, ...limit });
  expect(bindings).toEqual([]);
  expect(notes).toEqual([expect.stringContaining(`left 1 of 1 open sites unasked: ${why}`)]);
});
