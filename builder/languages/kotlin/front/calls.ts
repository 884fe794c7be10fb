// Calls, callable references and lambdas, as terms with their use sites.
import type { FactsBuilder } from '../../../facts/builder.ts';
import { NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { TRAILING } from '../../../link/api.ts';
import { declareLocal, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { expression } from './expressions.ts';
import { enterReceiver, findLabelled, nameOf, type Place } from './place.ts';
import { destructure, sequence } from './statements.ts';
import { typeArguments, typeIn, typeName, typeOf } from './types.ts';
import { calledName } from './vocabulary.ts';

const CALLED = Space.method | Space.type;

function argument(node: Syntax | undefined, index: number, at: Place, call?: TermId, label?: string): TermId {
  const { b } = at.file;
  const isFunction = node?.type === 'lambda_literal' || node?.type === 'labeled_expression' || node?.hasToken('::');
  const expected = call !== undefined && isFunction ? b.term(['expected', call, index]) : undefined;
  return node?.type === 'lambda_literal' ? lambda(node, at, expected, label) : expression(node, at, expected);
}

/** What takes a list of arguments. `label` is the callee's name, by which `return@label` names a lambda among them. */
interface Taker {
  call?: TermId;
  label?: string;
  annotation?: TermId;
}

export function argumentsOf(list: Syntax | undefined, at: Place, { call, label, annotation }: Taker): TermId[] {
  const { b } = at.file;
  return (list?.children ?? []).map((node, i) => {
    const keyword = node.hasToken('=') && node.children[0];
    if (keyword) {
      const operands = annotation === undefined ? [] : [annotation];
      const sought = annotation === undefined ? `${call} ${nameOf(keyword)}` : nameOf(keyword);
      use('WRITES', b.term(['op', 'argument', operands, sought]), keyword, keyword, at);
    }
    const written = argument(node.children.at(-1), i, at, call, label);
    const term = node.hasToken('*') ? b.term(['spread', written]) : written;
    return keyword ? b.term(['named', nameOf(keyword), term]) : term;
  });
}

/** A call in the head of a class, a constructor or an enum entry. */
export function construction(node: Syntax, type: TermId, name: Syntax, at: Place): TermId {
  const { b } = at.file;
  const id = b.reserve();
  b.fill(id, ['new', type, argumentsOf(node.child('value_arguments'), at, { call: id }), []]);
  return use('CALLS', id, name, node, at);
}

/** Where a called name is looked up. A local of that name counts only if it can be called, which linking tells. */
function scopeFor(name: string, at: Place): ScopeId {
  const { b } = at.file;
  const local = findLocal(at.locals, name);
  if (local === undefined) return at.scope;
  const scope = b.scope(at.scope);
  b.bind(scope, name, b.ref(local), Space.value);
  return scope;
}

export const method = (of: TermId, name: string, at: Place): TermId =>
  at.file.b.term(['member', of, name, CALLED, scopeFor(name, at)]);

/** Strips prefix operators, which the grammar binds tighter than a call. No prefix operator changes a type. */
function withoutPrefix(node: Syntax): Syntax {
  let inner = node;
  while (inner.type === 'unary_expression' && inner.children[0] && inner.children[0].start > inner.start)
    inner = inner.children[0];
  return inner;
}

export function call(node: Syntax, at: Place): TermId {
  const { b, text } = at.file;
  const trailing = node.child('annotated_lambda');
  const [first] = node.children;
  // The grammar reads `f(x) { }` as a call of `f(x)`.
  const isSplit =
    trailing && first?.type === 'call_expression' && !node.child('value_arguments') && !first.child('annotated_lambda');
  const head = isSplit ? first : node;
  if (!head.children[0]) return NONE;
  let written = withoutPrefix(head.children[0]);
  let typeArgs = typeArguments(head, at);
  const [indexed, ...indices] = written.type === 'index_expression' ? written.children : [];
  if (indexed && text[indexed.end] === '<') {
    typeArgs = indices.map((type) => typeOf(type, at));
    written = withoutPrefix(indexed);
  }
  const isMember = written.type === 'navigation_expression' && !written.hasToken('::');
  const name = (isMember && written.children.at(-1)) || written;
  const label = name.type === 'identifier' ? nameOf(name) : undefined;
  let callee: TermId;
  if (label === undefined) callee = expression(written, at);
  else if (isMember) callee = method(expression(written.children[0], at), label, at);
  else callee = b.name(scopeFor(label, at), label, CALLED);

  const id = b.reserve();
  const args = argumentsOf(head.child('value_arguments'), at, { call: id, label });
  if (trailing) {
    const own = trailing.child('label')?.text.slice(0, -1);
    const last = argument(trailing.child('lambda_literal'), args.length, at, id, own ?? label);
    args.push(b.term(['named', TRAILING, last]));
  }
  b.fill(id, ['call', callee, args, typeArgs]);
  return use('CALLS', id, name, written, at);
}

/**
 * `loadUser()` reads the property `loadUser` if it runs the `invoke` of its value. Only calls that have the name of one of
 * the file's variables get a site for that, since a second site for every call would be costly.
 */
export function addInvokedVariables(b: FactsBuilder): void {
  const { decls, sites, terms } = b.facts;
  const names = new Set(decls.flatMap(({ kind, name }) => (kind === 'variable' || kind === 'parameter' ? name : [])));
  for (const [kind, id, owner, line, at, ref] of [...sites]) {
    if (kind === 'CALLS' && names.has(calledName(terms, id) ?? ''))
      b.site('REFERENCES', b.term(['op', 'invoked', [], String(id)]), owner, line, at, ref);
  }
}

export function infixCall(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [left, name, right] = node.children;
  if (!name) return NONE;
  const callee = method(expression(left, at), nameOf(name), at);
  const id = b.reserve();
  b.fill(id, ['call', callee, [argument(right, 0, at, id, nameOf(name))]]);
  return use('CALLS', id, name, name, at);
}

/** Reads a reference: `::f`, `Type::f`, `value::f` or `Type::class`. */
export function reference(node: Syntax, at: Place, expected: TermId = NONE): TermId {
  const { b } = at.file;
  const name = node.hasToken('class') ? undefined : node.children.at(-1);
  const holder = node.children[0] === name ? undefined : node.children[0];
  const of = holder && (holder === typeIn(node) ? typeName(holder, at, 'USES_TYPE') : expression(holder, at));
  if (!name || name.text === 'class')
    return b.type(b.import('kotlin.reflect.KClass'), [b.op('referenced', of ?? NONE)]);
  const [receiver, sought] = [of ?? b.literal('null'), `${at.scope} ${nameOf(name)}`];
  use('REFERENCES', b.term(['op', 'reference', [receiver, expected], sought]), name, node, at);
  // The reference's value helps to choose the overload that it is passed to, so it cannot depend on `expected`.
  return b.term(['op', 'callable', [receiver], sought]);
}

export function lambda(node: Syntax, outer: Place, expected: TermId = NONE, label?: string): TermId {
  const { b } = outer.file;
  const written = node.child('lambda_parameters');
  const isImplicit = !node.hasToken('->');
  const id = b.declare({ kind: 'function', name: '', parent: outer.owner, startLine: node.line });
  b.decl(id).extra = { lambdaParams: isImplicit ? 'it' : 'listed' };
  const at: Place = { ...outer, owner: id, lambdas: { label, id, outer: outer.lambdas } };
  if (expected !== NONE) {
    const receiver = b.op('receiver', expected);
    enterReceiver(receiver, label, at, b.op('innermost', receiver, findLabelled(outer.receivers, undefined) ?? NONE));
  }
  b.decl(id).params = (written?.children ?? []).map((param, i) => {
    const type = typeIn(param) ? typeOf(typeIn(param), at) : b.term(['parameter', expected, i]);
    const name = param.child('identifier');
    if (name) return declareLocal(name, at, { kind: 'parameter', type });
    destructure(param, type, at);
    return b.declare({ kind: 'parameter', name: '', parent: id, type });
  });
  if (isImplicit) {
    const around = findLocal(outer.locals, 'it');
    const own = b.op('it', expected);
    const type = around === undefined ? own : b.op('innermost', own, b.ref(around));
    const decl = b.declare({ kind: 'parameter', name: 'it', parent: id, type, optional: true });
    b.decl(id).params = [decl];
    at.locals = { name: 'it', decl, outer: at.locals };
  }
  b.assign(id, sequence(node.children.slice(written ? 1 : 0), at));
  return b.ref(id);
}
