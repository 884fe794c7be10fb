// Turns written types into terms.
import { type DeclId, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { dottedType } from '../../java/front/names.ts';
import { annotationsBefore } from './heads.ts';
import type { Place } from './place.ts';

const MAX_SEGMENTS = 64;

export const isType = ({ type }: Syntax): boolean => type.endsWith('_type');

export const typeIn = (node: Syntax | undefined): Syntax | undefined => node?.children.find(isType);

/** The identifiers of a dotted name, whether it was read as a type or as an expression. */
export function segmentsOf(node: Syntax): Syntax[] {
  const tail: Syntax[] = [];
  let head = node;
  while (head.type === 'navigation_expression' && tail.length < MAX_SEGMENTS) {
    tail.unshift(head.children.at(-1) ?? head);
    head = head.children[0] ?? head;
  }
  const first = head.type === 'identifier' ? [head] : head.children.filter(({ type }) => type === 'identifier');
  return [...first, ...tail];
}

/** What a type's name denotes, with a site of that kind. */
export function typeName(node: Syntax, at: Place, kind?: SiteKind): TermId {
  return dottedType(segmentsOf(node), at.scope, at, kind);
}

/** The linker reads `null`, here for a `*`, as the bound of the type parameter. */
export const typeArguments = (node: Syntax | undefined, at: Place): TermId[] =>
  node?.children
    .findLast(({ type }) => type === 'type_arguments')
    ?.children.map((each) => (typeIn(each) ? typeOf(typeIn(each), at) : at.file.b.literal('null'))) ?? [];

function functionType(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const list = node.child('function_type_parameters');
  const id = b.declare({ kind: 'function', name: '', parent: at.owner });
  const decl = b.decl(id);
  const [first, result] = [typeIn(node), node.children.at(-1)];
  decl.params = (list?.children ?? []).map((param) => {
    if (!isType(param)) b.local(param.start);
    const type = typeOf(isType(param) ? param : typeIn(param), at);
    return b.declare({ kind: 'parameter', name: '', parent: id, type });
  });
  decl.type = typeOf(result, at);
  if (first !== result) decl.extra = { receiver: typeOf(first, at) };
  return b.ref(id);
}

function readType(node: Syntax, at: Place): TermId {
  annotationsBefore(node, at);
  if (node.type === 'function_type') return functionType(node, at);
  if (isType(node) && node.type !== 'user_type') return typeOf(typeIn(node), at);
  return at.file.b.type(typeName(node, at, 'USES_TYPE'), typeArguments(node, at));
}

/** An instance of a written type. Whether it may be null is not kept. */
export function typeOf(node: Syntax | undefined, at: Place): TermId {
  // A smart cast asks again for the type of its test, whose sites must not be repeated.
  if (node?.term === NONE) node.term = at.file.descent.into(readType, node, at);
  return node?.term ?? NONE;
}

/** Declares the type parameters of `at.owner` in a new scope, which `at` enters. */
export function typeParameters(node: Syntax, at: Place): DeclId[] | undefined {
  const written = node.child('type_parameters')?.children;
  if (!written) return undefined;
  const { b } = at.file;
  at.scope = b.scope(at.scope);
  const constraints = node.child('type_constraints')?.children ?? [];
  return written.map((param) => {
    const name = param.child('identifier')?.text ?? '';
    const bounded = [param, ...constraints.filter((each) => each.child('identifier')?.text === name)];
    for (const each of bounded) b.local((each.child('identifier') ?? each).start);
    const bases = bounded.flatMap((each) => (typeIn(each) ? [typeOf(typeIn(each), at)] : []));
    return b.define(at.scope, { kind: 'typeParameter', name, parent: at.owner, bases }, Space.type);
  });
}

/** A type as it stands in a key's suffix. */
export function erasedName(node: Syntax | undefined): string {
  let inner = node;
  while (inner && inner.type !== 'user_type' && inner.type !== 'function_type') inner = typeIn(inner);
  return inner?.type === 'function_type' ? 'Function' : ((inner && segmentsOf(inner).at(-1)?.text) ?? '');
}
