// Reads variable declarations and destructuring patterns.
import type { Expression, Node, Span, VariableDeclaration, VariableDeclarator } from 'oxc-parser';
import { type DeclId, NONE, type ScopeId, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import { assignTo } from './assignments.ts';
import { namedValue } from './definitions.ts';
import { expression } from './expressions.ts';
import type { File, Place } from './file.ts';
import { pathOf } from './narrowing.ts';
import { keyName } from './objects.ts';
import { nameSpan } from './references.ts';
import { annotation } from './types.ts';

export interface PatternScope {
  scope: ScopeId;
  /** The declaring statement, given only if its names become nodes of the graph. */
  node?: Span;
  /** Whether the names are only aliases of what a module exports. */
  imports?: boolean;
}

/** Calls `leaf` for each name or other target in a pattern, with the part of `value` that it gets. */
function eachTarget(
  file: File,
  node: Node,
  value: TermId,
  place: Place,
  kind: SiteKind,
  leaf: (node: Node, value: TermId) => void,
): void {
  const part = (target: Node, term: TermId): void =>
    file.descent.visit((inner, at) => eachTarget(file, inner, term, at, kind, leaf), target, place);
  if (node.type === 'AssignmentPattern') {
    const fallback = expression(file, node.right, place, () => value);
    part(node.left, file.term(['cast', file.union([value, fallback]), value]));
  } else if (node.type === 'ObjectPattern') {
    for (const property of node.properties) {
      if (property.type === 'RestElement') {
        part(property.argument, value);
        continue;
      }
      const name = keyName(file, property, place);
      const member = name === undefined ? NONE : file.member(value, name, Space.value);
      if (name !== undefined) file.use(kind, member, place, nameSpan(file, property.key));
      if (property.shorthand) file.shorthands.add(property.key.start);
      part(property.value, member);
    }
  } else if (node.type === 'ArrayPattern') {
    node.elements.forEach((element, i) => {
      if (element?.type === 'RestElement') part(element.argument, file.term(['list', [file.op('element', value)]]));
      else if (element) part(element, file.term(['item', value, i]));
    });
  } else leaf(node, value);
}

export function declarePattern(file: File, pattern: Node, value: TermId, place: Place, to: PatternScope): void {
  eachTarget(file, pattern, value, place, to.imports ? 'IMPORTS' : 'REFERENCES', (id, term) => {
    if (id.type !== 'Identifier') return;
    if (!to.node && !to.imports && !file.shorthands.has(id.start)) file.local(id.start);
    const head = to.node ? file.head(id.name, 'Variable', id, to.node, pattern.end) : { name: id.name };
    const more = !to.node && file.facts.terms[term]?.[0] === 'member' ? { extra: { forwards: true } } : undefined;
    if (to.imports) file.bind(to.scope, id.name, term, Space.value);
    else file.define(to.scope, { kind: 'variable', parent: place.owner, value: term, ...head, ...more }, Space.value);
  });
}

export function assignPattern(file: File, pattern: Node, value: TermId, place: Place): void {
  eachTarget(file, pattern, value, place, 'REFERENCES', (target, term) => assignTo(file, target, term, place));
}

/** Whether an expression is `require('x')` or `await import('x')`, or a member of one. */
export function isImport(node: Expression | null): boolean {
  let inner = node;
  while (inner?.type === 'MemberExpression' && !inner.computed) inner = inner.object;
  if (inner?.type === 'AwaitExpression') return inner.argument.type === 'ImportExpression';
  return inner?.type === 'CallExpression' && inner.callee.type === 'Identifier' && inner.callee.name === 'require';
}

/**
 * Whether this is `const { a } = lib` or `const a = lib.a` for a required `lib`, which is how CommonJS imports a name.
 */
function picksImport(file: File, { id, init }: VariableDeclarator, place: Place): boolean {
  const source =
    init?.type === 'MemberExpression' && !init.computed ? init.object : id.type === 'ObjectPattern' && init;
  if (file.typed || !source || source.type !== 'Identifier') return false;
  const { terms } = file.facts;
  const term = terms[file.lookUp(place.scope, source.name)?.[2] ?? NONE];
  return term?.[0] === 'member' && terms[term[1]]?.[0] === 'import';
}

/** In TypeScript a variable keeps the type of its initialiser, whatever is assigned later. */
export function reassign(file: File, id: DeclId, value: TermId): void {
  const decl = file.decl(id);
  if (decl.kind !== 'variable' && decl.kind !== 'parameter') return;
  const first = file.facts.terms[decl.value ?? NONE];
  const evolves = !first || first[0] === 'literal' || (first[0] === 'list' && first[1].length === 0);
  if (file.typed && !evolves && !decl.extra?.evolves) decl.type ??= decl.value;
  else file.note(id, { evolves: true });
  file.assign(id, value);
}

/** Whether an expression is React's `useCallback(() => …)`, which names a function as a plain closure does. */
const isCallback = (node: Expression | null): boolean =>
  node?.type === 'CallExpression' && pathOf(node.callee, 1)?.at(-1) === 'useCallback';

function declarator(file: File, node: VariableDeclarator, place: Place, scope: ScopeId, whole: Span): void {
  const { id, init } = node;
  const shared = !place.returns && (scope === file.top || scope === file.decl(place.owner).members);

  const imports = isImport(init) || picksImport(file, node, place);
  if (id.type !== 'Identifier' || imports) {
    const type = annotation(file, id.typeAnnotation, place);
    const value = expression(file, init, place, type === undefined ? undefined : () => type);
    const typed = type === undefined || imports ? value : file.term(['cast', value, type]);
    if (imports && id.type === 'Identifier' && init?.type === 'CallExpression') file.use('IMPORTS', value, place, id);
    declarePattern(file, id, typed, place, { scope, imports, node: shared ? whole : undefined });
    return;
  }
  const earlier = file.declOf(file.own(scope, id.name));
  if (earlier !== undefined) {
    file.use('WRITES', file.name(scope, id.name, Space.value), place, id);
    if (init) reassign(file, earlier, expression(file, init, place));
    return;
  }
  const label = isCallback(init) ? 'Function' : shared ? 'Variable' : undefined;
  const definition = { name: id.name, id, whole, label, stated: id.typeAnnotation };
  if (!label) file.local(id.start);
  file.bind(scope, id.name, namedValue(file, definition, init, place), Space.value);
}

export function variables(file: File, node: VariableDeclaration, place: Place, whole: Span): void {
  const scope = node.kind === 'var' ? place.hoist : place.scope;
  node.declarations.forEach((each, i) => {
    declarator(file, each, place, scope, { start: i === 0 ? whole.start : each.start, end: each.end });
  });
}
