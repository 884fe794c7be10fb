// Tracks what `instanceof` and type guards prove. In `if (a instanceof Dog) a.speak()`, the call goes to Dog's method.
import type { Expression, Node, Statement } from 'oxc-parser';
import { type Binding, Space, type TermId } from '../../../facts/facts.ts';
import type { File, Place } from './file.ts';

/** What a test proved about a variable or a chain of fields. The proofs in force form a linked list. */
export interface Narrowing {
  path: string;
  /** The binding of the path's first name, which tells the tested variable from one that shadows it. */
  root: Binding | undefined;
  op: 'instanceof' | 'guarded' | '!instanceof' | '!guarded';
  by: TermId;
  /** Set when an assignment undoes the proof. */
  ended: boolean;
  outer: Narrowing | undefined;
  count: number;
}

const MAX_NARROWINGS = 32;
const MAX_PATH = 6;

/** Splits `a.b.c` into its names. Undefined for any other expression, or a path of more than `room` dots. */
export function pathOf(node: Node, room = MAX_PATH): string[] | undefined {
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'ThisExpression') return ['this'];
  if (node.type !== 'MemberExpression' || node.computed || room === 0) return undefined;
  const above = pathOf(node.object, room - 1);
  return above && [...above, node.property.type === 'Identifier' ? node.property.name : `#${node.property.name}`];
}

/** Makes the term for a dotted path, without recording a use site. */
export function pathTerm(file: File, [root = '', ...rest]: string[], place: Place): TermId {
  const start = root === 'this' ? place.self : file.name(place.scope, root, Space.value);
  return rest.reduce((of, name) => file.member(of, name, Space.value), start);
}

function proved(file: File, place: Place, op: Narrowing['op'], subject: Node | undefined, judge: Node): Place {
  const [path, by] = [subject && pathOf(subject), pathOf(judge)];
  const count = (place.narrowed?.count ?? 0) + 1;
  if (!path || !by || count > MAX_NARROWINGS) return place;
  const root = file.lookUp(place.scope, path[0] ?? '');
  const proof = { path: path.join('.'), root, op, by: pathTerm(file, by, place), ended: false };
  return { ...place, narrowed: { ...proof, outer: place.narrowed, count } };
}

/** Returns the context for code that runs only if `test` came out as `outcome`. */
export function assuming(file: File, test: Expression, outcome: boolean, place: Place, room = MAX_PATH): Place {
  if (room === 0) return place;
  if (test.type === 'UnaryExpression' && test.operator === '!')
    return assuming(file, test.argument, !outcome, place, room - 1);
  if (test.type === 'LogicalExpression' && test.operator === (outcome ? '&&' : '||'))
    return assuming(file, test.right, outcome, assuming(file, test.left, outcome, place, room - 1), room - 1);
  const not = outcome ? '' : '!';
  if (test.type === 'BinaryExpression' && test.operator === 'instanceof')
    return proved(file, place, `${not}instanceof`, test.left, test.right);
  return test.type === 'CallExpression' && file.typed
    ? proved(file, place, `${not}guarded`, test.arguments[0], test.callee)
    : place;
}

function proofsOf(file: File, node: Node, place: Place): Narrowing[] {
  const names = place.narrowed && pathOf(node);
  if (!names) return [];
  const [path, root] = [names.join('.'), file.lookUp(place.scope, names[0] ?? '')];
  const proofs: Narrowing[] = [];
  for (let proof = place.narrowed; proof; proof = proof.outer)
    if (proof.path === path && proof.root === root && !proof.ended) proofs.unshift(proof);
  return proofs;
}

export function narrowed(file: File, node: Node, term: TermId, place: Place): TermId {
  const proofs = proofsOf(file, node, place);
  if (proofs.length === 0) return term;
  return file.term(['cast', term, proofs.reduce((value, { op, by }) => file.op(op, by, value), term)]);
}

export function endNarrowing(file: File, target: Node, place: Place): void {
  for (const proof of proofsOf(file, target, place)) proof.ended = true;
}

/** Whether control never runs past a statement. */
export function exits(node: Statement): boolean {
  const last = node.type === 'BlockStatement' ? node.body.at(-1) : node;
  return /^(?:Return|Throw|Continue|Break)Statement$/.test(last?.type ?? '');
}
