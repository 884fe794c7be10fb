// MyBatis: a mapper's method runs the XML statement whose namespace is the interface and whose id is the method.
//
//     <mapper namespace="shop.CrateDao"> <update id="empty">… <include refid="columns"/> …</update> </mapper>
//
// Statements, SQL fragments and result maps become declarations, with edges to those and to the classes that they name.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { append, groupBy } from '../../../src/common/collections.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import { literals } from '../../flow/values.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Sym } from '../../link/api.ts';
import type { Problem, Tree } from '../../source/tree.ts';
import { SourceText } from '../../syntax/syntax.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { type Hop, type HopFramework, hopAt } from './hop.ts';

const LABELS = new Map([
  ...['select', 'insert', 'update', 'delete'].map((tag) => [tag, 'Statement'] as const),
  ['sql', 'SqlFragment'],
  ['resultMap', 'ResultMap'],
]);
/** The attributes that hold an id, with the label of what it is the id of. */
const REFERENCES = new Map([
  ['refid', 'SqlFragment'],
  ['resultMap', 'ResultMap'],
  ['extends', 'ResultMap'],
  ['select', 'Statement'],
]);
const TYPES = ['type', 'resultType', 'parameterType', 'ofType', 'javaType', 'typeHandler'];
const SESSION_METHODS = [
  'selectOne',
  'selectList',
  'selectMap',
  'selectCursor',
  'select',
  'insert',
  'update',
  'delete',
];

interface Entry {
  node: GraphNode;
  namespace: string;
  id: string;
  /** The attributes of the element and of all within it. */
  attributes: { name: string; value: string; line: number }[];
}

const childrenOf = ({ children }: XmlElement): XmlElement[] => children.filter((child) => child instanceof XmlElement);

function entriesOf(path: string, text: string): Entry[] {
  const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
  const namespace = root?.name === 'mapper' ? root.attributes.namespace?.trim() : undefined;
  if (!root || !namespace) return [];
  const source = new SourceText(text);
  const keys = new Set<string>();
  return childrenOf(root).flatMap((element) => {
    const [label, id] = [LABELS.get(element.name), element.attributes.id?.trim()];
    if (!label || !id) return [];
    const line = source.lineAt(element.start);
    // The name is not the bare id, which goes on meaning the method. One id may stand once for each database.
    const name = `${element.name}-${id}`;
    const key = keys.has(name) ? `${path}::${name}@${line}` : `${path}::${name}`;
    keys.add(name);
    const elements = [element];
    for (const each of elements) for (const child of childrenOf(each)) elements.push(child);
    const attributes = elements.flatMap(({ attributes, start }) =>
      Object.entries(attributes).map(([name, value]) => {
        const offset = text.slice(start, text.indexOf('>', start)).indexOf(value);
        return { name, value: value.trim(), line: source.lineAt(start + Math.max(offset, 0)) };
      }),
    );
    const place = { file: path, line, end_line: source.lineAt(element.end - 1), _name_line: line };
    const properties = { name, ...place, signature: `<${element.name} id="${id}">`, test_flag: inTestFolder(path) };
    return { node: { key, label, extraLabels: [], properties }, namespace, id, attributes };
  });
}

function readMappers(tree: Tree, report: (problem: Problem) => void): Entry[] {
  return tree.paths.flatMap((path) => {
    const text = /\.xml$/i.test(path) ? tree.text(path) : undefined;
    if (!text || !/<mapper\s+namespace\s*=/.test(text)) return [];
    try {
      return entriesOf(path, text);
    } catch (error) {
      report({ path, reason: `not a valid MyBatis mapper: ${String((error as Error).message).split('\n')[0]}` });
      return [];
    }
  });
}

/** Of namesakes in several modules, those in the module of `path`, if it has any. */
function nearest<T>(path: string, namesakes: readonly T[], pathOf: (each: T) => string): readonly T[] {
  const moduleOf = (file: string): string => file.slice(0, Math.max(`/${file}`.lastIndexOf('/src/'), 0));
  const own = namesakes.filter((each) => moduleOf(pathOf(each)) === moduleOf(path));
  return own.length ? own : namesakes;
}

const fileOf = ({ node }: Entry): string => node.properties.file as string;

function* hopsOf(reader: Reader, entries: readonly Entry[]): Iterable<Hop> {
  const { linker } = reader.flow;
  const types = new Map<string, Sym[]>();
  for (const unit of linker.inTurn(reader.units))
    for (const [id, { kind, label }] of unit.facts.decls.entries())
      if (kind === 'type' && label) append(types, linker.keys.base(unit.symbol(id)), unit.symbol(id));
  const typesNamed = (name: string, path: string): readonly Sym[] =>
    nearest(path, types.get(name.replaceAll('$', '.')) ?? [], ({ unit }) => unit.path);
  const byId = groupBy(entries, ({ node, namespace, id }) => `${node.label} ${namespace}.${id}`);
  for (const entry of entries) {
    const { node, namespace, id, attributes } = entry;
    const path = fileOf(entry);
    const mappers = node.label === 'Statement' ? typesNamed(namespace, path) : [];
    for (const base of mappers.flatMap((mapper) => linker.types.ancestry(mapper))) {
      for (const method of base.kind === 'instance' && !base.symbol.unit.library ? base.symbol.members : []) {
        if (method.decl.name !== id || !method.decl.abstract) continue;
        // An inherited method runs the statement of whichever mapper it is called on.
        const fit = mappers.length === 1 && method.parent === mappers[0] ? 'yes' : 'likely';
        yield { type: 'EXECUTES', from: method, to: node, line: method.decl.line ?? 1, ref: id, fit };
      }
    }
    for (const { name, value: ref, line } of attributes) {
      const found = TYPES.includes(name) ? typesNamed(ref, path) : [];
      for (const to of found)
        yield { type: 'USES_TYPE', from: node, to, line, ref, fit: found.length > 1 ? 'maybe' : 'yes' };
      const label = REFERENCES.get(name);
      const named = label && (byId.get(`${label} ${namespace}.${ref}`) ?? byId.get(`${label} ${ref}`));
      for (const { node: to } of nearest(path, named || [], fileOf))
        yield { type: label === 'Statement' ? 'EXECUTES' : 'REFERENCES', from: node, to, line, ref, fit: 'yes' };
    }
  }
  for (const name of SESSION_METHODS) {
    for (const { call, owner, line } of reader.uses(name, myBatis.packages)) {
      const at = { unit: call.unit, id: call.id, owner, line };
      for (const id of literals(call.arg(0)))
        for (const { node } of nearest(at.unit.path, byId.get(`Statement ${id}`) ?? [], fileOf))
          yield hopAt(reader, 'EXECUTES', at, node, 'yes');
    }
  }
}

export const myBatis: HopFramework = {
  name: 'mybatis',
  languages: ['java', 'kotlin'],
  packages: ['org.apache.ibatis', 'org.mybatis'],
  paths: /\.xml$/i,
  doubt: 'several modules declare a class of that name',
  *find(reader, _linked, report) {
    const entries = readMappers(reader.tree, report);
    yield* entries.map(({ node }) => node);
    if (entries.length) yield* hopsOf(reader, entries);
  },
};
