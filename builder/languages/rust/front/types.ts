// Turns paths and written types into terms.
import { type DeclId, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { markLocal, nameOf, type Place, partsOf, standard, use } from './place.ts';

/** Marker traits and other bounds that bring no methods, and so can be ignored. */
const MARKERS = /^(?:\?.*|(?:\w+::)*(?:Send|Sync|Sized|Unpin|UnwindSafe|RefUnwindSafe))$|^use\b/;

const towardsName = (node: Syntax): Syntax | undefined =>
  node.field('name') ??
  node.field('field') ??
  node.field('function') ??
  node.field('type') ??
  node.field('trait') ??
  node.field('element');

/** The last name of a path or a type. */
export function lastName(node: Syntax): Syntax {
  let last = node;
  for (let next: Syntax | undefined = node; next; next = towardsName(last)) last = next;
  return last;
}

const qualifier = (node: Syntax, at: Place): TermId => pathOf(node, at, Space.type);

function scoped(node: Syntax, at: Place, space: number): TermId {
  const { b, descent } = at.file;
  const [path, name = node] = [node.field('path'), node.field('name')];
  if (!path) return b.import(`::${nameOf(name)}`);
  const associated =
    path.type.endsWith('identifier') && path.text === 'Self' ? at.holder?.types.get(name.text) : undefined;
  if (associated !== undefined) return b.ref(associated);
  const of = descent.into(qualifier, path, at);
  if (path.type.endsWith('identifier') && /^[A-Z]/.test(lastName(path).text))
    use('USES_TYPE', of, lastName(path), path, at);
  // Of the modules in a path, the last one alone is used: those before it only lead there.
  else if (path.type.endsWith('identifier') && (node.role !== 'path' || /^[A-Z]/.test(name.text)))
    use('REFERENCES', b.op('qualifier', of), lastName(path), path, at);
  return b.member(of, nameOf(name), space);
}

/** What a path denotes, with its last segment looked up in `space`. */
export function pathOf(node: Syntax, at: Place, space: number): TermId {
  const { b } = at.file;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
      return b.name(at.scope, nameOf(node), space);
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return scoped(node, at, space);
    case 'self':
      return b.ref(at.module);
    case 'super':
      return b.member(b.ref(at.module), 'super', Space.type);
    case 'crate':
      return b.import('crate');
    default:
      return typeOf(node, at);
  }
}

/** Records a use of a path, and returns what it denotes. */
export const usePath = (kind: SiteKind, path: Syntax, space: number, at: Place): TermId =>
  use(kind, pathOf(path, at, space), lastName(path), path, at);

/** A named type with its arguments. `Item = T` fills the associated type of that name. */
export function namedType(node: Syntax, at: Place, kind: SiteKind): TermId {
  const { b } = at.file;
  const path = node.type.startsWith('generic_type') ? (node.field('type') ?? node) : node;
  if (!path.type.endsWith('identifier'))
    return path === node && !node.type.startsWith('generic_type') ? typeOf(node, at) : NONE;
  const of = pathOf(path, at, Space.type);
  // The `MAX` of `Buffer<MAX>` is spelled like a type.
  const mayBeConstant = node.parent?.type === 'type_arguments' && /^[A-Z][A-Z\d_]+$/.test(node.text);
  const named = mayBeConstant ? b.name(at.scope, node.text, Space.type | Space.value) : of;
  if (path.text !== 'Self') use(kind, named, lastName(path), path, at);
  const written = partsOf(node.field('type_arguments'));
  const args = written.filter(({ type }) => type !== 'type_binding').map((argument) => typeOf(argument, at));
  let term = b.type(of, args);
  for (const binding of written.filter(({ type }) => type === 'type_binding'))
    term = b.term(['op', 'associate', [term, typeOf(binding.field('type'), at)], binding.field('name')?.text]);
  return term;
}

export const boundsOf = (list: Syntax | undefined): Syntax[] => partsOf(list).filter(({ text }) => !MARKERS.test(text));

function functionType(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const id = b.declare({ kind: 'function', name: '', parent: at.owner });
  b.decl(id).type = typeOf(node.field('return_type'), at);
  b.decl(id).params = partsOf(node.field('parameters')).map((param) => {
    const type = typeOf(param.type === 'parameter' ? param.field('type') : param, at);
    return b.declare({ kind: 'parameter', name: '', parent: id, type });
  });
  return b.ref(id);
}

