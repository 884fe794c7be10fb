// Turns written types into terms, and declares the members of structs and interfaces.
import { type DeclId, NONE, type SiteKind, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { signature } from './functions.ts';
import { nodeFields } from './nodes.ts';
import { PREDECLARED_TYPES } from './vocabulary.ts';
import type { Walk } from './walk.ts';

/** Finds the node for `Name` in a type such as `*pkg.Name[T]`. */
export function nameIn(type: Syntax | undefined): Syntax | undefined {
  let node = type;
  while (node && /^(?:pointer_type|generic_type|parenthesized_type|type_elem)$/.test(node.type))
    node = partsOf(node)[0];
  if (node?.type === 'qualified_type') return node.field('name');
  return node?.type === 'type_identifier' ? node : undefined;
}

/** Makes the term for a type's name, without recording a site for its last name. */
export function typeName(walk: Walk, node: Syntax): TermId {
  const [first, second] = partsOf(node);
  return first && second ? walk.facts.member(walk.qualifier(first), second.text) : walk.lookup(node.text);
}

function named(walk: Walk, node: Syntax, args: TermId[], kind: SiteKind): TermId {
  const term = typeName(walk, node);
  const isPredeclared = PREDECLARED_TYPES.has(node.text) && walk.isUnshadowed(node.text);
  if (!isPredeclared || kind === 'EXTENDS') walk.site(kind, term, partsOf(node)[1] ?? node, node.text);
  return walk.facts.type(term, args);
}

export const typeArguments = (walk: Walk, list: Syntax | undefined): TermId[] =>
  partsOf(list).map((part) => typeOf(walk, part));

export function typeParameters(walk: Walk, owner: DeclId, list: Syntax | undefined): void {
  if (!list) return;
  const { facts } = walk;
  for (const name of partsOf(list).flatMap((group) => group.fields('name'))) walk.declares(name);
  const groups = partsOf(list).map((group) => ({
    constraint: group.field('type'),
    ids: group.fields('name').map(({ text }) => facts.declare({ kind: 'typeParameter', name: text, parent: owner })),
  }));
  facts.decl(owner).typeParams = groups.flatMap(({ ids }) => ids);
  for (const id of facts.decl(owner).typeParams ?? []) walk.bind(facts.decl(id).name, id);
  for (const { constraint, ids } of groups) {
    const bound = typeOf(walk, constraint);
    for (const id of ids) facts.decl(id).bases = [bound];
  }
}

function structFields(walk: Walk, id: DeclId, node: Syntax): void {
  const { facts } = walk;
  const { members = NONE, label, parent, bases = [] } = facts.decl(id);
  // A struct that is written out as a field's type is a part of the type around it, as in `Config.Server.Port`.
  const hasNodes = label !== undefined || facts.decl(parent).label === 'Field';
  for (const field of partsOf(node.child('field_declaration_list'))) {
    const [written, names] = [field.field('type'), field.fields('name')];
    const embedded = names.length ? undefined : nameIn(written);
    const ids = (embedded ? [embedded] : names).map((name) => {
      const fields = hasNodes && name.text !== '_' ? nodeFields('Field', name, field, field.text) : {};
      if (!hasNodes && !embedded) walk.declares(name);
      return facts.define(members, { kind: 'variable', name: name.text, parent: id, ...fields });
    });
    const type = embedded
      ? typeOf(walk, written, label ? 'EXTENDS' : 'USES_TYPE')
      : walk.within({ owner: ids[0] ?? id }, () => typeOf(walk, written));
    for (const each of ids) facts.decl(each).type = type;
    if (embedded) bases.push(type);
  }
}

function interfaceElements(walk: Walk, id: DeclId, node: Syntax): void {
  const { facts } = walk;
  const decl = facts.decl(id);
  decl.abstract = true;
  for (const element of partsOf(node)) {
    const name = element.field('name');
    if (name) {
      const fields = { ...nodeFields('Method', name, element, element.text), abstract: true };
      const method = facts.define(decl.members ?? NONE, { kind: 'function', name: name.text, parent: id, ...fields });
      walk.within({ owner: method }, () => signature(walk, method, element));
      continue;
    }
    const isEmbedded = partsOf(element).length === 1 && nameIn(element) !== undefined;
    decl.bases?.push(typeOf(walk, element, isEmbedded && decl.label ? 'EXTENDS' : 'USES_TYPE'));
  }
}

/** Gives a declared type its fields, its methods, or else the type that underlies it. */
export function typeBody(walk: Walk, id: DeclId, node: Syntax | undefined): void {
  const decl = walk.facts.decl(id);
  if (node?.type !== 'struct_type' && node?.type !== 'interface_type') {
    decl.type = typeOf(walk, node);
    return;
  }
  Object.assign(decl, { members: walk.facts.scope(NONE), bases: [] });
  (node.type === 'struct_type' ? structFields : interfaceElements)(walk, id, node);
}

function literalType(walk: Walk, node: Syntax): TermId {
  const { facts } = walk;
  if (node.type === 'interface_type' && partsOf(node).length === 0)
    return facts.type(facts.member(facts.import('builtin'), 'any'));
  const id = facts.declare({ kind: node.type === 'function_type' ? 'function' : 'type', name: '', parent: walk.owner });
  if (node.type !== 'function_type') {
    typeBody(walk, id, node);
    return facts.type(facts.ref(id));
  }
  walk.within({}, () => signature(walk, id, node));
  return facts.ref(id);
}

function read(walk: Walk, node: Syntax, kind: SiteKind): TermId {
  const field = (role: string): TermId => typeOf(walk, node.field(role));
  switch (node.type) {
    case 'type_identifier':
    case 'qualified_type':
      return node.text === 'nil' ? NONE : named(walk, node, [], kind);
    case 'generic_type':
      return named(walk, node.field('type') ?? node, typeArguments(walk, node.field('type_arguments')), kind);
    case 'pointer_type':
    case 'parenthesized_type':
    case 'negated_type':
    case 'type_elem':
    case 'type_constraint':
      return walk.facts.union(partsOf(node).map((part) => typeOf(walk, part, kind)));
    case 'array_type':
    case 'implicit_length_array_type':
    case 'slice_type':
      expression(walk, node.field('length'));
      return walk.container('slice', [field('element')]);
    case 'map_type':
      return walk.container('mapping', [field('key'), field('value')]);
    case 'channel_type':
      return walk.container('channel', [field('value')]);
    case 'function_type':
    case 'struct_type':
    case 'interface_type':
      return literalType(walk, node);
    default:
      return walk.facts.type(expression(walk, node));
  }
}

/** Makes the term for a value of the written type. `*T` has the members of `T`, so both give the same term. */
export const typeOf = (walk: Walk, node: Syntax | undefined, kind: SiteKind = 'USES_TYPE'): TermId =>
  node ? walk.guarded(() => read(walk, node, kind)) : NONE;
