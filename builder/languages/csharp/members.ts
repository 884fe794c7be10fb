import { type Decl, type DeclId, NONE, type ScopeId, Space, type TermId } from '../../facts/facts.ts';
import { CONSTRUCTOR, declareLocal, partsOf } from '../place.ts';
import type { Syntax } from '../syntax.ts';
import { invoke } from './calls.ts';
import { declareType, TYPE_LABELS } from './classes.ts';
import { expression } from './expressions.ts';
import { decoratorsOf, headOf } from './heads.ts';
import { childrenOf, type Enclosing, EXTENSION, INDEXER, itemsOf, modifiersOf, type Place } from './place.ts';
import { statedType, typeOf, typeParameters } from './types.ts';

export type Body = Place & { type: Enclosing };
type ReadBody = (() => void) | undefined;

/** The expression after the `=` of a declarator or a parameter. */
export const initializerOf = (node: Syntax): Syntax | undefined =>
  node.hasToken('=') ? partsOf(node).at(-1) : undefined;

export function declareParameters(list: Syntax | undefined, at: Place, inferred?: (index: number) => TermId): DeclId[] {
  const rest = (name: Syntax, written: Syntax | undefined): DeclId => {
    const collection = written?.type === 'nullable_type' ? written.field('type') : written;
    const element = collection?.field('type') ?? collection?.child('type_argument_list')?.children[0];
    return declareLocal(name, at, { kind: 'parameter', rest: true, type: typeOf(element, at) });
  };
  return partsOf(list)
    .filter(({ type, role }) => type === 'parameter' || role === 'name')
    .map((node, i) => {
      // The grammar gives a `params` array no node of its own.
      if (node.role === 'name') return rest(node, list?.field('type'));
      const name = node.field('name') ?? node;
      if (/\bparams +$/.test(at.file.text.slice(Math.max(0, node.start - 12), node.start)))
        return rest(name, node.field('type'));
      const fallback = initializerOf(node);
      return declareLocal(name, at, {
        kind: 'parameter',
        type: statedType(node.field('type'), at) ?? inferred?.(i),
        optional: fallback && true,
        value: fallback && expression(fallback, at),
        decorators: decoratorsOf(node, at),
      });
    });
}

function isConditional(node: Syntax): boolean {
  for (let above = node.parent; above; above = above.parent) if (above.type === 'preproc_if') return true;
  return false;
}

function suffixOf(node: Syntax): string {
  const types = partsOf(node.field('parameters')).flatMap((part) =>
    part.role === 'type' ? part : (part.field('type') ?? []),
  );
  return `${node.child('type_parameter_list')?.text ?? ''}(${types.map(({ text }) => text).join()})`.replace(/\s/g, '');
}

/** Reads a block, or the expression after `=>`, which `at.returns` gives. */
export function readBody(body: Syntax | undefined, at: Place): void {
  const { b } = at.file;
  if (body?.type !== 'arrow_expression_clause' || at.returns === undefined) expression(body, at);
  else b.assign(at.returns, expression(partsOf(body)[0], at, b.decl(at.returns).type));
}

/** Declares a method, a constructor, an operator or a local function, bound in `into`. */
export function declareFunction(
  node: Syntax,
  into: ScopeId,
  label: string,
  outer: Place,
): (locals?: Place['locals']) => void {
  const { b } = outer.file;
  const [body, initializer, list] = [
    node.field('body'),
    node.child('constructor_initializer'),
    node.field('parameters'),
  ];
  const name = node.field('name') ?? node.tokens.find(({ type }) => type === 'operator') ?? node;
  const head = headOf(node, name, (initializer ?? body)?.start ?? node.end, outer);
  if (name.type === 'operator') head.name = `operator ${(node.field('operator') ?? node.field('type'))?.text}`;
  if (node.type === 'destructor_declaration') head.name = 'Finalize';
  const id = b.declare({ kind: 'function', label, ...head, suffix: suffixOf(node) });
  const decl = b.decl(id);
  // A static constructor is never called, and an explicit implementation only through its interface.
  const isHidden = node.child('explicit_interface_specifier') || (label === 'Constructor' && decl.static);
  b.bind(into, label === 'Constructor' ? CONSTRUCTOR : decl.name, b.ref(id), isHidden ? 0 : Space.method);
  const at: Place = { ...outer, owner: id, returns: id };
  decl.typeParams = typeParameters(node, at);
  decl.decorators = decoratorsOf(node, at);
  const params = declareParameters(list, at);
  decl.params = params;
  decl.abstract = !body || undefined;
  decl.type = statedType(node.field('returns') ?? node.field('type'), at);
  if (node.child('explicit_interface_specifier')) decl.extra = { explicit: true };

  const first = list?.child('parameter');
  if (first && modifiersOf(first).includes('this')) {
    const { name, parent, line, typeParams, type } = decl;
    const extra = { receiver: b.decl(params[0] ?? id).type ?? NONE, conditional: isConditional(node) };
    b.define(
      into,
      { kind: 'function', name, parent, line, typeParams, type, params: params.slice(1), partOf: id, extra },
      EXTENSION,
    );
  }
  return (locals) => {
    if (locals) at.locals = params.reduce((outer, decl) => ({ name: b.decl(decl).name, decl, outer }), locals);
    const keyword = initializer?.tokens.at(-1);
    if (keyword && at.type) {
      const type = keyword.type === 'this' ? b.op('constructs', b.self(at.type.decl)) : at.type.superclass;
      invoke('new', keyword, type, keyword, initializer?.child('argument_list'), [], at);
    }
    readBody(body, at);
  };
}

