// Reads the declarations of types: classes, structs, records, interfaces, enums and delegates.
import { type Decl, type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { CONSTRUCTOR, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { invoke } from './calls.ts';
import { decoratorsOf, headerOf } from './headers.ts';
import { type Body, declareMember } from './members.ts';
import { declareParameters } from './parameters.ts';
import { itemsOf, looksLikeInterface, modifiersOf, type Place, withArity } from './place.ts';
import { identifierOf, lastNameOf, libraryType, namedType, typeName, typeOf, typeParameters } from './types.ts';

export const TYPE_LABELS: Readonly<Record<string, string>> = {
  class_declaration: 'Class',
  struct_declaration: 'Struct',
  interface_declaration: 'Interface',
  enum_declaration: 'Enum',
  record_declaration: 'Record',
  delegate_declaration: 'TypeAlias',
};

const writtenBases = (node: Syntax): Syntax[] =>
  partsOf(node.child('base_list'))
    .filter(({ type }) => type !== 'argument_list')
    .map((base) => (base.type === 'primary_constructor_base_type' ? (base.field('type') ?? base) : base));

function basesOf(node: Syntax, at: Place): TermId[] {
  if (node.type === 'enum_declaration') return [libraryType('System.Enum', [], at)];
  if (node.type === 'delegate_declaration') return [libraryType('System.Delegate', [], at)];
  return writtenBases(node).map((base, i) => {
    const isInterface =
      i > 0 || node.type === 'struct_declaration' || looksLikeInterface(identifierOf(lastNameOf(base)).text);
    return namedType(base, at, isInterface && node.type !== 'interface_declaration' ? 'IMPLEMENTS' : 'EXTENDS');
  });
}

/** The parameters after a type's name: those of a delegate, or of a primary constructor. A record's are properties too. */
function declareHeadParameters(node: Syntax, list: Syntax, at: Body): void {
  const { b } = at.file;
  const { members } = at.type;
  const isDelegate = node.type === 'delegate_declaration';
  const type = isDelegate ? typeOf(node.field('type'), at) : undefined;
  const name = isDelegate ? 'Invoke' : CONSTRUCTOR;
  const id = b.define(members, { kind: 'function', name, parent: at.owner, type }, Space.method);
  const inner: Place = { ...at, owner: id };
  const params = declareParameters(list, inner);
  b.decl(id).params = params;

  const bases = node.child('base_list');
  const args = (bases?.child('primary_constructor_base_type') ?? bases)?.child('argument_list');
  const [base] = writtenBases(node);
  if (args && base) invoke('new', base, at.type.superclass, identifierOf(lastNameOf(base)), args, [], inner);

  const stated = new Set(b.facts.scopes[members]?.bindings.map(([name]) => name));
  for (const param of params) {
    const { name, type } = b.decl(param);
    const written = list.children.find((each) => each.field('name')?.text === name);
    if (isDelegate || stated.has(name)) continue;
    if (node.type !== 'record_declaration' || !written) b.bind(at.scope, name, b.ref(param), Space.value);
    else {
      const head = { ...headerOf(written, written.field('name') ?? written, written.end, at), visibility: 'public' };
      b.define(members, { kind: 'variable', label: 'Property', ...head, type, value: b.ref(param) }, Space.value);
    }
  }
}

/** Each part of a partial type adds its members and bases to the part that the linker takes for the whole. */
function openPart(node: Syntax, partType: DeclId, header: Place): DeclId {
  const { b } = header.file;
  const { name, parent, typeParams } = b.decl(partType);
  const args = typeParams?.map((param) => b.type(b.ref(param)));
  const type = b.type(b.op('whole', b.ref(partType)), args);
  const part: Decl = { kind: 'extension', name, parent, typeParams, type };
  // An extension with bases would lose its members to one without.
  const heir = b.declare({ ...part });
  b.decl(heir).bases = basesOf(node, { ...header, owner: heir });
  return b.declare({ ...part, extra: { partType } });
}

/** Declares a type in the scope `into`, and reads it. */
export function declareType(node: Syntax, into: ScopeId, outer: Place): TermId {
  const { b } = outer.file;
  const [name, body, label] = [node.field('name'), node.field('body'), TYPE_LABELS[node.type]];
  if (!name) return NONE;
  const id = b.declare({ kind: 'type', label, ...headerOf(node, name, body?.start ?? node.end, outer) });
  const decl = b.decl(id);
  const header: Place = { ...outer, owner: id, locals: undefined };
  const isPartial = modifiersOf(node).includes('partial');
  decl.typeParams = typeParameters([node], header);
  decl.abstract = label === 'Interface' || undefined;
  decl.suffix = node.child('type_parameter_list')?.text.replace(/\s|\b(?:in|out)\b/g, '');
  const spelled = withArity(name.text, decl.typeParams?.length);
  const around = outer.type ? b.decl(b.decl(outer.owner).extra?.partType ?? outer.owner).extra?.path : outer.namespace;
  decl.extra = { ...decl.extra, path: around ? `${around}.${spelled}` : spelled, partial: isPartial };
  if (outer.type) b.bind(into, spelled, isPartial ? b.op('whole', b.ref(id)) : b.ref(id), Space.type);
  else decl.extra.namespace = outer.namespace;

  if (!isPartial) decl.bases = basesOf(node, header);
  const holder = isPartial ? openPart(node, id, header) : id;
  const [members, scope] = [b.scope(NONE), b.scope(header.scope)];
  b.decl(holder).members = members;
  b.open(scope, b.self(holder));
  const [base] = writtenBases(node);
  const superclass = base ? typeName(base, header) : b.op('base', b.self(holder));
  const at: Body = { ...header, scope, owner: holder, type: { decl: holder, members, fields: new Map(), superclass } };
  decl.decorators = decoratorsOf(node, { ...at, owner: id });

  // Bodies are read once every member is declared, so that an assignment finds a field that stands below it.
  const bodies = itemsOf(body).map((member) => declareMember(member, at));
  const list = node.child('parameter_list');
  if (list) declareHeadParameters(node, list, at);
  for (const read of bodies) read?.();
  return NONE;
}
