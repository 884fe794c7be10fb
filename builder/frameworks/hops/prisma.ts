// Prisma: the models of a `.prisma` file become declarations, and `client.barrel.count()` queries the model `Barrel`.
// A query also reaches the models whose relations its arguments name, as `include: { cellar: true }` does.
import { posix } from 'node:path';
import { groupBy } from '../../../src/common/collections.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import type { Flow } from '../../flow/flow.ts';
import { type Item, only, type Val } from '../../flow/values.ts';
import type { GraphNode } from '../../graph/graph.ts';
import { external, type Linked, type StartFramework } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { words } from '../../syntax/words.ts';
import { type Lacks, type MethodCall, readCalls } from './calls.ts';
import { type Fit, type Hop, type HopFramework, hopAt } from './hop.ts';

const CLIENT = /^@prisma\/client(?:\/\w+)?\.(?:PrismaClient|Prisma\.TransactionClient)$/;
const OPERATIONS = words(`findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany create createMany
  createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany count aggregate groupBy`);
const LABELS: Record<string, string> = { model: 'Model', view: 'Model', type: 'Struct', enum: 'Enum' };
const MAX_NESTING = 10;

interface Block {
  node: GraphNode;
  name: string;
  file: string;
  fields: Map<string, { type: string; line: number }>;
}

type Query = Lacks & { models: Block[]; fit: Fit };

/** The grammar has one block's head, or one field, on each line. */
function blocksOf(file: string, text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [i, written] of text.split('\n').entries()) {
    const [line, code] = [i + 1, written.replace(/"(?:[^"\\]|\\.)*"|\/\/.*/g, '').trim()];
    const [, keyword = '', name] = /^(model|view|type|enum)\s+(\w+)\s*\{/.exec(code) ?? [];
    const [, field, type] = /^(\w+)\s+(\w+)/.exec(code) ?? [];
    if (name) {
      const properties = {
        name,
        file,
        line,
        _name_line: line,
        signature: `${keyword} ${name}`,
        test_flag: inTestFolder(file),
      };
      const node = { key: `${file}::${name}`, label: LABELS[keyword] as string, extraLabels: [], properties };
      open = { node, name, file, fields: new Map() };
      blocks.push(open);
    } else if (field && type) open?.fields.set(field, { type, line });
    if (open) open.node.properties.end_line = line;
    if (code.endsWith('}')) open = undefined;
  }
  return blocks;
}

/** The blocks of all schemas. A repository may have several, and a file then means the one that lies nearest to it. */
class Schemas {
  readonly blocks: Block[];
  private readonly byName: Map<string, Block[]>;

  constructor(tree: Tree) {
    this.blocks = tree.paths.flatMap((path) => (prisma.paths?.test(path) ? blocksOf(path, tree.text(path) ?? '') : []));
    this.byName = groupBy(this.blocks, ({ name }) => name.charAt(0).toLowerCase() + name.slice(1));
  }

  /** `name` is a block's, or that of the client's property for it. */
  find(name: string, from: string): Block[] {
    const own = from.split('/');
    const shared = ({ file }: Block): number =>
      file === from ? Infinity : file.split('/').findIndex((part, i) => part !== own[i]);
    const all = this.byName.get(name.charAt(0).toLowerCase() + name.slice(1)) ?? [];
    return all.filter((block) => all.every((other) => shared(other) <= shared(block)));
  }

  /** The models that a query's arguments reach through the relations of `model`. */
  *related(flow: Flow, model: Block, value: Val, depth = 0): Iterable<Block> {
    for (const { entries } of depth < MAX_NESTING ? only('object', flow.flatten(value)) : []) {
      for (const entry of entries) {
        const field = entry.name === undefined || depth === 0 ? undefined : model.fields.get(entry.name);
        const [inner] = field ? this.find(field.type, model.file) : [model];
        const given = inner ? flow.value(entry.name === undefined ? entry.spread : entry.value) : [];
        if (inner?.node.label !== 'Model' || given.every((item) => item.kind === 'literal' && item.text === 'false'))
          continue;
        if (field) yield inner;
        if (flow.spend()) yield* this.related(flow, inner, given, depth + 1);
      }
    }
  }
}

/** The property that a query is called on, how sure it is that a client has it, and the file that makes the client. */
function queriedBy({ call, receiver, on }: MethodCall): { property: string; fit: Fit; from: string }[] {
  const { unit, env } = call;
  const chains = only('chain', receiver).flatMap(({ origin, steps }) => {
    const last = steps.at(-1);
    const from = (steps[0]?.call?.unit ?? unit).path;
    return CLIENT.test(origin) && last && !last.call ? [{ property: last.name, fit: 'yes' as const, from }] : [];
  });
  const term = unit.facts.terms[on];
  if (chains.length || term?.[0] !== 'member') return chains;
  const isUnknown = (item: Item): boolean => item.kind === 'hole' || item.kind === 'none' || item.kind === 'chain';
  const mayBeClient = receiver.every(isUnknown) && call.flow.value({ unit, id: term[1], env }).every(isUnknown);
  return mayBeClient ? [{ property: term[2], fit: 'maybe', from: unit.path }] : [];
}

