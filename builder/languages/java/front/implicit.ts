// Members that the compiler adds: an enum's `values` and `valueOf`, and a record's accessors and constructor.
import { type Decl, type DeclId, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { type Body, declareParameter, parametersOf } from './members.ts';
import { headOf } from './modifiers.ts';
import { CONSTRUCTOR, type Place } from './place.ts';
import { arrayOf } from './types.ts';

function findMethod(members: ScopeId, name: string, arity: number, { file: { b } }: Place): DeclId | undefined {
  for (const [bound, , id] of b.facts.scopes[members]?.bindings ?? []) {
    const term = b.facts.terms[id];
    if (bound === name && term?.[0] === 'decl' && b.decl(term[1]).params?.length === arity) return term[1];
  }
  return undefined;
}

/** Whether a scope has a method of that name and that many parameters. */
export const hasMethod = (members: ScopeId, name: string, arity: number, at: Place): boolean =>
  findMethod(members, name, arity, at) !== undefined;

/** Declares a method that the source does not spell out. */
export function addMethod(
  members: ScopeId,
  head: Omit<Decl, 'kind'>,
  paramTypes: (TermId | undefined)[],
  at: Place,
): DeclId {
  const { b } = at.file;
  const id = b.define(members, { ...head, kind: 'function' }, Space.method);
  b.decl(id).params = paramTypes.map((type) => b.declare({ kind: 'parameter', name: '', parent: id, type }));
  return id;
}

export function addEnumMembers(at: Body): void {
  const { b } = at.file;
  const self = b.type(b.ref(at.owner));
  const add = (name: string, type: TermId, params: TermId[]): void => {
    const extra = { standIn: `java.lang.Enum.${name}` };
    addMethod(at.type.members, { name, type, parent: at.owner, static: true, extra }, params, at);
  };
  add('values', arrayOf(self, at), []);
  add('valueOf', self, [b.literal('string')]);
}

/** A record component has one node, its accessor. The field of the same name counts as part of that node. */
export function addRecordMembers(node: Syntax, at: Body): void {
  const { b } = at.file;
  const { members } = at.type;
  const components = parametersOf(node.field('parameters')).map((component) => {
    const param = b.decl(declareParameter(component, { ...at }));
    const { name, decorators } = param;
    const type = param.rest ? arrayOf(param.type ?? -1, at) : param.type;
    const head = { ...headOf(component.node, component.name, component.node.end, at), visibility: 'public' };
    const partOf =
      findMethod(members, name, 0, at) ??
      addMethod(members, { ...head, label: 'Method', suffix: '()', type, decorators }, [], at);
    b.define(members, { kind: 'variable', name, parent: at.owner, type, partOf }, Space.value);
    return param;
  });
  if (node.field('body')?.child('compact_constructor_declaration')) return;
  const types = components.map(({ type }) => type);
  addMethod(members, { name: CONSTRUCTOR, parent: at.owner }, types, at);
}
