import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { frameworks as builtIn, frontEndOf } from '../../builder/frameworks/index.ts';
import { allEdges } from '../../builder/graph/edge-table.ts';
import { extensionOf, languageOf, languages } from '../../builder/languages/index.ts';
import { actualSite, link, loadStubs, translatedFiles } from '../../builder/link/api.ts';
import { treeOf } from '../../builder/source/tree.ts';

export const LIBRARIES = fileURLToPath(new URL('../../builder/libraries', import.meta.url));

const stubFacts = new Map();
const frontEnds = new Map();

/** A grammar that is loaded anew for each file exhausts the wasm runtime after some hundreds. */
export function loadedOnce(language) {
  if (!frontEnds.has(language)) frontEnds.set(language, frontEndOf(language));
  return frontEnds.get(language);
}

export async function parseStub(language, path, text) {
  if (!stubFacts.has(text)) stubFacts.set(text, (await loadedOnce(language))(text, extensionOf(path)));
  return stubFacts.get(text);
}

/** Parses and links files in this process. `order` rearranges them first, and `libraries` is the folder of stubs. */
export async function linkFiles(
  files,
  { check = false, frameworks = builtIn, order = (parsed) => parsed, libraries = LIBRARIES } = {},
) {
  const tree = treeOf(files);
  const parsed = [];
  for (const path of tree.paths) {
    const language = languageOf(path);
    if (language) parsed.push({ path, language, facts: (await loadedOnce(language))(files[path], extensionOf(path)) });
  }
  const parse = async (_, extension, code) => (await loadedOnce(languageOf(`.${extension}`)))(code, extension);
  parsed.push(...(await translatedFiles(tree, frameworks, parse)));
  const ordered = order(parsed.sort((a, b) => (a.path < b.path ? -1 : 1)));
  const stubs = await loadStubs(tree, ordered, { languages, parse: parseStub, root: libraries });
  const linked = await link(tree, ordered, { frameworks, languages, check, stubs });
  return {
    ...linked,
    graph: { nodes: linked.graph.nodes, edges: allEdges(linked.graph), explained: linked.graph.explained },
    sites: linked.graph.sites,
    explained: linked.graph.explained,
    parsed,
    stubs,
    tree,
  };
}

/** Each site of one type with where its edge ends: `file:line` of a declaration, `external KEY` or `unresolved`. */
export function sitesOf({ nodes, edges }, wanted) {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  return edges
    .filter(({ type }) => type === wanted)
    .map(({ src, dst, properties }) => {
      const { label, extraLabels, key, properties: to } = byKey.get(dst);
      let target = `${to.file}:${properties._target_line ?? to._name_line}`;
      if (label === 'UnresolvedRef') target = 'unresolved';
      else if (extraLabels.includes('External')) target = `external ${key}`;
      return { site: `${byKey.get(src).properties.file}:${properties.line}`, name: to.name, target, properties };
    });
}

export const callsOf = (graph) => sitesOf(graph, 'CALLS');

/**
 * Checks source with markers in its comments. `@def a` names a line's declaration. `@calls a, b` says that the line
 * calls exactly those among the tree's declarations, `@calls none` that it calls none of them. `@external KEY` says that
 * one of its calls goes to that stand-in, and `@unresolved` that one is in the ledger. `@reads`, `@writes` and `@types`
 * are like `@calls` for other uses, and `@open x` says that a use of the name `x` is in the ledger. Returns the graph.
 */
export async function check(files, options = undefined) {
  const { graph, linkers } = await linkFiles(files, options);
  const calls = callsOf(graph);
  const uses = [
    ...sitesOf(graph, 'REFERENCES').map((use) => ({ ...use, kind: use.properties._access ? 'writes' : 'reads' })),
    ...sitesOf(graph, 'USES_TYPE').map((use) => ({ ...use, kind: 'types' })),
  ];
  const lines = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').map((line, i) => ({ place: `${path}:${i + 1}`, line })),
  );
  const names = new Map(lines.map(({ place, line }) => [place, /@def (\w+)/.exec(line)?.[1]]));
  const [got, wanted] = [[], []];
  for (const { place, line } of lines) {
    const targets = calls.filter(({ site }) => site === place).map(({ target }) => target);
    const listed = /@calls (\w+(?:, \w+)*)/.exec(line)?.[1];
    if (listed) {
      const internal = targets.filter((target) => names.has(target)).map((target) => names.get(target) ?? target);
      wanted.push(`${place} calls ${listed.split(', ').sort().join(', ')}`);
      got.push(`${place} calls ${[...new Set(internal)].sort().join(', ') || 'none'}`);
    }
    for (const [, kind, list] of line.matchAll(/@(reads|writes|types) (\w+(?:, \w+)*)/g)) {
      const found = uses.filter((use) => use.site === place && use.kind === kind && names.has(use.target));
      const named = new Set(found.map(({ target }) => names.get(target) ?? target));
      wanted.push(`${place} ${kind} ${list.split(', ').sort().join(', ')}`);
      got.push(`${place} ${kind} ${[...named].sort().join(', ') || 'none'}`);
    }
    for (const [, name] of line.matchAll(/@open (\w+)/g)) {
      const open = uses.some((use) => use.site === place && use.name === name && use.target === 'unresolved');
      wanted.push(`${place} open ${name}`);
      got.push(`${place} ${open ? 'open' : 'not in the ledger:'} ${name}`);
    }
    for (const [, other] of line.matchAll(/@(external \S+|unresolved)/g)) {
      wanted.push(`${place} ${other}`);
      got.push(`${place} ${targets.includes(other) ? other : targets.join(', ')}`);
    }
  }
  expect(wanted.length, 'the source has no markers').toBeGreaterThan(0);
  expect(got).toEqual(wanted);
  const sites = linkers
    .flatMap(({ units }) => units)
    .flatMap((unit) => (unit.library ? [] : unit.facts.sites.filter((site) => actualSite(unit, site)[0] === 'CALLS')));
  const spelled = calls.filter(({ properties }) => properties._resolved_by !== 'template');
  expect(spelled.length, 'each call site is one edge').toBe(sites.length);
  return graph;
}

/** The lines, as `file:line`, where a word stands and is neither a declaration, a local nor a site with an edge. */
export async function unexplained(files, word) {
  const { explained } = (await linkFiles(files)).graph;
  const places = [...explained].flatMap(([path, offsets]) =>
    [...files[path].matchAll(new RegExp(`\\b${word}\\b`, 'g'))]
      .filter(({ index }) => !offsets.includes(index))
      .map(({ index }) => `${path}:${files[path].slice(0, index).split('\n').length}`),
  );
  return [...new Set(places)];
}
