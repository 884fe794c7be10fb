// Binds the names in patterns, each to its part of the matched value.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { nameOf, PATH, type Place, partsOf, use } from './place.ts';
import { lastName, pathOf } from './types.ts';

function declare(name: Syntax, value: TermId, at: Place): void {
  const decl = at.file.b.declare({
    kind: 'variable',
    name: nameOf(name),
    parent: at.owner,
    value: value === NONE ? undefined : value,
  });
  at.locals = { name: nameOf(name), decl, outer: at.locals };
}

const reference = (path: Syntax, space: number, at: Place): TermId =>
  use('REFERENCES', pathOf(path, at, space), lastName(path), path, at);

/**
 * Pairs each item of a tuple pattern with its position. Those after `..` get negative positions, counted from the end.
 */
function positioned(node: Syntax): [Syntax, number][] {
  const items = [
    ...partsOf(node).filter(({ role }) => role !== 'type'),
    ...node.tokens.filter(({ type }) => type === '_'),
  ];
  items.sort((a, b) => a.start - b.start);
  const gap = items.findIndex(({ type }) => type === 'remaining_field_pattern');
  return items.map((item, i) => [item, gap >= 0 && i > gap ? i - items.length : i]);
}

function bindFields(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  const isTuple = node.type === 'tuple_struct_pattern';
  const path = node.field('type');
  const shape = path ? reference(path, isTuple ? PATH : Space.type, at) : NONE;
  const field = (name: string): TermId => b.term(['op', 'field', [shape, value], name]);
  if (isTuple) for (const [item, i] of positioned(node)) bindPattern(item, field(`${i}`), at);
  for (const entry of isTuple ? [] : node.children) {
    const name = entry.type === 'field_pattern' && entry.field('name');
    if (!name) continue;
    if (entry.field('pattern')) bindPattern(entry.field('pattern'), field(nameOf(name)), at);
    else declare(name, field(nameOf(name)), at);
  }
}

function bind(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  switch (node.type) {
    case 'identifier':
      // Syntax cannot tell a constant from a new binding. By the compiler's lints, only constants and variants have
      // capitals.
      if (/^\p{Lu}/u.test(node.text)) reference(node, PATH, at);
      else declare(node, value, at);
      return;
    case 'scoped_identifier':
      reference(node, PATH, at);
      return;
    case 'tuple_struct_pattern':
    case 'struct_pattern':
      bindFields(node, value, at);
      return;
    case 'tuple_pattern': {
      const items = positioned(node);
      const isGroup = items.length === 1 && !/,\s*\)$/.test(node.text);
      for (const [item, i] of items) bindPattern(item, isGroup ? value : b.term(['item', value, i]), at);
      return;
    }
    case 'slice_pattern':
      for (const item of partsOf(node))
        bindPattern(
          item,
          item.child('remaining_field_pattern') && item.type === 'captured_pattern' ? value : b.op('element', value),
          at,
        );
      return;
    case 'macro_invocation':
      return;
    default:
      for (const part of partsOf(node)) if (part.role !== 'condition') bindPattern(part, value, at);
  }
}

/** Adds the names that a pattern binds to `at`, each with its part of `value`. */
export function bindPattern(node: Syntax | undefined, value: TermId, at: Place): void {
  if (node) at.file.descent.visit((pattern, place) => bind(pattern, value, place), node, at);
}
