// Reads functions, with their parameters, return types and overloads.
import type {
  ArrowFunctionExpression,
  Expression,
  Function as FunctionNode,
  ParamPattern,
  Span,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
} from 'oxc-parser';
import { type DeclId, NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import { decorate } from './calls.ts';
import { expression } from './expressions.ts';
import type { Expected, File, Head, Place } from './file.ts';
import { statements } from './statements.ts';
import { annotation, typeOf, typeParameters } from './types.ts';
import { declarePattern } from './variables.ts';

/** What `this` is in a method. */
export type Receiver = Pick<Place, 'self' | 'type'>;

interface Signature {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: TSTypeAnnotation | null;
}

function parameter(file: File, node: ParamPattern, place: Place, contextual: Expected): DeclId {
  const written = node.type === 'TSParameterProperty' ? node.parameter : node;
  const rest = written.type === 'RestElement';
  const pattern = rest ? written.argument : written.type === 'AssignmentPattern' ? written.left : written;
  const name = pattern.type === 'Identifier' ? pattern.name : '';
  const stated = annotation(file, rest ? written.typeAnnotation : pattern.typeAnnotation, place);
  const type = stated === undefined ? contextual?.() : rest ? file.op('element', stated) : stated;
  const optional = written.type === 'AssignmentPattern' || Boolean(pattern.optional) || !file.typed;
  const id = file.declare({ kind: 'parameter', name, parent: place.owner, type });
  const decl = file.decl(id);
  if (rest) decl.rest = true;
  else if (optional) decl.optional = true;
  if (written.type === 'AssignmentPattern') {
    decl.value = expression(file, written.right, place, () => type ?? NONE);
    if (file.typed) decl.type ??= decl.value;
  }
  decorate(file, id, node.decorators, place);
  if (name) file.local(pattern.start);
  if (name) file.bind(place.scope, name, file.ref(id), Space.value);
  else declarePattern(file, pattern, file.ref(id), place, { scope: place.scope });
  return id;
}

/** Fills in the parameters and return type of `place.owner`. Returns the place of its body. */
export function signature(file: File, node: Signature, place: Place, expected?: Expected): Place {
  const decl = file.decl(place.owner);
  typeParameters(file, node.typeParameters, place);
  const [first, ...others] = node.params;
  const self = first?.type === 'Identifier' && first.name === 'this' ? first : undefined;
  const stated = self && annotation(file, self.typeAnnotation, place);
  if (stated !== undefined) file.note(place.owner, { receiver: stated });
  const context = node.params.length ? expected?.() : undefined;
  decl.params = (self ? others : node.params).map((param, i) =>
    parameter(file, param, place, context === undefined ? undefined : () => file.term(['parameter', context, i])),
  );
  const result = node.returnType?.typeAnnotation;
  if (result?.type === 'TSTypePredicate' && result.typeAnnotation) {
    const guarded = typeOf(file, result.typeAnnotation.typeAnnotation, place);
    file.local(result.parameterName.start);
    const subject = result.parameterName.type === 'Identifier' ? result.parameterName.name : 'this';
    if (!result.asserts && file.facts.decls[decl.params[0] ?? NONE]?.name === subject)
      file.note(place.owner, { guarded });
    decl.type = file.literal('boolean');
  } else if (result) decl.type = typeOf(file, result, place);
  return stated === undefined ? place : { ...place, self: stated, type: undefined };
}

export function returned(file: File, value: Expression, place: Place): void {
  const { returns } = place;
  const named = returns && file.decl(returns.to).label !== undefined;
  const term = expression(file, value, { ...place, named }, returns?.expected);
  if (returns) file.assign(returns.to, term);
  file.conditions.returns(term, value.start, file.source.lineAt(value.start));
}

/** What `this` is in a function that is no arrow and no method. */
function receiverOf(file: File, id: DeclId, expected: Expected): Receiver {
  if (!file.typed && /^[A-Z]/.test(file.decl(id).name)) return { self: file.self(id), type: id };
  return { self: expected ? file.op('receiver', expected()) : NONE };
}

/** Reads a function's signature and body into the declaration `id`. For a getter, `id` is the property. */
export function functionInto(
  file: File,
  id: DeclId,
  node: FunctionNode | ArrowFunctionExpression,
  outer: Place,
  expected?: Expected,
  receiver?: Receiver,
): void {
  const decl = file.decl(id);
  const exports = file.wrappers.get(node);
  if (exports !== undefined) file.note(id, { exportsParam: exports });
  let above = outer.scope;
  if (node.type === 'FunctionExpression' && node.id) {
    above = file.scope(above);
    file.bind(above, node.id.name, file.ref(id), Space.value);
  }
  const scope = file.scope(above);
  const isArrow = node.type === 'ArrowFunctionExpression';
  const { self, type } = isArrow ? outer : (receiver ?? receiverOf(file, id, expected));
  const narrowed = isArrow ? outer.narrowed : undefined;
  const inner = signature(file, node, { scope, hoist: scope, owner: id, narrowed, self, type }, expected);
  const stated = decl.type;
  const result: Expected = stated === undefined ? expected && (() => file.op('returns', expected())) : () => stated;
  const awaited: Expected = result && node.async ? () => file.op('await', result()) : result;
  const place = { ...inner, returns: { to: id, expected: awaited } };
  if (node.body?.type === 'BlockStatement') {
    file.descent.visit((body, at) => statements(file, body, at), node.body.body, place);
  } else if (node.body) returned(file, node.body, place);
  else decl.abstract = true;
  if (node.generator) decl.type ??= NONE;
  else if (node.async) decl.type ??= file.op('async', decl.value ?? file.literal('null'));
}

export function functionOf(
  file: File,
  node: FunctionNode | ArrowFunctionExpression,
  outer: Place,
  head: Head,
  expected?: Expected,
  receiver?: Receiver,
): DeclId {
  const id = file.declare({
    kind: 'function',
    parent: outer.owner,
    startLine: file.source.lineAt(node.start),
    ...head,
  });
  functionInto(file, id, node, outer, expected, receiver);
  return id;
}

/**
 * Binds a function's name. Overloads make one node (the implementation, or else the first signature), but calls are
 * matched against the signatures.
 */
export function bindFunction(file: File, scope: ScopeId, id: DeclId, name = file.decl(id).name): void {
  const decl = file.decl(id);
  const last = file.declOf(file.own(scope, name));
  const previous = last === undefined ? undefined : file.decl(last);
  if (last !== undefined && previous?.kind === 'function' && previous.abstract && previous.static === decl.static) {
    const firstId = previous.partOf ?? last;
    const first = file.decl(firstId);
    if (!decl.abstract) {
      for (let other = firstId; other <= last; other++) {
        if (other === firstId || file.decl(other).partOf === firstId)
          Object.assign(file.decl(other), { partOf: id, label: undefined });
      }
      Object.assign(decl, { startLine: first.startLine, doc: decl.doc ?? first.doc });
      return;
    }
    Object.assign(decl, { partOf: firstId, label: undefined });
    first.endLine = decl.endLine;
  }
  file.bind(scope, name, file.ref(id), Space.value);
}

export function functionDeclaration(file: File, node: FunctionNode, place: Place, whole: Span): void {
  const head = file.head(node.id?.name ?? 'default', 'Function', node.id ?? node, whole, node.body?.start);
  bindFunction(file, place.scope, functionOf(file, node, place, head));
}
