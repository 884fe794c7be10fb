// Tells which of a package's exports no other repository uses. A consumer's digest cannot see the package's types, so an
// edge is not the only sign of a use. An export is taken as used if another plane refers to it or takes its module as a
// value, or if its name is a word in any plane that depends on the package, directly or through other planes' packages.
import { oneLine } from '../../answer/rows.ts';
import { pluck, present, slices } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { segmentsOf } from '../../format/code/keys.ts';
import { MEMBERSHIP } from '../../format/code/schema.ts';
import type { UnusedRow } from '../../format/code/unused.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { publishersOf } from '../../query/across/coordinates.ts';
import { LOOKUP_BATCH, MAX_WORDS } from '../../query/across/lookup.ts';
import { outsideNames } from '../../query/across/names.ts';
import { askPeers, type Peers, peersOf, type Unread, unreadNotes } from '../../query/across/peers.ts';
import { ownerOf } from '../../query/across/reply-keys.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { nodesByKey } from '../../snapshot/code/names.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';

/** Each export costs a few reads in every plane that depends on its package. */
const MAX_EXPORTS = 300;

const SCOPED = 'No export is listed, since only some of the store’s planes may be read here, and any other may use it.';
const UNREAD = 'No export is listed, since a plane that was not read may use it.';

export interface Verdict<Row> {
  rows: Row[];
  /** False if some plane that may use the exports was out of reach. */
  isKnown: boolean;
  unread: Unread[];
  notes: string[];
}

/** How another plane may refer to an export: by a whole name, or by a word. */
type Handles = { keys: string[]; words: string[] };

/** A trait's methods and C#'s extension methods are called without the name of their type. */
const actsByMembers = ({ label, file }: CodeNode): boolean => label === 'Trait' || !!file?.endsWith('.cs');

async function handlesOf(snapshot: Snapshot, rows: readonly UnusedRow[]): Promise<Handles[]> {
  const found = await nodesByKey(snapshot, pluck(rows, 'key'));
  const nodes = found.flat().filter(({ external }) => !external);
  const [names, members] = await Promise.all([
    outsideNames(snapshot, pluck(nodes, 'id')),
    readLinks(snapshot, pluck(nodes.filter(actsByMembers), 'id'), 'out', MEMBERSHIP),
  ]);
  const nodeAt = await readNodes(snapshot, pluck(members, 'dst'));
  return rows.map(({ key, name }, i) => {
    const keys = names.filter(({ node }) => node.key === key).map((each) => each.name);
    const aliases = keys.flatMap((each) => (each === key ? [] : segmentsOf(each).slice(-1)));
    const own = members.filter(({ src }) => found[i]?.some(({ id }) => id === src));
    return { keys, words: [name, ...aliases, ...own.map(({ dst }) => nodeAt(dst).name)] };
  });
}

/** The words by which a plane with no manifest would import these names: `@shop/money` or `com.shop.money`. */
const importedAs = (key: string): string =>
  /^(?:@[^/]+\/[^/.]+|[\w-]+\.[\w.-]+(?:\/[\w-]+){1,2}|(?:com|org|io|net|dev)\.[\w-]+|[\w-]+)/.exec(key)?.[0] ?? key;

interface Dependents {
  planes: Set<string>;
  /** The packages that some plane's manifest needs. */
  wanted: Set<string>;
}

/** Finds the planes that depend on some packages, or name them, and then those that depend on these planes' packages. */
async function dependentsOf(group: Peers, packages: string[], roots: string[]): Promise<Dependents> {
  const [planes, wanted, seen] = [new Set<string>(), new Set<string>(), new Set(packages)];
  for (let [coordinates, words] = [packages, roots]; coordinates.length + words.length > 0; words = []) {
    const replies = await askPeers(group, { coordinates, words });
    const found = replies.filter(({ reply }) => reply.coordinates.length + reply.words.held.length > 0);
    for (const { peer, reply } of found) {
      planes.add(peer.name);
      for (const { coordinate } of reply.coordinates) wanted.add(coordinate);
    }
    coordinates = found.flatMap(({ reply }) => reply.words.publishes).filter((each) => seen.size < seen.add(each).size);
  }
  return { planes, wanted };
}

