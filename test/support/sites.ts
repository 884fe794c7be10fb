import { expect } from 'vitest';
import { loadParser } from '../../builder/syntax/syntax.ts';
import { callsOf, linkFiles } from './link.ts';

/** The edges of one type, each as its two keys. */
export const pairs = ({ edges }, type) =>
  edges.filter((edge) => edge.type === type).map(({ src, dst }) => `${src} ${dst}`);

/** Checks that a file gives as many call edges, ledger entries included, as its syntax tree has calls. */
export async function countedSites(path, text, grammar, isCall) {
  const nodes = [(await loadParser(grammar))(text).root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  const calls = callsOf((await linkFiles({ [path]: text })).graph);
  expect(calls.length).toBe(nodes.filter(isCall).length);
  expect(calls.length).toBeGreaterThan(1);
}
