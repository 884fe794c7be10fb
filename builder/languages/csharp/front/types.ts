// Turns written types into terms, and declares type parameters.
import { type DeclId, type Extra, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { ARRAY, childrenOf, KEYWORD_TYPES, markLocal, type Place, withArity } from './place.ts';

const MAX_SEGMENTS = 64;
/** The constraints that name no type, with the key of a type parameter's `extra` that each one sets. */
const CONSTRAINTS = new Map<string, keyof Extra>([
  ['struct', 'struct'],
  ['unmanaged', 'struct'],
  ['class', 'class'],
  ['class?', 'class'],
  ['new()', 'new'],
]);

/** The identifier of a name that may have type arguments. */
export const identifierOf = (name: Syntax): Syntax =>
  name.type === 'generic_name' ? (name.children[0] ?? name) : name;

export const lastNameOf = (node: Syntax): Syntax =>
  node.type.endsWith('qualified_name') ? (node.field('name') ?? node) : node;

export const arityOf = (name: Syntax): number => {
  const list = name.child('type_argument_list');
  return list ? partsOf(list).length || list.text.split(',').length : 0;
};

export const typeArguments = (name: Syntax, at: Place): TermId[] =>
  partsOf(name.child('type_argument_list')).map((argument) => typeOf(argument, at));

export const libraryType = (key: string, args: TermId[], { file: { b } }: Place): TermId => b.type(b.import(key), args);

/**
 * What a type's or a namespace's name denotes. `ending` is added to its last segment. With a `kind`, each qualifier gets
 * a site, and the last segment gets one of that kind, unless it is `CALLS`: a call's site is for the caller to record.
 */
export function typeName(node: Syntax, at: Place, kind?: SiteKind, ending = ''): TermId {
  const { b } = at.file;
  if (node.type === 'nullable_type') return b.import('System.Nullable`1');
  if (node.type === 'predefined_type') return b.import(`System.${KEYWORD_TYPES[node.text] ?? 'IntPtr'}`);
  const segments: Syntax[] = [];
  let rest: Syntax | undefined = node;
  while (rest?.type.endsWith('qualified_name') && segments.length < MAX_SEGMENTS) {
    segments.unshift(lastNameOf(rest));
    rest = rest.field('qualifier') ?? rest.field('alias');
  }
  const [first = node, ...others] = rest ? [rest, ...segments] : segments;
  const last = others.at(-1) ?? first;
  const spelled = (name: Syntax): string =>
    withArity(identifierOf(name).text + (name === last ? ending : ''), arityOf(name));
  const start =
    first.role === 'alias' && first.text === 'global' ? b.import('') : b.name(at.scope, spelled(first), Space.type);
  const term = others.reduce((of, name, i) => {
    const qualifier = others[i - 1] ?? first;
    if (kind && qualifier.role !== 'alias') {
      use('USES_TYPE', of, identifierOf(qualifier), node, at);
      typeArguments(qualifier, at);
    }
    return b.member(of, spelled(name), Space.type);
  }, start);
  return kind && kind !== 'CALLS' ? use(kind, term, identifierOf(last), node, at) : term;
}

export const namedType = (node: Syntax, at: Place, kind: SiteKind): TermId =>
  at.file.b.type(typeName(node, at, kind), typeArguments(lastNameOf(node), at));

function readType(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const inner = node.field('type');
  if (node.type === 'predefined_type') return b.type(typeName(node, at));
  if (node.type === 'array_type') return libraryType(ARRAY, [typeOf(inner, at)], at);
  if (node.type === 'nullable_type') return b.op('nullable', typeOf(inner, at));
  if (node.type === 'ref_type' || node.type === 'scoped_type') return typeOf(inner, at);
  if (node.type === 'tuple_type') {
    for (const item of partsOf(node)) markLocal(item.field('name'), at);
    return b.term(['tuple', partsOf(node).map((item) => typeOf(item.field('type'), at))]);
  }
  if (node.type === 'pointer_type') typeOf(inner, at);
  const isUntyped = /^(?:implicit|pointer|function_pointer)_type$/.test(node.type) || node.text === 'dynamic';
  return isUntyped ? NONE : namedType(node, at, 'USES_TYPE');
}

/** An instance of a written type. */
export const typeOf = (node: Syntax | undefined, at: Place): TermId =>
  node ? at.file.descent.into(readType, node, at) : NONE;

/** An instance of the type that a declaration states, or undefined for `var` and where none is written. */
export const statedType = (node: Syntax | undefined, at: Place): TermId | undefined =>
  node && !/^(?:(?:scoped|ref|readonly)\s+)*var\??$/.test(node.text) ? typeOf(node, at) : undefined;

/** Declares the type parameters of `at.owner` in a new scope, which `at` enters. Several nodes may each write some. */
export function typeParameters(nodes: readonly Syntax[], at: Place): DeclId[] | undefined {
  const written = nodes.flatMap((node) => partsOf(node.child('type_parameter_list')));
  if (written.length === 0) return undefined;
  const { b } = at.file;
  at.scope = b.scope(at.scope);
  const clauses = nodes.flatMap((node) => childrenOf(node, 'type_parameter_constraints_clause'));
  for (const clause of clauses) markLocal(clause.child('identifier'), at);
  return written.map((param) => {
    markLocal(param.field('name'), at);
    const name = param.field('name')?.text ?? '';
    const bounds = partsOf(clauses.find((clause) => clause.child('identifier')?.text === name));
    const bases = bounds.flatMap((bound) => bound.field('type') ?? []).map((bound) => typeOf(bound, at));
    const marks = [
      ...bounds.flatMap(({ text }) => CONSTRAINTS.get(text.replace(/\s/g, '')) ?? []),
      ...['in', 'out'].filter((variance) => param.hasToken(variance)),
    ];
    const extra: Extra | undefined = marks.length ? Object.fromEntries(marks.map((mark) => [mark, true])) : undefined;
    return b.define(at.scope, { kind: 'typeParameter', name, parent: at.owner, bases, extra }, Space.type);
  });
}
