// Reads the tests of `if`, `switch` and their kin from a tree-sitter tree whose expressions have been read. The
// grammars name these nodes nearly alike, so one reader serves them all.

import type { FactsBuilder } from '../facts/builder.ts';
import { type Arm, ConditionWriter } from '../facts/conditions.ts';
import { NONE, type TermId } from '../facts/facts.ts';
import { partsOf } from './place.ts';
import type { Syntax } from './syntax.ts';
import { words } from './words.ts';

const IFS = new Set(['if_statement', 'if_expression', 'conditional_expression', 'ternary_expression']);
const SWITCHES = words(`expression_switch_statement switch_statement switch_expression match_statement match_expression
  when_expression`);
const ASSIGNMENTS = new Set(['assignment', 'assignment_statement', 'assignment_expression']);
const ARM =
  /^(?:(?:expression|default)_case|switch_(?:section|rule|block_statement_group|expression_arm)|case_clause|match_arm|when_entry)$/;
const LABEL = /^(?:switch_label|expression_list|\w*pattern|discard)$/;
const BLOCK = /^(?:block|statement_list|compound_statement|else_clause)$/;
const JUMP = /^(?:return|continue|break|throw|raise)\b/;
const MAX_DEPTH = 16;

function jumps(node: Syntax | undefined): boolean {
  let last = node;
  while (last && BLOCK.test(last.type)) last = partsOf(last).at(-1);
  return last !== undefined && JUMP.test(last.text);
}

function testOf(writer: ConditionWriter, node: Syntax | undefined, depth = 0): TermId {
  if (!node || depth > MAX_DEPTH) return NONE;
  const [left, right] = partsOf(node);
  const inner = (part: Syntax | undefined): TermId => testOf(writer, part, depth + 1);
  const operator = node.tokens.map(({ type }) => type).join(' ');
  if (node.type === 'parenthesized_expression') return inner(left);
  if (!right && (operator === '!' || operator === 'not'))
    return node.start < (left?.start ?? 0) ? writer.not(inner(left)) : NONE;
  if (operator === '&&' || operator === 'and') return writer.both(inner(left), inner(right));
  if (operator === '||' || operator === 'or') return writer.either(inner(left), inner(right));
  if (left && right && /^(?:binary|comparison|in)_/.test(node.type))
    return writer.compare(operator, left.term, right.term);
  return writer.truthy(node.term);
}

/** Splits an `if` into its condition, the branch that runs if it holds, and the branches that may run otherwise. */
function branchesOf(node: Syntax): (Syntax | undefined)[] {
  const condition = node.field('condition');
  if (node.field('consequence')) return [condition, node.field('consequence'), ...node.fields('alternative')];
  // PHP calls the first branch a body, and `a ?: b` has none.
  if (condition && /^(?:if_statement|else_if_clause|conditional_expression)$/.test(node.type))
    return [condition, node.field('body'), ...node.fields('alternative')];
  const [first, second, third] = partsOf(node);
  // Python writes the condition in the middle.
  return node.type === 'conditional_expression' ? [second, first, third] : [first, second, third];
}

/** Records the test for each branch of an `if`. Returns the test under which the statements after it are skipped. */
function readIf(writer: ConditionWriter, node: Syntax, others: (Syntax | undefined)[] = [], depth = 0): TermId {
  const [condition, then, ...own] = branchesOf(node);
  const [next, ...later] = [...own, ...others].filter((part) => part !== undefined);
  const test = testOf(writer, condition);
  if (!then) return NONE;
  writer.when(test, then.start, then.end);
  if (!next) return jumps(then) ? test : NONE;
  writer.when(writer.not(test), next.start, (later.at(-1) ?? next).end);
  const otherwise = next.type === 'else_clause' ? (partsOf(next).at(-1) ?? next) : next;
  writer.choice(node.term, [test, writer.not(test)], [then.term, otherwise.term]);
  if (!/^el(?:se_)?if_clause$/.test(otherwise.type) && !IFS.has(otherwise.type))
    return jumps(then) ? test : jumps(otherwise) ? writer.not(test) : NONE;
  const rest = depth < MAX_DEPTH ? readIf(writer, otherwise, later, depth + 1) : NONE;
  return jumps(then) ? writer.either(test, rest) : writer.both(writer.not(test), rest);
}

