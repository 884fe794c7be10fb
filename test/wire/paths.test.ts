import fc from 'fast-check';
import { expect, test } from 'vitest';
import { routePaths } from '../../builder/wire/http/model/paths.ts';
import { destinationsOf } from '../../builder/wire/http/model/urls.ts';
import { matchAll } from '../../src/query/wire/match.ts';

const seeded = { seed: 5, numRuns: 300 };
const word = fc.stringMatching(/^[a-z][a-z0-9-]{0,5}[a-z]$/);
/** A literal, or null for a variable. */
const segments = fc.array(fc.option(word, { freq: 3 }), { maxLength: 5 });
const SPELLINGS = [':id', ':id(\\d+)', ':id{[0-9]+}', '{id}', '{id:[0-9]{1,2}}', '{id:int}', '<id>', '<int:id>'];
const spell = (parts, variable) => `/${parts.map((part) => part ?? variable).join('/')}`;

test('every spelling of a route gives one path, which is its own normal form', () => {
  const slashes = fc.constantFrom('', '/', '//');
  fc.assert(
    fc.property(segments, fc.constantFrom(...SPELLINGS), slashes, slashes, (parts, variable, before, after) => {
      const path = spell(parts, '{}');
      expect(routePaths(before + spell(parts, variable) + after)).toEqual([{ path }]);
      expect(routePaths(path)).toEqual([{ path }]);
    }),
    seeded,
  );
});

test('a request for a route reaches it, whatever its base, query and variables', () => {
  const base = fc.constantFrom('', '\0', 'http://localhost:3000', 'http://orders', 'https://\0:\0');
  const end = fc.constantFrom('', '/', '?a=/b', '?\0', '#top');
  fc.assert(
    fc.property(word, segments, base, fc.constantFrom('\0', '42', '{id}'), end, (first, rest, from, value, after) => {
      const parts = [first, ...rest];
      const [target] = destinationsOf([from + spell(parts, value) + after]);
      const route = { side: 'serves', method: 'GET', path: spell(parts, '{}'), test: false };
      const longer = { ...route, path: `${route.path}/more` };
      const sites = [route, longer, { side: 'requests', method: 'GET', ...target, test: false }];
      const [{ routes }] = matchAll([{ plane: 'p', sites, prefixes: [], hosts: [] }]);
      expect(routes.map(({ path }) => path)).toEqual([route.path]);
    }),
    seeded,
  );
});

test('any text normalises to a path with no empty segment', () => {
  const text = fc.string({ unit: fc.constantFrom(...'/{}<>:*?.()[]\\ab\0 #$'), maxLength: 40 });
  fc.assert(
    fc.property(text, (written) => {
      const paths = [...routePaths(written), ...destinationsOf([written]).filter(({ path }) => path !== '')];
      expect(paths.length).toBeGreaterThan(0);
      for (const { path } of paths) expect(path).toMatch(/^\/$|^(\/[^/\0]+)+$/);
    }),
    seeded,
  );
});
