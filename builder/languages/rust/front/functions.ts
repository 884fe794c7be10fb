// Declares functions, methods and closures.
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributeNamed, decoratorsOf } from './attributes.ts';
import { expression } from './expressions.ts';
import { bindItem, type ItemScopes } from './imports.ts';
import { declareItem } from './items.ts';
import { bindPattern, withWildcards } from './patterns.ts';
import { markLocal, nameOf, PATH, type Place, partsOf, standard } from './place.ts';
import { borrowOf, noteBorrow, typeOf } from './types.ts';

function declareParameter(pattern: Syntax | undefined, type: TermId, at: Place): DeclId {
  const { b } = at.file;
  const name = pattern?.type === 'identifier' || pattern?.type === 'self' ? nameOf(pattern) : '';
  const decl = b.declare({ kind: 'parameter', name, parent: at.owner, type });
  if (name && pattern) markLocal(pattern.start, at);
  if (name) at.locals = { name, decl, outer: at.locals };
  else bindPattern(pattern, b.ref(decl), at);
  return decl;
}

/**
 * Whether a method's body calls a method of the same name on its own type. In a trait impl, that call means the type's
 * inherent method.
 */
function delegates(name: string, type: string, body: Syntax | undefined): boolean {
  if (!body || body.end - body.start > 400) return false;
  const calls = body.text.matchAll(/(?:(?:\bself|\*self\))\s*\.|(\w+|>)::)(\w+)\(/g);
  return [...calls].some(([, path = type, called]) => called === name && [type, 'Self', '>'].includes(path));
}

/** How a method takes `self`: by value (nothing), by `&` or `&mut`, or in a `pointer` such as `Rc<Self>`. */
function receiverForm(param: Syntax): string {
  const type = param.field('type');
  return borrowOf(type ?? param) ?? (type?.type === 'generic_type' ? 'pointer' : '');
}

/** The name of the procedural macro that a function implements, if it does. */
function procedural(node: Syntax, name: string): string | undefined {
  const derive = attributeNamed(node, 'proc_macro_derive');
  if (derive) return partsOf(derive.field('arguments'))[0]?.text;
  return attributeNamed(node, 'proc_macro') || attributeNamed(node, 'proc_macro_attribute') ? name : undefined;
}

export function declareFunction(node: Syntax, home: ItemScopes, outer: Place): void {
  const { b } = outer.file;
  const isMember = outer.holder?.decl === outer.owner;
  const label = isMember ? 'Method' : 'Function';
  const at = declareItem(node, { kind: 'function', label }, isMember ? Space.method : PATH, home, outer);
  const [decl, body] = [b.decl(at.owner), node.field('body')];
  const macro = procedural(node, decl.name);
  if (macro) bindItem(node, macro, b.ref(at.owner), Space.macro, home, at);
  const params: DeclId[] = [];
  let self: string | undefined;
  for (const param of partsOf(node.field('parameters'))) {
    const pattern = param.field('pattern');
    const isReceiver = param.type === 'self_parameter' || pattern?.type === 'self';
    if (isReceiver) self = receiverForm(param);
    if (param.type === 'self_parameter') continue;
    const id = declareParameter(pattern, typeOf(param.field('type') ?? param, at), at);
    noteBorrow(id, param.field('type'), at);
    b.decl(id).decorators = decoratorsOf(param, at);
    if (!isReceiver) params.push(id);
  }
  const written = node.field('return_type');
  const result = written ? typeOf(written, at) : b.term(['tuple', []]);
  decl.type = node.child('function_modifiers')?.hasToken('async') ? standard('future::Future', [result], at) : result;
  Object.assign(decl, { params, static: (isMember && self === undefined) || undefined, abstract: !body || undefined });
  if (isMember && delegates(decl.name, b.decl(outer.owner).name, body)) decl.extra = { delegates: true };
  at.returns = at.owner;
  noteBorrow(at.owner, written, at);
  const firstTerm = b.facts.terms.length;
  if (body) b.assign(at.owner, expression(body, at, result));
  if (self !== undefined) decl.extra = { ...decl.extra, self, terms: [firstTerm, b.facts.terms.length] };
}

/** Reads a closure. `expected` is the type that its context asks for, which gives the types of its parameters. */
export function closure(node: Syntax, outer: Place, expected: TermId = NONE): TermId {
  const { b } = outer.file;
  const id = b.declare({ kind: 'function', name: '', parent: outer.owner, startLine: node.line });
  const at = { ...outer, owner: id, returns: id };
  b.decl(id).params = withWildcards(node.field('parameters')).map((param, i) => {
    const inferred = b.term(['parameter', expected, i]);
    if (param.type !== 'parameter') return declareParameter(param, inferred, at);
    const type = b.op('either', typeOf(param.field('type'), at), inferred);
    return noteBorrow(declareParameter(param.field('pattern'), type, at), param.field('type'), at);
  });
  const decl = b.decl(id);
  if (node.field('return_type')) decl.type = typeOf(node.field('return_type'), at);
  const last = expression(node.field('body'), at);
  // A closure's results all have one type, so any that is known gives the return type.
  if (decl.value !== undefined) decl.type ??= b.op('either', last, decl.value);
  b.assign(id, last);
  return b.ref(id);
}