/** The client exports a type for each block, so a use of that type is a use of the block. */
function* typeUses(schemas: Schemas, { graph }: Linked): Iterable<Hop> {
  const nodes = new Map(graph.nodes.map((node) => [node.key, node]));
  for (const { type, src, dst, properties } of graph.sites ?? []) {
    const [, name, member] = /^@prisma\/client\.(?:\$Enums\.)?([A-Z]\w*)(?:\.(\w+))?$/.exec(dst) ?? [];
    const from = nodes.get(src);
    if (!name || !from || type === 'IMPORTS') continue;
    // A member that a model does not declare comes from a type that it was intersected with.
    const found = schemas
      .find(name, from.properties.file ?? '')
      .filter(({ node, fields }) => !member || node.label === 'Enum' || fields.has(member));
    const site = { from, line: properties.line ?? 1, ref: properties._ref ?? name };
    for (const { node: to } of found)
      yield { ...site, type: type === 'REFERENCES' ? type : 'USES_TYPE', to, fit: found.length > 1 ? 'maybe' : 'yes' };
  }
}

/** A client with an `output` of its own is generated into a folder that no commit holds. It is `@prisma/client` all the same. */
export const start: StartFramework = (_linker, tree) => {
  const folders = tree.paths.flatMap((path) => {
    const text = prisma.paths?.test(path) ? (tree.text(path) ?? '') : '';
    return [...text.matchAll(/^\s*generator\s+\w+\s*\{[^}]*/gm)].flatMap(([block]) => {
      const output =
        /provider\s*=\s*"prisma-client(?:-js)?"/.test(block) && /^\s*output\s*=\s*"(.*)"/m.exec(block)?.[1];
      return output ? posix.join(path, '..', output, '.') : [];
    });
  });
  return {
    layout: () => null,
    generated(specifier, from) {
      // An alias such as `@/` stands for some folder above.
      const isRelative = specifier.startsWith('.');
      const path = isRelative ? posix.join(from.path, '..', specifier) : specifier.replace(/^[^/]*/, '');
      const named = [path, path.replace(/\/(?:client|index|browser|enums|edge)(?:\.[jt]s)?$/, '')].filter(Boolean);
      const isOutput = (folder: string): boolean =>
        named.some((each) => (isRelative ? folder === each : `/${folder}`.endsWith(each)));
      return folders.some(isOutput) ? external('@prisma/client') : undefined;
    },
  };
};

export const prisma: HopFramework = {
  name: 'prisma',
  languages: ['typescript'],
  packages: ['@prisma/client'],
  paths: /\.prisma$/i,
  areAlike: true,
  callbacks: ['$transaction'],
  doubt: 'the receiver is not proved to be the client of that schema',
  *find(reader, linked) {
    const schemas = new Schemas(reader.tree);
    if (schemas.blocks.length === 0) return;
    yield* schemas.blocks.map(({ node }) => node);
    for (const { node: from, file, fields } of schemas.blocks)
      for (const { type: ref, line } of fields.values())
        for (const { node: to } of schemas.find(ref, file))
          yield { type: 'USES_TYPE', from, to, line, ref, fit: 'yes' };
    yield* typeUses(schemas, linked);
    const queries = readCalls(reader, [...OPERATIONS], (method): Query[] => {
      // A helper may take the model's name, as `client[model].findMany()` does. The query is then its caller's.
      const term = method.call.unit.facts.terms[method.on];
      const [, key] = term?.[0] === 'op' && term[1] === 'index' ? term[2] : [];
      const message = key === undefined ? [] : only('hole', reader.flow.value({ ...method.call, id: key }));
      if (message.length) return [{ models: [], fit: 'no', message }];
      return queriedBy(method).flatMap(({ property, fit, from }) => {
        const models = schemas.find(property, from).filter(({ node }) => node.label === 'Model');
        return models.map((model) => ({
          models: [model, ...schemas.related(reader.flow, model, method.call.arg(0))],
          fit: models.length > 1 ? 'maybe' : fit,
          setting: fit === 'maybe' ? only('hole', method.receiver) : [],
        }));
      });
    });
    for (const { at, models, fit } of queries)
      for (const { node } of models) yield hopAt(reader, 'QUERIES', at, node, fit);
  },
};
