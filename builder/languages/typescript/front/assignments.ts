// Reads assignments. In JavaScript many of them declare something: `exports.a = …` an export, `Type.prototype.m = …` a
// method, and `this.x = …` a field.
import type { Argument, AssignmentExpression, Expression, MemberExpression, Node, Span } from 'oxc-parser';
import { type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { literalText } from './calls.ts';
import { type Definition, isFunction, namedValue } from './definitions.ts';
import { expression, written } from './expressions.ts';
import type { File, Place } from './file.ts';
import type { Receiver } from './functions.ts';
import { endNarrowing, pathOf, pathTerm } from './narrowing.ts';
import { markConstant, objectMembers } from './objects.ts';
import { assignPattern, isImport, reassign } from './variables.ts';
import { WHOLE_EXPORT } from './vocabulary.ts';

/** An object that gains members by assignment: the module's exports, a prototype, a function or an object literal. */
interface Holder {
  owner: DeclId;
  scope: ScopeId;
  receiver: Receiver;
  functionLabel: string;
}

const PLAIN = new Set(['=', '||=', '??=', '&&=']);

/** Whether an expression is `exports` or `module.exports`, and not a local of that name. */
export function isExports(file: File, node: Node, place: Place): boolean {
  const [root, name] = node.type === 'MemberExpression' ? [node.object, 'module'] : [node, 'exports'];
  if (root.type !== 'Identifier' || root.name !== name || file.lookUp(place.scope, name)) return false;
  return node.type !== 'MemberExpression' || propertyName(node) === 'exports';
}

export const ownExports = (file: File): TermId => file.member(file.ref(file.module), WHOLE_EXPORT, Space.value);

/**
 * Whether an expression is the module's exports under any name: a variable or a wrapper's parameter that holds them
 * counts, and so does `this` at the top of a file.
 */
export function holdsExports(file: File, node: Node, place: Place): boolean {
  if (isExports(file, node, place)) return true;
  if (file.typed) return false;
  if (node.type === 'ThisExpression') return file.isModule && place.owner === file.module && !place.returns;
  const id = node.type === 'Identifier' ? file.declOf(file.lookUp(place.scope, node.name)) : undefined;
  if (id === undefined) return false;
  const { kind, name, parent, value } = file.decl(id);
  if (kind === 'parameter') return file.decl(parent).extra?.exportsParam === name;
  return kind === 'variable' && value !== undefined && value === ownExports(file);
}

/** The scope for the members that are added to a function, class or enum from outside its body. */
export function staticsOf(file: File, id: DeclId): ScopeId {
  const statics = file.decl(id).extra?.statics ?? file.scope(NONE);
  file.note(id, { statics });
  return statics;
}

/** Declares a holder for the members that `Type.prototype.m = …` gives to the instances of `Type`. */
function prototypeOf(file: File, path: string[], place: Place): Holder {
  const scope = file.scope(NONE);
  const type = file.type(pathTerm(file, path, place));
  const owner = file.declare({ kind: 'extension', name: path.at(-1) ?? '', parent: place.owner, type, members: scope });
  const local = path.length === 1 ? file.declOf(file.lookUp(place.scope, path[0] ?? '')) : undefined;
  return { owner, scope, receiver: { self: file.self(owner), type: local }, functionLabel: 'Method' };
}

/** Finds the function, class or object literal of this file that a dotted path leads to. */
function literalAt(file: File, [root = '', ...rest]: string[], place: Place): DeclId | undefined {
  const { terms, decls } = file.facts;
  const held = (id: TermId | undefined): DeclId | undefined => {
    let term = terms[id ?? NONE];
    const variable = term?.[0] === 'decl' ? decls[term[1]] : undefined;
    if (variable?.kind === 'variable') term = variable.type === undefined ? terms[variable.value ?? NONE] : undefined;
    if (term?.[0] === 'object') return file.typed ? undefined : term[2];
    return term?.[0] === 'decl' && /^(?:function|type)$/.test(file.decl(term[1]).kind) ? term[1] : undefined;
  };
  let found = held(file.lookUp(place.scope, root)?.[2]);
  for (const name of rest) found = held(file.own(decls[found ?? NONE]?.members ?? NONE, name)?.[2]);
  return found;
}

function holderOf(file: File, object: Expression, place: Place): Holder | undefined {
  if (holdsExports(file, object, place)) {
    file.isModule = true;
    return { owner: file.module, scope: file.exports, receiver: { self: ownExports(file) }, functionLabel: 'Function' };
  }
  const path = pathOf(object);
  if (!path || path[0] === 'this') return undefined;
  if (path.length > 1 && path.at(-1) === 'prototype')
    return file.typed ? undefined : prototypeOf(file, path.slice(0, -1), place);
  const owner = literalAt(file, path, place);
  if (owner === undefined) return undefined;
  const { kind, name, members } = file.decl(owner);
  const scope = kind === 'type' && !name && members !== undefined ? members : staticsOf(file, owner);
  return { owner, scope, receiver: { self: pathTerm(file, path, place) }, functionLabel: 'Method' };
}

/** Gives the term for an assigned value. A name or an import is only an alias; any other value is declared here. */
function define(file: File, definition: Definition, value: Expression, place: Place, owner: DeclId): TermId {
  if (value.type === 'Identifier' || isImport(value)) return expression(file, value, place);
  if (value.type === 'AssignmentExpression') return file.nested(() => assignment(file, value, place, definition.whole));
  const inner = definition.label || isFunction(value) ? { ...place, owner } : place;
  return namedValue(file, definition, value, inner);
}

function wholeExport(file: File, { left, right }: AssignmentExpression, place: Place, whole: Span): TermId {
  file.isModule = true;
  const id = right.type === 'FunctionExpression' || right.type === 'ClassExpression' ? right.id : null;
  const definition = { name: id?.name ?? 'default', id: id ?? left, whole, label: 'Variable' };
  if (!place.returns) markConstant(file, right, file.module);
  const value =
    right.type === 'ObjectExpression' || (place.named && !id)
      ? expression(file, right, { ...place, named: true })
      : define(file, definition, right, place, file.module);
  if (left.type !== 'Identifier' && value !== ownExports(file))
    file.bind(file.exports, WHOLE_EXPORT, value, Space.value);
  return value;
}

/** Reads `Child.prototype = { … }`, `= Object.create(Base.prototype)` or `= new Base()`. */
function wholePrototype(file: File, path: string[], value: Expression, place: Place): TermId {
  const { owner, scope, receiver } = prototypeOf(file, path, place);
  if (value.type === 'ObjectExpression') objectMembers(file, value, { ...place, owner, named: true }, scope, receiver);
  else file.decl(owner).bases = [expression(file, value, place)];
  return NONE;
}

/** Reads `Object.assign(exports, { … })` or `Object.assign(Type.prototype, { … })`, and returns the literal's term. */
export function mixIn(file: File, [target, source, more]: readonly Argument[], place: Place): TermId | undefined {
  if (!target || target.type === 'SpreadElement' || source?.type !== 'ObjectExpression' || more) return undefined;
  const open = holdsExports(file, target, place) || pathOf(target)?.at(-1) === 'prototype';
  const holder = open ? holderOf(file, target, place) : undefined;
  if (!holder) return undefined;
  const inner = { ...place, owner: holder.owner, named: true };
  return file.term(['object', objectMembers(file, source, inner, holder.scope, holder.receiver)]);
}

/**
 * Records the base class that `inherits(Child, Base)` or `Object.setPrototypeOf(Child.prototype, Base.prototype)` sets.
 */
export function inheritance(file: File, callee: Node, [child, base]: readonly Node[], place: Place): void {
  const name = pathOf(callee, 1)?.join('.') ?? '';
  const [from, to] = [child && pathOf(child), base && pathOf(base)];
  if (!from || !to) return;
  const prototypes = name === 'Object.setPrototypeOf' && from.pop() === 'prototype' && to.pop() === 'prototype';
  if (!prototypes && name !== 'inherits' && name !== 'util.inherits') return;
  const term = pathTerm(file, to, place);
  const { owner } = prototypeOf(file, from, place);
  file.decl(owner).bases = [file.type(term)];
  if (base) file.use('EXTENDS', term, { ...place, owner }, base);
}

type Access = Pick<MemberExpression, 'object' | 'property' | 'computed'>;

function propertyName({ property, computed }: Access): string | undefined {
  if (computed) return literalText(property);
  return property.type === 'Identifier' || property.type === 'PrivateIdentifier' ? property.name : undefined;
}

export function addMember(file: File, left: Access, value: Expression, place: Place, whole: Span): TermId | undefined {
  const name = propertyName(left);
  if (name === undefined) return undefined;
  const path = pathOf(left.object);
  if (name === 'prototype' && path && !file.typed) return wholePrototype(file, path, value, place);
  const holder = holderOf(file, left.object, place);
  if (!holder) return undefined;
  // Compilers start a module with `exports.a = exports.b = void 0`.
  if (value.type === 'UnaryExpression' && value.operator === 'void') return NONE;
  const { owner, scope, receiver, functionLabel } = holder;
  const earlier = file.own(scope, name);
  // A function that replaces a member, as a test's stub does, declares nothing. One that fills an empty slot does.
  const entry = file.facts.decls[file.declOf(earlier) ?? NONE];
  const isEmpty = (entry?.kind === 'variable' ? entry.value : earlier?.[2]) === file.literal('null');
  if (earlier && entry && isEmpty && isFunction(value)) {
    earlier[2] = file.literal('null');
    entry.label = undefined;
  } else if (entry?.kind === 'variable' && owner !== file.module && !isFunction(value)) {
    const id = file.declOf(earlier) ?? NONE;
    const given = expression(file, value, place);
    reassign(file, id, given);
    assignTo(file, left as MemberExpression, given, place, whole);
    return given;
  } else if (place.returns && earlier && !isEmpty) return undefined;
  if (owner !== file.module) expression(file, left.object, place);
  const label = place.returns ? undefined : owner === file.module ? 'Variable' : 'Field';
  const term = define(file, { name, id: left.property, whole, label, functionLabel, receiver }, value, place, owner);
  if (term !== NONE) file.bind(scope, name, term, Space.value);
  return term;
}

/** In JavaScript, assigning to `this.x` declares the field. */
function assignField(file: File, target: MemberExpression, value: TermId, type: DeclId, whole: Span): void {
  const name = pathOf(target)?.[1];
  if (name === undefined) return;
  const holder = file.decl(type);
  holder.members ??= file.scope(NONE);
  const known = file.declOf(file.own(holder.members, name));
  if (known !== undefined) reassign(file, known, value);
  else if (!file.typed) {
    const call = file.facts.terms[value];
    const callee = call?.[0] === 'call' ? file.facts.terms[call[1]] : undefined;
    const source = callee?.[0] === 'member' && callee[2] === 'bind' ? file.facts.terms[callee[1]] : undefined;
    // `this.m = this.m.bind(this)` declares nothing: the method may be inherited.
    if (source?.[0] === 'member' && source[2] === name) return;
    const head = file.head(name, 'Field', target.property, whole, target.end);
    file.define(holder.members, { kind: 'variable', parent: type, value, ...head }, Space.value);
  }
}

export function assignTo(file: File, target: Node, value: TermId, place: Place, whole: Span = target): void {
  const term = written(file, target as Expression, place);
  endNarrowing(file, target, place);
  const { type } = place;
  if (target.type === 'Identifier') {
    file.afterwards.push(() => {
      const id = file.declOf(file.lookUp(place.scope, target.name));
      if (id !== undefined) reassign(file, id, value);
    });
  } else if (target.type === 'MemberExpression' && target.object.type === 'ThisExpression' && type !== undefined) {
    file.afterwards.push(() => assignField(file, target, value, type, whole));
  } else if (value !== NONE) file.op('=', term, value);
}

export function assignment(file: File, node: AssignmentExpression, place: Place, whole: Span = node): TermId {
  const { left, right, operator } = node;
  if (operator === '=' && isExports(file, left, place)) return wholeExport(file, node, place, whole);
  if (operator === '=' && left.type === 'MemberExpression') {
    const added = addMember(file, left, right, place, whole);
    if (added !== undefined) return added;
  }
  const path = pathOf(left);
  const current = (): TermId => (path ? pathTerm(file, path, place) : NONE);
  const given = expression(file, right, place, file.typed ? current : undefined);
  let value = given;
  if (!PLAIN.has(operator)) value = operator === '+=' ? file.op('+', current(), given) : file.literal('number');
  if (left.type === 'ObjectPattern' || left.type === 'ArrayPattern') assignPattern(file, left, value, place);
  else assignTo(file, left, value, place, whole);
  return value;
}
