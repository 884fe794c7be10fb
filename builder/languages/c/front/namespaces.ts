// Reads namespaces, their aliases, `using` and the `template <…>` before a declaration.
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { nameTerm, qualifiedOf } from './names.ts';
import { statement } from './statements.ts';
import { specifiedType } from './types.ts';
import { joined } from './vocabulary.ts';
import type { Place } from './walk.ts';

function entered(name: string, place: Place): Place {
  const { walk } = place;
  const { facts } = walk;
  const path = joined(place.namespace, name);
  const [members, term] = [facts.scope(NONE), facts.import(`::${path}`)];
  const decl = facts.declare({ kind: 'module', name, parent: place.parent, members, extra: { namespace: path } });
  facts.bind(place.home.members, name, term, Space.type);
  const scope = walk.opening(place.scope, term);
  return { ...place, scope, members, parent: decl, home: { decl, members }, namespace: path, path };
}

/** The members of an unnamed or inline namespace count as those of the one around it. */
export function namespaceDefinition(node: Syntax, place: Place): void {
  const { facts } = place.walk;
  const written = node.field('name');
  let inner: Place = { ...place, internal: place.internal || !written };
  if (written && node.hasToken('inline'))
    facts.bind(place.home.members, written.text, facts.import(`::${place.namespace}`), Space.type);
  else if (written) {
    const { qualifiers, last } = qualifiedOf(written);
    for (const { text } of [...qualifiers, last]) inner = entered(text, inner);
  }
  statement(node.field('body'), inner);
}

function bindName(name: string, term: TermId, space: number, place: Place): void {
  const { facts } = place.walk;
  if (place.members === NONE) place.scope = facts.scope(place.scope);
  facts.bind(place.members === NONE ? place.scope : place.members, name, term, space);
}

export function namespaceAlias(node: Syntax, place: Place): void {
  const [name, target] = partsOf(node);
  if (name && target) bindName(name.text, nameTerm(qualifiedOf(target), Space.type, place), Space.type, place);
}

export function usingDeclaration(node: Syntax, place: Place): void {
  const { walk } = place;
  const written = partsOf(node).at(-1);
  if (!written) return;
  const name = qualifiedOf(written);
  if (node.hasToken('namespace') || node.hasToken('enum')) {
    const term = nameTerm(name, Space.type, place);
    if (place.members !== NONE) walk.facts.open(place.members, term);
    else {
      // The names join those of the namespace around the function, and hide none of them.
      place.scope = walk.opening(place.scope, term);
      walk.facts.open(place.scope, walk.facts.import(`::${place.namespace}`));
      if (place.self !== undefined) place.scope = walk.opening(place.scope, walk.facts.self(place.self));
    }
  } else if (name.last.text !== name.qualifiers.at(-1)?.text) {
    const space = Space.value | Space.type;
    const term = nameTerm(name, space, place);
    walk.site('USES_TYPE', term, place, name.last.node, written);
    bindName(name.last.text, term, space, place);
  } else {
    const owner = walk.facts.decl(place.parent);
    owner.extra = { ...owner.extra, inheritsConstructors: true };
  }
}

export function templateDeclaration(node: Syntax, place: Place): void {
  const { facts } = place.walk;
  const inner: Place = { ...place, template: node.field('parameters') };
  inner.typeParams = partsOf(node.field('parameters')).map((param): DeclId => {
    const isType = /type_parameter|template_template/.test(param.type) || !param.field('type')?.type.endsWith('_type');
    const name = /(\w+)\s*$/.exec(param.text.replace(/=[\s\S]*/, ''))?.[1] ?? '';
    const fallback = param.field('default_type');
    const type = fallback && specifiedType(fallback, inner);
    const decl = facts.declare({
      kind: isType ? 'typeParameter' : 'parameter',
      name,
      parent: place.parent,
      type,
      rest: param.type.startsWith('variadic') || undefined,
      optional: param.type.startsWith('optional') || undefined,
    });
    if (name) facts.local(param.start + param.text.replace(/=[\s\S]*/, '').lastIndexOf(name));
    inner.locals = { name, decl, outer: inner.locals };
    return decl;
  });
  for (const child of node.children) if (!child.role) statement(child, inner);
}
