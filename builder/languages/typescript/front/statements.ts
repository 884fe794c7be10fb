// Walks statements, and passes each kind to its reader.
import type { Directive, ForInStatement, ForOfStatement, IfStatement, Span, Statement } from 'oxc-parser';
import { NONE } from '../../../facts/facts.ts';
import { assignment } from './assignments.ts';
import { classDeclaration } from './classes.ts';
import { condition, guardBranches, guardCases } from './conditions.ts';
import { aliasDeclaration, enumDeclaration, interfaceDeclaration, namespaceDeclaration } from './declarations.ts';
import { expression } from './expressions.ts';
import type { File, Place } from './file.ts';
import { functionDeclaration, returned } from './functions.ts';
import { moduleStatement } from './modules.ts';
import { assuming, exits } from './narrowing.ts';
import { assignPattern, declarePattern, variables } from './variables.ts';

type Item = Statement | Directive;

export function statements(file: File, list: readonly Item[], start: Place): void {
  let place = start;
  for (const node of list) {
    place = statement(file, node, place) ?? place;
    file.conditions.assigned(file.assigning.get(node) ?? NONE, node.end, list.at(-1)?.end ?? 0);
    if (node.type === 'IfStatement')
      file.conditions.when(file.conditions.not(file.leaving.get(node) ?? NONE), node.end, list.at(-1)?.end ?? 0);
  }
}

function block(file: File, list: readonly Item[], place: Place): void {
  // Terms are shared within a scope, so a block that declares nothing gets none.
  statements(file, list, list.some(({ type }) => type.endsWith('Declaration')) ? file.inner(place) : place);
}

function body(file: File, node: Statement | null, place: Place): void {
  if (!node) return;
  file.descent.visit((list, at) => block(file, list, at), node.type === 'BlockStatement' ? node.body : [node], place);
}

function ifStatement(file: File, node: IfStatement, place: Place): Place | undefined {
  const { test, consequent, alternate } = node;
  const [, guard] = condition(file, test, () => expression(file, test, place));
  const otherwise = assuming(file, test, false, place);
  body(file, consequent, assuming(file, test, true, place));
  body(file, alternate, otherwise);
  file.leaving.set(node, guardBranches(file, node, guard));
  return exits(consequent) ? otherwise : undefined;
}

function forEach(file: File, node: ForInStatement | ForOfStatement, outer: Place): void {
  const source = expression(file, node.right, outer);
  const element = node.type === 'ForInStatement' ? file.literal('string') : file.op('element', source);
  const value = node.type === 'ForOfStatement' && node.await ? file.op('await', element) : element;
  const place = file.inner(outer);
  if (node.left.type !== 'VariableDeclaration') assignPattern(file, node.left, value, place);
  else for (const { id } of node.left.declarations) declarePattern(file, id, value, place, { scope: place.scope });
  body(file, node.body, place);
}

/**
 * Reads a statement; `whole` includes any `export` before it. Returns a new place if the statement narrows a type for
 * the code after it, as `if (!(a instanceof B)) return` does.
 */
export function statement(file: File, node: Item, place: Place, whole: Span = node): Place | undefined {
  switch (node.type) {
    case 'ExpressionStatement':
      if (node.expression.type === 'AssignmentExpression') {
        const { left, operator } = node.expression;
        const value = assignment(file, node.expression, place, node);
        if (left.type === 'Identifier' && operator === '=') file.assigning.set(node, value);
      } else if (!node.directive) expression(file, node.expression, place);
      break;
    case 'VariableDeclaration':
      variables(file, node, place, whole);
      break;
    case 'ReturnStatement':
      if (node.argument) returned(file, node.argument, place);
      break;
    case 'IfStatement':
      return ifStatement(file, node, place);
    case 'BlockStatement':
      body(file, node, place);
      break;
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
      functionDeclaration(file, node, place, whole);
      break;
    case 'ClassDeclaration':
      classDeclaration(file, node, place, whole);
      break;
    case 'TSInterfaceDeclaration':
      interfaceDeclaration(file, node, place, whole);
      break;
    case 'TSTypeAliasDeclaration':
      aliasDeclaration(file, node, place, whole);
      break;
    case 'TSEnumDeclaration':
      enumDeclaration(file, node, place, whole);
      break;
    case 'TSModuleDeclaration':
      namespaceDeclaration(file, node, place, whole);
      break;
    case 'ThrowStatement':
      expression(file, node.argument, place);
      break;
    case 'ForInStatement':
    case 'ForOfStatement':
      forEach(file, node, place);
      break;
    case 'ForStatement': {
      const inner = file.inner(place);
      if (node.init?.type === 'VariableDeclaration') variables(file, node.init, inner, node.init);
      else expression(file, node.init, inner);
      expression(file, node.test, inner);
      expression(file, node.update, inner);
      body(file, node.body, inner);
      break;
    }
    case 'WhileStatement':
    case 'DoWhileStatement':
      expression(file, node.test, place);
      body(file, node.body, node.type === 'WhileStatement' ? assuming(file, node.test, true, place) : place);
      break;
    case 'WithStatement': {
      const inner = file.inner(place);
      file.open(inner.scope, expression(file, node.object, place));
      body(file, node.body, inner);
      break;
    }
    case 'BreakStatement':
    case 'ContinueStatement':
      if (node.label) file.local(node.label.start);
      break;
    case 'LabeledStatement':
      file.local(node.label.start);
      body(file, node.body, place);
      break;
    case 'SwitchStatement': {
      guardCases(file, node, place);
      const inner = file.inner(place);
      for (const { consequent } of node.cases) statements(file, consequent, inner);
      break;
    }
    case 'TryStatement':
      body(file, node.block, place);
      if (node.handler) {
        const inner = file.inner(place);
        if (node.handler.param) declarePattern(file, node.handler.param, NONE, inner, { scope: inner.scope });
        body(file, node.handler.body, inner);
      }
      body(file, node.finalizer, place);
      break;
    default:
      moduleStatement(file, node, place);
  }
  return undefined;
}
