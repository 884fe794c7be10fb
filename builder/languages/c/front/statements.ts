// Reads statements, and hands each declaration among them to its reader.

import { NONE } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { forwardDeclaration, record } from './classes.ts';
import { aliasDeclaration, declaration, declareHolder, deduced, isDeduced, typeDefinition } from './declarations.ts';
import { expression } from './expressions.ts';
import { macroFunction, parameters } from './functions.ts';
import { initialiser } from './initialisers.ts';
import { namespaceAlias, namespaceDefinition, templateDeclaration, usingDeclaration } from './namespaces.ts';
import { declaratorOf, qualifiedType } from './types.ts';
import type { Place } from './walk.ts';

type Reader = (node: Syntax, place: Place) => void;

/** Reads the alternatives that start before an offset, each in a place of its own. */
export function readAlternatives(before: number, place: Place): void {
  const { alternatives } = place.walk;
  while (!place.alternative && (alternatives.at(-1)?.start ?? Infinity) < before) {
    const alternative = alternatives.pop();
    const inner = { ...place, alternative };
    for (const node of alternative?.nodes ?? []) statement(node, inner);
  }
}

export const each: Reader = (node, place) => {
  for (const child of node.children) {
    readAlternatives(child.start, place);
    statement(child, place);
  }
  readAlternatives(node.end, place);
};

/** A block that a syntax error cut off from its function still declares only locals. */
const scoped: Reader = (node, place) => each(node, { ...place, members: NONE });

const definition: Reader = (node, place) => {
  const head = place.walk.heads.get(node.start);
  const body = node.field('body');
  if (head) macroFunction(node, head, place);
  else if (place.function === undefined && isFunction(node)) declaration(node, place);
  else if (body) scoped(body, place);
};

function isFunction(node: Syntax): boolean {
  for (let part = node.field('declarator'); part; part = part.field('declarator') ?? part.children.at(-1))
    if (part.type.endsWith('function_declarator')) return true;
  return false;
}

const rangeLoop: Reader = (node, outer) => {
  const place = { ...outer, members: NONE };
  statement(node.field('initializer'), place);
  const item = place.walk.facts.op('element', expression(node.field('right'), place));
  const found = declaratorOf(node.field('declarator'), qualifiedType(node, place), place);
  if (found.name)
    declareHolder(found.name, isDeduced(node) ? undefined : found.type, deduced(node, found, item, place), place);
  statement(node.field('body'), place);
};

const handler: Reader = (node, outer) => {
  const place = { ...outer };
  const id = place.walk.facts.declare({ kind: 'function', name: '', parent: place.parent });
  parameters(node.field('parameters'), id, place);
  statement(node.field('body'), place);
};

const returns: Reader = (node, place) => {
  const { facts } = place.walk;
  const declared = place.function === undefined ? undefined : facts.decl(place.function).type;
  const [value = NONE] = partsOf(node).map((part) => initialiser(part, declared ?? NONE, place));
  if (place.function !== undefined && declared === undefined) facts.assign(place.function, facts.op('doubt', value));
};

const type: Reader = (node, place) => (node.field('body') ? void record(node, place) : forwardDeclaration(node, place));
const skip: Reader = () => undefined;

const readBy = (reader: Reader, types: string): Record<string, Reader> =>
  Object.fromEntries([...words(types)].map((name) => [name, reader]));

const STATEMENTS: Record<string, Reader | undefined> = {
  comment: skip,
  template_instantiation: skip,
  access_specifier: (node, place) => {
    place.access = node.text;
  },
  function_definition: definition,
  declaration,
  field_declaration: declaration,
  type_definition: typeDefinition,
  alias_declaration: aliasDeclaration,
  namespace_definition: namespaceDefinition,
  namespace_alias_definition: namespaceAlias,
  using_declaration: usingDeclaration,
  template_declaration: templateDeclaration,
  for_range_loop: rangeLoop,
  catch_clause: handler,
  return_statement: returns,
  ...readBy(type, 'class_specifier struct_specifier union_specifier enum_specifier'),
  ...readBy(scoped, 'compound_statement if_statement switch_statement try_statement'),
  ...readBy(scoped, 'for_statement while_statement do_statement'),
  ...readBy(each, 'translation_unit declaration_list linkage_specification friend_declaration ERROR'),
  ...readBy(each, 'else_clause case_statement labeled_statement attributed_statement condition_clause init_statement'),
};

export const isStatement = ({ type }: Syntax): boolean => type !== 'ERROR' && Object.hasOwn(STATEMENTS, type);

export function statement(node: Syntax | undefined, place: Place): void {
  const read = node && STATEMENTS[node.type];
  if (node && read) place.walk.descent.visit(read, node, place);
  else expression(node, place);
}
