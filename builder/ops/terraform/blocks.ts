import type { Syntax } from '../../syntax/syntax.ts';
import { isUnknown } from '../values/unknown.ts';
import {
  type FileLine,
  listAt,
  type Mapping,
  mappingOf,
  Scalar,
  textAt,
  toValue,
  type Value,
} from '../values/value.ts';
import { bind, entriesOf, evaluate, type Scope } from './expression.ts';

/** An attribute may come from another file than its block, if that file overrides it. */
export interface Attribute {
  expression: Syntax | undefined;
  file: string;
}

export interface Block {
  type: string;
  labels: string[];
  at: FileLine;
  /** Its source, with that of the blocks which override it. */
  text: string;
  attributes: ReadonlyMap<string, Attribute>;
  blocks: readonly Block[];
}

export function attributesIn(parent: Syntax, file: string): [string, Attribute][] {
  const nodes = parent.child('body')?.children.filter((child) => child.type === 'attribute') ?? [];
  return nodes.map((node) => [node.child('identifier')?.text ?? '', { expression: node.child('expression'), file }]);
}

export function blocksIn(parent: Syntax, file: string): Block[] {
  const nodes = parent.child('body')?.children.filter((child) => child.type === 'block') ?? [];
  return nodes.map((node) => {
    const words = node.children.filter((child) => child.type === 'identifier' || child.type === 'string_lit');
    const [type = '', ...labels] = words.map((word) => word.text.replaceAll('"', ''));
    const at = { file, line: node.line };
    const attributes = new Map(attributesIn(node, file));
    return { type, labels, at, text: node.text, attributes, blocks: blocksIn(node, file) };
  });
}

export const valueOfAttribute = (attribute: Attribute | undefined, scope: Scope): Value =>
  attribute ? evaluate(attribute.expression, { ...scope, file: attribute.file }) : null;

export const sourceOfAttribute = (block: Block | undefined, name: string): string | undefined =>
  block?.attributes.get(name)?.expression?.text;

/** The name that a nested block has in its parent, which for a `dynamic` one is its label. */
export const nameOfNested = ({ type, labels }: Block): string => (type === 'dynamic' ? (labels[0] ?? '') : type);

/** A block's attributes, and its nested blocks as lists, with `dynamic` ones expanded. */
export function bodyOf(block: Block, scope: Scope): Mapping {
  const body = mappingOf(
    [...block.attributes].map(([name, attribute]) => [name, valueOfAttribute(attribute, scope)]),
    block.at,
  );
  for (const inner of block.blocks) {
    const name = nameOfNested(inner);
    if (name === 'lifecycle') continue;
    const added = inner.type === 'dynamic' ? expand(inner, scope) : [bodyOf(inner, scope)];
    body.set(name, [...listAt(body, name), ...added]);
  }
  return body;
}

function expand(dynamic: Block, scope: Scope): Mapping[] {
  const iterator = sourceOfAttribute(dynamic, 'iterator') ?? nameOfNested(dynamic);
  const collection = valueOfAttribute(dynamic.attributes.get('for_each'), scope);
  const turns = isUnknown(collection)
    ? [collection]
    : entriesOf(collection).map(([key, value]) => toValue({ key, value }));
  return dynamic.blocks.flatMap((content) => turns.map((turn) => bodyOf(content, bind(scope, { [iterator]: turn }))));
}

export interface Instance {
  scope: Scope;
  /** The instance's key as it ends an address: `["api"]`, or nothing. */
  index: string;
}

/** What `count` or `for_each` makes of a block. Where either is unknown, one instance stands for all. */
export function instancesOf({ attributes }: Block, scope: Scope): Instance[] {
  const name = ['for_each', 'count'].find((key) => attributes.has(key));
  if (!name) return [{ scope, index: '' }];
  const value = valueOfAttribute(attributes.get(name), scope);
  if (isUnknown(value)) return [{ scope: bind(scope, { each: value, count: value }), index: '' }];
  if (value instanceof Scalar) {
    const length = Math.min(Number(value.text) || 0, 100);
    return Array.from({ length }, (_, index) => ({
      scope: bind(scope, { count: toValue({ index }) }),
      index: length > 1 ? `[${index}]` : '',
    }));
  }
  const entries = Array.isArray(value) ? value.map((item): [Value, Value] => [item, item]) : entriesOf(value);
  return entries.map(([key, item]) => ({
    scope: bind(scope, { each: toValue({ key, value: item }) }),
    index: `["${textAt(key)}"]`,
  }));
}

/** The text of a block's `ignore_changes`. */
export function ignoredChanges(block: Block): string {
  const lifecycle = block.blocks.find((inner) => inner.type === 'lifecycle');
  return sourceOfAttribute(lifecycle, 'ignore_changes')?.replace(/(?:#|\/\/).*/g, '') ?? '';
}
