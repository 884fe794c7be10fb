// Reads functions, methods and closures.

import { remembered } from '../../../../src/common/collections.ts';
import { type Decl, type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { nodeFields } from './nodes.ts';
import { statements } from './statements.ts';
import { nameIn, typeOf, typeParameters } from './types.ts';
import type { Walk } from './walk.ts';

interface Parameter {
  name: string;
  type: TermId;
  rest: boolean;
  pointers: number;
}

function parametersOf(walk: Walk, list: Syntax | undefined): Parameter[] {
  const groups = list?.type === 'parameter_list' ? partsOf(list) : list ? [list] : [];
  return groups.flatMap((group) => {
    const isDeclared = group.type.endsWith('parameter_declaration');
    const written = isDeclared ? group.field('type') : group;
    const declaredNames = isDeclared ? group.fields('name') : [];
    for (const name of declaredNames) walk.declares(name);
    const names = declaredNames.map(({ text }) => text);
    const shared = {
      type: typeOf(walk, written),
      rest: group.type.startsWith('variadic'),
      pointers: written?.text.slice(0, 200).split('*').length ?? 0,
    };
    return (names.length ? names : ['']).map((name) => ({ name, ...shared }));
  });
}

/** Reads parameters and results, and brings their names into scope. */
export function signature(walk: Walk, id: DeclId, node: Syntax): void {
  const { facts } = walk;
  const [params, results] = [parametersOf(walk, node.field('parameters')), parametersOf(walk, node.field('result'))];
  const declare = (kind: Decl['kind'], { name, type, rest }: Parameter): DeclId => {
    const variable = facts.declare({ kind, name, parent: id, type, rest: rest || undefined });
    walk.bind(name, variable);
    return variable;
  };
  const decl = facts.decl(id);
  decl.params = params.map((param) => declare('parameter', param));
  for (const param of results) if (param.name) declare('variable', param);
  decl.type = results.length === 1 ? results[0]?.type : facts.term(['tuple', results.map(({ type }) => type)]);
  // Terms drop `*` from types, yet a method fits an interface only if the pointers agree, so they are counted here.
  if (decl.label === 'Method')
    decl.extra = { pointers: [...params, ...results].map(({ pointers }) => pointers).join() };
}

function body(walk: Walk, id: DeclId, node: Syntax, prepare: () => void): void {
  const outer = walk.locals;
  walk.within({ owner: id, function: id }, () => {
    prepare();
    signature(walk, id, node);
    statements(walk, node.field('body'), outer);
  });
}

function declared(walk: Walk, label: string, node: Syntax, name: Syntax, parent: DeclId): Decl {
  const head = walk.text.slice(node.start, node.field('body')?.start ?? node.end);
  return { kind: 'function', name: name.text, parent, ...nodeFields(label, name, node, head) };
}

export function functionDeclaration(walk: Walk, node: Syntax): void {
  const { facts } = walk;
  const name = node.field('name') ?? node;
  const decl = declared(walk, 'Function', node, name, facts.module);
  const id = name.text === 'init' || name.text === '_' ? facts.declare(decl) : facts.define(facts.top, decl);
  body(walk, id, node, () => typeParameters(walk, id, node.field('type_parameters')));
}

/** The declaration that holds the methods which this file gives one type. The type itself may be in another file. */
function extensionFor(walk: Walk, receiver: Syntax | undefined): DeclId {
  const { facts } = walk;
  const name = nameIn(receiver);
  const params = partsOf(name?.parent?.field('type_arguments')).map(({ text }) => text);
  return remembered(walk.extensions, `${name?.text}[${params.join()}]`, () => {
    const members = facts.scope(NONE);
    const parent = facts.declare({ kind: 'extension', name: name?.text ?? '', parent: facts.module, members });
    const target = name ? walk.lookup(name.text) : NONE;
    const typeParams = params.map((param, i) => {
      const bases = [facts.term(['op', 'typeParameter', [target], `${i}`])];
      return facts.declare({ kind: 'typeParameter', name: param, parent, bases });
    });
    const type = facts.generic(target, typeParams);
    Object.assign(facts.decl(parent), { type, typeParams: typeParams.length ? typeParams : undefined });
    return parent;
  });
}

export function methodDeclaration(walk: Walk, node: Syntax): void {
  const { facts } = walk;
  const [receiver] = partsOf(node.field('receiver'));
  const extension = extensionFor(walk, receiver?.field('type'));
  const { members = NONE, type, typeParams = [] } = facts.decl(extension);
  const id = facts.define(members, declared(walk, 'Method', node, node.field('name') ?? node, extension));
  body(walk, id, node, () => {
    for (const param of typeParams) walk.bind(facts.decl(param).name, param);
    typeParameters(walk, id, node.field('type_parameters'));
    typeOf(walk, receiver?.field('type'));
    walk.declares(receiver?.field('name'));
    const name = receiver?.field('name')?.text;
    if (name) walk.bind(name, facts.declare({ kind: 'variable', name, parent: id, type }));
  });
}

export function closure(walk: Walk, node: Syntax): TermId {
  const id = walk.facts.declare({ kind: 'function', name: '', parent: walk.owner, startLine: node.line });
  body(walk, id, node, () => undefined);
  return walk.facts.ref(id);
}
