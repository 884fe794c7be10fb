// Walks the items of a module or block, and passes each kind to its reader.
import { type Decl, type DeclId, type Extra, NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributeNamed, decoratorsOf, headOf, innerHead, stringOf } from './attributes.ts';
import { conditioned, conditionOf, under } from './conditions.ts';
import { declareData } from './data.ts';
import { expression } from './expressions.ts';
import { declareFunction } from './functions.ts';
import { declareImpl, declareTrait } from './impls.ts';
import { bindItem, type ItemScopes, readExternCrate, readUses } from './imports.ts';
import { itemsInMacro, noteMacro } from './item-macros.ts';
import { PATH, type Place, partsOf } from './place.ts';
import { declareTable } from './tables.ts';
import { noteBorrow, typeOf, typeParameters } from './types.ts';

export const isItem = ({ type }: Syntax): boolean =>
  (type.endsWith('_item') && !type.includes('attribute')) ||
  type === 'use_declaration' ||
  type === 'extern_crate_declaration' ||
  type === 'macro_definition';

/** Declares a named item and binds it. Returns the place for reading the item's inside. */
export function declareItem(
  node: Syntax,
  details: Pick<Decl, 'kind' | 'label'>,
  space: number,
  home: ItemScopes,
  outer: Place,
): Place {
  const { b } = outer.file;
  const body = node.field('body') ?? node.field('value') ?? node.child('macro_rule');
  const end = body?.type === 'ordered_field_declaration_list' ? undefined : body?.start;
  const head = headOf(node, node.field('name') ?? node, end ?? node.end, outer);
  const id = b.declare({ ...details, ...head });
  bindItem(node, head.name, b.ref(id), space, home, outer);
  const at = { ...outer, owner: id, locals: undefined, returns: undefined, cfg: undefined };
  b.decl(id).decorators = decoratorsOf(node, at);
  b.decl(id).typeParams = typeParameters(node, at);
  return at;
}

/** Reads the items of `at.owner`, a module whose `members` is `at.scope`. */
export function readModule(body: Syntax, at: Place): void {
  const { b } = at.file;
  const decl = b.decl(at.owner);
  const { doc, test } = innerHead(body);
  const outward = { exports: b.scope(NONE), public: b.scope(NONE) };
  Object.assign(decl, { members: at.scope, extra: { ...decl.extra, ...outward } });
  decl.doc ??= doc;
  decl.test ??= test;
  readItems(partsOf(body), { scope: at.scope, ...outward }, at);
}

function declareModule(node: Syntax, home: ItemScopes, at: Place): void {
  const { b } = at.file;
  const [name = node, body] = [node.field('name'), node.field('body')];
  const written = attributeNamed(node, 'path')?.field('value');
  const extra: Extra = { path: written && stringOf(written), macroUse: attributeNamed(node, 'macro_use') && true };
  const head = headOf(node, name, body?.start ?? node.end, at);
  // `mod a;` gets no node of its own, since the file that it names is the module's node.
  const id = b.declare({ kind: 'module', label: body && 'Module', ...head, extra });
  const term = body ? b.ref(id) : conditioned(b.import(`mod:${id}`), conditionOf(node) ?? at.cfg, at);
  bindItem(node, head.name, term, Space.type, home, at);
  const inner = { ...at, owner: id, module: id, locals: undefined, holder: undefined, cfg: undefined };
  if (body) readModule(body, { ...inner, scope: b.scope(NONE) });
}

function declareConstant(node: Syntax, home: ItemScopes, outer: Place): void {
  const { b } = outer.file;
  const label = node.type === 'const_item' ? 'Constant' : 'Variable';
  const space = outer.holder?.decl === outer.owner ? Space.method : PATH;
  const at = declareItem(node, { kind: 'variable', label }, space, home, outer);
  Object.assign(b.decl(at.owner), { static: true, type: typeOf(node.field('type'), at) });
  noteBorrow(at.owner, node.field('type'), at);
  if (node.field('value')) b.assign(at.owner, expression(node.field('value'), at));
}

export function declareAlias(node: Syntax, home: ItemScopes, outer: Place): DeclId {
  const at = declareItem(node, { kind: 'alias', label: 'TypeAlias' }, Space.type, home, outer);
  at.file.b.decl(at.owner).type = typeOf(node.field('type'), at);
  return at.owner;
}

function readItem(node: Syntax, home: ItemScopes, at: Place): TermId {
  const { b } = at.file;
  if (node.type === 'impl_item') declareImpl(node, at);
  else if (node.type === 'foreign_mod_item') readItems(partsOf(node.field('body')), home, at);
  else if (node.type === 'extern_crate_declaration') readExternCrate(node, home, at);
  else if (!isItem(node) || !node.field('name')) {
    if (declareTable(node, home, at)) return NONE;
    const held = itemsInMacro(node, at);
    for (const { items, at: inner, cfg } of held ?? [])
      under(cfg, at, () => readItems(items, home, { ...inner, cfg: cfg ?? at.cfg }));
    if (!held) expression(node, { ...at });
  } else if (node.type === 'mod_item') declareModule(node, home, at);
  else if (node.type === 'trait_item') declareTrait(node, home, at);
  else if (node.type === 'type_item') declareAlias(node, home, at);
  else if (node.type === 'const_item' || node.type === 'static_item') declareConstant(node, home, at);
  else if (node.type.startsWith('function')) declareFunction(node, home, at);
  else if (node.type !== 'macro_definition') declareData(node, home, at);
  else {
    const decl = b.decl(declareItem(node, { kind: 'function', label: 'Macro' }, Space.macro, home, at).owner);
    noteMacro(node, decl.name, at);
    Object.assign(decl, { suffix: '!', signature: `macro_rules! ${decl.name}` });
    if (attributeNamed(node, 'macro_export')) decl.visibility = 'public';
  }
  return NONE;
}

/** Reads the items of a module, a block, an impl or a trait. */
export function readItems(nodes: readonly Syntax[], home: ItemScopes, at: Place): void {
  const read = (node: Syntax, place: Place): TermId =>
    under(conditionOf(node), place, () => readItem(node, home, place));
  for (const node of nodes) if (node.type !== 'use_declaration') at.file.descent.into(read, node, at);
  const uses = nodes.filter(({ type }) => type === 'use_declaration');
  if (uses.length) readUses(uses, home, at);
}
