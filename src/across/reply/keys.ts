import { groupBy } from '../../collections.ts';
import { type Link, MEMBERSHIP, readEdges, readLinks } from '../../snapshot/code/edges.ts';
import { nodesByKey, nodesExportedAs, packagesAt } from '../../snapshot/code/names.ts';
import { readNodes } from '../../snapshot/code/nodes.ts';
import { codeMeta, isDerived } from '../../snapshot/code/schema.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Dependency, KeyUse, Referrer } from '../lookup.ts';

/** Over all keys of one reply. The totals count the rest. */
const MOST_REFERRERS = 5_000;
const LINES_KEPT = 50;

/** Of several edges from one symbol, a call says the most and an import the least. */
const rankOf = ({ type }: Link): number => (type === 'CALLS' ? 0 : type === 'IMPORTS' ? 2 : 1);

/** One link from each symbol, in the order of ids: production code before tests. */
function strongest(links: readonly Link[]): Link[] {
  const sorted = [...links].sort((a, b) => a.src - b.src || rankOf(a) - rankOf(b));
  return sorted.filter(({ src }, i) => src !== sorted[i - 1]?.src);
}

/** For each key that this plane knows: whether it declares the key, and what refers to its stand-in. */
export async function usesOf(snapshot: Snapshot, keys: readonly string[]): Promise<KeyUse[]> {
  const [named, exported] = await Promise.all([nodesByKey(snapshot, keys), nodesExportedAs(snapshot, keys)]);
  const standIns = named.map((nodes) => nodes.filter(({ external }) => external).map(({ id }) => id));
  const links = await readLinks(snapshot, standIns.flat(), 'in');
  const into = groupBy(
    links.filter(({ type }) => !isDerived(type) && !MEMBERSHIP.includes(type)),
    ({ dst }) => dst,
  );
  let room = MOST_REFERRERS;
  const found = keys.flatMap((key, i) => {
    const all = strongest((standIns[i] ?? []).flatMap((id) => into.get(id) ?? []));
    const holds = [...(named[i] ?? []), ...(exported[i] ?? [])].some(({ external }) => !external);
    const shown = all.slice(0, room);
    room -= shown.length;
    const tests = all.filter(({ src }) => src >= codeMeta(snapshot).firstTest).length;
    return holds || all.length ? [{ key, holds, shown, production: all.length - tests, tests }] : [];
  });
  const nodeAt = await readNodes(
    snapshot,
    found.flatMap(({ shown }) => shown.map(({ src }) => src)),
  );
  const referrerOf = ({ src, type, lines }: Link): Referrer => {
    const { key, label, file, line, endLine, test } = nodeAt(src);
    return { key, label, file, line, endLine, test, type, lines: lines.slice(0, LINES_KEPT) };
  };
  return found.map(({ shown, ...use }) => ({ ...use, referrers: shown.map(referrerOf) }));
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