function declareVariable(node: Syntax, head: Omit<Decl, 'kind'>, type: Syntax | undefined, outer: Body): [Decl, Body] {
  const { b } = outer.file;
  const space = node.child('explicit_interface_specifier') ? 0 : Space.value;
  const id = b.define(outer.type.members, { kind: 'variable', ...head }, space);
  const [decl, at] = [b.decl(id), { ...outer, owner: id }];
  if (space) outer.type.fields.set(head.name, id);
  decl.type = type ? typeOf(type, at) : b.type(b.ref(outer.owner));
  decl.decorators = decoratorsOf(node, at);
  return [decl, at];
}

function declareFields(node: Syntax, outer: Body): ReadBody {
  const declaration = node.child('variable_declaration');
  const declarators = childrenOf(declaration, 'variable_declarator');
  const fields = declarators.map((declarator) => {
    const head = headOf(node, declarator.field('name') ?? declarator, declarators[0]?.start ?? node.end, outer);
    const signature = `${head.signature} ${head.name}`;
    const [decl, at] = declareVariable(node, { ...head, label: 'Field', signature }, declaration?.field('type'), outer);
    return { value: initializerOf(declarator), decl, at };
  });
  return () => {
    for (const { value, decl, at } of fields) if (value) at.file.b.assign(at.owner, expression(value, at, decl.type));
  };
}

/** A property, an indexer, an event with accessors or a member of an enum. */
function declareProperty(node: Syntax, outer: Body): ReadBody {
  const [accessors, value] = [node.field('accessors'), node.field('value')];
  const name = node.field('name') ?? node.tokens.find(({ type }) => type === 'this') ?? node;
  const head = headOf(node, name, (accessors ?? value)?.start ?? node.end, outer);
  if (name.type === 'this') head.name = INDEXER;
  const label = node.type === 'enum_member_declaration' ? 'Field' : 'Property';
  const [{ type }, at] = declareVariable(node, { ...head, label }, node.field('type'), outer);
  const { b } = at.file;
  return () => {
    declareParameters(node.field('parameters'), at);
    if (value?.type === 'arrow_expression_clause') readBody(value, { ...at, returns: at.owner });
    else if (value) b.assign(at.owner, expression(value, at, type));
    for (const accessor of itemsOf(accessors)) {
      const reads = accessor.field('name')?.text === 'get';
      const decl = reads ? NONE : b.declare({ kind: 'variable', name: 'value', parent: at.owner, type });
      const inner = reads ? { returns: at.owner } : { locals: { name: 'value', decl, outer: at.locals } };
      readBody(accessor.field('body'), { ...at, ...inner });
    }
  };
}

/** Declares a member of a type, and gives what reads its body. */
export function declareMember(node: Syntax, at: Body): ReadBody {
  const { b, descent } = at.file;
  switch (node.type) {
    case 'constructor_declaration':
      return declareFunction(node, at.type.members, 'Constructor', at);
    case 'conversion_operator_declaration':
      if (node.hasToken('implicit')) b.bind(at.type.members, 'implicit', NONE, 0);
      return declareFunction(node, at.type.members, 'Method', at);
    case 'method_declaration':
    case 'destructor_declaration':
    case 'operator_declaration':
      return declareFunction(node, at.type.members, 'Method', at);
    case 'field_declaration':
    case 'event_field_declaration':
      return declareFields(node, at);
    case 'property_declaration':
    case 'indexer_declaration':
    case 'event_declaration':
    case 'enum_member_declaration':
      return declareProperty(node, at);
  }
  if (!TYPE_LABELS[node.type]) return () => expression(node, { ...at });
  descent.into((type, place: Body) => declareType(type, place.type.members, place), node, at);
  return undefined;
}
