// Reads functions, prototypes and lambdas, with their parameters.
import { signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { memberInitialiser } from './calls.ts';
import { declaration, declareHolder, hasSpecifier, inClass, isDeduced } from './declarations.ts';
import { expression } from './expressions.ts';
import type { MacroHead } from './macro-uses.ts';
import { prefixes, type Qualified, qualifiedOf, spelled } from './names.ts';
import { statement } from './statements.ts';
import { templateFacts } from './templates.ts';
import { isWord } from './tokens.ts';
import { type Declarator, declaratorOf, describedType, functionType, isConst, qualifiedType } from './types.ts';
import { CONSTRUCTOR, joined } from './vocabulary.ts';
import type { Place } from './walk.ts';

/** A parameter's type as a prototype and its definition are likely to agree on it. */
function spelling(node: Syntax, marks: string): string {
  const type = (node.field('type')?.text ?? '')
    .replace(/\w*::|\b(?:struct|class|union|enum|typename)\s+/g, '')
    .replace(/\s*([^\w\s])\s*/g, '$1')
    .replace(/\s+/g, ' ');
  return `${marks && hasSpecifier(node, 'const') ? 'const ' : ''}${type}${marks}`;
}

/** Declares the parameters and brings them into scope. Returns their types as text. */
export function parameters(list: Syntax | undefined, id: DeclId, place: Place): string[] {
  const { facts } = place.walk;
  const params: DeclId[] = [];
  const spellings: string[] = [];
  const add = (name: string, spelled: string, fields: Partial<Decl>): void => {
    const param = facts.declare({ kind: 'parameter', name, parent: id, ...fields });
    if (name) place.locals = { name, decl: param, outer: place.locals };
    params.push(param);
    spellings.push(spelled);
  };
  for (const node of partsOf(list)) {
    if (node.type === 'identifier') add(node.text, '', {});
    if (!node.type.endsWith('parameter_declaration') || node.text === 'void') continue;
    const found = declaratorOf(node.field('declarator'), qualifiedType(node, place), place);
    const fallback = node.field('default_value');
    expression(fallback, place);
    const rest = node.type.startsWith('variadic');
    const type = found.function ? functionType(found.function, found.type, place) : found.type;
    if (found.name) facts.local(found.name.start);
    add(found.name?.text ?? '', spelling(node, found.marks) + (rest ? '...' : ''), {
      type: rest ? NONE : type,
      extra: found.reference ? { reference: found.reference } : undefined,
      optional: fallback && true,
      rest: rest || undefined,
    });
  }
  if (list?.hasToken('...') || list?.child('variadic_parameter')) add('', '...', { rest: true });
  facts.decl(id).params = params;
  return spellings;
}

const bodyOf = (id: DeclId, place: Place): Place => ({
  ...place,
  members: NONE,
  parent: id,
  owner: id,
  function: id,
  access: undefined,
  typeParams: undefined,
  template: undefined,
});

/** For `Class::member`, the place within that class. The linker finds out whether it is a class or a namespace. */
function homeOf(name: Qualified, place: Place): Place {
  if (name.qualifiers.length === 0) return place;
  const { facts } = place.walk;
  const terms = prefixes(name, place);
  const path = spelled(name.qualifiers);
  const type = facts.op('enclosing', terms.at(-1) ?? NONE);
  const parent = facts.declare({ kind: 'extension', name: path, parent: place.parent, type });
  return {
    ...place,
    parent,
    self: parent,
    scope: place.walk.opening(place.scope, ...terms.slice(0, -1), facts.self(parent)),
    path: joined(place.path, path),
  };
}

function labelOf({ qualifiers, last }: Qualified, place: Place): string {
  const owner = qualifiers.at(-1)?.text ?? (inClass(place) ? place.walk.facts.decl(place.parent).name : undefined);
  return owner === undefined ? 'Function' : owner === last.text ? 'Constructor' : 'Method';
}

function readBody(node: Syntax, body: Place): void {
  for (const child of node.children) {
    if (child.type === 'field_initializer_list') for (const each of partsOf(child)) memberInitialiser(each, body);
    // The parameters of an old-style definition.
    else if (child.type === 'declaration') declaration(child, body);
    else if (child.role === 'body' || child.type === 'try_statement') statement(child, body);
  }
}

/** Declares a prototype, or defines a function. */
export function declareFunction(node: Syntax, found: Declarator, place: Place): DeclId | undefined {
  const { walk } = place;
  const { facts } = walk;
  const head = found.function;
  if (!found.name || !head) return undefined;
  const name = qualifiedOf(found.name);
  const bound = found.wrapped ? walk.macros.spell(found.wrapped) : name.last.text;
  const isDefinition = node.type === 'function_definition' && !node.child('pure_virtual_clause');
  const isFriend = node.parent?.type === 'friend_declaration' || node.parent?.parent?.type === 'friend_declaration';
  // A friend belongs to the namespace, and so does a function that a body declares. C has no methods.
  const isGuest = isFriend || place.members === NONE || !walk.isCpp;
  const label = isGuest ? 'Function' : labelOf(name, place);
  const isTypeless = !node.field('type') && label !== 'Constructor' && !/^(?:~|operator)/.test(name.last.text);
  if (!isDefinition && (isTypeless || (isFriend && name.qualifiers.length))) return undefined;
  const firstSite = facts.facts.sites.length;
  const home = isGuest ? { ...place, path: place.namespace, access: undefined } : homeOf(name, place);
  const internal = place.internal === true || (!inClass(place) && hasSpecifier(node, 'static'));
  const end = (node.child('field_initializer_list') ?? node.field('body'))?.start;
  const id = facts.declare({
    kind: 'function',
    name: bound.includes('(') && found.wrapped ? name.last.text : bound,
    parent: isGuest ? place.home.decl : home.parent,
    ...walk.nodeFields(label, name.last.node, node, end),
    visibility: home.access ?? (internal ? 'private' : 'public'),
    typeParams: place.typeParams,
    static: (inClass(place) && hasSpecifier(node, 'static')) || undefined,
    abstract: node.field('default_value')?.text === '0' || node.child('pure_virtual_clause') !== undefined || undefined,
  });
  // The class of `Class::method` was read before its user was declared.
  for (const site of facts.facts.sites.slice(firstSite)) site[2] = id;
  const body = { ...bodyOf(id, home), isConst: isConst(head) };
  if (body.isConst && home.self !== undefined)
    body.scope = walk.opening(body.scope, walk.constant(facts.self(home.self)));
  const types = parameters(head.field('parameters'), id, body);
  const trailing = head.child('trailing_return_type');
  const decl = facts.decl(id);
  decl.type = trailing ? describedType(trailing.children[0], body) : isDeduced(node) ? undefined : found.type;
  if (trailing) found.reference = /&+(?=\s*$)/.exec(trailing.text)?.[0];
  decl.suffix = `(${types.join()})${hasSpecifier(head, 'const') ? 'const' : ''}${head.child('ref_qualifier')?.text ?? ''}`;
  decl.extra = {
    qualified: joined(home.path, bound),
    prototype: !isDefinition,
    internal,
    virtual: hasSpecifier(node, 'virtual'),
    overriding: head.child('virtual_specifier') !== undefined,
    constant: body.isConst || undefined,
    refQualifier: head.child('ref_qualifier')?.text,
    reference: found.reference || undefined,
    explicit: node.child('explicit_function_specifier') && true,
    ...templateFacts(node, head, name, place),
  };
  const members = isGuest ? place.home.members : place.members;
  if (name.qualifiers.length === 0)
    facts.bind(members, label === 'Constructor' ? CONSTRUCTOR : bound, facts.ref(id), Space.value);
  readBody(node, body);
  return id;
}

/** The function that `TEST(Suite, Name) { … }` defines. With a fixture, it is a member of that class. */
export function macroFunction(node: Syntax, { macro, args, end }: MacroHead, place: Place): void {
  const { walk } = place;
  const { facts } = walk;
  const names = args.flatMap(({ text }) => (isWord(text) ? text : text.startsWith('"') ? text.slice(1, -1) : []));
  const name = (args[0]?.text.startsWith('"') ? names[0] : names.join('_'))?.replace(/\W+/g, '_').slice(0, 120);
  const id = facts.declare({
    kind: 'function',
    name: name || macro,
    parent: place.parent,
    ...walk.nodeFields('Function', node, node),
    signature: signatureOf(walk.source.text.slice(node.start, end)),
    test: /TEST|SCENARIO/.test(macro) || undefined,
  });
  const body = bodyOf(id, place);
  if (walk.isCpp && /TEST_[FP]$|^TYPED_TEST$|^TEST_CASE_(?:METHOD|FIXTURE)$/.test(macro) && isWord(args[0]?.text)) {
    const { text = '', start = 0 } = args[0] ?? {};
    const fixture = facts.name(place.scope, text, Space.type);
    facts.site('USES_TYPE', fixture, id, walk.source.lineAt(start), start, text);
    const type = facts.type(fixture);
    body.self = facts.declare({ kind: 'extension', name: '', parent: id, type });
    body.scope = walk.opening(place.scope, type);
  }
  statement(node.field('body'), body);
}

export function lambda(node: Syntax, place: Place): TermId {
  const { facts } = place.walk;
  const id = facts.declare({ kind: 'function', name: '', parent: place.parent });
  const body = { ...bodyOf(id, place), owner: place.owner };
  for (const capture of partsOf(node.field('captures'))) {
    const name = capture.field('left');
    if (name) declareHolder(name, undefined, expression(capture.field('right'), place), body);
    else if (capture.type === 'identifier') expression(capture, place);
  }
  const head = node.field('declarator');
  const written = node.field('captures')?.text.slice(1, -1) ?? '';
  const captures = written ? written.split(',').map((capture) => capture.trim()) : [];
  const isMutable = head?.children.some(({ type, text }) => type === 'lambda_specifier' && text === 'mutable');
  body.isCopied = (local) => {
    const { name, kind } = facts.decl(local);
    if (local > id || (kind !== 'variable' && kind !== 'parameter')) return false;
    const isCopy = captures.includes(name) || (captures.includes('=') && !captures.includes(`&${name}`));
    return (isCopy && !isMutable) || !!place.isCopied?.(local);
  };
  parameters(head?.field('parameters'), id, body);
  const trailing = head?.child('trailing_return_type');
  if (trailing) facts.decl(id).type = describedType(trailing.children[0], body);
  statement(node.field('body'), body);
  return facts.ref(id);
}
