// Declares traits and `impl` blocks.
import { NONE, Space } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { headOf } from './attributes.ts';
import { bindSelf } from './data.ts';
import type { ItemScopes } from './imports.ts';
import { declareAlias, declareItem, readItems } from './items.ts';
import { type Place, partsOf, standard } from './place.ts';
import { borrowOf, boundsOf, lastName, namedType, typeOf, typeParameters } from './types.ts';

const isAssociatedType = ({ type }: Syntax): boolean => type === 'associated_type' || type === 'type_item';
const withoutAssociatedTypes = (items: Syntax[]): Syntax[] => items.filter((item) => !isAssociatedType(item));

/** Declares a trait. Its associated types are treated as further type parameters, which an impl fills. */
export function declareTrait(node: Syntax, home: ItemScopes, outer: Place): void {
  const { b } = outer.file;
  const at = declareItem(node, { kind: 'type', label: 'Trait' }, Space.type, home, outer);
  const decl = b.decl(at.owner);
  const items = partsOf(node.field('body'));
  const members = b.scope(NONE);
  const holder = { decl: at.owner, types: new Map<string, number>() };
  at.holder = holder;
  bindSelf(b.self(at.owner), at);
  const associated = items.filter(isAssociatedType).map((item) => {
    const { name } = headOf(item, lastName(item), item.end, at);
    const id = b.declare({ kind: 'typeParameter', name, parent: at.owner, extra: { associated: true } });
    holder.types.set(name, id);
    const bases = boundsOf(item.field('bounds')).map((bound) => typeOf(bound, at));
    Object.assign(b.decl(id), { type: b.type(b.ref(id)), bases });
    return id;
  });
  if (associated.length) decl.typeParams = [...(decl.typeParams ?? []), ...associated];
  const ofSelf = partsOf(node.child('where_clause')).filter((predicate) => predicate.field('left')?.text === 'Self');
  const bases = [node, ...ofSelf]
    .flatMap((of) => boundsOf(of.field('bounds')))
    .map((bound) => namedType(bound, at, 'EXTENDS'));
  Object.assign(decl, { members, abstract: true, bases });
  readItems(withoutAssociatedTypes(items), { scope: members }, at);
}

export function declareImpl(node: Syntax, outer: Place): void {
  const { b } = outer.file;
  const [target, trait] = [node.field('type'), node.field('trait')];
  if (!target || node.hasToken('!')) return;
  const members = b.scope(NONE);
  const { test } = headOf(node, target, node.start, outer);
  const name = lastName(target).text.replace(/\s+/g, '').slice(0, 60);
  const id = b.declare({ kind: 'extension', name, parent: outer.owner, members, test, bases: trait && [] });
  const decl = b.decl(id);
  const holder = { decl: id, types: new Map<string, number>() };
  const at: Place = { ...outer, owner: id, holder, locals: undefined };
  const [firstTerm, firstDecl] = [b.facts.terms.length, b.facts.decls.length];
  decl.typeParams = typeParameters(node, at);
  const self = typeOf(target, at);
  const shape = b.facts.terms[self];
  // Impls are indexed by a named type, and a tuple has no name.
  decl.type = shape?.[0] === 'tuple' ? standard('primitive::tuple', shape[1], at) : self;
  bindSelf(self, at);

  const items = partsOf(node.field('body'));
  for (const item of items.filter(isAssociatedType))
    holder.types.set(lastName(item).text, declareAlias(item, { scope: members }, at));
  if (trait) {
    const filled = [...holder.types].reduce(
      (type, [member, alias]) => b.term(['op', 'associate', [type, b.type(b.ref(alias))], member]),
      namedType(trait, at, 'IMPLEMENTS'),
    );
    decl.bases = [filled];
  }
  readItems(withoutAssociatedTypes(items), { scope: members }, at);
  decl.extra = { terms: [firstTerm, b.facts.terms.length], ofReference: borrowOf(target) ?? '' };

  // Two impls may give a type members of one name, and the trait or the type's arguments tell them apart.
  const suffix = `<${(trait ?? target).text
    .replace(/'\w+\s*,?|\w+::|\s+/g, '')
    .replaceAll('<>', '')
    .slice(0, 80)}>`;
  if (trait || target.field('type_arguments'))
    for (const member of b.facts.decls.slice(firstDecl)) if (member.parent === id) member.suffix = suffix;
}
