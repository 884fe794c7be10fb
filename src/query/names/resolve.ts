// Finds the nodes that a name may mean, first as it is written and then as a substring.
import { oneLine } from '../../answer/rows.ts';
import { counted } from '../../common/counted.ts';
import { baseOf, segmentsOf } from '../../format/code/keys.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { innermostAt, nodesOfFiles, readFiles } from '../../snapshot/code/files.ts';
import { eachKey, MAX_ENDINGS, nodesByKey, nodesEndingIn, nodesExportedAs } from '../../snapshot/code/names.ts';
import { type CodeNode, nodesAt } from '../../snapshot/code/nodes.ts';
import { parsePlace } from '../scope/paths.ts';

/** The nodes that a name may mean, best first. */
export interface Resolution {
  ids: number[];
  /** The nodes among `ids` that have already been read. */
  known: CodeNode[];
  /** The search was cut short, so more nodes may fit. */
  atLeast: boolean;
  notes: string[];
}

const resolved = (nodes: CodeNode[], notes: string[] = [], atLeast = false): Resolution => ({
  ids: nodes.map(({ id }) => id),
  known: nodes,
  atLeast,
  notes,
});

async function atPlace(snapshot: Snapshot, name: string): Promise<CodeNode[]> {
  const { path, from } = parsePlace(name.replace(/^\.\//, ''));
  const [file] = await readFiles(snapshot, [path]);
  if (!file || (from ?? 0) > file.lines) return [];
  const [nodes = []] = await nodesOfFiles(snapshot, [file]);
  const module = nodes.find(({ label }) => label === 'Module' || label === 'Package');
  if (from === undefined) return module ? [module] : [];
  const starting = nodes.filter((node) => node.line === from && node !== module);
  const holder = innermostAt(nodes, from) ?? module;
  return starting.length ? starting : holder ? [holder] : [];
}

/** A file is often named after a declaration, and so are a style rule, a setting and a database's table, so these give way. */
const GIVING_WAY = new Set(['Module', 'Package', 'Element', 'Rule', 'Table', 'Key', 'View', 'Index', 'Trigger']);
const rankOf = ({ external, label }: CodeNode): number => (external ? 2 : GIVING_WAY.has(label) ? 1 : 0);

function outranked(others: readonly CodeNode[]): string[] {
  if (others.length === 0) return [];
  const named = others.slice(0, 3).map(({ key, label, external }) => {
    return external && !key.endsWith('@external') ? `${key}@external` : `${key} (${label})`;
  });
  const rest = others.length > named.length ? ` and ${counted(others.length - named.length, 'other')}` : '';
  return [oneLine(`The name also fits ${named.join(', ')}${rest}.`)];
}

/** Where a constructor bears its type's name, the name means the type, whose answers count the constructor too. */
function withoutConstructors(nodes: readonly CodeNode[]): CodeNode[] {
  const placeOf = ({ file, name }: CodeNode): string => `${file}\0${name}`;
  const types = new Set(nodes.filter(({ label }) => label !== 'Constructor' && label !== 'Module').map(placeOf));
  const namedAfterType = ({ key, name }: CodeNode): boolean => segmentsOf(baseOf(key, name)).at(-2) === name;
  return nodes.filter((node) => !(node.label === 'Constructor' && namedAfterType(node) && types.has(placeOf(node))));
}

function best(hits: CodeNode[], name: string): Resolution {
  const top = Math.min(...hits.map(rankOf));
  const exact = hits.find(({ key, external }) => key === name && (!external || top === 2));
  if (exact) return resolved([exact]);
  const nodes = withoutConstructors(hits);
  const kept = nodes.filter((node) => rankOf(node) === top);
  const files = new Set(kept.map(({ file }) => file));
  const others = nodes.filter((node) => rankOf(node) !== top && (node.external || !files.has(node.file)));
  return resolved(kept, outranked(others), hits.length >= MAX_ENDINGS);
}

/** Keys have dots where PHP writes `\App\User::$name` or `User->save()`. Its `$` tells a property from a method. */
async function spelledAsPhp(snapshot: Snapshot, name: string): Promise<CodeNode[]> {
  if (!/\\|->|::\$|::\w+\(\)$/.test(name)) return [];
  const hits = await nodesEndingIn(snapshot, name.replace(/^\\|\(\)$/g, '').replace(/\\+|->|::\$/g, '.'));
  const isProperty = /(?:::\$|->)\w+$/.test(name);
  const meant = hits.filter(({ label }) => (label === 'Field') === isProperty);
  return meant.length ? meant : hits;
}

/** The functions that Elixir's spelling `add/2` means. A key has the arity only where the name has several. */
async function withArity(snapshot: Snapshot, name: string): Promise<CodeNode[]> {
  const [, bare, arity] = /^(.+)\/(\d+)$/.exec(name) ?? [];
  const nodes = bare ? await nodesEndingIn(snapshot, bare) : [];
  return nodes.filter(({ file, key }) => /\.exs?$/.test(file ?? '') && (/\((\d+)\)/.exec(key)?.[1] ?? arity) === arity);
}

/** The tiers that take a name as written: an exact key, `file:line`, a key's ending, an exported name, a file. */
export async function resolveExactly(snapshot: Snapshot, name: string): Promise<Resolution> {
  const functions = await withArity(snapshot, name);
  if (functions.length) return best(functions, name);
  const endings = await nodesEndingIn(snapshot, name);
  const placed = parsePlace(name).from !== undefined && !endings.some(({ key }) => key === name);
  const atLine = placed ? await atPlace(snapshot, name) : [];
  if (atLine.length) return resolved(atLine);
  if (endings.some(({ external }) => !external)) return best(endings, name);
  const asPhp = await spelledAsPhp(snapshot, name);
  if (asPhp.length) return best(asPhp, name);
  if (name.endsWith('@external')) {
    const [namesakes = []] = await nodesByKey(snapshot, [name.slice(0, -'@external'.length)]);
    const standIn = namesakes.findLast(({ external }) => external);
    if (standIn) return resolved([standIn]);
  }
  // Ruby's documentation writes an instance's method as `Class#method`.
  const [exported = []] = await nodesExportedAs(snapshot, [name.replace(/^([A-Z][\w:]*)#/, '$1.')]);
  const declared = exported.length || placed ? exported : await atPlace(snapshot, name);
  return best([...declared, ...endings], name);
}

const folded = (text: string): string => text.toLowerCase().replace(/::|#/g, '.');

/** The last tier: keys that hold the name, ignoring case. Those that end in it come first, within production and tests. */
export async function resolveLoosely(snapshot: Snapshot, name: string): Promise<Resolution> {
  const { firstTest, firstStandIn } = codeMeta(snapshot);
  const part = folded(name);
  const hits: [id: number, rank: number][] = [];
  await eachKey(snapshot, (key, id) => {
    const text = folded(key);
    if (!text.includes(part)) return;
    const last = segmentsOf(text).at(-1) ?? '';
    const closeness = last === part ? 0 : text.endsWith(part) ? 1 : last.includes(part) ? 2 : 3;
    hits.push([id, (id < firstTest ? 0 : 4) + closeness]);
  });
  const declared = hits.filter(([id]) => id < firstStandIn);
  const ids = (declared.length ? declared : hits).sort((a, b) => a[1] - b[1]).map(([id]) => id);
  const notes = ids.length
    ? [`No key ends in ${JSON.stringify(name)}, so it was matched as a substring, ignoring case.`]
    : [];
  return { ids, known: ids.length === 1 ? await nodesAt(snapshot, ids) : [], atLeast: false, notes };
}
