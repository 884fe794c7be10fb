// Reads the declarations that only TypeScript has: interfaces, type aliases, enums and namespaces.
import type {
  Node,
  Span,
  TSEnumDeclaration,
  TSGlobalDeclaration,
  TSInterfaceDeclaration,
  TSModuleDeclaration,
  TSTypeAliasDeclaration,
} from 'oxc-parser';
import { type Decl, type DeclId, NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import { staticsOf } from './assignments.ts';
import { expression } from './expressions.ts';
import type { File, Place } from './file.ts';
import { memberName } from './objects.ts';
import { statements } from './statements.ts';
import { heritage, typeMembers, typeOf, typeParameters } from './types.ts';
import { NAMESPACE } from './vocabulary.ts';

/**
 * Binds a type's name. TypeScript merges declarations of one name, so the one that is bound inherits from the other.
 */
export function bindType(file: File, scope: ScopeId, id: DeclId): void {
  const { name } = file.decl(id);
  const earlier = file.declOf(file.own(scope, name, Space.type));
  if (earlier === undefined) {
    file.bind(scope, name, file.ref(id), Space.type);
    return;
  }
  const inherit = (heir: DeclId, base: DeclId): void => {
    const decl = file.decl(heir);
    decl.bases = [file.generic(file.ref(base), decl.typeParams), ...(decl.bases ?? [])];
  };
  if (file.decl(id).label !== 'Class') inherit(earlier, id);
  else {
    inherit(id, earlier);
    for (const each of [scope, file.exports]) {
      const binding = file.own(each, name, Space.type);
      if (binding && file.declOf(binding) === earlier) binding[2] = file.ref(id);
    }
  }
}

export function interfaceDeclaration(file: File, node: TSInterfaceDeclaration, outer: Place, whole: Span): void {
  const { name } = node.id;
  const members = file.scope(NONE);
  const augmented = file.decl(outer.owner).extra?.augments;
  const head = file.head(name, 'Interface', node.id, whole, node.body.start);
  const id = file.declare({ kind: 'type', parent: outer.owner, members, abstract: true, ...head });
  const place = { ...file.inner(outer), owner: id, self: file.self(id), named: true };
  typeParameters(file, node.typeParameters, place);
  file.decl(id).bases = node.extends.map((each) => heritage(file, 'EXTENDS', each, place));
  typeMembers(file, node.body.body, place, members);
  bindType(file, outer.scope, id);
  if (typeof augmented !== 'number') return;
  const type = file.type(file.member(augmented, name, Space.type));
  file.declare({ kind: 'extension', name, parent: outer.owner, type, members });
}

export function aliasDeclaration(file: File, node: TSTypeAliasDeclaration, outer: Place, whole: Span): void {
  const { typeAnnotation } = node;
  const headEnd = typeAnnotation.type === 'TSTypeLiteral' ? typeAnnotation.start : node.end;
  // The keyword `type` is also a common name for a field.
  file.local(node.start);
  const head = file.head(node.id.name, 'TypeAlias', node.id, whole, headEnd);
  const id = file.define(outer.scope, { kind: 'alias', parent: outer.owner, ...head }, Space.type);
  const place = { ...file.inner(outer), owner: id, named: true };
  typeParameters(file, node.typeParameters, place);
  file.decl(id).type = typeOf(file, typeAnnotation, place);
}

export function enumDeclaration(file: File, node: TSEnumDeclaration, outer: Place, whole: Span): void {
  const members = file.scope(outer.scope);
  const head = file.head(node.id.name, 'Enum', node.id, whole, node.body.start);
  const owner = file.define(outer.scope, { kind: 'type', parent: outer.owner, members, ...head });
  const place = { ...outer, scope: members, owner };
  for (const each of node.body.members) {
    const name = memberName(file, { key: each.id, computed: each.computed }, place);
    const value = each.initializer ? expression(file, each.initializer, place) : file.literal('number');
    const member = file.head(name, 'EnumMember', each.id, each);
    file.define(members, { kind: 'variable', parent: owner, static: true, value, ...member }, Space.value | Space.type);
  }
}

type Name = Span & { name: string };

const segmentsOf = (node: Node): Name[] =>
  node.type === 'TSQualifiedName' ? [...segmentsOf(node.left), node.right] : node.type === 'Identifier' ? [node] : [];

function namespace(file: File, id: Name, whole: Span, outer: Place, walk: (place: Place) => void): void {
  const members = file.scope(outer.scope);
  const head = file.head(id.name, 'Namespace', id, whole, id.end);
  const owner = file.define(outer.scope, { kind: 'module', parent: outer.owner, members, ...head }, NAMESPACE);
  walk({ scope: members, hoist: members, owner, self: NONE });
  if (!file.facts.scopes[members]?.bindings.some(([, space]) => space & Space.value)) return;
  file.bind(outer.scope, id.name, file.ref(owner), Space.value);
  file.afterwards.push(() => mergeNamespace(file, outer.scope, owner));
}

/** Where a function, class or enum shares a namespace's name, the namespace's values become its static members. */
function mergeNamespace(file: File, scope: ScopeId, id: DeclId): void {
  const host = file
    .allOwn(scope, file.decl(id).name)
    .flatMap((binding) => (binding[1] & Space.value ? (file.declOf(binding) ?? []) : []))
    .find((other) => file.decl(other).kind !== 'module');
  if (host === undefined) return;
  file.open(staticsOf(file, file.decl(host).partOf ?? host), file.ref(id));
  for (const each of [scope, file.exports]) {
    for (const binding of file.allOwn(each, file.decl(id).name))
      if (file.declOf(binding) === id) binding[1] &= ~Space.value;
  }
}

export function namespaceDeclaration(
  file: File,
  node: TSModuleDeclaration | TSGlobalDeclaration,
  outer: Place,
  whole: Span,
): void {
  const body = node.body?.body ?? [];
  if (node.global || node.id.type === 'Literal') {
    const scope = file.scope(outer.scope);
    const extra: Decl['extra'] =
      node.id.type === 'Literal' ? { augments: file.import(node.id.value) } : { global: true };
    const owner = file.declare({ kind: 'module', name: '', parent: outer.owner, members: scope, extra });
    statements(file, body, { scope, hoist: scope, owner, self: NONE });
    return;
  }
  const enter = ([first, ...rest]: Name[], place: Place): void => {
    if (first) namespace(file, first, whole, place, (inner) => enter(rest, inner));
    else statements(file, body, place);
  };
  enter(segmentsOf(node.id), outer);
}
