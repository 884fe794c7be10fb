// Reads classes, structs, unions and enums.
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { bind } from './declarations.ts';
import { expression } from './expressions.ts';
import { nameTerm, prefixes, qualifiedOf, spelled, templateArguments } from './names.ts';
import { each, statement } from './statements.ts';
import { specifiedType, typeName } from './types.ts';
import { joined, TAG } from './vocabulary.ts';
import type { Place } from './walk.ts';

const LABELS: Record<string, string | undefined> = {
  class_specifier: 'Class',
  struct_specifier: 'Struct',
  union_specifier: 'Union',
  enum_specifier: 'Enum',
};

function bases(clause: Syntax | undefined, place: Place): TermId[] {
  const { walk } = place;
  return partsOf(clause).flatMap((part) => {
    if (!typeName(part)) return part.type === 'decltype' ? NONE : [];
    const name = qualifiedOf(part);
    const term = nameTerm(name, Space.type, place);
    walk.site('EXTENDS', term, place, name.last.node, part);
    return walk.facts.type(term, templateArguments(name.last.args, place));
  });
}

function enumerators(node: Syntax, id: DeclId, inner: Place, outer: Place): void {
  const { walk } = inner;
  const { facts } = walk;
  const isScoped = node.hasToken('class') || node.hasToken('struct');
  facts.decl(id).extra = { ...facts.decl(id).extra, enum: true, scoped: isScoped };
  for (const item of partsOf(node.field('body'))) {
    const name = item.field('name');
    if (!name) continue;
    const fields = outer.members === NONE ? {} : walk.nodeFields('Constant', name, item);
    if (outer.members === NONE) facts.local(name.start);
    const type = facts.type(facts.ref(id));
    const head = { name: name.text, parent: id, type, ...fields };
    const constant = facts.define(inner.members, { kind: 'variable', ...head }, Space.value);
    if (!isScoped) bind(outer, name.text, constant, Space.value);
    expression(item.field('value'), { ...inner, owner: constant });
  }
}

/** `struct x` with no body. The linker completes it, since its definition may lie in a file that is not included. */
function mentioned(written: Syntax, place: Place): TermId {
  const { facts } = place.walk;
  const name = qualifiedOf(written);
  const isPlain = !name.rooted && name.qualifiers.length === 0;
  const local = isPlain ? findLocal(place.locals, name.last.text) : undefined;
  const isOwn = local !== undefined && facts.decl(local).kind === 'type';
  const term = isPlain && !isOwn ? facts.name(place.scope, name.last.text, TAG) : nameTerm(name, Space.type, place);
  place.walk.site('USES_TYPE', term, place, name.last.node, written);
  return facts.type(term, templateArguments(name.last.args, place));
}

/** Reads a forward declaration, such as `class X;`. */
export function forwardDeclaration(node: Syntax, place: Place): void {
  const { facts } = place.walk;
  const name = node.field('name');
  if (name?.type !== 'type_identifier' || place.members === NONE) return;
  const term = facts.term(['op', 'complete', [], joined(place.path, name.text)]);
  facts.bind(place.members, name.text, term, Space.type | TAG);
  place.walk.site('USES_TYPE', term, place, name, name);
}

/** Reads a class, struct, union or enum, and gives an instance of it. One with no name takes that of its typedef. */
export function record(node: Syntax, place: Place, typedef?: Syntax): TermId {
  const { walk } = place;
  const { facts } = walk;
  const [written, body] = [node.field('name'), node.field('body')];
  if (!body) return written ? mentioned(written, place) : NONE;
  const name = written || typedef ? qualifiedOf((written ?? typedef) as Syntax) : undefined;
  const full = name ? spelled([...name.qualifiers, name.last]) : '';
  const whole = node.parent?.type === 'type_definition' ? node.parent : node;
  const id = facts.declare({
    kind: 'type',
    name: name?.last.text ?? '',
    parent: name?.qualifiers.length
      ? facts.declare({ kind: 'module', name: spelled(name.qualifiers), parent: place.parent })
      : place.parent,
    members: facts.scope(NONE),
    typeParams: place.typeParams?.length ? place.typeParams : undefined,
    suffix: name?.last.args?.text.replace(/\s+/g, ''),
    visibility: place.access,
    extra: name && place.members !== NONE ? { qualified: walk.isCpp ? joined(place.path, full) : full } : undefined,
    ...(name && walk.nodeFields(LABELS[node.type] ?? 'Struct', name.last.node, whole, body.start)),
  });
  // A C struct is no scope for the tags and enumerators that are declared in it.
  const home = walk.isCpp || place.members === NONE ? place : { ...place, members: facts.top };
  const isSpecialisation = name?.last.args !== undefined;
  if (name && isSpecialisation) {
    // The name goes on meaning the primary template, and the linker picks this one by its arguments.
    const [primary, specialises] = [nameTerm(name, Space.type, place), templateArguments(name.last.args, place)];
    // A concept or a `requires` clause may rule it out, whatever its pattern says.
    const constrained =
      !!node.parent?.child('requires_clause') ||
      partsOf(place.template).some(({ type }) => type === 'parameter_declaration');
    facts.decl(id).extra = { primary, specialises, constrained };
  } else if (name) bind(home, full, id, (written ? TAG : 0) | (walk.isCpp || typedef ? Space.type : 0));
  const around = walk.opening(place.scope, ...(name ? prefixes(name, place) : []));
  const head = { ...place, scope: around, owner: id, typeParams: undefined, template: undefined };
  facts.decl(id).bases = bases(node.child('base_class_clause'), head);
  const inner: Place = {
    ...head,
    scope: walk.isCpp ? walk.opening(around, facts.self(id)) : around,
    members: facts.decl(id).members ?? NONE,
    parent: id,
    path: joined(place.path, full),
    self: id,
    function: undefined,
    isConst: undefined,
    access: node.type === 'class_specifier' ? 'private' : 'public',
  };
  specifiedType(node.field('base'), head);
  if (node.type === 'enum_specifier') enumerators(node, id, inner, home);
  else each(body, inner);
  return facts.type(facts.ref(id));
}

/** The members of a struct or union with neither a name nor a declarator are those of the type around it. */
export function unnamedMembers(node: Syntax, place: Place): void {
  for (const member of node.field('body')?.children ?? []) statement(member, place);
}
