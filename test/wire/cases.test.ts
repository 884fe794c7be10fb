import { expect, test } from 'vitest';
import cases from '../cases/wire.json' with { type: 'json' };
import { matchRepositories } from './support.ts';

const named = ({ plane, method, path }) => `${plane} ${method} ${path}`;
const distinct = (items) => [...new Set(items)].sort();

test('the cases are all there', () => expect(cases).toHaveLength(24));

test.each(cases)('$id', async ({ repos, serves, requests }) => {
  const { planes, matches } = await matchRepositories(repos);
  const served = planes.flatMap(({ plane, sites }) =>
    sites.filter(({ side, test }) => side === 'serves' && !test).map((site) => named({ ...site, plane })),
  );
  expect(distinct(served)).toEqual(distinct(serves));
  const reachedFrom = (at) => {
    const [, place, first, last = first] = at.match(/^(.*):(\d+)(?:-(\d+))?$/);
    const here = matches.filter(
      ({ request: { plane, file, line } }) => `${plane}:${file}` === place && line >= +first && line <= +last,
    );
    return distinct(here.flatMap(({ routes }) => routes.map(named)));
  };
  expect(requests.map(({ at }) => [at, ...reachedFrom(at)].join(' '))).toEqual(
    requests.map(({ at, reaches }) => [at, ...distinct(reaches)].join(' ')),
  );
});