/** The values that a label lists. A front end reads no expression in some patterns, so a string is read here. */
function valuesOf(b: FactsBuilder, label: Syntax, depth = 0): TermId[] {
  if (/^(?:_|default)$/.test(label.text)) return [];
  if (label.type.includes('string'))
    return [/^(["'])[^\\{$"']*\1$/.test(label.text) ? b.string(label.text.slice(1, -1)) : NONE];
  if (!/^(?:switch_label|expression_list|(?:case|union|or|constant|match)_pattern)$/.test(label.type))
    return [label.type.endsWith('pattern') ? NONE : label.term];
  const parts = partsOf(label);
  return parts.length && depth < MAX_DEPTH ? parts.flatMap((part) => valuesOf(b, part, depth + 1)) : [NONE];
}

function readSwitch(b: FactsBuilder, writer: ConditionWriter, node: Syntax): void {
  const parts = partsOf(node);
  const written = [...parts, ...partsOf(node.field('body'))].filter(({ type }) => ARM.test(type));
  let head = parts.find((part) => !ARM.test(part.type) && part.role !== 'body' && part.role !== 'initializer');
  while (head && /^(?:when_subject|parenthesized_expression)$/.test(head.type)) head = partsOf(head).at(-1);
  const arms = written.map((arm): Arm => {
    const inside = partsOf(arm);
    const last = inside.at(-1);
    const labels = inside.filter(({ type, role }) => role === 'condition' || LABEL.test(type));
    const isGuarded = inside.some(({ type }) => /^(?:when|if)_clause$/.test(type));
    const values = labels.map((label) =>
      head
        ? valuesOf(b, label)
        : (label.type === 'expression_list' ? partsOf(label) : [label]).map((part) => testOf(writer, part)),
    );
    const isOpen = /^switch_(?:section|block)/.test(arm.type);
    return {
      labels: isGuarded || (values.length > 1 && values.some(({ length }) => !length)) ? [NONE] : values.flat(),
      start: labels.at(-1)?.end ?? arm.start,
      end: arm.end,
      fallsThrough: isOpen ? !jumps(last) && !/^yield\b/.test(last?.text ?? '') : arm.text.endsWith('fallthrough'),
    };
  });
  const options = written.map((arm) => partsOf(arm).at(-1)?.term ?? NONE);
  writer.choice(node.term, writer.arms(head?.term, arms), options);
}

/**
 * Records the code that surely runs after an assignment: the rest of its block. In an `if` without braces there is
 * none.
 */
function readAssignment(writer: ConditionWriter, node: Syntax): void {
  const [target, value] = partsOf(node).map((part) =>
    part.type === 'expression_list' && partsOf(part).length === 1 ? partsOf(part)[0] : part,
  );
  if (target?.type !== 'identifier' || !value) return;
  let block = node.parent;
  while (block && /^(?:expression|global)_statement$/.test(block.type)) block = block.parent;
  const isBlock = block && (BLOCK.test(block.type) || ARM.test(block.type) || !block.parent);
  writer.assigned(value.term, node.end, isBlock ? (block?.end ?? node.end) : node.end);
}

const isElse = ({ role, parent }: Syntax): boolean =>
  role === 'alternative' || (parent?.type === 'else_clause' && parent.parent?.type !== 'if_statement');

export function readConditions(root: Syntax, b: FactsBuilder): void {
  const writer = new ConditionWriter(b);
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const child of node.children) if (child.children.length) pending.push(child);
    if (SWITCHES.has(node.type)) readSwitch(b, writer, node);
    else if (ASSIGNMENTS.has(node.type)) readAssignment(writer, node);
    else if (node.type === 'return_statement' || node.type === 'return_expression') {
      const [value] = partsOf(node);
      const [only, other] = value?.type === 'expression_list' ? partsOf(value) : [value];
      if (only && !other) writer.returns(only.term, node.start, node.line);
    } else if (IFS.has(node.type) && !isElse(node)) {
      const block = node.parent?.type === 'expression_statement' ? node.parent.parent : node.parent;
      const leaves = readIf(writer, node);
      if (block && BLOCK.test(block.type)) writer.when(writer.not(leaves), node.end, block.end);
    }
  }
}
