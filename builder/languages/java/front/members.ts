// Declares a class's methods, constructors, fields and enum constants.
import { type DeclId, Space } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { call } from './calls.ts';
import { anonymousClass, declareType, TYPE_LABELS } from './classes.ts';
import { expression } from './expressions.ts';
import { decoratorsOf, hasModifier, headOf } from './modifiers.ts';
import { CONSTRUCTOR, declareLocal, type Enclosing, type Place, partsOf } from './place.ts';
import { dimensionsOf, erasedName, typeOf, typeParameters, withDimensions } from './types.ts';

/** A place inside the body of a class. */
export type Body = Place & { type: Enclosing };
const METHOD = /^(?:method|constructor|compact_constructor|annotation_type_element)_declaration$/;

type ReadBody = (() => void) | undefined;

export interface Parameter {
  node: Syntax;
  name: Syntax;
  type: Syntax | undefined;
  rest: boolean;
}

export function parametersOf(list: Syntax | undefined): Parameter[] {
  return partsOf(list).flatMap((node) => {
    const rest = node.type === 'spread_parameter';
    const name = (rest ? node.child('variable_declarator') : node)?.field('name');
    const type = rest ? partsOf(node).find((part) => part.type !== 'modifiers') : node.field('type');
    return name ? [{ node, name, type, rest }] : [];
  });
}

/** The erased parameter types, such as `(int,String...)`, which tell overloads apart in keys. */
export const suffixOf = (params: readonly Parameter[]): string =>
  `(${params.map(({ node, type, rest }) => erasedName(type) + (rest ? '...' : '[]'.repeat(dimensionsOf(node)))).join()})`;

export const declareParameter = ({ node, name, type, rest }: Parameter, at: Place): DeclId =>
  declareLocal(name, at, {
    kind: 'parameter',
    type: withDimensions(typeOf(type, at), node, at),
    rest: rest || undefined,
    decorators: decoratorsOf(node, at),
  });

function declareMethod(node: Syntax, outer: Body): ReadBody {
  const { b } = outer.file;
  const [name, body] = [node.field('name'), node.field('body')];
  if (!name) return undefined;
  const constructs = node.type.includes('constructor');
  const head = headOf(node, name, body?.start ?? node.end, outer);
  const id = b.declare({ kind: 'function', label: constructs ? 'Constructor' : 'Method', ...head });
  b.bind(outer.type.members, constructs ? CONSTRUCTOR : name.text, b.ref(id), Space.method);
  const decl = b.decl(id);
  const at: Place = { ...outer, owner: id, returns: id };
  const compact = node.type === 'compact_constructor_declaration';
  const params = parametersOf((compact ? node.parent?.parent : node)?.field('parameters'));
  decl.typeParams = typeParameters(node, at);
  decl.decorators = decoratorsOf(node, at);
  decl.params = params.map((param) => declareParameter(param, at));
  for (const param of compact ? decl.params.map((each) => b.decl(each)) : [])
    param.extra = { standsFor: b.member(b.self(outer.owner), param.name, Space.value) };
  decl.suffix = suffixOf(params);
  decl.abstract = (!body && !hasModifier(node, 'native')) || undefined;
  if (!constructs) decl.type = withDimensions(typeOf(node.field('type'), at), node, at);
  for (const thrown of partsOf(node.child('throws'))) typeOf(thrown, at);
  return () => expression(body ?? node.field('value'), at);
}

function declareFields(node: Syntax, outer: Body): ReadBody {
  const { b } = outer.file;
  const declarators = node.fields('declarator');
  const values = declarators.flatMap((declarator) => {
    const name = declarator.field('name');
    if (!name) return [];
    const head = headOf(node, name, declarators[0]?.start ?? name.start, outer);
    const signature = `${head.signature} ${name.text}`;
    const id = b.define(outer.type.members, { kind: 'variable', label: 'Field', ...head, signature }, Space.value);
    const [decl, at] = [b.decl(id), { ...outer, owner: id }];
    outer.type.fields.set(name.text, id);
    decl.type = withDimensions(typeOf(node.field('type'), at), declarator, at);
    decl.decorators = decoratorsOf(node, at);
    if (node.type === 'constant_declaration') decl.static = true;
    const value = declarator.field('value');
    return value ? [() => b.assign(id, expression(value, at, decl.type))] : [];
  });
  return () => {
    for (const read of values) read();
  };
}

function declareConstant(node: Syntax, outer: Body): ReadBody {
  const { b } = outer.file;
  const [name, body] = [node.field('name'), node.field('body')];
  if (!name) return undefined;
  const type = b.type(b.ref(outer.owner));
  const head = { ...headOf(node, name, body?.start ?? node.end, outer), static: true, type };
  const id = b.define(outer.type.members, { kind: 'variable', label: 'Field', ...head }, Space.value);
  const at = { ...outer, owner: id };
  b.decl(id).decorators = decoratorsOf(node, at);
  return () => {
    if (node.field('arguments')) b.assign(id, call('new', node, b.ref(outer.owner), name, [], at));
    if (body) anonymousClass(body, type, at);
  };
}

/** Declares a member of a class, and gives what reads its body. */
export function declareMember(node: Syntax, at: Body): ReadBody {
  if (METHOD.test(node.type)) return declareMethod(node, at);
  if (node.type === 'field_declaration' || node.type === 'constant_declaration') return declareFields(node, at);
  if (node.type === 'enum_constant') return declareConstant(node, at);
  if (node.type === 'import_declaration') return undefined;
  if (!TYPE_LABELS[node.type]) return () => expression(node, { ...at });
  at.file.descent.visit((type, place: Body) => declareType(type, place.type.members, place), node, at);
  return undefined;
}
