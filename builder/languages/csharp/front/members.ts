// Reads the members of a type: methods, constructors, operators, properties, fields and events.
import { type Decl, type DeclId, type Extra, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { CONSTRUCTOR, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { isConditional } from './branches.ts';
import { invoke } from './calls.ts';
import { declareType, TYPE_LABELS } from './classes.ts';
import { expression } from './expressions.ts';
import { decoratorsOf, headerOf } from './headers.ts';
import { declareParameter, declareParameters } from './parameters.ts';
import {
  childrenOf,
  type Enclosing,
  EXTENSION,
  IMPLICIT,
  INDEXER,
  initializerOf,
  itemsOf,
  modifiersOf,
  type Place,
} from './place.ts';
import { statedType, typeOf, typeParameters } from './types.ts';

export type Body = Place & { type: Enclosing };
type ReadBody = (() => void) | undefined;

/** The parameter of the extension block around a member. */
const receiverIn = ({ block }: Place): Syntax | undefined => block?.child('receiver_parameter');

function suffixOf(node: Syntax, receiver: Syntax | undefined): string {
  const types = [...(receiver ? [receiver] : []), ...partsOf(node.field('parameters'))].flatMap((part) =>
    part.role === 'type' ? part : (part.field('type') ?? []),
  );
  return `${node.child('type_parameter_list')?.text ?? ''}(${types.map(({ text }) => text).join()})`.replace(/\s/g, '');
}

/** A function has a body for each branch of an `#if` that stands in its place. */
const bodiesOf = (node: Syntax): Syntax[] => itemsOf(node).filter(({ role }) => role === 'body');

/** What makes a member an extension of its receiver's type. With `onType`, it extends the type and not its instances. */
function extensionOf(node: Syntax, receiver: DeclId, { file: { b }, block }: Place): Extra {
  const { type = NONE, extra } = b.decl(receiver);
  const onType = block !== undefined && modifiersOf(node).includes('static');
  return { receiver: type, infers: extra?.infers ?? [], onType, conditional: isConditional(node) };
}

/** Reads the `IShape` of `double IShape.Area()`. */
const readInterface = (node: Syntax, at: Place): TermId =>
  typeOf(partsOf(node.child('explicit_interface_specifier'))[0], at);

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
  const [bodies, initializer, list] = [bodiesOf(node), node.child('constructor_initializer'), node.field('parameters')];
  const [body] = bodies;
  const name = node.field('name') ?? node.tokens.find(({ type }) => type === 'operator') ?? node;
  const head = headerOf(node, name, (initializer ?? body)?.start ?? node.end, outer);
  if (name.type === 'operator') head.name = `operator ${(node.field('operator') ?? node.field('type'))?.text}`;
  if (node.type === 'destructor_declaration') head.name = 'Finalize';
  const id = b.declare({ kind: 'function', label, ...head, suffix: suffixOf(node, receiverIn(outer)) });
  const decl = b.decl(id);
  // A static constructor is never called, and an explicit implementation only through its interface.
  const isHidden = node.child('explicit_interface_specifier') || (label === 'Constructor' && decl.static);
  b.bind(into, label === 'Constructor' ? CONSTRUCTOR : decl.name, b.ref(id), isHidden ? 0 : Space.method);
  if (node.hasToken('implicit')) b.bind(into, IMPLICIT, b.ref(id), EXTENSION);
  const at: Place = { ...outer, owner: id, returns: id, block: undefined };
  decl.typeParams = typeParameters(outer.block ? [outer.block, node] : [node], at);
  decl.decorators = decoratorsOf(node, at);
  const written = receiverIn(outer);
  const stated = written && declareParameter(written, at);
  const own = declareParameters(list, at);
  // A member of an extension block is also a static method, which takes the receiver first.
  const params = stated === undefined || decl.static ? own : [stated, ...own];
  decl.params = params;
  decl.abstract = !body || undefined;
  decl.type = statedType(node.field('returns') ?? node.field('type'), at);
  readInterface(node, at);
  if (node.child('explicit_interface_specifier')) decl.extra = { ...decl.extra, explicit: true };

  const first = list?.child('parameter');
  const receiver = first && modifiersOf(first).includes('this') ? own[0] : stated;
  if (receiver !== undefined) {
    const { name, parent, line, typeParams, type } = decl;
    const extra: Extra = { ...decl.extra, ...extensionOf(node, receiver, outer) };
    const others = params.filter((param) => param !== receiver);
    const shared = { name, parent, line, typeParams, type };
    b.define(into, { kind: 'function', ...shared, params: others, partOf: id, extra }, EXTENSION);
  }
  return (locals) => {
    if (locals) at.locals = params.reduce((outer, decl) => ({ name: b.decl(decl).name, decl, outer }), locals);
    const keyword = initializer?.tokens.at(-1);
    if (keyword && at.type) {
      const type = keyword.type === 'this' ? b.op('constructs', b.self(at.type.decl)) : at.type.superclass;
      invoke('new', keyword, type, keyword, initializer?.child('argument_list'), [], at);
    }
    for (const each of bodies) readBody(each, at);
  };
}

function declareVariable(node: Syntax, head: Omit<Decl, 'kind'>, type: Syntax | undefined, outer: Body): [Decl, Body] {
  const { b } = outer.file;
  const written = receiverIn(outer);
  const space = written || node.child('explicit_interface_specifier') ? 0 : Space.value;
  const id = b.define(outer.type.members, { kind: 'variable', ...head }, space);
  const [decl, at] = [b.decl(id), { ...outer, owner: id, block: undefined }];
  if (space) outer.type.fields.set(head.name, id);
  if (outer.block && written) {
    decl.typeParams = typeParameters([outer.block], at);
    decl.extra = extensionOf(node, declareParameter(written, at), outer);
  }
  decl.type = type ? typeOf(type, at) : b.type(b.ref(outer.owner));
  decl.decorators = decoratorsOf(node, at);
  readInterface(node, at);
  return [decl, at];
}

function declareFields(node: Syntax, outer: Body): ReadBody {
  const declaration = node.child('variable_declaration');
  const declarators = childrenOf(declaration, 'variable_declarator');
  const fields = declarators.map((declarator) => {
    const head = headerOf(node, declarator.field('name') ?? declarator, declarators[0]?.start ?? node.end, outer);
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
  const head = headerOf(node, name, (accessors ?? value)?.start ?? node.end, outer);
  if (name.type === 'this') head.name = INDEXER;
  const label = node.type === 'enum_member_declaration' ? 'Field' : 'Property';
  const hasCode = value || itemsOf(accessors).some((accessor) => accessor.field('body'));
  if (!hasCode && modifiersOf(node).includes('partial')) head.abstract = true;
  const [{ type }, at] = declareVariable(node, { ...head, label }, node.field('type'), outer);
  const { b } = at.file;
  const withLocal = (local: string, { locals }: Place): Place['locals'] => ({
    name: local,
    decl: b.declare({ kind: 'variable', name: local, parent: at.owner, type }),
    outer: locals,
  });
  return () => {
    // Within a property, `field` is the field that the compiler makes for it, unless the type has one of that name.
    if (node.type === 'property_declaration' && !at.type.fields.has('field') && /\bfield\b/.test(node.text))
      at.locals = withLocal('field', at);
    declareParameters(node.field('parameters'), at);
    if (value?.type === 'arrow_expression_clause') readBody(value, { ...at, returns: at.owner });
    else if (value) b.assign(at.owner, expression(value, at, type));
    for (const accessor of itemsOf(accessors)) {
      decoratorsOf(accessor, at);
      const reads = accessor.field('name')?.text === 'get';
      const inner = reads ? { returns: at.owner } : { locals: withLocal('value', at) };
      readBody(accessor.field('body'), { ...at, ...inner });
    }
  };
}

/** Declares a member of a type, and gives what reads its body. */
export function declareMember(node: Syntax, at: Body): ReadBody {
  const { descent } = at.file;
  const kind = node.type.replace(/_declaration$/, '');
  if (kind === 'constructor') return declareFunction(node, at.type.members, 'Constructor', at);
  if (/^(?:method|destructor|operator|conversion_operator)$/.test(kind))
    return declareFunction(node, at.type.members, 'Method', at);
  if (kind === 'field' || kind === 'event_field') return declareFields(node, at);
  if (/^(?:property|indexer|event|enum_member)$/.test(kind)) return declareProperty(node, at);
  if (kind === 'extension') {
    const bodies = itemsOf(node.child('extension_body')).map((each) => declareMember(each, { ...at, block: node }));
    return () => {
      for (const read of bodies) read?.();
    };
  }
  if (!TYPE_LABELS[node.type]) return () => expression(node, { ...at });
  descent.into((type, place: Body) => declareType(type, place.type.members, place), node, at);
  return undefined;
}
