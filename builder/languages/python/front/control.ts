// Reads `if`, loops, `try` and `with`, following which assignments reach each point. See `flow.ts`.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { assignTo } from './assignments.ts';
import { expression } from './expressions.ts';
import { assume, type Branch, branch, join } from './flow.ts';
import type { Flow } from './frame.ts';
import { boundNames } from './locals.ts';
import { block } from './statements.ts';
import { partsOf, type Walk } from './walk.ts';

const MAIN = /^\(?__name__\s*==\s*['"]__main__['"]\)?$/;

/** Lets the first branch's bindings win, where the other branches are only fallbacks for the same imports. */
function preferFirst([first, ...others]: Branch[]): void {
  if (!first || first.dead) return;
  for (const other of others) for (const [key, term] of first.flow) other.flow.set(key, term);
}

export function ifStatement(walk: Walk, node: Syntax): void {
  const { frame } = walk;
  const branches: Branch[] = [];
  const alternatives = node.fields('alternative');
  const otherwise = alternatives.findLast(({ type }) => type === 'else_clause');
  for (const clause of [node, ...alternatives.filter(({ type }) => type !== 'else_clause')]) {
    const condition = clause.field('condition');
    expression(walk, condition);
    const start = frame.flow;
    branches.push(
      branch(walk, start, () => {
        assume(walk, condition, true);
        clauseBody(walk, clause);
      }),
    );
    frame.flow = start;
    assume(walk, condition, false);
  }
  frame.dead = false;
  if (otherwise) clauseBody(walk, otherwise);
  branches.push({ flow: frame.flow, dead: frame.dead });
  const condition = node.field('condition');
  if (otherwise && walk.originOf(condition).endsWith('TYPE_CHECKING')) preferFirst(branches);
  // Importers never run a script's main block.
  else if (frame.kind === 'module' && MAIN.test(condition?.text ?? '')) preferFirst([...branches].reverse());
  join(walk, branches);
}

/** A clause's block, and whatever the parser could not place in it. */
export function clauseBody(walk: Walk, clause: Syntax | undefined): void {
  for (const child of clause?.children ?? []) if (child.type === 'block' || child.type === 'ERROR') block(walk, child);
}

/** What each name that a statement binds held before it, and how many bindings it had by then. */
type Rebound = { name: string; before: TermId | undefined; count: number }[];

function reboundIn({ frame }: Walk, node: Syntax | undefined): Rebound {
  return [...(node ? boundNames(node).keys() : [])]
    .filter((name) => !frame.escapes?.has(name))
    .map((name) => ({ name, before: frame.flow.get(name), count: frame.given.get(name)?.length ?? 0 }));
}

function heldSince({ frame }: Walk, { name, before, count }: Rebound[number]): TermId[] {
  return [...new Set([...(before === undefined ? [] : [before]), ...(frame.given.get(name)?.slice(count) ?? [])])];
}

/** At the head of a loop and after it, a name holds what it held before or anything that the loop gives it. */
export function loop(walk: Walk, node: Syntax): void {
  const { facts, frame } = walk;
  const source = node.type === 'for_statement' ? expression(walk, node.field('right')) : undefined;
  const rebound = reboundIn(walk, node);
  const heads = rebound.map(({ name, before }) => {
    if (before === undefined) return NONE;
    const head = facts.reserve();
    frame.flow.set(name, head);
    return head;
  });
  const condition = node.field('condition');
  expression(walk, condition);
  const start = frame.flow;
  branch(walk, start, () => {
    if (source === undefined) assume(walk, condition, true);
    else assignTo(walk, node.field('left'), facts.op('element', source), node);
    clauseBody(walk, node);
  });
  frame.flow = start;
  frame.dead = false;
  rebound.forEach((entry, i) => {
    const [head = NONE, held] = [heads[i], heldSince(walk, entry)];
    if (head !== NONE) facts.fill(head, ['union', held]);
    else if (held.length) start.set(entry.name, facts.union(held));
  });
  const otherwise = node.field('alternative');
  if (otherwise) join(walk, [branch(walk, start, () => clauseBody(walk, otherwise)), { flow: start, dead: false }]);
}

function handler(walk: Walk, clause: Syntax): void {
  const head = partsOf(clause).filter(({ type }) => type !== 'block' && type !== 'ERROR');
  const [caught, ...rest] = head[0]?.type === 'as_pattern' ? partsOf(head[0]) : head;
  const classes = expression(walk, caught);
  const instance = clause.hasToken('*') || clause.hasToken('except*') ? NONE : walk.facts.op('instance', classes);
  for (const part of rest) {
    if (part.role === 'alias') assignTo(walk, part, instance, part);
    else expression(walk, part);
  }
  clauseBody(walk, clause);
}

export function tryStatement(walk: Walk, node: Syntax): void {
  const { frame, facts } = walk;
  const rebound = reboundIn(walk, node.field('body'));
  const interrupted: Flow = new Map(frame.flow);
  clauseBody(walk, node);
  for (const entry of rebound) {
    const held = heldSince(walk, entry);
    if (held.length) interrupted.set(entry.name, facts.union(held));
  }
  clauseBody(walk, node.child('else_clause'));
  const branches = [{ flow: frame.flow, dead: frame.dead }];
  const handlers = node.children.filter(({ type }) => type === 'except_clause' || type === 'except_group_clause');
  for (const clause of handlers) branches.push(branch(walk, interrupted, () => handler(walk, clause)));
  if (handlers.some(({ children }) => /\b(?:Import|ModuleNotFound)Error\b/.test(children[0]?.text ?? '')))
    preferFirst(branches);
  join(walk, branches);
  const { dead } = frame;
  clauseBody(walk, node.child('finally_clause'));
  frame.dead ||= dead;
}

function withItem(walk: Walk, item: Syntax, statement: Syntax): void {
  const inner = item.type === 'parenthesized_expression' || item.type === 'tuple' ? partsOf(item) : [item];
  for (const part of inner) {
    const alias = part.type === 'as_pattern' ? part.field('alias') : undefined;
    const manager = expression(walk, alias ? partsOf(part)[0] : part);
    if (alias) assignTo(walk, alias, walk.facts.op(statement.hasToken('async') ? 'aenter' : 'enter', manager), part);
  }
}

export function withStatement(walk: Walk, node: Syntax): void {
  for (const item of node.child('with_clause')?.children ?? []) {
    for (const part of item.type === 'with_item' ? partsOf(item) : [item]) withItem(walk, part, node);
  }
  const raises = node.field('body')?.children.at(-1)?.type === 'raise_statement';
  clauseBody(walk, node);
  // A context manager can swallow the exception.
  if (raises) walk.frame.dead = false;
}
