// Sends each kind of statement to the function that reads it.
import type { Syntax } from '../../../syntax/syntax.ts';
import { typeAlias } from './aliases.ts';
import { classDefinition } from './classes.ts';
import { ifStatement, loop, tryStatement, withStatement } from './control.ts';
import { attribute, expression } from './expressions.ts';
import { assume } from './flow.ts';
import { functionDefinition } from './functions.ts';
import { importFrom, importModules } from './imports.ts';
import { matchStatement } from './patterns.ts';
import { partsOf, type Walk } from './walk.ts';

function returnStatement(walk: Walk, node: Syntax): void {
  const [value, ...stray] = partsOf(node).map((part) => expression(walk, part));
  const { frame, facts } = walk;
  if (frame.kind === 'function' && value !== undefined && stray.length === 0) facts.assign(frame.decl, value);
  frame.dead = true;
}

function leave(walk: Walk, node: Syntax): void {
  for (const part of node.children) expression(walk, part);
  walk.frame.dead = true;
}

function assertStatement(walk: Walk, node: Syntax): void {
  for (const part of node.children) expression(walk, part);
  assume(walk, node.children[0], true);
}

function deleteStatement(walk: Walk, node: Syntax): void {
  for (const target of node.children.flatMap((part) => (part.type === 'expression_list' ? part.children : part))) {
    if (target.type === 'attribute') attribute(walk, target, 'WRITES');
    else if (target.type === 'identifier') walk.use('WRITES', target);
    else expression(walk, target);
  }
}

function scopeStatement(walk: Walk, node: Syntax): void {
  const { frame } = walk;
  if (frame.kind === 'module') return;
  frame.escapes ??= new Map();
  for (const name of partsOf(node)) {
    frame.escapes.set(name.text, node.hasToken('global') ? 'global' : 'nonlocal');
    walk.use('REFERENCES', name);
  }
}

function expressionStatement(walk: Walk, node: Syntax): void {
  for (const part of node.children) if (part.type !== 'string' || part.child('interpolation')) expression(walk, part);
}

function definition(walk: Walk, node: Syntax): void {
  const defined = node.field('definition') ?? node;
  if (defined !== node) for (const child of node.children) if (child.type === 'ERROR') block(walk, child);
  if (defined.type === 'class_definition') classDefinition(walk, defined, node);
  else functionDefinition(walk, defined, node);
}

const STATEMENTS: Record<string, ((walk: Walk, node: Syntax) => void) | undefined> = {
  expression_statement: expressionStatement,
  return_statement: returnStatement,
  raise_statement: leave,
  break_statement: leave,
  continue_statement: leave,
  assert_statement: assertStatement,
  delete_statement: deleteStatement,
  global_statement: scopeStatement,
  nonlocal_statement: scopeStatement,
  if_statement: ifStatement,
  for_statement: loop,
  while_statement: loop,
  try_statement: tryStatement,
  with_statement: withStatement,
  match_statement: matchStatement,
  import_statement: importModules,
  import_from_statement: importFrom,
  future_import_statement: () => undefined,
  type_alias_statement: typeAlias,
  decorated_definition: definition,
  function_definition: definition,
  class_definition: definition,
  block,
  ERROR: block,
};

export function statement(walk: Walk, node: Syntax): void {
  const read = STATEMENTS[node.type];
  if (!read) expression(walk, node);
  else if (!walk.defers(node)) {
    walk.depth++;
    read(walk, node);
    walk.depth--;
  }
}

export function block(walk: Walk, node: Syntax | undefined): void {
  for (const child of node?.children ?? []) statement(walk, child);
}