export async function unusedElsewhere<Row extends UnusedRow>(asked: Asked, all: readonly Row[]): Promise<Verdict<Row>> {
  const { snapshot, store } = asked;
  if (all.length === 0) return { rows: [], isKnown: true, unread: [], notes: [] };
  if (store.isScoped) return { rows: [], isKnown: false, unread: [], notes: [SCOPED] };
  const rows = all.slice(0, MAX_EXPORTS);
  const files = [...new Set(pluck(rows, 'file'))];
  const [group, handles, publishers] = await Promise.all([
    peersOf(asked, 'all'),
    handlesOf(snapshot, rows),
    publishersOf(snapshot, files),
  ]);
  const keys = [...new Set(handles.flatMap((each) => each.keys))];
  const roots = [...new Set(keys.map(importedAs))].slice(0, MAX_WORDS);
  const { planes: dependents, wanted } = await dependentsOf(group, [...new Set(publishers.values())], roots);
  const planes = group.peers.length;
  group.peers = group.peers.filter(({ name }) => dependents.has(name));

  const [used, whole, words] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const some of slices([...new Set([...keys, ...roots])], LOOKUP_BATCH)) {
    const modules = [...new Set(some.flatMap((key) => ownerOf(key) ?? []))];
    for (const { reply } of await askPeers(group, { keys: some, modules })) {
      for (const { key, production, tests } of reply.keys) if (production + tests > 0) used.add(key);
      for (const module of reply.modules) whole.add(module);
    }
  }
  const unseen = new Map<string, string>();
  for (const some of slices([...new Set(handles.flatMap((each) => each.words))], MAX_WORDS)) {
    for (const { peer, reply } of await askPeers(group, { words: some })) {
      for (const word of reply.words.held) words.add(word);
      const [path] = reply.words.unseen ?? [];
      if (!reply.words.unseen) unseen.set(peer.name, 'its snapshot does not say which files it lacks. Digest it again');
      else if (path) unseen.set(peer.name, `it depends on this package, and its snapshot lacks ${path}`);
    }
  }
  const unread = [...group.unread, ...[...unseen].map(([plane, reason]) => ({ plane, reason }))];
  if (unread.length + group.hidden > 0)
    return { rows: [], isKnown: false, unread, notes: [UNREAD, ...unreadNotes({ ...group, unread })] };

  const isUsed = ({ keys: own, words: spelled }: Handles): boolean =>
    own.some((key) => used.has(key) || whole.has(ownerOf(key) ?? '')) || spelled.some((word) => words.has(word));
  // A package that no plane needs or imports has its users elsewhere: the public, or a host that loads it as a plugin.
  const isWanted = ({ file }: Row, i: number): boolean =>
    wanted.has(publishers.get(file) ?? '') || !!handles[i]?.keys.some((key) => used.has(importedAs(key)));
  const unwanted = rows.find((row, i) => !isWanted(row, i));
  const asks = `Exports were sought in ${counted(planes, 'other plane')}, of which ${dependents.size} may depend on this one, each at its default ref.`;
  const cut = `Only the first ${MAX_EXPORTS} of ${all.length} exports that nothing here uses were sought, up to ${rows.at(-1)?.file}. Ask for a folder to see the others.`;
  return {
    rows: rows.filter((row, i) => isWanted(row, i) && !isUsed(handles[i] as Handles)),
    isKnown: true,
    unread,
    notes: present(
      `${asks} Users outside them are not seen.`,
      unwanted &&
        oneLine(`No export is listed of a package that no plane depends on, such as that of ${unwanted.file}.`),
      all.length > rows.length && oneLine(cut),
    ),
  };
}
