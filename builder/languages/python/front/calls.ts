// Reads calls, with the few that change what is known: `cast`, `super`, `type`, `isinstance` and `sys.exit`.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { annotation } from './annotations.ts';
import { expression, named } from './expressions.ts';
import { narrowingChain } from './flow.ts';
import { lambda } from './functions.ts';
import { addExports } from './imports.ts';
import { recordKeywords, recordNamesInStrings } from './names.ts';
import { formatted } from './strings.ts';
import { partsOf, type Walk } from './walk.ts';

/** The last name written in a callee, a decorator or a base. */
export const lastName = (node: Syntax): Syntax => (node.type === 'attribute' && node.field('attribute')) || node;

/** Functions that never return. */
const EXITS = new Set(['sys.exit', 'builtins.exit', 'pytest.fail', 'pytest.skip', 'typing.assert_never']);

function argument(walk: Walk, node: Syntax, callTerm: TermId, index: number): TermId {
  const { facts } = walk;
  const isKeyword = node.type === 'keyword_argument';
  const value = isKeyword ? node.field('value') : node;
  const term =
    value?.type === 'lambda' ? lambda(walk, value, facts.term(['expected', callTerm, index])) : expression(walk, value);
  return isKeyword ? facts.term(['named', node.field('name')?.text ?? '', term]) : term;
}

function superOf({ facts, frame }: Walk, [first]: Syntax[]): TermId {
  const owner = frame.class?.decl;
  return owner === undefined || (first && first.text !== facts.decl(owner).name) ? NONE : facts.term(['super', owner]);
}

function recordTypeTest(walk: Walk, node: Syntax, subject: Syntax | undefined, [value, classes]: TermId[]): void {
  if (!subject || value === undefined || value === NONE || classes === undefined) return;
  const name = (subject.type === 'named_expression' && subject.field('name')) || subject;
  const isLocal = name.type === 'identifier' && walk.frame.flow.has(name.text);
  const original = narrowingChain(walk, value).at(-1) ?? value;
  walk.typeTests.set(node, { key: isLocal ? name.text : original, value, type: walk.facts.op('instance', classes) });
}

export function call(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const written = node.field('function') ?? node;
  const head = (written.type === 'list_splat' && written.children[0]) || written;
  const list = node.field('arguments');
  const nodes = list?.type === 'argument_list' ? partsOf(list) : list ? [list] : [];
  const origin = walk.originOf(head);
  const callee = head === node ? NONE : named(walk, head);
  head.term = callee;
  for (const child of node.children) if (child.type === 'ERROR') expression(walk, child);
  const id = facts.reserve();
  const isCast = origin === 'typing.cast' && nodes.length === 2;
  const args = nodes.map((part, i) => (isCast && i === 0 ? annotation(walk, part) : argument(walk, part, id, i)));
  facts.fill(id, ['call', callee, args]);
  const isNamed = head.type === 'identifier' || head.type === 'attribute';
  walk.site('CALLS', id, isNamed ? lastName(head) : (list ?? node), head.text);
  if (nodes.length && !walk.readers.some((reader) => reader.call?.(walk, head, nodes))) {
    recordKeywords(walk, origin, callee, nodes);
    recordNamesInStrings(walk, origin, nodes);
  }

  const [first = NONE, second = NONE] = args;
  if (isCast) return facts.term(['cast', second, first]);
  if (origin === 'builtins.super') return superOf(walk, nodes);
  if (origin === 'builtins.type' && args.length === 1) return facts.op('class', first);
  if (origin === 'builtins.isinstance') recordTypeTest(walk, node, nodes[0], args);
  else if (origin === '__all__.extend' || origin === '__all__.append') addExports(walk, list);
  else if (EXITS.has(origin) && node.parent?.type === 'expression_statement') walk.frame.dead = true;
  const method = facts.facts.terms[callee];
  return (method?.[0] === 'member' && method[2] === 'format' ? formatted(walk, 'format', method[1], args) : id) ?? id;
}
