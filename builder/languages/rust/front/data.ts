// Declares structs, enums and unions, with their fields and variants.
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributeNamed, decoratorsOf, derivedBy, headOf } from './attributes.ts';
import { expression } from './expressions.ts';
import type { ItemScopes } from './imports.ts';
import { declareItem } from './items.ts';
import { CONSTRUCTOR, PATH, type Place, partsOf, standard } from './place.ts';
import { noteBorrow, typeOf } from './types.ts';

/** Binds `Self` in a new scope, which `at` enters. */
export function bindSelf(type: TermId, at: Place): void {
  const { b } = at.file;
  at.scope = b.scope(at.scope);
  b.bind(at.scope, 'Self', b.ref(b.declare({ kind: 'alias', name: 'Self', parent: at.owner, type })));
}

/** Declares the fields of a struct or a variant. Positional fields are named by their number, and get no nodes. */
function declareFields(body: Syntax | undefined, at: Place): DeclId[] {
  const { b } = at.file;
  if (body?.type === 'ordered_field_declaration_list') {
    return body.fields('type').map((type, i) => {
      const id = b.declare({ kind: 'variable', name: `${i}`, parent: at.owner, type: typeOf(type, at) });
      return noteBorrow(id, type, at);
    });
  }
  return partsOf(body).flatMap((field) => {
    const name = field.field('name');
    if (!name) return [];
    const id = b.declare({ kind: 'variable', label: 'Field', suffix: '.field', ...headOf(field, name, field.end, at) });
    const inner = { ...at, owner: id };
    Object.assign(b.decl(id), { type: typeOf(field.field('type'), inner), decorators: decoratorsOf(field, inner) });
    return [noteBorrow(id, field.field('type'), at)];
  });
}

/** A variant with fields is a function from them to its enum, and one without is a constant. */
function declareVariant(node: Syntax, members: number, self: TermId, outer: Place): void {
  const { b } = outer.file;
  const body = node.field('body');
  const kind = body ? 'function' : 'variable';
  const at = declareItem(node, { kind, label: 'Variant' }, PATH | Space.type, { scope: members }, outer);
  const type = body ? self : b.type(b.ref(outer.owner));
  Object.assign(b.decl(at.owner), { static: true, type, params: body && declareFields(body, at) });
  expression(node.field('value'), at);
}

/**
 * Declares the `project()` that the pin-project crates generate. It returns the same fields, with those marked `#[pin]`
 * in a `Pin`.
 */
function declareProjection(fields: readonly DeclId[], pinned: readonly string[], holder: number, at: Place): void {
  const { b } = at.file;
  const members = b.scope(NONE);
  const parent = b.declare({ kind: 'type', name: '', parent: at.owner, members });
  for (const { name, type = NONE } of fields.map((field) => b.decl(field))) {
    const held = pinned.includes(name) ? standard('pin::Pin', [type], at) : type;
    b.define(members, { kind: 'variable', name, parent, type: held }, Space.value);
  }
  b.define(holder, { kind: 'function', name: 'project', parent: at.owner, type: b.type(b.ref(parent)) }, Space.method);
}

/** Declares a struct, an enum or a union. */
export function declareData(node: Syntax, home: ItemScopes, outer: Place): void {
  const { b } = outer.file;
  const body = node.field('body');
  const label = node.type === 'enum_item' ? 'Enum' : 'Struct';
  const isValue = label === 'Struct' && body?.type !== 'field_declaration_list';
  const space = Space.type | (isValue ? PATH : 0);
  const at = declareItem(node, { kind: 'type', label }, space, home, { ...outer, holder: undefined });
  const decl = b.decl(at.owner);
  const members = b.scope(NONE);
  const self = b.generic(b.ref(at.owner), decl.typeParams);
  Object.assign(decl, { members, bases: derivedBy(node, at) });
  bindSelf(self, at);
  if (label === 'Enum') {
    for (const variant of partsOf(body)) if (variant.field('name')) declareVariant(variant, members, self, at);
    return;
  }
  const params = declareFields(body, at);
  for (const field of params) b.bind(members, b.decl(field).name, b.ref(field), Space.value);
  const pinned = partsOf(body).flatMap((field) => (attributeNamed(field, 'pin') && field.field('name')?.text) || []);
  if (pinned.length) declareProjection(params, pinned, members, at);
  b.define(members, { kind: 'function', name: CONSTRUCTOR, parent: at.owner, params }, Space.method);
}
