// Binds the names in patterns, each to its part of the matched value.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { markLocal, nameOf, PATH, type Place, partsOf, use } from './place.ts';
import { usePath } from './types.ts';

function declare(node: Syntax, term: TermId, at: Place): void {
  const [name, value] = [nameOf(node), term === NONE ? undefined : term];
  const decl = at.file.b.declare({ kind: 'variable', name, parent: at.owner, value });
  at.locals = { name, decl, outer: at.locals };
}

/** The parts of a list of patterns, in order, with each `_`, which the grammar gives as a token. */
export const withWildcards = (list: Syntax | undefined): Syntax[] =>
  [...partsOf(list), ...(list?.tokens.filter(({ type }) => type === '_') ?? [])].sort((a, b) => a.start - b.start);

/**
 * Pairs each item of a tuple pattern with its position. Those after `..` get negative positions, counted from the end.
 */
function positioned(node: Syntax): [Syntax, number][] {
  const items = withWildcards(node).filter(({ role }) => role !== 'type');
  const gap = items.findIndex(({ type }) => type === 'remaining_field_pattern');
  return items.map((item, i) => [item, gap >= 0 && i > gap ? i - items.length : i]);
}

function bindFields(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  const isTuple = node.type === 'tuple_struct_pattern';
  const path = node.field('type');
  const shape = path ? usePath('USES_TYPE', path, isTuple ? PATH : Space.type, at) : NONE;
  const field = (name: string): TermId => b.term(['op', 'field', [shape, value], name]);
  if (isTuple) for (const [item, i] of positioned(node)) bindPattern(item, field(`${i}`), at);
  for (const entry of isTuple ? [] : node.children) {
    const name = entry.type === 'field_pattern' && entry.field('name');
    if (!name) continue;
    use('REFERENCES', b.member(shape, nameOf(name), Space.value), name, name, at);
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
      if (/^\p{Lu}/u.test(node.text)) usePath('REFERENCES', node, PATH, at);
      else {
        markLocal(node.start, at);
        declare(node, value, at);
      }
      return;
    case 'scoped_identifier':
      usePath('REFERENCES', node, PATH, at);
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
      for (const item of partsOf(node)) {
        const isRest = item.type === 'captured_pattern' && item.child('remaining_field_pattern');
        bindPattern(item, isRest ? value : b.op('element', value), at);
      }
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
