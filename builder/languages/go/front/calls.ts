// Reads calls and conversions, which Go spells alike.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression, named } from './expressions.ts';
import { typeArguments, typeName, typeOf } from './types.ts';
import { PREDECLARED_TYPES } from './vocabulary.ts';
import type { Walk } from './walk.ts';

/** The last name written in a callee. */
function lastName(callee: Syntax): Syntax | undefined {
  const node = (callee.type === 'index_expression' && callee.field('operand')) || callee;
  return node.type.endsWith('identifier') ? node : (node.field('field') ?? node.field('name'));
}

/** Reads `fmt.Sprintf` with a literal format as a string template, so that a URL built with it can be followed. */
function formatted({ facts }: Walk, [format = NONE, ...args]: TermId[]): TermId | undefined {
  const literal = facts.facts.terms[format];
  if (literal?.[0] !== 'string' || /%[^a-zA-Z%]*[[*]/.test(literal[1])) return undefined;
  let next = 0;
  const parts = literal[1].split(/(%[-+# 0-9.]*[a-zA-Z%])/).flatMap((piece, i) => {
    if (i % 2 === 0) return piece ? facts.string(piece) : [];
    return piece === '%%' ? facts.string('%') : (args[next++] ?? NONE);
  });
  return facts.term(['template', parts]);
}

/**
 * Records a call. `f[T](x)` and `table[key](x)` are spelled alike: a local is never generic, and the linker tells the
 * other cases apart.
 */
function record(walk: Walk, head: Syntax, callee: TermId, args: TermId[], typeArgs: TermId[], place: Syntax): TermId {
  const isIndexed = typeArgs.length > 0 && walk.local(head.text) !== undefined;
  const term = walk.facts.term(
    typeArgs.length && !isIndexed
      ? ['call', callee, args, typeArgs]
      : ['call', isIndexed ? walk.facts.op('index', callee) : callee, args],
  );
  walk.site('CALLS', term, lastName(head) ?? place, head.type === 'func_literal' ? 'func' : head.text);
  return term;
}

/**
 * Reads the first argument of `make` or `new`. For `new` it may be a value, though the grammar takes `x[i]` for a type.
 */
function made(walk: Walk, node: Syntax): TermId {
  if (node.text === 'true' || node.text === 'false') return NONE;
  if (node.type !== 'generic_type') return typeOf(walk, node);
  const [head, list] = [node.field('type') ?? node, node.field('type_arguments')];
  const name = typeName(walk, head);
  walk.site('USES_TYPE', name, partsOf(head)[1] ?? head, head.text);
  return walk.facts.type(walk.facts.op('index', name, ...typeArguments(walk, list)));
}

export function call(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const [head = node, list = node] = [node.field('function'), node.field('arguments')];
  const universal = head.type === 'identifier' && walk.isUnshadowed(head.text) ? head.text : '';
  const callee = head === node ? NONE : named(walk, head);
  const makes = universal === 'make' || universal === 'new';
  const args = partsOf(list === node ? undefined : list).map((part, i) =>
    makes && i === 0 ? made(walk, part) : expression(walk, part),
  );
  for (const child of node.children) if (child.type === 'ERROR') expression(walk, child);
  const [first = NONE] = args;
  if (PREDECLARED_TYPES.has(universal)) return facts.term(['cast', first, facts.type(callee)]);
  const term = record(walk, head, callee, args, typeArguments(walk, node.field('type_arguments')), list);
  if (makes) return facts.term(['cast', term, first]);
  const isSprintf =
    head.field('field')?.text === 'Sprintf' && walk.imports.get(head.field('operand')?.text ?? '') === 'fmt';
  return (isSprintf ? formatted(walk, args) : term) ?? term;
}

export function conversion(walk: Walk, node: Syntax): TermId {
  const written = node.field('type');
  const operands = partsOf(node).flatMap((part) => (part === written ? [] : expression(walk, part)));
  const head = written?.type === 'generic_type' ? written.field('type') : undefined;
  if (!head) return walk.facts.term(['cast', operands[0] ?? NONE, typeOf(walk, written)]);
  const callee = typeName(walk, head);
  return record(walk, head, callee, operands, typeArguments(walk, written?.field('type_arguments')), node);
}
