// The names by which another repository can refer to this one's declarations.
import { append, groupBy, pluck } from '../../common/collections.ts';
import { CONSTRUCTS, codeMeta, DISPATCHES, MEMBERSHIP } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type Link, readLinks } from '../../snapshot/code/edges.ts';
import { type CodeNode, readDetails, readNodes } from '../../snapshot/code/nodes.ts';

/** How a name that is not a declaration's own still leads to it. */
export type Detour = 'dispatch' | 'construction' | 'inheritance';

export interface OutsideName {
  name: string;
  node: CodeNode;
  through?: Detour;
}

export const INHERITS: readonly string[] = ['EXTENDS', 'IMPLEMENTS'];
const MAX_HEIRS = 200;

/** The types that derive from each of these, nearest first, each with the one that it derives from. */
async function heirsOf(snapshot: Snapshot, types: readonly number[]): Promise<Map<number, Link[]>> {
  const links: Link[] = [];
  const seen = new Set(types);
  for (let frontier = [...seen]; frontier.length && links.length < MAX_HEIRS; ) {
    const found = await readLinks(snapshot, frontier, 'in', INHERITS);
    const next = found.filter(({ src }) => src < codeMeta(snapshot).firstTest).slice(0, MAX_HEIRS - links.length);
    links.push(...next);
    frontier = next.map(({ src }) => src).filter((id) => seen.size < seen.add(id).size);
  }
  return groupBy(links, ({ dst }) => dst);
}

/** Pairs each member with the subtypes of its owner that inherit it, stopping where one overrides it. */
async function inheritors(snapshot: Snapshot, into: readonly Link[]): Promise<[member: number, type: number][]> {
  const owned = into.filter(({ type }) => MEMBERSHIP.includes(type));
  const overrides = into.filter(({ type }) => type === 'OVERRIDES');
  const [heirs, holders] = await Promise.all([
    heirsOf(snapshot, pluck(owned, 'src')),
    readLinks(snapshot, pluck(overrides, 'src'), 'in', MEMBERSHIP),
  ]);
  const holderOf = new Map(holders.map(({ src, dst }) => [dst, src]));
  const overriding = new Set(overrides.map(({ src, dst }) => `${holderOf.get(src)} ${dst}`));
  return owned.flatMap(({ src: owner, dst: member }) => {
    const line = new Set([owner]);
    for (const type of line) {
      for (const { src } of heirs.get(type) ?? []) if (!overriding.has(`${src} ${member}`)) line.add(src);
    }
    return [...line].slice(1).map((type): [number, number] => [member, type]);
  });
}

async function namesById(snapshot: Snapshot, nodes: readonly CodeNode[]): Promise<Map<number, string[]>> {
  const details = await readDetails(snapshot, nodes);
  return new Map(
    nodes.map(({ id, key }, i) => {
      const exported = details[i]?.properties.exported_as;
      return [id, [key.replace(/@external$/, ''), ...(Array.isArray(exported) ? exported.map(String) : [])]];
    }),
  );
}

/**
 * Each name once, for the first of `ids` that it leads to: a declaration's key and exported names; those of a method
 * that it overrides, and of the type that it constructs; and its own name on each type that inherits it.
 */
export async function outsideNames(snapshot: Snapshot, ids: readonly number[]): Promise<OutsideName[]> {
  const into = await readLinks(snapshot, ids, 'in', [...MEMBERSHIP, 'OVERRIDES', DISPATCHES, CONSTRUCTS]);
  const { firstStandIn } = codeMeta(snapshot);
  // A base from outside, such as Runnable.run, is called by every repository for its own reasons.
  const standing = into.filter(({ type, src }) => (type === DISPATCHES || type === CONSTRUCTS) && src < firstStandIn);
  const inherited = await inheritors(snapshot, into);
  const needed = new Set([...ids, ...standing.map(({ src }) => src), ...inherited.map(([, type]) => type)]);
  const nodeAt = await readNodes(snapshot, needed);
  const names = await namesById(snapshot, [...needed].map(nodeAt));
  const found = new Map<number, OutsideName[]>();
  const add = (id: number, from: number, through?: Detour, suffix = ''): void => {
    for (const name of names.get(from) ?? []) append(found, id, { name: name + suffix, node: nodeAt(id), through });
  };
  for (const id of ids) add(id, id);
  for (const { src, type, dst } of standing) add(dst, src, type === DISPATCHES ? 'dispatch' : 'construction');
  for (const [member, type] of inherited) {
    const { key, name, label } = nodeAt(member);
    if (label !== 'Constructor') add(member, type, 'inheritance', (key.includes(`::${name}`) ? '::' : '.') + name);
  }
  const seen = new Set<string>();
  return ids.flatMap((id) => found.get(id) ?? []).filter(({ name }) => seen.size < seen.add(name).size);
}
