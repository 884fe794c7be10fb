// Runs the small repositories of test/cases, whose answers are known. A case has `files`, or `repos` by name.
import { expect } from 'vitest';
import { render } from '../ops/support.ts';
import { matchRepositories } from '../wire/support.ts';
import { callsOf, linkFiles } from './link.ts';

export const reposOf = ({ repos, files }) => repos ?? { app: files };

export function expectCalls({ calls, never }, found) {
  const has = (call) => found.some(({ site, target }) => site === call.site && target === call.target);
  expect({ missing: calls.filter((call) => !has(call)), wrong: never.filter(has) }).toEqual({ missing: [], wrong: [] });
}

/** `calls` are edges that must be there, and `never` those that must not. */
export async function checkCalls(each) {
  expectCalls(each, callsOf((await linkFiles(each.files)).graph));
}

/** Whether a case names only images, in one commit, so that it needs no history to tell where they came from. */
export function needsNoHistory(each) {
  const [commits, ...others] = Object.values(reposOf(each));
  const isOneCommit = others.length === 0 && (!Array.isArray(commits) || commits.length === 1);
  return isOneCommit && !each.secrets && each.images.every(({ provenance }) => !provenance);
}

/** `images` must be among those that the manifests render to, and `never` must not. */
export async function checkImages(each) {
  const [[name, commits]] = Object.entries(reposOf(each));
  const { graph } = await render(Array.isArray(commits) ? commits[0].files : commits, { names: [name] });
  const found = graph.containers.map(({ image }) => image);
  for (const { image } of each.images) expect(found).toContain(image);
  for (const image of each.never ?? []) expect(found).not.toContain(image);
}

const named = ({ plane, method, path }) => `${plane} ${method} ${path}`;
const distinct = (items) => [...new Set(items)].sort();

/** Whether a place lies in a range, which is written `plane:file:first-last`. */
function isWithin(range, { plane, file, line }) {
  const [, place, first, last = first] = range.match(/^(.*):(\d+)(?:-(\d+))?$/);
  return `${plane}:${file}` === place && line >= +first && line <= +last;
}

const reachedFrom = (matches, at) => matches.flatMap(({ request, routes }) => (isWithin(at, request) ? routes : []));

/** `serves` are all the routes, and each of `requests` has all that the requests at its place reach. */
export async function checkWire(each) {
  const { planes, matches } = await matchRepositories(reposOf(each));
  const served = planes.flatMap(({ plane, sites }) =>
    sites.filter(({ side, test }) => side === 'serves' && !test).map((site) => named({ ...site, plane })),
  );
  expect(distinct(served)).toEqual(distinct(each.serves));
  expect(each.requests.map(({ at }) => [at, ...distinct(reachedFrom(matches, at).map(named))].join(' '))).toEqual(
    each.requests.map(({ at, reaches }) => [at, ...distinct(reaches)].join(' ')),
  );
}

/** Each of `links` is a call, with the places of all the handlers that it reaches. */
export async function checkLinks(each) {
  const { matches } = await matchRepositories(reposOf(each));
  for (const { at, to } of each.links) {
    const handlers = reachedFrom(matches, at).map((route) => ({ ...route, ...route.handler }));
    const found = handlers.map(
      (one) => to.find((range) => isWithin(range, one)) ?? `${one.plane}:${one.file}:${one.line}`,
    );
    expect(distinct(found), at).toEqual(distinct(to));
  }
}
