// Reads classes and their members.
import type { AccessorProperty, Class, Expression, MethodDefinition, PropertyDefinition, Span } from 'oxc-parser';
import { type Decl, type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { decorate, lastName, undecorated } from './calls.ts';
import { bindType } from './declarations.ts';
import { namedValue } from './definitions.ts';
import { named } from './expressions.ts';
import type { File, Head, Place } from './file.ts';
import { bindFunction, functionInto, functionOf } from './functions.ts';
import { memberName } from './objects.ts';
import { statements } from './statements.ts';
import { heritage, indexSignature, typeArguments, typeParameters } from './types.ts';

function modifiers(node: MethodDefinition | PropertyDefinition | AccessorProperty): Partial<Decl> {
  const visibility = node.accessibility ?? (node.key.type === 'PrivateIdentifier' ? 'private' : 'public');
  return node.static ? { visibility, static: true } : { visibility };
}

function parameterProperties(file: File, node: MethodDefinition, id: DeclId, members: ScopeId): void {
  const { params = [], parent } = file.decl(id);
  node.value.params.forEach((written, i) => {
    const param = params[i];
    if (written.type !== 'TSParameterProperty' || param === undefined) return;
    const { name, type } = file.decl(param);
    const head = file.head(name, 'Field', written.parameter, written);
    const visibility = written.accessibility ?? 'public';
    const field: Decl = { kind: 'variable', parent, type, value: file.ref(param), visibility, ...head };
    file.standsFor.set(param, file.ref(file.define(members, field, Space.value)));
  });
}

/** A getter and its setter are one property. */
function accessor(file: File, node: MethodDefinition, head: Head, place: Place, members: ScopeId): DeclId {
  const known = file.declOf(file.own(members, head.name));
  const paired = known !== undefined && file.decl(known).static === head.static;
  const id = paired ? known : file.define(members, { kind: 'variable', parent: place.owner, ...head }, Space.value);
  if (paired) {
    file.decl(id).endLine = head.endLine;
    file.local(node.key.start);
  }
  if (node.kind === 'get') functionInto(file, id, node.value, place, undefined, place);
  else functionOf(file, node.value, { ...place, owner: id }, { name: '' }, undefined, place);
  return id;
}

function method(file: File, node: MethodDefinition, place: Place, members: ScopeId): void {
  const label = { constructor: 'Constructor', method: 'Method', get: 'Property', set: 'Property' }[node.kind];
  const headEnd = node.value.body?.start ?? node.end;
  const head = { ...file.head(memberName(file, node, place), label, node.key, node, headEnd), ...modifiers(node) };
  const id =
    label === 'Property'
      ? accessor(file, node, head, place, members)
      : functionOf(file, node.value, place, head, undefined, place);
  decorate(file, id, node.decorators, place);
  undecorated(file, id, node.decorators, headEnd);
  if (label !== 'Property') bindFunction(file, members, id);
  if (label === 'Constructor') parameterProperties(file, node, id, members);
}

function field(file: File, node: PropertyDefinition | AccessorProperty, place: Place, members: ScopeId): void {
  const name = memberName(file, node, place);
  const definition = { name, id: node.key, whole: node, label: 'Field', functionLabel: 'Method', receiver: place };
  const term = namedValue(
    file,
    { ...definition, stated: node.typeAnnotation, more: modifiers(node) },
    node.value,
    place,
  );
  file.bind(members, name, term, Space.value);
  const id = file.declOf(file.own(members, name));
  if (id === undefined) return;
  decorate(file, id, node.decorators, place);
  undecorated(file, id, node.decorators, node.value?.start ?? node.end);
}

function superclass(file: File, node: Class, written: Expression, place: Place): TermId {
  const parent = named(file, written, place);
  const isName = written.type === 'Identifier' || written.type === 'MemberExpression';
  if (isName) file.use('EXTENDS', parent, place, written, lastName(written));
  file.note(place.owner, { parent });
  return file.type(parent, typeArguments(file, node.superTypeArguments, place));
}

export function classOf(file: File, node: Class, outer: Place, head: Head): DeclId {
  const members = file.scope(NONE);
  const id = file.declare({ kind: 'type', parent: outer.owner, members, ...head });
  const scope = file.scope(outer.scope);
  if (node.id && node.type === 'ClassExpression') file.bind(scope, node.id.name, file.ref(id));
  const instance: Place = { scope, hoist: scope, owner: id, self: file.self(id), type: id };
  const statics: Place = { ...instance, self: file.ref(id), type: undefined };
  decorate(file, id, node.decorators, outer);
  undecorated(file, id, node.decorators, node.body.start);
  typeParameters(file, node.typeParameters, instance);
  file.decl(id).bases = [
    ...(node.superClass ? [superclass(file, node, node.superClass, { ...instance, self: outer.self })] : []),
    ...(node.implements ?? []).map((each) => heritage(file, 'IMPLEMENTS', each, instance)),
  ];
  for (const element of node.body.body) {
    if (element.type === 'StaticBlock') {
      const inner = file.scope(scope);
      statements(file, element.body, { ...statics, scope: inner, hoist: inner });
    } else if (element.type === 'TSIndexSignature') indexSignature(file, element, instance, members);
    else if ('kind' in element) method(file, element, element.static ? statics : instance, members);
    else field(file, element, element.static ? statics : instance, members);
  }
  return id;
}

export function classDeclaration(file: File, node: Class, place: Place, whole: Span): void {
  const name = node.id?.name ?? 'default';
  const id = classOf(file, node, place, file.head(name, 'Class', node.id ?? node, whole, node.body.start));
  file.bind(place.scope, name, file.ref(id), Space.value);
  bindType(file, place.scope, id);
}
