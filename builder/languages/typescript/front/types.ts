// Turns type annotations into terms, and records the types that they use.
import type {
  Node,
  Span,
  TSClassImplements,
  TSIndexSignature,
  TSInterfaceHeritage,
  TSMappedType,
  TSSignature,
  TSTupleElement,
  TSType,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
  TSTypeParameterInstantiation,
} from 'oxc-parser';
import { type DeclId, NONE, type ScopeId, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import { literalText } from './calls.ts';
import type { File, Head, Place } from './file.ts';
import { bindFunction, signature } from './functions.ts';
import { imported } from './modules.ts';
import { memberName } from './objects.ts';
import { nameSpan } from './references.ts';
import { CALL_SIGNATURE, CONSTRUCT_SIGNATURE, INDEX_SIGNATURE, NAMESPACE } from './vocabulary.ts';

const KEYWORDS: Readonly<Record<string, string>> = {
  TSStringKeyword: 'string',
  TSNumberKeyword: 'number',
  TSBigIntKeyword: 'number',
  TSBooleanKeyword: 'boolean',
  TSTypePredicate: 'boolean',
  TSNullKeyword: 'null',
  TSUndefinedKeyword: 'null',
  TSVoidKeyword: 'null',
  TSNeverKeyword: 'null',
};

/** Splits a dotted name at its last dot. */
function halvesOf(node: Node): Node[] {
  if (node.type === 'TSQualifiedName') return [node.left, node.right];
  return node.type === 'MemberExpression' ? [node.object, node.property] : [];
}

/**
 * Makes the term for a name such as `a.b.C`. The last part is looked up in `space`, and the others in the space
 * `qualifiers`. If `module` is given, the first part is a member of that module.
 */
export function entityName(
  file: File,
  node: Node,
  place: Place,
  space: number,
  qualifiers: number,
  module?: TermId,
): TermId {
  if (node.type === 'ThisExpression' || (node.type === 'Identifier' && node.name === 'this')) return place.self;
  if (node.type === 'Identifier')
    return module === undefined ? file.name(place.scope, node.name, space) : file.member(module, node.name, space);
  const [left, right] = halvesOf(node);
  if (!left || right?.type !== 'Identifier') return NONE;
  const of = file.nested(() => entityName(file, left, place, qualifiers, qualifiers, module));
  return file.member(of, right.name, space);
}

function reference(file: File, kind: SiteKind, node: Node, place: Place, space: number, module?: TermId): TermId {
  const term = entityName(file, node, place, space, space === Space.type ? NAMESPACE : space, module);
  let [written, id]: [Node | undefined, TermId] = [node, term];
  while (written && id !== place.self) {
    const [qualifier, last = written]: Node[] = halvesOf(written);
    file.use(written === node ? kind : 'REFERENCES', id, place, written, last);
    const member = file.facts.terms[id];
    [written, id] = member?.[0] === 'member' ? [qualifier, member[1]] : [undefined, NONE];
  }
  return term;
}

export const typeArguments = (
  file: File,
  node: TSTypeParameterInstantiation | null | undefined,
  place: Place,
): TermId[] => node?.params.map((each) => typeOf(file, each, place)) ?? [];

export const annotation = (file: File, node: TSTypeAnnotation | null | undefined, place: Place): TermId | undefined =>
  node ? typeOf(file, node.typeAnnotation, place) : undefined;

export const heritage = (
  file: File,
  kind: SiteKind,
  node: TSInterfaceHeritage | TSClassImplements,
  place: Place,
): TermId =>
  file.type(reference(file, kind, node.expression, place, Space.type), typeArguments(file, node.typeArguments, place));

function typeVariable(file: File, { name, start }: Span & { name: string }, place: Place): DeclId {
  file.local(start);
  return file.define(place.scope, { kind: 'typeParameter', name, parent: place.owner }, Space.type);
}

const optionsIn = (node: TSType | undefined): (TSType | undefined)[] =>
  node?.type === 'TSUnionType' ? node.types : [node];

const quoted = (node: TSType | undefined): string | undefined =>
  node?.type === 'TSLiteralType' ? literalText(node.literal) : undefined;

/** Records the members that quoted names pick from a type, as in `User['id']` and `Omit<User, 'id' | 'name'>`. */
function picks(file: File, of: TermId, keys: TSType | undefined, place: Place): void {
  for (const key of optionsIn(keys)) {
    const name = quoted(key);
    if (key && name) file.use('REFERENCES', file.member(of, name, Space.value), place, nameSpan(file, key));
  }
}

export function typeParameters(file: File, node: TSTypeParameterDeclaration | null | undefined, place: Place): void {
  if (!node) return;
  file.decl(place.owner).typeParams = node.params.map(({ name, constraint, default: fallback }) => {
    const id = typeVariable(file, name, place);
    if (constraint) file.decl(id).bases = [typeOf(file, constraint, place)];
    if (fallback) file.decl(id).type = typeOf(file, fallback, place);
    return id;
  });
}

function functionType(file: File, node: Parameters<typeof signature>[1], place: Place, head: Head): DeclId {
  const owner = file.declare({ kind: 'function', parent: place.owner, abstract: true, ...head });
  signature(file, node, { ...file.inner(place), owner, named: false });
  return owner;
}

export function indexSignature(file: File, node: TSIndexSignature, place: Place, members: ScopeId): void {
  for (const key of node.parameters) {
    file.local(key.start);
    annotation(file, key.typeAnnotation, place);
  }
  const type = annotation(file, node.typeAnnotation, place);
  const id = file.declare({ kind: 'variable', name: '', parent: place.owner, type });
  file.bind(members, INDEX_SIGNATURE, file.ref(id));
}

/** Declares the members of an interface or a type literal. In a type with no name, only callable ones become nodes. */
export function typeMembers(file: File, nodes: readonly TSSignature[], place: Place, members: ScopeId): void {
  for (const node of nodes) {
    if (node.type === 'TSIndexSignature') indexSignature(file, node, place, members);
    else if (node.type === 'TSCallSignatureDeclaration' || node.type === 'TSConstructSignatureDeclaration') {
      const name = node.type === 'TSCallSignatureDeclaration' ? CALL_SIGNATURE : CONSTRUCT_SIGNATURE;
      file.bind(members, name, file.ref(functionType(file, node, place, { name: '' })));
    } else if (node.type === 'TSMethodSignature' && node.kind === 'method') {
      const head = file.head(memberName(file, node, place), 'Method', node.key, node);
      bindFunction(file, members, functionType(file, node, place, head));
    } else if (node.type === 'TSPropertySignature' || node.kind === 'get') {
      const written = node.type === 'TSPropertySignature' ? node.typeAnnotation : node.returnType;
      const callable = written?.typeAnnotation.type === 'TSFunctionType';
      const name = memberName(file, node, place);
      const head = place.named || callable ? file.head(name, callable ? 'Method' : 'Field', node.key, node) : { name };
      const owner = file.declare({ kind: 'variable', parent: place.owner, abstract: true, ...head });
      if (!node.computed) file.local(node.key.start);
      file.bind(members, name, file.ref(owner), Space.value);
      file.decl(owner).type = annotation(file, written, { ...place, owner }) ?? NONE;
    }
  }
}

function tupleItem(file: File, node: TSTupleElement, place: Place): TermId {
  if (node.type === 'TSNamedTupleMember') {
    file.local(node.label.start);
    return tupleItem(file, node.elementType, place);
  }
  if (node.type === 'TSRestType') return file.term(['spread', tupleItem(file, node.typeAnnotation, place)]);
  return typeOf(file, node.type === 'TSOptionalType' ? node.typeAnnotation : node, place);
}

/** `Omit<A, 'm'> & B` takes `m` from B, so the parts that drop members are asked last. */
const dropsMembers = (file: File, node: TSType): boolean =>
  node.type === 'TSTypeReference' && /^(?:Omit|Pick)$/.test(file.text.slice(node.typeName.start, node.typeName.end));

/** For a `Pick` or an `Omit` of quoted names: whether it keeps or drops them, and the names. */
function narrowing(file: File, node: TSType): [boolean, string[]] | null {
  const keys = node.type === 'TSTypeReference' && dropsMembers(file, node) ? node.typeArguments?.params[1] : undefined;
  const names = optionsIn(keys).map(quoted);
  return names.every((name) => name !== undefined) ? [file.text.startsWith('Pick', node.start), names] : null;
}

/** The `T` of a mapped type that keeps T's members and their types: `{ [K in keyof T]?: T[K] }`, or its deep form. */
function copiedBy(file: File, { constraint, key, typeAnnotation }: TSMappedType, place: Place): TSType | undefined {
  if (constraint.type !== 'TSTypeOperator' || constraint.operator !== 'keyof' || !typeAnnotation) return undefined;
  const textOf = ({ start, end }: Span): string => file.text.slice(start, end);
  const member = `${textOf(constraint.typeAnnotation)}[${key.name}]`;
  const forms = [member, `${member} | null`, `${member} | undefined`, `${file.decl(place.owner).name}<${member}>`];
  return forms.includes(textOf(typeAnnotation)) ? constraint.typeAnnotation : undefined;
}

/** A mapped type is understood if it copies a type, or gives all of its keys one type, as an index signature does. */
function mappedType(file: File, node: TSMappedType, place: Place): TermId {
  const inner = { ...file.inner(place), named: false };
  typeVariable(file, node.key, inner);
  const source = node.nameType ? undefined : copiedBy(file, node, place);
  const [keys = NONE, type] = [source ?? node.constraint, node.typeAnnotation, node.nameType].map((part) =>
    part ? typeOf(file, part, inner) : NONE,
  );
  if (source) return keys;
  const stated = node.typeAnnotation && file.text.slice(node.typeAnnotation.start, node.typeAnnotation.end);
  if (!stated || stated.split(/[^\w$]+/).includes(node.key.name)) return NONE;
  const members = file.scope(NONE);
  const owner = file.declare({ kind: 'type', name: '', parent: place.owner, members, abstract: true });
  file.bind(members, INDEX_SIGNATURE, file.ref(file.declare({ kind: 'variable', name: '', parent: owner, type })));
  return file.type(file.ref(owner));
}

function walk(file: File, node: TSType, place: Place): TermId {
  const opaque = (parts: readonly (TSType | null)[], inner = place): TermId => {
    for (const part of parts) if (part) typeOf(file, part, { ...inner, named: false });
    return NONE;
  };
  switch (node.type) {
    case 'TSTypeReference': {
      const named = reference(file, 'USES_TYPE', node.typeName, place, Space.type);
      const args = typeArguments(file, node.typeArguments, place);
      if (dropsMembers(file, node)) picks(file, args[0] ?? NONE, node.typeArguments?.params[1], place);
      return file.type(named, args);
    }
    case 'TSUnionType':
      return file.union(node.types.map((each) => typeOf(file, each, place)));
    case 'TSIntersectionType': {
      const parts = node.types.toSorted((a, b) => Number(dropsMembers(file, a)) - Number(dropsMembers(file, b)));
      const bases = parts.map((each) => typeOf(file, each, place));
      const id = file.declare({ kind: 'type', name: '', parent: place.owner, abstract: true, bases });
      const narrows = parts.map((each) => narrowing(file, each));
      if (narrows.some(Boolean)) file.note(id, { narrows });
      return file.type(file.ref(id));
    }
    case 'TSArrayType':
      return file.term(['list', [typeOf(file, node.elementType, place)]]);
    case 'TSTupleType':
      return file.term(['tuple', node.elementTypes.map((each) => tupleItem(file, each, place))]);
    case 'TSFunctionType':
      return file.ref(functionType(file, node, place, { name: '' }));
    case 'TSConstructorType':
      return file.ref(functionType(file, node, place, { name: '', extra: { constructs: true } }));
    case 'TSTypeLiteral': {
      const members = file.scope(NONE);
      const owner = file.declare({ kind: 'type', name: '', parent: place.owner, members, abstract: true });
      typeMembers(file, node.members, { ...place, owner }, members);
      return file.type(file.ref(owner));
    }
    case 'TSLiteralType': {
      const text = literalText(node.literal);
      if (text !== undefined) return file.string(text);
      return file.literal('value' in node.literal && typeof node.literal.value === 'boolean' ? 'boolean' : 'number');
    }
    case 'TSTemplateLiteralType':
      opaque(node.types);
      return file.literal('string');
    case 'TSThisType':
      return place.self;
    case 'TSTypeQuery':
      typeArguments(file, node.typeArguments, place);
      if (node.exprName.type !== 'TSImportType')
        return reference(file, 'REFERENCES', node.exprName, place, Space.value);
      return importType(file, node.exprName, place, Space.value);
    case 'TSImportType':
      return file.type(importType(file, node, place, Space.type), typeArguments(file, node.typeArguments, place));
    case 'TSIndexedAccessType': {
      const [of, index] = [typeOf(file, node.objectType, place), typeOf(file, node.indexType, place)];
      const key = file.facts.terms[index];
      picks(file, of, node.indexType, place);
      if (key?.[0] === 'string') return file.member(of, key[1], Space.value);
      return node.indexType.type === 'TSNumberKeyword' ? file.op('element', of) : NONE;
    }
    case 'TSTypeOperator':
      return node.operator === 'readonly' ? typeOf(file, node.typeAnnotation, place) : opaque([node.typeAnnotation]);
    case 'TSParenthesizedType':
      return typeOf(file, node.typeAnnotation, place);
    case 'TSConditionalType':
      return opaque([node.checkType, node.extendsType, node.trueType, node.falseType], file.inner(place));
    case 'TSInferType':
      typeVariable(file, node.typeParameter.name, place);
      return NONE;
    case 'TSMappedType':
      return mappedType(file, node, place);
    default: {
      const kind = KEYWORDS[node.type];
      return kind ? file.literal(kind) : NONE;
    }
  }
}

function importType(file: File, node: Extract<TSType, { type: 'TSImportType' }>, place: Place, space: number): TermId {
  const module = imported(file, node.source.value, node.source, place);
  return node.qualifier ? reference(file, 'USES_TYPE', node.qualifier, place, space, module) : module;
}

/**
 * Makes the term for a value of the written type. It is NONE for `any`, and for types that only a compiler can compute.
 */
export const typeOf = (file: File, node: TSType, place: Place): TermId => file.nested(() => walk(file, node, place));
