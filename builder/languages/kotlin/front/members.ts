// Declares functions and properties, at the top level or in a class, with their parameters.
import { type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { declareLocal } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { annotationsBefore, contextOf, decoratorsOf, headOf, modifiersOf } from './heads.ts';
import { exposeFunctionToJava, exposePropertyToJava } from './java-view.ts';
import { after, enterReceiver, findLabelled, type Place } from './place.ts';
import { erasedName, isType, typeIn, typeOf, typeParameters } from './types.ts';

export interface Parameter {
  node: Syntax;
  /** The parameter's first syntax node, before which its annotations stand. */
  first: Syntax;
  rest: boolean;
  fallback: Syntax | undefined;
}

export function parametersOf(list: Syntax | undefined): Parameter[] {
  const parts = list?.children ?? [];
  return parts.flatMap((node, i): Parameter[] => {
    if (node.type === 'class_parameter')
      return [{ node, first: node, rest: modifiersOf(node).includes('vararg'), fallback: after(node, '=') }];
    if (node.type !== 'parameter') return [];
    const first = node.previous?.type === 'parameter_modifiers' ? node.previous : node;
    const next = parts[i + 1];
    const fallback = next?.type.startsWith('parameter') ? undefined : next;
    return [{ node, first, rest: first !== node && first.text.includes('vararg'), fallback }];
  });
}

export function declareParameters(params: readonly Parameter[], at: Place): DeclId[] {
  return params.map(({ node, first, rest, fallback }) => {
    const type = typeOf(typeIn(node), at);
    return declareLocal(node.child('identifier') ?? node, at, {
      kind: 'parameter',
      type,
      rest: rest || undefined,
      optional: fallback ? true : undefined,
      value: fallback && expression(fallback, at, type),
      decorators: decoratorsOf(first, at),
    });
  });
}

export const suffixOf = (params: readonly Parameter[], receiver?: Syntax): string =>
  `(${[...(receiver ? [erasedName(receiver)] : []), ...params.map(({ node, rest }) => erasedName(typeIn(node)) + (rest ? '...' : ''))].join()})`;

/** Makes the parameters or receivers of a `context(…)` visible. */
function enterContext(node: Syntax, at: Place): void {
  const context = contextOf(node, at);
  declareParameters(parametersOf(context?.child('function_value_parameters')), at);
  for (const each of context?.child('delegation_specifiers')?.children ?? []) {
    const type = typeOf(typeIn(each), at);
    enterReceiver(type, erasedName(typeIn(each)), at, findLabelled(at.receivers, undefined) ?? type);
  }
}

/** Reads an extension's receiver type, which stands before its name, and makes the receiver's members visible. */
function extend(node: Syntax, name: Syntax, at: Place): Syntax | undefined {
  const written = node.children.find((part) => isType(part) && part.end <= name.start);
  if (!written) return undefined;
  const receiver = typeOf(written, at);
  const decl = at.file.b.decl(at.owner);
  decl.extra = { ...decl.extra, receiver };
  enterReceiver(receiver, decl.name, at);
  return written;
}

/** Gives the value of an expression body. */
function readBody(body: Syntax | undefined, at: Place, expected?: TermId): TermId | undefined {
  const value = expression(body?.children[0], at, expected);
  return body?.hasToken('=') ? value : undefined;
}

/** Reads the head and body of the function `at.owner`, which may be anonymous. */
export function readFunction(node: Syntax, at: Place): void {
  const { b } = at.file;
  const decl = b.decl(at.owner);
  const [list = node, body] = [node.child('function_value_parameters'), node.child('function_body')];
  const params = parametersOf(list);
  const result = node.children.find((part) => isType(part) && part.start >= list.end);
  at.returns = at.owner;
  decl.typeParams = typeParameters(node, at);
  decl.decorators = decoratorsOf(node, at);
  enterContext(node, at);
  decl.suffix = suffixOf(params, extend(node, list, at));
  decl.params = declareParameters(params, at);
  decl.abstract = (!body && decl.label === 'Method' && !modifiersOf(node).includes('external')) || undefined;
  if (result || !body?.hasToken('=')) decl.type = result ? typeOf(result, at) : b.literal('void');
  const value = readBody(body, at, decl.type);
  if (value !== undefined) b.assign(at.owner, value);
}

export function declareFunction(node: Syntax, into: ScopeId, outer: Place): void {
  const { b } = outer.file;
  const name = node.field('name');
  if (!name) return;
  const isMember = into === outer.type?.members;
  const head = headOf(node, name, node.child('function_body')?.start ?? node.end, outer);
  if (modifiersOf(node).includes('override')) head.extra = { ...head.extra, overrides: true };
  const id = b.define(into, { kind: 'function', label: isMember ? 'Method' : 'Function', ...head }, Space.method);
  readFunction(node, { ...outer, owner: id });
  if (isMember || into === b.top) exposeFunctionToJava(node, id, outer);
}

/** The initial value of a property or a local, or the value that its delegate gives. */
export function initialValue(node: Syntax, at: Place, expected?: TermId): TermId | undefined {
  const [written, delegate] = [after(node, '='), node.child('property_delegate')?.children[0]];
  if (delegate) return at.file.b.op('delegated', expression(delegate, at));
  return written && expression(written, at, expected);
}

function readAccessors(node: Syntax, outer: Place): void {
  const { b } = outer.file;
  const decl = b.decl(outer.owner);
  const [getter, setter] = [node.child('getter'), node.child('setter')];
  if (!getter && !setter) return;
  const field = b.declare({ kind: 'variable', name: 'field', parent: outer.owner, type: b.ref(outer.owner) });
  const at = { ...outer, returns: outer.owner, locals: { name: 'field', decl: field, outer: outer.locals } };
  for (const accessor of [getter, setter]) annotationsBefore(accessor, at);
  if (typeIn(getter)) decl.type ??= typeOf(typeIn(getter), at);
  const got = readBody(getter?.child('function_body'), at, decl.type);
  if (got !== undefined) decl.value ??= got;
  const assigned = setter?.child('identifier');
  if (assigned) declareLocal(assigned, at, { type: b.ref(outer.owner) });
  readBody(setter?.child('function_body'), { ...at, returns: undefined });
}

/**
 * Declares a property. `initialising` is the place of its initialiser, which sees the primary constructor's parameters
 * as an accessor does not.
 */
export function declareProperty(node: Syntax, into: ScopeId, outer: Place, initialising = outer): void {
  const { b } = outer.file;
  const variable = node.child('variable_declaration');
  const name = variable?.child('identifier');
  if (!variable || !name) return;
  const label = outer.type ? 'Field' : 'Variable';
  const id = b.define(into, { kind: 'variable', label, ...headOf(node, name, variable.end, outer) }, Space.value);
  const [decl, at] = [b.decl(id), { ...outer, owner: id }];
  decl.typeParams = typeParameters(node, at);
  decl.decorators = decoratorsOf(node, at);
  enterContext(node, at);
  const receiver = extend(node, variable, at);
  if (receiver) decl.suffix = suffixOf([], receiver);
  if (typeIn(variable)) decl.type = typeOf(typeIn(variable), at);
  decl.value = initialValue(node, { ...at, locals: initialising.locals }, decl.type);
  readAccessors(node, at);
  exposePropertyToJava(node, id, outer);
}

/** The `val` or `var` that a parameter of the primary constructor also declares. */
export function declareParameterProperty({ node, rest }: Parameter, param: DeclId, into: ScopeId, at: Place): void {
  const { b } = at.file;
  const name = node.child('identifier');
  if (!name || !(node.hasToken('val') || node.hasToken('var'))) return;
  const head = headOf(node, name, typeIn(node)?.end ?? node.end, at);
  const type = rest ? b.ref(param) : (b.decl(param).type ?? NONE);
  const id = b.define(into, { kind: 'variable', label: 'Field', ...head, type, value: b.ref(param) }, Space.value);
  b.decl(param).extra = { standsFor: b.ref(id) };
  exposePropertyToJava(node, id, at);
}
