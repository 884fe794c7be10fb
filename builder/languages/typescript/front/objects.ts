// Reads object literals. Each is declared as a type without a name, whose members are its entries.
import type { Expression, Node, ObjectExpression, ObjectMethodProperty, ObjectProperty, PropertyKey } from 'oxc-parser';
import { type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { endsInName, literalText } from './calls.ts';
import { isFunction, MAX_SHOWN_VALUE, namedValue } from './definitions.ts';
import { expression } from './expressions.ts';
import { type Expected, type File, once, type Place } from './file.ts';
import { functionInto, functionOf, type Receiver } from './functions.ts';
import { pathOf } from './narrowing.ts';
import { nameSpan, setsMember } from './references.ts';
import { isImport } from './variables.ts';

const MAX_TAGS = 4;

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

/** Reads one entry. Gives the member that it declares and, where that is another term, the value that it holds. */
function entryValue(
  file: File,
  node: ObjectProperty | ObjectMethodProperty,
  name: string,
  place: Place,
  receiver: Receiver,
  expected: Expected,
  holder: DeclId | undefined,
): [member: TermId, value?: TermId] {
  const { value, key } = node;
  if (isFunction(value) && node.kind !== 'init') {
    const head =
      place.named && node.kind === 'get' ? file.head(name, 'Property', key, node, value.body?.start) : { name: '' };
    const id = file.declare({ kind: 'variable', parent: place.owner, ...head });
    functionInto(file, id, value, place, undefined, receiver);
    return [file.ref(id)];
  }
  const definition = { name, id: key, whole: node, label: 'Field', functionLabel: 'Method', expected, receiver };
  if (isFunction(value)) {
    if (place.named) return [namedValue(file, definition, value, place)];
    return [file.ref(functionOf(file, value, place, { name: '' }, expected, receiver))];
  }
  // What a call returns may itself be called, as in `save: debounce(save)`.
  const called = value.type === 'CallExpression' && !place.returns && !isRequire(value.callee);
  if (place.named && (called || value.type === 'ClassExpression')) return [namedValue(file, definition, value, place)];
  // In `{ size }`, and among a CommonJS module's exports, the entry is only another way to reach what a name means.
  if (node.shorthand) file.shorthands.add(key.start);
  if (node.shorthand || (holder === file.module && (value.type === 'Identifier' || isImport(value))))
    return [expression(file, value, place, expected)];
  const isNode = holder !== undefined && !/^[[\d]/.test(name);
  const end = value.end - value.start > MAX_SHOWN_VALUE ? value.start : node.end;
  const head = isNode ? file.head(name, 'Field', nameSpan(file, key), node, end) : { name };
  const id = file.declare({ kind: 'variable', parent: place.owner, ...head });
  // A nested object is declared by its key, so that the key is part of its methods' qualified names. What any other
  // value uses, the whole object uses, since it may be passed on whole.
  const nests = (isNode && markConstant(file, value, holder)) || (place.named && value.type === 'ObjectExpression');
  const held = expression(file, value, { ...place, owner: nests ? id : (holder ?? place.owner) }, expected);
  file.assign(id, held);
  if (endsInName(value)) file.note(id, { forwards: true });
  return [file.ref(id), held];
}

/** Makes nodes of the entries of an object literal, which may be frozen or `as const`. False for any other value. */
export function markConstant(file: File, value: Expression, holder: DeclId): boolean {
  const frozen = value.type === 'CallExpression' && pathOf(value.callee, 1)?.join('.') === 'Object.freeze';
  let inner = frozen ? value.arguments[0] : value;
  const keepsType = (node: Node): boolean => file.text.endsWith('as const', node.end);
  while (inner?.type === 'TSSatisfiesExpression' || (inner?.type === 'TSAsExpression' && keepsType(inner)))
    inner = inner.expression;
  // A Vue component's options are the framework's to read.
  if (inner?.type !== 'ObjectExpression' || file.receivers.has(inner.start)) return false;
  file.constants.set(inner, holder);
  return true;
}

const isRequire = (callee: Expression): boolean => callee.type === 'Identifier' && callee.name === 'require';

/** Binds an object literal's members in `scope`, and returns its entries. */
export function objectMembers(
  file: File,
  literal: ObjectExpression,
  place: Place,
  scope: ScopeId,
  receiver: Receiver,
  expected?: Expected,
): TermId[] {
  return literal.properties.map((node) => {
    if (node.type === 'SpreadElement') return file.term(['spread', expression(file, node.argument, place, expected)]);
    const name = memberName(file, node, place);
    const holder = file.constants.get(literal);
    const user = holder === undefined ? place : { ...place, owner: holder };
    const wanted = name.startsWith('[')
      ? expected && (() => file.member(expected(), name, Space.value))
      : setsMember(file, name, node.key, user, expected);
    const [member, value = member] = entryValue(file, node, name, place, receiver, wanted, holder);
    if (node.kind !== 'set') file.bind(scope, name, member, Space.value);
    return file.term(['named', name, value]);
  });
}

/** Narrows an expected union by a literal's first few strings, so that `{ kind: 'circle' }` is taken for a circle. */
function tagged(file: File, { properties }: ObjectExpression, type: TermId): TermId {
  return properties.slice(0, MAX_TAGS).reduce((left, entry) => {
    if (entry.type !== 'Property' || entry.computed || entry.key.type !== 'Identifier') return left;
    const text = literalText(entry.value);
    return text && text.length < 50 ? file.term(['op', 'tagged', [left], `${entry.key.name} ${text}`]) : left;
  }, type);
}

export function objectLiteral(file: File, node: ObjectExpression, place: Place, wanted: Expected): TermId {
  const expected = wanted && once(() => tagged(file, node, wanted()));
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
