// Declares classes, interfaces, enums, records and annotation types, named or anonymous.
import { type DeclId, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import { scopeOfLocals } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { addEnumMembers, addRecordMembers } from './implicit.ts';
import { declareMember } from './members.ts';
import { decoratorsOf, headOf } from './modifiers.ts';
import { type Enclosing, type Place, partsOf } from './place.ts';
import { typeArguments, typeName, typeParameters } from './types.ts';

export const TYPE_LABELS: Readonly<Record<string, string>> = {
  class_declaration: 'Class',
  interface_declaration: 'Interface',
  enum_declaration: 'Enum',
  record_declaration: 'Record',
  annotation_type_declaration: 'Annotation',
};

function enter(decl: DeclId, superclass: TermId, at: Place): Place & { type: Enclosing } {
  const { b } = at.file;
  const scope = b.scope(scopeOfLocals(at));
  b.open(scope, b.self(decl));
  for (const param of b.decl(decl).typeParams ?? []) b.bind(scope, b.decl(param).name, b.ref(param), Space.type);
  const members = b.scope(NONE);
  b.decl(decl).members = members;
  return { file: at.file, scope, owner: decl, type: { decl, members, fields: new Map(), superclass, outer: at.type } };
}

const membersOf = (body: Syntax | undefined): Syntax[] =>
  partsOf(body).flatMap((part) => (part.type === 'enum_body_declarations' ? partsOf(part) : [part]));

/** Bodies are read once every member is declared, so that an assignment finds a field that stands below it. */
function readMembers(body: Syntax | undefined, at: Place & { type: Enclosing }, addImplicit?: () => void): void {
  const bodies = membersOf(body).map((member) => declareMember(member, at));
  addImplicit?.();
  for (const read of bodies) read?.();
}

/** Reads the body of an anonymous class or of an enum constant, and gives an instance of it. */
export function anonymousClass(body: Syntax, base: TermId, at: Place): TermId {
  const { b } = at.file;
  const decl = b.declare({ kind: 'type', name: '', parent: at.owner, bases: [base], extra: { extends: true } });
  readMembers(body, enter(decl, NONE, at));
  return b.type(b.ref(decl));
}

function basesOf(node: Syntax, at: Place): TermId[] {
  const { b } = at.file;
  const listed = (holder: Syntax | undefined, kind: SiteKind): TermId[] =>
    partsOf(holder).map((base) => b.type(typeName(base, at, kind), typeArguments(base, at)));
  const implicit = (key: string, ...args: TermId[]): TermId[] => [b.type(b.import(key), args)];
  return [
    ...(node.type === 'enum_declaration' ? implicit('java.lang.Enum', b.type(b.ref(at.owner))) : []),
    ...(node.type === 'record_declaration' ? implicit('java.lang.Record') : []),
    ...listed(node.field('superclass'), 'EXTENDS'),
    ...listed(node.child('extends_interfaces')?.child('type_list'), 'EXTENDS'),
    ...listed(node.field('interfaces')?.child('type_list'), 'IMPLEMENTS'),
  ];
}

/** Declares a named type in the scope `into`, and reads it. */
export function declareType(node: Syntax, into: number, outer: Place): void {
  const { b } = outer.file;
  const [name, body, label] = [node.field('name'), node.field('body'), TYPE_LABELS[node.type]];
  if (!name) return;
  const id = b.define(into, { kind: 'type', label, ...headOf(node, name, body?.start ?? node.end, outer) }, Space.type);
  const decl = b.decl(id);
  const header = { ...outer, owner: id };
  decl.abstract = label === 'Interface' || label === 'Annotation' || undefined;
  decl.typeParams = typeParameters(node, header);
  decl.bases = basesOf(node, header);
  const [superclass] = partsOf(node.field('superclass'));
  if (superclass) decl.extra = { extends: true };
  const at = enter(id, superclass ? typeName(superclass, header) : b.import('java.lang.Object'), header);
  decl.decorators = decoratorsOf(node, header);
  for (const permitted of partsOf(node.child('permits')?.child('type_list'))) typeName(permitted, header, 'USES_TYPE');
  readMembers(body, at, () => {
    if (label === 'Enum') addEnumMembers(at);
    if (label === 'Record') addRecordMembers(node, at);
    for (const read of at.file.readers) read(node, membersOf(body), at);
  });
}
