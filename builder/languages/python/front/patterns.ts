// Reads `match` statements: the names that patterns capture, and the classes that they narrow to.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { assignTo } from './assignments.ts';
import { clauseBody } from './control.ts';
import { expression } from './expressions.ts';
import { applyTest, assume, branch, join } from './flow.ts';
import { captureOf } from './locals.ts';
import { partsOf, type Walk } from './walk.ts';

const MAX_PATTERN_DEPTH = 50;

function dottedName(walk: Walk, node: Syntax): TermId {
  const [first, ...rest] = node.children;
  if (!first) return NONE;
  walk.use('REFERENCES', first);
  return rest.reduce(
    (of, name) => memberAt(walk, of, name, node.text.slice(0, name.end - node.start)),
    walk.lookup(first.text),
  );
}

function memberAt(walk: Walk, of: TermId, name: Syntax, written: string): TermId {
  const term = walk.facts.member(of, name.text);
  walk.site('REFERENCES', term, name, written);
  return term;
}

/** Binds what a pattern captures, and gives the class that it tests for, if it tests for one. */
function pattern(walk: Walk, node: Syntax | undefined, subject: TermId, depth: number): TermId | undefined {
  if (!node || depth > MAX_PATTERN_DEPTH) return undefined;
  const { facts } = walk;
  const inner = (part: Syntax | undefined, value: TermId): TermId | undefined => pattern(walk, part, value, depth + 1);
  const parts = partsOf(node);
  const capture = captureOf(node);
  if (capture) assignTo(walk, capture, subject, node);
  else if (node.type === 'dotted_name') dottedName(walk, node);
  else if (node.type === 'case_pattern') return inner(parts[0], subject);
  else if (node.type === 'keyword_pattern' && parts[0])
    inner(parts[1], memberAt(walk, subject, parts[0], parts[0].text));
  else if (node.type === 'as_pattern') {
    const type = inner(parts[0], subject);
    inner(parts[1], type ?? subject);
    return type;
  } else if (node.type === 'union_pattern') {
    const types = parts.map((part) => inner(part, subject));
    return types.every((type) => type !== undefined) ? facts.union(types) : undefined;
  } else if (node.type === 'class_pattern' && parts[0]) {
    const type = facts.type(dottedName(walk, parts[0]));
    for (const part of parts.slice(1)) inner(part, /^\w+\s*=/.test(part.text) ? type : NONE);
    return type;
  } else if (node.type.endsWith('_pattern')) {
    const placed = /^(?:list|tuple)_/.test(node.type) && !node.text.includes('*');
    for (const [i, part] of parts.entries()) inner(part, placed ? facts.term(['item', subject, i]) : NONE);
  }
  return undefined;
}

export function matchStatement(walk: Walk, node: Syntax): void {
  const subjects = node.fields('subject');
  const values = subjects.map((subject) => expression(walk, subject));
  const value = values.length === 1 ? (values[0] as TermId) : walk.facts.term(['tuple', values]);
  const name = subjects.length === 1 && subjects[0]?.type === 'identifier' ? subjects[0].text : undefined;
  const start = walk.frame.flow;
  const key = name !== undefined && start.has(name) ? name : value;
  const branches = (node.field('body')?.children ?? []).map((clause) =>
    branch(walk, start, () => {
      if (clause.type !== 'case_clause') return void expression(walk, clause);
      const patterns = clause.children.filter(({ type }) => type === 'case_pattern');
      patterns.forEach((part, i) => {
        const type = pattern(walk, part, patterns.length > 1 ? walk.facts.term(['item', value, i]) : value, 0);
        if (type !== undefined && patterns.length === 1 && value !== NONE) applyTest(walk, { key, value, type }, true);
      });
      const guard = clause.field('guard');
      expression(walk, guard);
      assume(walk, guard?.children[0], true);
      clauseBody(walk, clause);
    }),
  );
  join(walk, [...branches, { flow: start, dead: false }]);
}
