// Answers another plane's questions about keys and packages: what in this plane uses them.

import { groupBy, pluck } from '../../common/collections.ts';
import { codeMeta, MEMBERSHIP } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type Link, readEdges, readLinks } from '../../snapshot/code/edges.ts';
import { readNamesakes } from '../../snapshot/code/ledger.ts';
import { nodesByKey, nodesExportedAs, packagesAt } from '../../snapshot/code/names.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import { isUse } from '../walk/steps.ts';
import type { Dependency, KeyUse, Referrer, Reply } from './lookup.ts';
import { INHERITS } from './names.ts';

/** The most referrers over all keys of one reply, so that thirty replies fit in memory. The totals count the rest. */
const MAX_REFERRERS = 1_000;
const LINES_KEPT = 50;
const MEMBER = /^(.+)(?:\.|::)([^.:/()]+)$/;

/** The type whose member a key names. */
export const ownerOf = (key: string): string | undefined => MEMBER.exec(key)?.[1];

type LinksInto = (name: string) => Link[];
type Use = Pick<Link, 'src' | 'type' | 'lines'>;

/** Of several edges from one symbol, a call says the most and an import the least. */
const rankOf = ({ type }: Use): number => (type === 'CALLS' ? 0 : type === 'IMPORTS' ? 3 : type === 'EXTENDS' ? 1 : 2);

/** One use from each symbol, in the order of ids: production code before tests. */
function strongest(uses: readonly Use[]): Use[] {
  const sorted = [...uses].sort((a, b) => a.src - b.src || rankOf(a) - rankOf(b));
  return sorted.filter(({ src }, i) => src !== sorted[i - 1]?.src);
}

/** The links into each name's stand-in. */
async function linksInto(snapshot: Snapshot, named: ReadonlyMap<string, CodeNode[]>): Promise<LinksInto> {
  const standIns = (nodes: CodeNode[] = []): number[] => nodes.filter(({ external }) => external).map(({ id }) => id);
  const links = await readLinks(snapshot, [...named.values()].flatMap(standIns), 'in');
  const into = groupBy(links.filter(isUse), ({ dst }) => dst);
  return (name) => standIns(named.get(name)).flatMap((id) => into.get(id) ?? []);
}

/** A digest cannot see the members of a base outside the tree. The key `Base.member` tells of one, and so of overrides. */
async function overridesOf(snapshot: Snapshot, owners: string[], into: LinksInto): Promise<(key: string) => Use[]> {
  const heirsOf = (owner: string): number[] =>
    into(owner).flatMap(({ type, src }) => (INHERITS.includes(type) ? src : []));
  const members = await readLinks(snapshot, owners.flatMap(heirsOf), 'out', MEMBERSHIP);
  const nodeAt = await readNodes(snapshot, pluck(members, 'dst'));
  const named = groupBy(members, ({ src, dst }) => `${src} ${nodeAt(dst).name}`);
  return (key) => {
    const [, owner = '', member] = MEMBER.exec(key) ?? [];
    const found = heirsOf(owner).flatMap((heir) => named.get(`${heir} ${member}`) ?? []);
    return found.flatMap(({ dst }) =>
      nodeAt(dst).label === 'Method' ? { src: dst, type: 'OVERRIDES', lines: [] } : [],
    );
  };
}

/** A file's import says nothing more once a use in that file is listed. */
function withoutImports(referrers: readonly Referrer[]): Referrer[] {
  const using = new Set(referrers.filter(({ type }) => type !== 'IMPORTS').map(({ file }) => file));
  return referrers.filter(({ type, file }) => type !== 'IMPORTS' || !using.has(file));
}

/** For each key that this plane knows: whether it declares the key, and what refers to its stand-in. */
export async function usesOf(snapshot: Snapshot, keys: readonly string[]): Promise<KeyUse[]> {
  const owners = [...new Set(keys.flatMap((key) => ownerOf(key) ?? []))];
  const names = [...new Set([...keys, ...owners])];
  const [nodes, exported] = await Promise.all([nodesByKey(snapshot, names), nodesExportedAs(snapshot, keys)]);
  const named = new Map(names.map((name, i) => [name, nodes[i] ?? []]));
  const into = await linksInto(snapshot, named);
  const overrides = await overridesOf(snapshot, owners, into);
  let room = MAX_REFERRERS;
  const found = keys.flatMap((key, i) => {
    const all = strongest([...into(key), ...overrides(key)]);
    const holds = [...(named.get(key) ?? []), ...(exported[i] ?? [])].some(({ external }) => !external);
    const shown = all.slice(0, room);
    room -= shown.length;
    return holds || all.length ? [{ key, holds, shown, rest: all.slice(shown.length) }] : [];
  });
  const listed = found.flatMap(({ shown }) => pluck(shown, 'src'));
  const nodeAt = await readNodes(snapshot, listed);
  const referrerOf = ({ src, type, lines }: Use): Referrer => {
    const { key, label, file, line, endLine, test } = nodeAt(src);
    return { key, label, file, line, endLine, test, type, lines: lines.slice(0, LINES_KEPT) };
  };
  return found.map(({ key, holds, shown, rest }) => {
    const referrers = withoutImports(shown.map(referrerOf));
    const flags = [...referrers.map(({ test }) => test), ...rest.map(({ src }) => src >= codeMeta(snapshot).firstTest)];
    const tests = flags.filter(Boolean).length;
    return { key, holds, referrers, production: flags.length - tests, tests };
  });
}

/** How often each of these names is used here with nothing bound to it. */
export async function countNamesakes(snapshot: Snapshot, names: readonly string[]): Promise<Reply['namesakes']> {
  const counts = await Promise.all(
    names.map(async (name) => {
      const { production, tests } = await readNamesakes(snapshot, name);
      return { name, sites: production + tests };
    }),
  );
  return counts.filter(({ sites }) => sites > 0);
}

/** What this plane's manifests say of these packages. One that a manifest here publishes is no outside dependency. */
export async function dependenciesOn(snapshot: Snapshot, coordinates: readonly string[]): Promise<Dependency[]> {
  const packages = (await packagesAt(snapshot, coordinates)).flat().filter(({ external }) => external);
  const coordinateOf = new Map(packages.map(({ id, key }) => [id, key]));
  const dependents = await readLinks(snapshot, coordinateOf.keys(), 'in', ['DEPENDS_ON']);
  const edges = await readEdges(snapshot, new Set(dependents.map(({ src }) => src)), 'DEPENDS_ON');
  return edges.flatMap(({ dst, properties: { version, scope, manifest, line } }) => {
    const coordinate = coordinateOf.get(dst);
    if (coordinate === undefined) return [];
    const stated = { version: typeof version === 'string' ? version : null, scope: String(scope ?? 'runtime') };
    return [{ coordinate, ...stated, manifest: String(manifest ?? ''), line: typeof line === 'number' ? line : null }];
  });
}
