import { openStore } from '../../builder/store/location.ts';
import { renderJson } from '../../src/answer/render.ts';
import { renderText } from '../../src/answer/text.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { historyOf } from '../../src/snapshot/git/history.ts';
import { openSnapshot } from '../../src/store/open.ts';

/** The history plane that a digest wrote. */
export async function historyIn(report) {
  const store = openStore(report.store);
  return historyOf(await openSnapshot(store, await store.catalog(report.plane)));
}

/** Asks verbs of what a digest wrote. */
export function askerOf(report) {
  const scope = { store: openStore(report.store) };
  return {
    json: async (verb, input = {}) => JSON.parse(renderJson(await ask(verb, input, scope, 'json'))),
    text: async (verb, input = {}) => renderText(await ask(verb, input, scope, 'text')),
  };
}
