import { openStore } from '../../builder/store/location.ts';
import { writeCode } from '../../builder/write/code.ts';
import { renderJson } from '../../src/answer/render.ts';
import { renderText } from '../../src/answer/text.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { verbs } from '../../src/verbs/index.ts';
import { publish } from '../store/fixture.ts';
import { scratch } from '../support/repository.ts';

export const verbNamed = (name) => verbs.find((verb) => verb.name === name);

/** Asks a store, or the folder of one, in this process. */
export function asking(where) {
  const store = typeof where === 'string' ? openStore(where) : where;
  const json = async (verb, input = {}) => JSON.parse(renderJson(await ask(verbNamed(verb), input, { store }, 'json')));
  const text = async (verb, input = {}) => renderText(await ask(verbNamed(verb), input, { store }));
  /** Every page of a JSON answer. */
  const pages = async (verb, input) => {
    const all = [await json(verb, input)];
    while (all.at(-1).cursor) all.push(await json(verb, { ...input, cursor: all.at(-1).cursor }));
    return all;
  };
  /** Runs the continuing call of a text answer. Its words need no quotes. */
  const follow = (answer) => {
    const [verb, ...words] = /continue: (.*)/.exec(answer)[1].split(' ');
    const input = Object.fromEntries(verbNamed(verb).positional.map((name) => [name, words.shift()]));
    while (words.length) input[words.shift().slice(2).replace('-', '_')] = words.shift();
    return text(verb, input);
  };
  return { store, json, text, pages, follow };
}

/** Writes a graph as a plugin might give it, and returns the store's folder. */
export async function storeOf(graph, texts = {}, options = {}) {
  const files = Object.entries(texts).map(([path, text]) => {
    const bytes = Buffer.from(text);
    return { path, oid: '0'.repeat(40), size: bytes.length, kind: 'text', bytes };
  });
  const store = options.store ?? scratch();
  const fill = (db) => writeCode(db, { graph, files, problems: [], notes: [] });
  await publish(store, { meta: { committedAt: null }, fill, ...options });
  return store;
}

export function node(key, properties = {}, label = 'Function', extraLabels = []) {
  const name = key.split('.').at(-1);
  return { key, label, extraLabels, properties: { name, file: 'a.x', line: 1, end_line: 1, ...properties } };
}

export const edge = (src, dst, type = 'CALLS', properties = { line: 1 }) => ({ src, dst, type, properties });
