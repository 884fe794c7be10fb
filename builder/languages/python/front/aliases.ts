// Declares the types that assignments define: aliases, `TypeVar` and `NewType`.
import { signatureOf } from '../../../facts/builder.ts';
import type { Decl, DeclId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { annotation, formOf, subscripted, typeParameters } from './annotations.ts';
import { expression } from './expressions.ts';
import { nodeFields, partsOf, type Walk } from './walk.ts';

const GENERIC = /^(?:typing\.|collections\.abc\.|builtins\.(?:list|dict|set|frozenset)$)/;
const CLASS_NAME = /^(?:\w+\.)*(?:_?[A-Z]\w*[a-z]\w*|None|str|bytes|int|float|bool)$/;

/** Whether an expression can only be a type: `Optional[A]`, `list[A]`, `A | None`. */
function isType(walk: Walk, node: Syntax, depth = 0): boolean {
  if (node.type === 'subscript') {
    const head = node.field('value');
    return formOf(walk, head) !== undefined || GENERIC.test(walk.originOf(head));
  }
  if (node.type !== 'binary_operator' || !node.hasToken('|') || depth > 32) return false;
  return partsOf(node).every((part) => isType(walk, part, depth + 1) || CLASS_NAME.test(part.text));
}

function declareType(walk: Walk, kind: Decl['kind'], name: Syntax, whole: Syntax, read: (id: DeclId) => void): void {
  const { facts, frame } = walk;
  const isNode = frame.kind === 'module' || frame.kind === 'class';
  const fields = isNode ? { ...nodeFields('TypeAlias', name, whole), signature: signatureOf(whole.text) } : {};
  const id = facts.declare({ kind, name: name.text, parent: frame.decl, ...fields });
  if (!isNode) facts.local(name.start);
  walk.within(frame, id, () => read(id));
  frame.bind(name.text, facts.ref(id));
}

function declareAlias(walk: Walk, name: Syntax, whole: Syntax, params: Syntax | undefined): void {
  declareType(walk, 'alias', name, whole, (id) => {
    typeParameters(walk, id, params);
    walk.generic = id;
    walk.facts.decl(id).type = annotation(walk, whole.field('right'));
    walk.generic = undefined;
  });
}

/** `TypeVar('T', bound=B)` and `NewType('N', B)` both give a type that has the members of `B`. */
function declareDerived(walk: Walk, kind: Decl['kind'], name: Syntax, whole: Syntax, call: Syntax): void {
  const args = partsOf(call.field('arguments') ?? call);
  const base = kind === 'type' ? args[1] : args.find((arg) => arg.field('name')?.text === 'bound')?.field('value');
  if (kind === 'typeParameter') walk.typeVariables.add(name.text);
  declareType(walk, kind, name, whole, (id) => {
    expression(walk, call);
    if (base && !base.text.includes('(')) walk.facts.decl(id).bases = [annotation(walk, base)];
  });
}

/** Declares the type that an assignment defines, if it defines one. */
export function definesType(walk: Walk, node: Syntax, name: Syntax, right: Syntax): boolean {
  const written = node.field('type');
  const maker = right.type === 'call' ? walk.originOf(right.field('function')) : '';
  if (maker === 'typing.TypeVar') declareDerived(walk, 'typeParameter', name, node, right);
  else if (maker === 'typing.NewType') declareDerived(walk, 'type', name, node, right);
  else if (written ? formOf(walk, written.children[0]) === 'TypeAlias' : isType(walk, right))
    declareAlias(walk, name, node, undefined);
  else return false;
  return true;
}

export function typeAlias(walk: Walk, node: Syntax): void {
  const left = node.field('left')?.children[0];
  const name = left && (subscripted(left)?.[0] ?? left);
  if (name?.type === 'identifier') declareAlias(walk, name, node, left?.child('type_parameter'));
  // The grammar also takes `type(x).name = value` for an alias.
  else for (const part of node.children) expression(walk, part);
}
