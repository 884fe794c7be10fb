// Declares classes, objects and type aliases, with the members that the compiler adds to them.
import { type Decl, type DeclId, type Extra, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { construction } from './calls.ts';
import { expression } from './expressions.ts';
import { decoratorsOf, headOf, isAnnotationClass, modifiersOf, visibilityOf } from './heads.ts';
import {
  declareFunction,
  declareParameterProperty,
  declareParameters,
  declareProperty,
  parametersOf,
  suffixOf,
} from './members.ts';
import { type Enclosing, enterReceiver, type Place } from './place.ts';
import { segmentsOf, typeArguments, typeIn, typeName, typeOf, typeParameters } from './types.ts';
import { COMPANION } from './vocabulary.ts';

type Body = Place & { type: Enclosing };

const bodyOf = (node: Syntax): Syntax | undefined => node.child('class_body') ?? node.child('enum_class_body');

/** The written supertypes. The superclass, whose constructor is called, is put first. */
const supertypesOf = (node: Syntax): Syntax[] =>
  (node.child('delegation_specifiers')?.children ?? [])
    .map((each) => each.child('constructor_invocation') ?? each.child('explicit_delegation') ?? each)
    .sort((a, b) => Number(b.type === 'constructor_invocation') - Number(a.type === 'constructor_invocation'));

function addMethod(head: Omit<Decl, 'kind' | 'parent'>, params: Partial<Decl>[], at: Body): void {
  const { b } = at.file;
  const id = b.define(at.type.members, { ...head, kind: 'function', parent: at.owner }, Space.method);
  b.decl(id).params = params.map((param) => b.declare({ name: '', ...param, kind: 'parameter', parent: id }));
}

const enumMember = (name: string): Partial<Decl> => ({ static: true, extra: { standIn: `java.lang.Enum.${name}` } });

function addImplicitMembers(node: Syntax, params: readonly DeclId[], at: Body): void {
  const { b } = at.file;
  const { label, line, extra } = b.decl(at.owner);
  const [self, parent] = [b.self(at.owner), at.owner];
  if (extra?.object) b.define(at.type.members, { kind: 'variable', name: 'INSTANCE', parent, type: self }, Space.value);
  if (node.hasToken('fun')) addMethod({ name: CONSTRUCTOR }, [{ type: self }], at);
  if (modifiersOf(node).includes('data') && params.length) {
    const changes = params.map((id) => ({ ...b.decl(id), value: undefined, decorators: undefined, optional: true }));
    addMethod({ name: 'copy', type: self, partOf: at.owner, line }, changes, at);
  }
  if (label !== 'Enum') return;
  const all = b.type(b.import('kotlin.Array'), [self]);
  const given = (name: string, type: TermId): Omit<Decl, 'kind' | 'parent'> => ({ name, type, ...enumMember(name) });
  addMethod(given('values', all), [], at);
  addMethod(given('valueOf', self), [{ type: b.literal('string') }], at);
  const entries = given('entries', b.type(b.import('java.util.List'), [self]));
  b.define(at.type.members, { ...entries, kind: 'variable', parent }, Space.value);
}

/**
 * Declares the primary constructor, and gives a place where its parameters are visible. The constructor is no node, so
 * its calls end at the class.
 */
function declarePrimary(node: Syntax, at: Body): Body {
  const { b } = at.file;
  const written = node.child('primary_constructor');
  const starting = { ...at };
  let ids: DeclId[] = [];
  if (written) {
    const head = { name: CONSTRUCTOR, parent: at.owner, visibility: visibilityOf(written) };
    const id = b.define(at.type.members, { kind: 'function', ...head }, Space.method);
    const inner = { ...at, owner: id };
    const params = parametersOf(written.child('class_parameters'));
    b.decl(id).decorators = decoratorsOf(written, inner);
    ids = b.decl(id).params = declareParameters(params, inner);
    for (const [i, param] of params.entries()) declareParameterProperty(param, ids[i] ?? NONE, at.type.members, at);
    starting.locals = inner.locals;
  }
  addImplicitMembers(node, ids, at);
  return starting;
}

function declareSecondary(node: Syntax, outer: Body): void {
  const { b } = outer.file;
  const keyword = node.tokens.find(({ type }) => type === 'constructor') ?? node;
  const list = node.child('function_value_parameters');
  const head = { ...headOf(node, keyword, list?.end ?? node.end, outer), name: b.decl(outer.owner).name };
  const params = parametersOf(list);
  const id = b.declare({ kind: 'function', label: 'Constructor', ...head, suffix: suffixOf(params) });
  b.bind(outer.type.members, CONSTRUCTOR, b.ref(id), Space.method);
  const at = { ...outer, owner: id };
  b.decl(id).decorators = decoratorsOf(node, at);
  b.decl(id).params = declareParameters(params, at);
  const delegation = node.child('constructor_delegation_call');
  const word = delegation?.tokens[0];
  if (delegation && word)
    construction(delegation, word.type === 'this' ? b.ref(outer.owner) : outer.type.superclass, word, at);
  expression(node.child('block'), at);
}

function declareEntry(node: Syntax, outer: Body): void {
  const { b } = outer.file;
  const [name, body] = [node.child('identifier'), bodyOf(node)];
  if (!name) return;
  const type = b.type(b.ref(outer.owner));
  const head = { ...headOf(node, name, body?.start ?? node.end, outer), static: true, type };
  const id = b.define(outer.type.members, { kind: 'variable', label: 'Field', ...head }, Space.value);
  const at = { ...outer, owner: id };
  b.decl(id).decorators = decoratorsOf(node, at);
  if (node.child('value_arguments')) b.assign(id, construction(node, b.ref(outer.owner), name, at));
  if (body) anonymousObject(node, at, [type]);
}

/** Reads the supertypes and the body of the type that `header.owner` is. `statics` is what nested classes see. */
function readClass(node: Syntax, header: Place, statics: ScopeId, implied: TermId[]): void {
  const { b } = header.file;
  const id = header.owner;
  const decl = b.decl(id);
  const supertypes = supertypesOf(node);
  const first = typeIn(supertypes[0]);
  // A class with no primary constructor does not call its superclass in its head.
  const callsLater = bodyOf(node)?.children.some((member) =>
    member.child('constructor_delegation_call')?.hasToken('super'),
  );
  const isExtending = !!first && (supertypes[0]?.type === 'constructor_invocation' || !!callsLater);
  const written = supertypes.map((each, i) => {
    const type = typeIn(each);
    if (type?.type !== 'user_type') return typeOf(type, header);
    const kind = decl.abstract || (i === 0 && isExtending) ? 'EXTENDS' : 'IMPLEMENTS';
    return b.type(typeName(type, header, decl.label ? kind : 'USES_TYPE'), typeArguments(type, header));
  });
  decl.bases = [...implied, ...written];
  if (isExtending) decl.extra = { ...decl.extra, extends: true };
  decl.members = b.scope(NONE);
  const superclass = first ? typeName(first, header) : NONE;
  const at: Body = { ...header, type: { decl: id, members: decl.members, statics, superclass, outer: header.type } };
  at.scope = b.scope(at.scope);
  b.open(at.scope, b.ref(id));
  const starting = declarePrimary(node, at);
  for (const each of supertypes) {
    const type = typeIn(each);
    if (each.type === 'explicit_delegation') expression(each.children.at(-1), starting);
    else if (type && each.type === 'constructor_invocation')
      construction(each, superclass, segmentsOf(type).at(-1) ?? type, starting);
  }
  enterReceiver(b.self(id), decl.name, at);
  const initialising = { ...at, locals: starting.locals };
  for (const member of bodyOf(node)?.children ?? []) {
    if (member.type === 'secondary_constructor') declareSecondary(member, at);
    else if (member.type === 'enum_entry') declareEntry(member, at);
    else if (member.type === 'property_declaration') declareProperty(member, at.type.members, at, initialising);
    else if (!declare(member, at.type.members, at)) expression(member, { ...initialising });
  }
}

/** Reads an object expression or the body of an enum entry, and gives an instance of it. */
export function anonymousObject(node: Syntax, at: Place, implied: TermId[] = []): TermId {
  const { b } = at.file;
  const id = b.declare({ kind: 'type', name: '', parent: at.owner });
  readClass(node, { ...at, owner: id }, at.scope, implied);
  return b.type(b.ref(id));
}

function labelOf(node: Syntax): string {
  if (node.hasToken('interface')) return 'Interface';
  return modifiersOf(node).includes('enum') ? 'Enum' : isAnnotationClass(node) ? 'Annotation' : 'Class';
}

function declareClass(node: Syntax, into: ScopeId, outer: Place): void {
  const { b } = outer.file;
  const companion = node.type === 'companion_object';
  const name = node.field('name') ?? (companion ? node.tokens[0] : undefined);
  if (!name) return;
  const label = labelOf(node);
  const head = headOf(node, name, bodyOf(node)?.start ?? node.end, outer);
  if (!node.field('name')) head.name = 'Companion';
  const extra: Extra | undefined =
    node.type === 'class_declaration' ? head.extra : { ...head.extra, object: true, companion };
  const abstract = label === 'Interface' || label === 'Annotation' || undefined;
  const id = b.define(into, { kind: 'type', label, ...head, abstract, extra }, Space.type);
  if (companion) b.bind(into, COMPANION, b.ref(id), Space.type);
  const header: Place = { ...outer, owner: id };
  if (into === outer.type?.members && !modifiersOf(node).includes('inner')) {
    header.scope = outer.type.statics;
    header.receivers = undefined;
  }
  const statics = b.scope(header.scope);
  b.open(statics, b.ref(id));
  b.decl(id).typeParams = typeParameters(node, header);
  b.decl(id).decorators = decoratorsOf(node, { ...header, scope: statics });
  readClass(node, header, statics, label === 'Enum' ? [b.type(b.import('java.lang.Enum'), [b.type(b.ref(id))])] : []);
}

function declareAlias(node: Syntax, into: ScopeId, outer: Place): void {
  const { b } = outer.file;
  const name = node.child('identifier');
  if (!name) return;
  const id = b.define(into, { kind: 'alias', label: 'TypeAlias', ...headOf(node, name, node.end, outer) }, Space.type);
  const at = { ...outer, owner: id };
  b.decl(id).typeParams = typeParameters(node, at);
  b.decl(id).decorators = decoratorsOf(node, at);
  b.decl(id).type = typeOf(typeIn(node), at);
}

const DECLARERS: Readonly<Record<string, (node: Syntax, into: ScopeId, at: Place) => void>> = {
  class_declaration: declareClass,
  object_declaration: declareClass,
  companion_object: declareClass,
  type_alias: declareAlias,
  function_declaration: declareFunction,
};

export const isDeclaration = ({ type }: Syntax): boolean => type in DECLARERS;

/** Declares a type or a function in the scope `into`, and reads it. False if the node is neither. */
export function declare(node: Syntax, into: ScopeId, at: Place): boolean {
  const declarer = DECLARERS[node.type];
  if (!declarer) return false;
  at.file.descent.visit((inner, place) => declarer(inner, into, place), node, at);
  return true;
}