/** `A + B` is a type with no name that inherits from both. */
function sumOfBounds(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const bases = boundsOf(node).map((bound) => typeOf(bound, at));
  return bases.length < 2
    ? b.union(bases)
    : b.type(b.ref(b.declare({ kind: 'type', name: '', parent: at.owner, bases, abstract: true })));
}

function readType(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  switch (node.type) {
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type':
    case 'generic_type_with_turbofish':
      return node.text === '_' ? NONE : namedType(node, at, 'USES_TYPE');
    case 'primitive_type':
      return standard(`primitive::${node.text}`, [], at);
    // Method look-up sees through references, so they are dropped.
    case 'reference_type':
    case 'higher_ranked_trait_bound':
      return typeOf(node.field('type'), at);
    case 'pointer_type':
      return standard('primitive::pointer', [typeOf(node.field('type'), at)], at);
    case 'abstract_type':
    case 'dynamic_type':
      return typeOf(node.field('trait'), at);
    case 'bracketed_type':
      return typeOf(partsOf(node)[0], at);
    case 'qualified_type':
      return b.op('as', typeOf(node.field('type'), at), typeOf(node.field('alias'), at));
    case 'block':
      expression(node, at);
      return NONE;
    case 'array_type':
      expression(node.field('length'), at);
      return standard('primitive::slice', [typeOf(node.field('element'), at)], at);
    case 'tuple_type':
    case 'unit_type': {
      const items = partsOf(node).map((item) => typeOf(item, at));
      return items.length === 1 && !/,\s*\)$/.test(node.text) ? b.union(items) : b.term(['tuple', items]);
    }
    case 'function_type':
      return functionType(node, at);
    case 'bounded_type':
      return sumOfBounds(node, at);
    case 'never_type':
      return b.literal('null');
    default:
      return NONE;
  }
}

/** The `&` or `&mut` that a type, an expression or a `self` parameter starts with; `&&` for two or more. */
export function borrowOf(node: Syntax | undefined): string | undefined {
  if (!node?.hasToken('&') || !/^(?:reference_|self_parameter)/.test(node.type)) return undefined;
  if (partsOf(node)[0]?.type === node.type) return '&&';
  return node.child('mutable_specifier') ? '&mut' : '&';
}

/** Records the `&` of a declaration's type. Terms drop references, but the choice among methods may depend on one. */
export function noteBorrow(id: DeclId, written: Syntax | undefined, { file: { b } }: Place): DeclId {
  const borrow = borrowOf(written);
  if (borrow) b.decl(id).extra = { ...b.decl(id).extra, borrow };
  return id;
}

/** An instance of a written type. */
export const typeOf = (node: Syntax | undefined, at: Place): TermId =>
  node ? at.file.descent.into(readType, node, at) : NONE;

/** Declares the type parameters of `at.owner`, with their bounds, in a new scope that `at` enters. */
export function typeParameters(node: Syntax, at: Place): DeclId[] | undefined {
  const { b } = at.file;
  const written = partsOf(node.field('type_parameters')).filter(({ type }) => type !== 'lifetime_parameter');
  const predicates = partsOf(node.child('where_clause'));
  if (written.length === 0 && predicates.length === 0) return undefined;
  at.scope = b.scope(at.scope);
  const bounds = (of: Syntax): TermId[] => boundsOf(of.field('bounds')).map((bound) => typeOf(bound, at));
  const params = written.map((param) => {
    const [name, fallback] = [lastName(param).text, param.field('default_type')];
    markLocal(lastName(param).start, at);
    if (param.type === 'const_parameter') typeOf(param.field('type'), at);
    const type = fallback && typeOf(fallback, at);
    const bases = bounds(param);
    const space = param.type === 'const_parameter' ? Space.type | Space.value : Space.type;
    return b.define(at.scope, { kind: 'typeParameter', name, parent: at.owner, bases, type }, space);
  });
  for (const predicate of predicates) {
    typeOf(predicate.field('left'), at);
    const more = bounds(predicate);
    const param = params.find((id) => b.decl(id).name === predicate.field('left')?.text);
    if (param !== undefined) b.decl(param).bases?.push(...more);
  }
  return params.length ? params : undefined;
}
