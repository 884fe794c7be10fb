// Reads calls, `new` with its initializers, anonymous objects and lambdas.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { expression, receiver, selection } from './expressions.ts';
import { decoratorsOf } from './headers.ts';
import { declareParameters } from './parameters.ts';
import { bind } from './patterns.ts';
import { INITIALIZED, itemsOf, MODES, modifiersOf, type Place } from './place.ts';
import { identifierOf, lastNameOf, libraryType, typeArguments, typeName, typeOf } from './types.ts';

const LAMBDAS = new Set(['lambda_expression', 'anonymous_method_expression']);
/** Expressions that take their type from the parameter, and so say nothing of which overload is meant. */
const TARGET_TYPED = new Set(['implicit_object_creation_expression', 'collection_expression']);
/** A lambda with such a body fits both a delegate that returns something and one that does not. */
const STATEMENT_LIKE =
  /^(?:invocation|assignment|await|throw|object_creation|postfix_unary|prefix_unary|conditional_access)_expression$/;

function passed(value: Syntax | undefined, expected: () => TermId, at: Place): TermId {
  const { b } = at.file;
  if (value?.type === 'identifier' && value.text === '_' && value.parent?.hasToken('out')) return NONE;
  if (value?.type === 'declaration_expression') return bind(value, expected(), at);
  // Which narrower types an integer fits depends on its value.
  if (value && value.end - value.start < 10 && /^-?\d+$/.test(value.text))
    return b.term(['literal', 'int', value.text]);
  const isTargetTyped = TARGET_TYPED.has(value?.type ?? '');
  const term = expression(value, at, isTargetTyped || LAMBDAS.has(value?.type ?? '') ? expected() : undefined);
  return isTargetTyped ? b.term(['cast', term, NONE]) : term;
}

/** An argument that is passed by reference is an `op` named `ref`, `out` or `in`. */
function argument(node: Syntax, expected: () => TermId, at: Place): TermId {
  const value = partsOf(node).at(-1);
  const term = passed(value, expected, at);
  const mode = value?.type === 'ref_expression' ? 'ref' : MODES.find((word) => node.hasToken(word));
  if (mode === 'out' || mode === 'ref') at.file.b.wrote(term);
  return mode ? at.file.b.op(mode, term) : term;
}

/** Records that `name` sets a member of `built`, and gives that member. */
export const setMember = (built: TermId, name: Syntax, at: Place): TermId =>
  use('WRITES', at.file.b.member(built, name.text, Space.value), name, name, at);

/** A call or a construction, with its site. */
export function invoke(
  kind: 'call' | 'new',
  whole: Syntax,
  callee: TermId,
  name: Syntax,
  list: Syntax | undefined,
  typeArgs: TermId[],
  at: Place,
): TermId {
  const { b } = at.file;
  const id = b.reserve();
  const args = itemsOf(list).map((node, i) => {
    const keyword = node.field('name');
    // A record's parameter is also its property, which a named argument sets.
    if (keyword && kind === 'new') setMember(b.op('record', id), keyword, at);
    else if (keyword) b.local(keyword.start);
    const term = argument(node, () => b.term(['expected', id, i]), at);
    return keyword ? b.term(['named', keyword.text, term]) : term;
  });
  const entries = whole.type.endsWith('creation_expression')
    ? initializer(whole.child('initializer_expression'), id, at)
    : [];
  b.fill(id, [kind, callee, [...args, ...entries], typeArgs]);
  return use('CALLS', id, name, whole, at);
}

/** Reads the braces after `new`, and gives the properties that they set. */
export function initializer(list: Syntax | undefined, built: TermId, at: Place): TermId[] {
  const { b } = at.file;
  return itemsOf(list).flatMap((item) => {
    const left = item.type === 'assignment_expression' ? item.field('left') : undefined;
    if (left?.type !== 'identifier') {
      expression(item, at, b.op('added', built));
      return [];
    }
    const property = use('REFERENCES', b.member(built, left.text, Space.value), left, left, at);
    const right = item.field('right');
    // `Lines = { a, b }` adds to what the property already holds.
    if (right?.type !== 'initializer_expression') b.wrote(property);
    return [b.term(['named', INITIALIZED + left.text, expression(right, at, property)])];
  });
}

