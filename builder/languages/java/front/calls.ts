// Calls, constructions, method references and lambdas, as terms with their use sites.

import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { anonymousClass } from './classes.ts';
import { enclosingNamed, expression, receiver } from './expressions.ts';
import { declareParameter, parametersOf } from './members.ts';
import { dottedType } from './names.ts';
import { CONSTRUCTOR, declareLocal, type Place, partsOf, use } from './place.ts';
import { segmentsOf, typeArguments, typeName } from './types.ts';

/** Expressions that take their type from where they stand, or that may contain one that does. */
const TARGET_TYPED = words('lambda_expression method_reference ternary_expression parenthesized_expression');
/** A lambda with such a body fits both an interface that returns something and one that does not. */
const STATEMENT_LIKE = words('method_invocation object_creation_expression assignment_expression update_expression');

export function call(
  kind: 'call' | 'new',
  node: Syntax,
  callee: TermId,
  name: Syntax,
  typeArgs: TermId[],
  at: Place,
): TermId {
  const { b } = at.file;
  const id = b.reserve();
  const args = partsOf(node.field('arguments')).map((argument, i) =>
    expression(argument, at, TARGET_TYPED.has(argument.type) ? b.term(['expected', id, i]) : undefined),
  );
  b.fill(id, typeArgs.length ? [kind, callee, args, typeArgs] : [kind, callee, args]);
  return use('CALLS', id, name, node, at);
}

/** `Outer.super.m()` starts at the bases of an enclosing class, and `Face.super.m()` at that interface. */
function qualifiedSuper(qualifier: Syntax, at: Place): TermId {
  const { b } = at.file;
  const outer = enclosingNamed(qualifier, at);
  return b.term(outer === undefined ? ['superOf', b.type(receiver(qualifier, at))] : ['super', outer]);
}

export function invocation(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [object, name = node] = [node.field('object'), node.field('name')];
  let callee = object ? NONE : b.name(at.scope, name.text, Space.method);
  if (object) {
    const viaSuper = node.children.some((part) => part.type === 'super' && part !== object);
    callee = b.member(viaSuper ? qualifiedSuper(object, at) : receiver(object, at), name.text, Space.method);
  }
  return call('call', node, callee, name, typeArguments(node, at), at);
}

export function creation(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const written = node.field('type') ?? node;
  const name = segmentsOf(written).at(-1) ?? written;
  const [first] = partsOf(node);
  const outer = first && first.start === node.start ? expression(first, at) : undefined;
  dottedType(segmentsOf(written).slice(0, -1), at.scope, at, 'USES_TYPE');
  const type = outer === undefined ? typeName(written, at) : b.member(outer, name.text, Space.type);
  const typeArgs = typeArguments(written, at);
  const built = call('new', node, type, name, typeArgs, at);
  const body = node.child('class_body');
  if (!body) return built;
  const isDiamond = typeArgs.length === 0 && written.type === 'generic_type';
  return b.term(['cast', built, anonymousClass(body, b.type(type, isDiamond ? [NONE] : typeArgs), at)]);
}

/** Reads a constructor's call of `this(...)` or `super(...)`. */
export function delegation(node: Syntax, at: Place): TermId {
  const keyword = node.field('constructor') ?? node;
  expression(node.field('object'), at);
  const type = at.type && (keyword.type === 'this' ? at.file.b.ref(at.type.decl) : at.type.superclass);
  return call('new', node, type ?? NONE, keyword, [], at);
}

export function methodReference(node: Syntax, at: Place, expected: TermId = NONE): TermId {
  const { b } = at.file;
  const parts = partsOf(node);
  const [first = node, name = node] = [parts[0], parts.at(-1)];
  const of = receiver(first, at);
  const constructs = node.hasToken('new');
  if (constructs && first.type === 'array_type') return NONE;
  const overloads = b.member(of, constructs ? CONSTRUCTOR : name.text, Space.method);
  const written = constructs ? (segmentsOf(first).at(-1) ?? first) : name;
  const chosen = b.term(['op', 'reference', [overloads, of, expected], constructs ? CONSTRUCTOR : name.text]);
  use('REFERENCES', chosen, written, node, at);
  // The reference's value helps to choose the overload that it is passed to, so it cannot depend on `expected`.
  return constructs ? of : overloads;
}

export function lambda(node: Syntax, outer: Place, expected: TermId | undefined): TermId {
  const { b } = outer.file;
  const id = b.declare({ kind: 'function', name: '', parent: outer.owner, startLine: node.line });
  const at = { ...outer, owner: id, returns: id };
  const [list, body = node] = [node.field('parameters'), node.field('body')];
  const inferred = (name: Syntax, i: number): number =>
    declareLocal(name, at, { kind: 'parameter', type: b.term(['parameter', expected ?? NONE, i]) });
  const decl = b.decl(id);
  decl.params =
    list?.type === 'formal_parameters'
      ? parametersOf(list).map((param, i) =>
          param.type?.text === 'var' ? inferred(param.name, i) : declareParameter(param, at),
        )
      : (list?.type === 'inferred_parameters' ? partsOf(list) : list ? [list] : []).map(inferred);
  if (body === node) return b.ref(id);

  const returned = body.type === 'lambda_expression' ? b.op('returned', expected ?? NONE) : undefined;
  const value = expression(body, at, returned);
  if (body.type !== 'block') b.assign(id, value);
  const either =
    body.type === 'block'
      ? decl.value === undefined && /\bthrow\b|\bwhile\b/.test(partsOf(body).at(-1)?.text ?? '')
      : STATEMENT_LIKE.has(body.type);
  decl.extra = { lambda: either ? 'either' : decl.value === undefined ? 'void' : 'value' };
  return b.ref(id);
}
