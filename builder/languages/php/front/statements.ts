// Reads statements, and keeps track of which paths reach each.
import { NONE } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { assignTo } from './assignments.ts';
import { CLASS_LABELS, readClass } from './classes.ts';
import { typedVariable } from './doc-types.ts';
import { readDocblock, tagsNamed } from './docblocks.ts';
import { expression, given } from './expressions.ts';
import { functionDefinition } from './functions.ts';
import { constants } from './members.ts';
import { dotted, namesIn, readUse } from './names.ts';
import { assume } from './narrowing.ts';
import { readUses } from './pest.ts';
import type { Place } from './place.ts';
import { declaredType } from './types.ts';
import type { Path } from './variables.ts';

export function statement(node: Syntax | undefined, at: Place): void {
  if (node) at.file.descent.visit(read, node, at);
}

/** Whether a statement starts by assigning this variable, or is a `foreach` that binds it. */
function binds(node: Syntax | undefined, name: string): boolean {
  const [first, second] = partsOf(node);
  const target =
    node?.type === 'foreach_statement' ? second : first?.type === 'assignment_expression' && first.field('left');
  if (!target || !/^(?:variable_name|list_literal|pair|by_ref)$/.test(target.type)) return false;
  return name === '' || target.text.match(/\$\w+/g)?.includes(name) === true;
}

/** Reads statements in order. A `@var` comment types what the next one assigns, or else the variable as it is. */
function block(nodes: readonly Syntax[], at: Place): void {
  const { variables } = at;
  for (const [i, node] of nodes.entries()) {
    if (node.type !== 'comment') {
      statement(node, at);
      variables.stated.clear();
      continue;
    }
    for (const tag of tagsNamed(readDocblock(node), /^var$/).reverse()) {
      const { name = '', type } = typedVariable(tag, at);
      if (type === NONE) continue;
      let next = i + 1;
      while (nodes[next]?.type === 'comment') next++;
      if (binds(nodes[next], name)) variables.stated.set(name, type);
      else if (name) variables.assign(name, variables.get(name) ?? NONE, at.owner, type);
    }
  }
}

/** `namespace A;` holds to the next such line, so it changes the place that later statements share. */
function namespace(node: Syntax, outer: Place): void {
  const { b } = outer.file;
  const body = node.field('body');
  const at = body ? { ...outer } : outer;
  at.names = namesIn(dotted(node.field('name')?.text ?? ''));
  at.scope = b.scope(b.top);
  if (at.names.namespace) b.open(at.scope, b.import(at.names.namespace));
  statement(body, at);
}

function ifStatement(node: Syntax, at: Place): void {
  const paths: Path[] = [];
  const before = at.variables.now;
  for (const clause of [node, ...node.fields('alternative')]) {
    const condition = clause.field('condition');
    expression(condition, at);
    const start = at.variables.now;
    paths.push(given(start, condition, true, at, () => statement(clause.field('body'), at)));
    if (condition) given(start, condition, false, at);
  }
  // After an `else`, the current path is the last of `paths`, and otherwise the one on which no condition held.
  at.variables.join(before, [...paths, at.variables.now]);
}

function switchStatement(node: Syntax, at: Place): void {
  const { variables } = at;
  const subject = node.field('condition');
  expression(subject, at);
  const testsCases = /^\(\s*true\s*\)$/i.test(subject?.text ?? '');
  const start = variables.now;
  const after = variables.anywhereIn(() => {
    let above: Path[] = [];
    for (const arm of partsOf(node.field('body'))) {
      const label = arm.field('value');
      const entered = variables.branch(start, () => {
        expression(label, at);
        if (testsCases) assume(label, true, at);
      });
      variables.join(start, [entered, ...above], entered.held);
      block(
        arm.children.filter((part) => part !== label),
        at,
      );
      above = [variables.now];
    }
  });
  variables.join(start, [after]);
}

function tryStatement(node: Syntax, at: Place): void {
  const { variables } = at;
  const start = variables.now;
  const thrown = variables.anywhereIn(() => statement(node.field('body'), at));
  const paths = [variables.now];
  for (const clause of node.children.filter(({ type }) => type === 'catch_clause')) {
    const handle = (): void => {
      assignTo(clause.field('name'), declaredType(clause.field('type'), at), at);
      statement(clause.field('body'), at);
    };
    paths.push(variables.branch(thrown, handle));
  }
  const last = node.child('finally_clause')?.field('body');
  if (!last) {
    variables.join(start, paths);
    return;
  }
  variables.join(start, [thrown, ...paths.map((path) => ({ ...path, dead: false }))]);
  statement(last, at);
  variables.dead ||= paths.every(({ dead }) => dead);
}

function foreach(node: Syntax, at: Place): void {
  const [source, target, ...body] = partsOf(node);
  const items = at.file.b.op('element', expression(source, at));
  at.variables.loop(node, () => {
    const [key, value] = target?.type === 'pair' ? partsOf(target) : [undefined, target];
    assignTo(key, key ? at.file.b.op('key', items) : NONE, at, 1);
    assignTo(value, items, at);
    at.variables.stated.clear();
    block(body, at);
  });
}

function loop(node: Syntax, at: Place): void {
  const [start, update] = [node.field('initialize'), node.field('update')];
  expression(start, at);
  at.variables.loop(node, () => {
    for (const part of partsOf(node)) {
      if (part !== start && part !== update) statement(part, at);
      if (part.role === 'condition') assume(part, true, at);
    }
    expression(update, at);
  });
}

function read(node: Syntax, at: Place): void {
  const { b } = at.file;
  const { variables } = at;
  switch (node.type) {
    case 'program':
    case 'compound_statement':
    case 'colon_block':
      block(node.children, at);
      return;
    case 'expression_statement':
      block(node.children, at);
      if (at.owner === b.module) readUses(node, at);
      return;
    case 'namespace_definition':
      namespace(node, at);
      return;
    case 'namespace_use_declaration':
      readUse(node, at);
      return;
    case 'function_definition':
      functionDefinition(node, at);
      return;
    case 'const_declaration':
      for (const rest of constants(node, { ...at, class: undefined })) rest();
      return;
    case 'if_statement':
      ifStatement(node, at);
      return;
    case 'switch_statement':
      switchStatement(node, at);
      return;
    case 'try_statement':
      tryStatement(node, at);
      return;
    case 'foreach_statement':
      foreach(node, at);
      return;
    case 'for_statement':
    case 'while_statement':
    case 'do_statement':
      loop(node, at);
      return;
    case 'return_statement': {
      const [value] = partsOf(node);
      // What a file returns, as a file of settings does, is the value of its module.
      b.assign(at.returns ?? b.module, value ? expression(value, at) : b.literal('null'));
      variables.dead = true;
      return;
    }
    case 'break_statement':
    case 'continue_statement':
    case 'exit_statement':
      block(node.children, at);
      variables.dead = true;
      return;
    case 'global_declaration':
      for (const name of partsOf(node)) assignTo(name, NONE, at);
      return;
    case 'static_variable_declaration': {
      const [name, value] = [node.field('name'), node.field('value')];
      assignTo(name, value ? expression(value, at) : b.literal('null'), at);
      if (name) variables.share(name.text, at.owner);
      return;
    }
    case 'goto_statement':
    case 'named_label_statement':
    case 'declare_directive':
    case 'comment':
      return;
    default:
      if (CLASS_LABELS[node.type]) readClass(node, at);
      // A bare word among code that did not parse may be anything.
      else if (node.type !== 'name' || node.parent?.type !== 'ERROR') expression(node, at);
  }
}
