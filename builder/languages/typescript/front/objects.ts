// Reads object literals. Each is declared as a type without a name, whose members are its entries.
import type { Expression, ObjectExpression, ObjectMethodProperty, ObjectProperty, PropertyKey } from 'oxc-parser';
import { NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { literalText } from './calls.ts';
import { isFunction, namedValue } from './definitions.ts';
import { expression } from './expressions.ts';
import type { Expected, File, Place } from './file.ts';
import { functionInto, functionOf, type Receiver } from './functions.ts';
import { pathOf } from './narrowing.ts';

interface Keyed {
  key: PropertyKey;
  computed: boolean;
}

/** The name that a key spells. Undefined for a key that is computed at run time. */
export function keyName(file: File, { key, computed }: Keyed, place: Place): string | undefined {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Identifier' && !computed) return key.name;
  if (key.type === 'Literal') return String(key.value);
  expression(file, key as Expression, place);
  return literalText(key);
}

/** A member is named by its key, or as `[Symbol.iterator]` where that is computed. */
export const memberName = (file: File, node: Keyed, place: Place): string =>
  keyName(file, node, place) ?? `[${pathOf(node.key)?.join('.') ?? '…'}]`;

function entryValue(
  file: File,
  node: ObjectProperty | ObjectMethodProperty,
  name: string,
  place: Place,
  receiver: Receiver,
  expected: Expected,
): TermId {
  const { value, key } = node;
  if (isFunction(value) && node.kind !== 'init') {
    const head =
      place.named && node.kind === 'get' ? file.head(name, 'Property', key, node, value.body?.start) : { name: '' };
    const id = file.declare({ kind: 'variable', parent: place.owner, ...head });
    functionInto(file, id, value, place, undefined, receiver);
    return file.ref(id);
  }
  const definition = { name, id: key, whole: node, label: 'Field', functionLabel: 'Method', expected, receiver };
  if (isFunction(value)) {
    if (place.named) return namedValue(file, definition, value, place);
    return file.ref(functionOf(file, value, place, { name: '' }, expected, receiver));
  }
  // What a call returns may itself be called, as in `save: debounce(save)`.
  const called = value.type === 'CallExpression' && !place.returns && !isRequire(value.callee);
  if (place.named && (called || value.type === 'ClassExpression')) return namedValue(file, definition, value, place);
  if (!place.named || value.type !== 'ObjectExpression') return expression(file, value, place, expected);
  // A nested object is declared by its key, so that the key is part of its methods' qualified names.
  const owner = file.declare({ kind: 'variable', name, parent: place.owner });
  return expression(file, value, { ...place, owner }, expected);
}

const isRequire = (callee: Expression): boolean => callee.type === 'Identifier' && callee.name === 'require';

/** Binds an object literal's members in `scope`, and returns its entries. */
export function objectMembers(
  file: File,
  { properties }: ObjectExpression,
  place: Place,
  scope: ScopeId,
  receiver: Receiver,
  expected?: Expected,
): TermId[] {
  return properties.map((node) => {
    if (node.type === 'SpreadElement') return file.term(['spread', expression(file, node.argument, place, expected)]);
    const name = memberName(file, node, place);
    const wanted = expected && (() => file.member(expected(), name, Space.value));
    const value = entryValue(file, node, name, place, receiver, wanted);
    if (node.kind !== 'set') file.bind(scope, name, value, Space.value);
    return file.term(['named', name, value]);
  });
}

export function objectLiteral(file: File, node: ObjectExpression, place: Place, expected: Expected): TermId {
  const members = file.scope(NONE);
  const id = file.declare({ kind: 'type', name: '', parent: place.owner, members });
  const hasMethods = node.properties.some(
    (each) => each.type === 'Property' && each.value.type === 'FunctionExpression',
  );
  const self =
    file.receivers.get(node.start) ??
    (!hasMethods ? NONE : expected ? file.op('this', expected(), file.self(id)) : file.self(id));
  const entries = objectMembers(file, node, { ...place, owner: id }, members, { self }, expected);
  const spreads = entries.flatMap((entry) => {
    const term = file.facts.terms[entry];
    return term?.[0] === 'spread' ? [term[1]] : [];
  });
  if (spreads.length) file.decl(id).bases = spreads.reverse();
  return file.term(['object', entries, id]);
}
