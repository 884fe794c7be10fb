// Reads the declarations of variables, fields, typedefs and aliases.
import { type Decl, type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { construction } from './calls.ts';
import { forwardDeclaration, record, unnamedMembers } from './classes.ts';
import { expression } from './expressions.ts';
import { declareFunction } from './functions.ts';
import { initialiser } from './initialisers.ts';
import { nameTerm, prefixes, qualifiedOf } from './names.ts';
import {
  type Declarator,
  declaratorOf,
  declaredName,
  describedType,
  functionType,
  isConst,
  isRecord,
  qualifiedType,
  typeName,
} from './types.ts';
import { joined } from './vocabulary.ts';
import type { Place } from './walk.ts';

const MAX_SIGNATURE = 120;

export const hasSpecifier = (node: Syntax, word: string): boolean =>
  node.hasToken(word) ||
  node.children.some(({ type, text }) => /_(?:specifier|qualifier)$/.test(type) && text === word);

export const inClass = ({ walk, parent, members }: Place): boolean =>
  members !== NONE && walk.facts.decl(parent).kind === 'type';

export function bind(place: Place, name: string, decl: DeclId, space: number): void {
  if (place.members === NONE) place.locals = { name, decl, outer: place.locals };
  else place.walk.facts.bind(place.members, name, place.walk.facts.ref(decl), space);
}

function declareLocal(name: Syntax, fields: Partial<Decl>, place: Place): DeclId {
  const id = place.walk.facts.declare({ kind: 'variable', name: name.text, parent: place.parent, ...fields });
  place.locals = { name: name.text, decl: id, outer: place.locals };
  place.walk.facts.local(name.start);
  return id;
}

/** A variable whose value is known before it is declared: that of a range, or of a lambda's capture. */
export function declareHolder(name: Syntax, type: TermId | undefined, value: TermId, place: Place): void {
  if (name.type !== 'structured_binding_declarator') return void declareLocal(name, { type, value }, place);
  for (const [i, part] of partsOf(name).entries())
    declareLocal(part, { value: place.walk.facts.term(['op', 'binding', [value], `${i}`]) }, place);
}

export const isDeduced = (node: Syntax): boolean => node.field('type')?.type === 'placeholder_type_specifier';

/** What `auto` makes of a value: a copy is not constant unless it says so, and a reference keeps what it was given. */
export function deduced(node: Syntax, { marks, reference }: Declarator, value: TermId, { walk }: Place): TermId {
  if (isConst(node)) return marks.includes('*') ? walk.facts.op('const target', value) : walk.constant(value);
  return reference || /decltype/.test(node.field('type')?.text ?? '') ? value : walk.facts.op('copy', value);
}

/** In a body, `Lock guard(mutex)` reads like a prototype, and its "parameter types" are its arguments. */
function constructorArguments({ function: written }: Declarator, node: Syntax, place: Place): Syntax[] | undefined {
  if (!place.walk.isCpp || hasSpecifier(node, 'extern') || node.field('type')?.text === 'void') return undefined;
  const params = partsOf(written?.field('parameters'));
  const isBare = (param: Syntax): boolean =>
    typeName(param.field('type')) !== undefined &&
    /^(?:abstract_(?:function|array)_declarator)?$/.test(param.field('declarator')?.type ?? '');
  const isPossible = place.members === NONE && params.length > 0;
  return isPossible && params.every(isBare) ? params : undefined;
}

function declareVariable(node: Syntax, name: Syntax, type: TermId | undefined, place: Place): DeclId {
  const { walk } = place;
  if (place.members === NONE) return declareLocal(name, { type }, place);
  const isField = inClass(place);
  const isConstant = hasSpecifier(node, 'constexpr') || hasSpecifier(node, 'const');
  const label = isField ? 'Field' : isConstant ? 'Constant' : 'Variable';
  const internal = !isField && (place.internal === true || hasSpecifier(node, 'static'));
  const isNode = !isField || walk.facts.decl(place.parent).label !== undefined;
  const prototype = hasSpecifier(node, 'extern') && name.parent?.type !== 'init_declarator';
  const id = walk.facts.declare({
    kind: 'variable',
    name: name.text,
    parent: place.parent,
    type,
    ...(isNode && walk.nodeFields(label, name, node, Math.min(node.end, name.end + MAX_SIGNATURE))),
    visibility: place.access ?? (internal ? 'private' : 'public'),
    extra: isField ? undefined : { qualified: joined(place.path, name.text), internal, prototype },
  });
  if (!isNode) walk.facts.local(name.start);
  bind(place, name.text, id, Space.value);
  return id;
}

function variable(
  node: Syntax,
  found: Declarator,
  value: Syntax | undefined,
  args: Syntax[] | undefined,
  place: Place,
): DeclId | undefined {
  const { walk } = place;
  const { name } = found;
  if (!name) return undefined;
  if (name.type === 'structured_binding_declarator')
    return void declareHolder(name, undefined, deduced(node, found, expression(value, place), place), place);
  const type = isDeduced(node) ? undefined : found.type;
  const isMember = name.type === 'qualified_identifier';
  // `int Pool::count = 0;`, and `extern int count;` in a body, name a variable that is declared elsewhere.
  const isElsewhere = isMember || (place.members === NONE && hasSpecifier(node, 'extern'));
  if (isElsewhere) {
    const written = qualifiedOf(name);
    walk.site(value ? 'WRITES' : 'REFERENCES', nameTerm(written, Space.value, place), place, written.last.node, name);
  }
  const id = isElsewhere ? undefined : declareVariable(node, name, type, place);
  // These do not become constant with the object that holds them.
  const unbound =
    !!found.reference || (inClass(place) && (hasSpecifier(node, 'mutable') || hasSpecifier(node, 'static')));
  const decl = id === undefined ? undefined : walk.facts.decl(id);
  if (decl && walk.isCpp && (unbound || found.isArray))
    decl.extra = { ...decl.extra, reference: !!found.reference, unbound, array: !!found.isArray };
  const inner = {
    ...place,
    owner: id !== undefined && decl?.label ? id : place.owner,
    scope: isMember ? walk.opening(place.scope, ...prefixes(qualifiedOf(name), place)) : place.scope,
  };
  const isDirect = value
    ? /^(?:argument|initializer)_list$/.test(value.type)
    : !inClass(place) && !hasSpecifier(node, 'extern');
  const constructed = walk.isCpp && !found.marks && isDirect ? typeName(node.field('type')) : undefined;
  if (constructed && node.parent?.type !== 'for_range_loop')
    construction(constructed, found.type, args ?? partsOf(value), inner);
  else if (id !== undefined && value && type === undefined) {
    const given = expression(value.type.endsWith('_list') ? partsOf(value)[0] : value, inner);
    walk.facts.assign(id, deduced(node, found, given, place));
  } else initialiser(value, found.type, inner);
  return id;
}

/** Declares variables, fields or functions, or defines a function. */
export function declaration(node: Syntax, place: Place): void {
  const [written, declarators] = [node.field('type'), node.fields('declarator')];
  if (written && declarators.length === 0 && isRecord(written)) {
    if (!written.field('body')) return void forwardDeclaration(written, place);
    if (!written.field('name') && written.type !== 'enum_specifier') return void unnamedMembers(written, place);
  }
  const { sites, decls } = place.walk.facts.facts;
  const [firstSite, firstDecl] = [sites.length, decls.length];
  const specified = qualifiedType(node, place);
  const uses = decls.length === firstDecl ? sites.slice(firstSite) : [];
  for (const [i, each] of declarators.entries()) {
    const found = declaratorOf(each, specified, place);
    const args = constructorArguments(found, node, place);
    const next = declarators[i + 1]?.start ?? node.end;
    const value =
      found.value ??
      node.children.find(
        ({ role, start }) => /^(?:default_)?value$/.test(role ?? '') && start > each.start && start < next,
      );
    const id =
      found.function && !args ? declareFunction(node, found, place) : variable(node, found, value, args, place);
    // The type was read before its user was declared.
    if (id !== undefined && place.members !== NONE) for (const site of uses.splice(0)) site[2] = id;
  }
  for (const child of node.children)
    if (child.type === 'ERROR' || child.type === 'bitfield_clause') expression(child, place);
}

function declareAlias(name: Syntax, whole: Syntax, place: Place, read: (inner: Place) => TermId): void {
  const { walk } = place;
  const id = walk.facts.declare({
    kind: 'alias',
    name: name.text,
    parent: place.parent,
    typeParams: place.typeParams,
    suffix: '(typedef)',
    visibility: place.access,
    ...(place.members !== NONE &&
      walk.nodeFields('TypeAlias', name, whole, Math.min(whole.end, whole.start + MAX_SIGNATURE))),
  });
  walk.facts.decl(id).type = read({ ...place, owner: id, typeParams: undefined });
  bind(place, name.text, id, Space.type);
}

export function aliasDeclaration(node: Syntax, place: Place): void {
  const name = node.field('name');
  if (name) declareAlias(name, node, place, (inner) => describedType(node.field('type'), inner));
}

export function typeDefinition(node: Syntax, place: Place): void {
  const [written, declarators] = [node.field('type'), node.fields('declarator')];
  const defines = written && isRecord(written) && written.field('body') !== undefined;
  const tag = written?.field('name')?.text;
  // `typedef struct x { … } x` declares one type, not two.
  const own = declarators.find(({ type, text }) => defines && type === 'type_identifier' && (tag ?? text) === text);
  const defined = defines ? record(written, place, own) : undefined;
  for (const each of declarators.filter((declarator) => declarator !== own)) {
    const name = declaredName(each);
    if (!name) continue;
    declareAlias(name, node, place, (inner) => {
      const found = declaratorOf(each, defined ?? qualifiedType(node, inner), inner);
      return found.function ? functionType(found.function, found.type, inner) : found.type;
    });
  }
}
