// Reads literals and comprehensions of lists, tuples, sets and dictionaries.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { assignTo } from './assignments.ts';
import { expression } from './expressions.ts';
import { assume } from './flow.ts';
import { Frame } from './frame.ts';
import { stringValue } from './strings.ts';
import { partsOf, type Walk } from './walk.ts';

/** A literal with more entries than this is data, and its items get no type. */
const MAX_TYPED_ENTRIES = 64;

export function sequence(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const items = partsOf(node).map((part) => expression(walk, part));
  const literal = facts.term([node.type === 'list' || node.type === 'set' ? 'list' : 'tuple', items]);
  if (node.type !== 'set') return literal;
  return facts.term(['cast', literal, walk.standard('builtins', 'set', [facts.op('element', literal)])]);
}

export function dictionary(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const keys: TermId[] = [];
  const values: TermId[] = [];
  const entries = partsOf(node).map((entry) => {
    if (entry.type !== 'pair') return expression(walk, entry);
    const [key = NONE, value = NONE] = partsOf(entry).map((part) => expression(walk, part));
    keys.push(key);
    values.push(value);
    const name = stringValue(entry.field('key'));
    return facts.term(name === undefined ? ['spread', NONE] : ['named', name, value]);
  });
  const literal = facts.term(['object', entries]);
  const typed =
    values.length === entries.length &&
    values.length <= MAX_TYPED_ENTRIES &&
    values.every((id) => /^(?:call|name|decl|member)$/.test(facts.facts.terms[id]?.[0] ?? ''));
  if (!typed || values.length === 0) return literal;
  return facts.term(['cast', literal, walk.standard('builtins', 'dict', [facts.union(keys), facts.union(values)])]);
}

export function comprehension(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  const [body, ...clauses] = partsOf(node);
  const frame = new Frame('inline', walk.frame, walk.frame.decl);
  return walk.within(frame, walk.owner, () => {
    for (const clause of clauses) {
      if (clause.type === 'for_in_clause') {
        const sources = clause.children.filter(({ role }) => role !== 'left').map((part) => expression(walk, part));
        assignTo(walk, clause.field('left'), facts.op('element', sources[0] ?? NONE), clause);
      } else {
        expression(walk, clause);
        assume(walk, clause.children[0], true);
      }
    }
    const items = (body?.type === 'pair' ? partsOf(body) : [body]).map((part) => expression(walk, part));
    if (node.type === 'list_comprehension') return facts.term(['cast', NONE, facts.term(['list', items])]);
    if (node.type === 'generator_expression') return walk.standard('typing', 'Generator', items);
    return walk.standard('builtins', body?.type === 'pair' ? 'dict' : 'set', items);
  });
}