export function invocation(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const written = node.field('function') ?? node;
  if (written === node) return NONE;
  const list = node.field('arguments');
  if (written.text === 'nameof') {
    for (const each of partsOf(list).flatMap(partsOf)) receiver(each, at, Space.method);
    return b.string(/\w*(?=\W*$)/.exec(list?.text.slice(-200) ?? '')?.[0] ?? '');
  }
  const selected = selection(written, at);
  const isBare = written.type === 'identifier' || written.type === 'generic_name';
  if (!selected && !isBare) return invoke('call', node, expression(written, at), written, list, [], at);
  const spelled = selected?.name ?? written;
  const name = identifierOf(spelled);
  const local = isBare ? findLocal(at.locals, name.text) : undefined;
  const space = Space.method | Space.value;
  let callee = selected ? b.member(selected.of, name.text, space) : b.name(at.scope, name.text, space);
  if (local !== undefined) callee = b.ref(local);
  return invoke('call', node, callee, name, list, typeArguments(spelled, at), at);
}

export function creation(node: Syntax, at: Place, expected: TermId = NONE): TermId {
  const written = node.field('type');
  const list = node.child('argument_list');
  if (!written) return invoke('new', node, at.file.b.op('constructs', expected), node.tokens[0] ?? node, list, [], at);
  const name = lastNameOf(written);
  return invoke('new', node, typeName(written, at, 'CALLS'), identifierOf(name), list, typeArguments(name, at), at);
}

/** `new { Name = x, y.Other }` makes a type of its own. */
export function anonymous(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const members = b.scope(NONE);
  const id = b.declare({ kind: 'type', name: '', parent: at.owner, members });
  let stated: Syntax | undefined;
  for (const part of partsOf(node)) {
    if (/^\s*=(?![=>])/.test(at.file.text.slice(part.end, part.end + 40))) {
      stated = part;
      b.local(part.start);
      continue;
    }
    const name = stated ?? (part.type === 'identifier' ? part : part.field('name'));
    const value = expression(part, at);
    if (name) b.define(members, { kind: 'variable', name: name.text, parent: id, value }, Space.value);
    stated = undefined;
  }
  return b.term(['cast', b.literal('anonymous'), b.type(b.ref(id))]);
}

export function lambda(node: Syntax, outer: Place, expected: TermId = NONE): TermId {
  const { b } = outer.file;
  const id = b.declare({ kind: 'function', name: '', parent: outer.owner, startLine: node.line });
  const at = { ...outer, owner: id, returns: id };
  const [list, body] = [node.field('parameters'), node.field('body') ?? node.child('block')];
  const inferred = (index: number): TermId => b.term(['parameter', expected, index]);
  const decl = b.decl(id);
  decoratorsOf(node, at);
  decl.params = declareParameters(list?.type === 'parameter_list' ? list : node, at, inferred);
  const value = expression(body, at, b.op('returned', expected));
  if (body?.type !== 'block') b.assign(id, value);
  const isAsync = modifiersOf(node).includes('async');
  if (node.field('type')) decl.type = typeOf(node.field('type'), at);
  else if (isAsync) decl.type = libraryType('System.Threading.Tasks.Task`1', [decl.value ?? NONE], at);
  const either =
    body?.type === 'block'
      ? decl.value === undefined && partsOf(body).at(-1)?.type === 'throw_statement'
      : STATEMENT_LIKE.test(body?.type ?? '');
  const shape = either ? 'either' : decl.value === undefined ? 'void' : 'value';
  decl.extra = { lambda: shape, async: isAsync, anyArity: !list };
  return b.ref(id);
}
