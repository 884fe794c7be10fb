import type { Syntax } from '../../languages/syntax.ts';
import { isUnknown } from '../unknown.ts';
import { listAt, type Mapping, mappingOf, Scalar, textAt, toValue, type Value } from '../value.ts';
import { bind, entriesOf, evaluate, placeOf, type Scope } from './expression.ts';

export interface Block {
  type: string;
  labels: string[];
  file: string;
  node: Syntax;
}

export function blocksIn(parent: Syntax, file: string): Block[] {
  const nodes = parent.child('body')?.children.filter((child) => child.type === 'block') ?? [];
  return nodes.map((node) => {
    const words = node.children.filter((child) => child.type === 'identifier' || child.type === 'string_lit');
    const [type = '', ...labels] = words.map((word) => word.text.replaceAll('"', ''));
    return { type, labels, file, node };
  });
}

export function attributesOf(parent: Syntax): Map<string, Syntax | undefined> {
  const nodes = parent.child('body')?.children.filter((child) => child.type === 'attribute') ?? [];
  return new Map(nodes.map((node) => [node.child('identifier')?.text ?? '', node.child('expression')]));
}

/** A block's attributes, and its nested blocks as lists, with `dynamic` ones expanded. */
export function bodyOf(block: Block, scope: Scope): Mapping {
  const attributes = [...attributesOf(block.node)].map(
    ([name, expression]) => [name, evaluate(expression, scope)] as const,
  );
  const body = mappingOf(attributes, placeOf(block.node, scope));
  for (const inner of blocksIn(block.node, block.file)) {
    const name = inner.type === 'dynamic' ? (inner.labels[0] ?? '') : inner.type;
    if (name !== 'lifecycle')
      body.set(name, [
        ...listAt(body, name),
        ...(inner.type === 'dynamic' ? expand(inner, scope) : [bodyOf(inner, scope)]),
      ]);
  }
  return body;
}

function expand(dynamic: Block, scope: Scope): Mapping[] {
  const attributes = attributesOf(dynamic.node);
  const iterator = attributes.get('iterator')?.text ?? dynamic.labels[0] ?? '';
  const collection = evaluate(attributes.get('for_each'), scope);
  const turns = isUnknown(collection)
    ? [collection]
    : entriesOf(collection).map(([key, value]) => toValue({ key, value }));
  return blocksIn(dynamic.node, dynamic.file).flatMap((content) =>
    turns.map((turn) => bodyOf(content, bind(scope, { [iterator]: turn }))),
  );
}

export interface Instance {
  scope: Scope;
  /** As it ends an address: `["api"]`, or nothing. */
  index: string;
}

/** What `count` or `for_each` makes of a block. Where either is unknown, one instance stands for all. */
export function instancesOf(block: Block, outer: Scope): Instance[] {
  const attributes = attributesOf(block.node);
  const scope = { ...outer, file: block.file };
  const name = ['for_each', 'count'].find((key) => attributes.has(key));
  if (!name) return [{ scope, index: '' }];
  const value = evaluate(attributes.get(name), scope);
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
  const lifecycle = blocksIn(block.node, block.file).find((inner) => inner.type === 'lifecycle');
  return (
    (lifecycle &&
      attributesOf(lifecycle.node)
        .get('ignore_changes')
        ?.text.replace(/(?:#|\/\/).*/g, '')) ??
    ''
  );
}
