import type { ArrowFunctionExpression, Expression, Function as FunctionNode, Node, Span } from 'oxc-parser';
import type { Decl, TermId } from '../../../facts/facts.ts';
import { classOf } from './classes.ts';
import { expression } from './expressions.ts';
import type { Expected, File, Place } from './file.ts';
import { functionOf, type Receiver } from './functions.ts';

/** A name that is given a value: a variable, a property, an export. */
export interface Definition {
  name: string;
  id: Span;
  whole: Span;
  /** For a value that is no function or class. Without one, such a value is no node. */
  label: string | undefined;
  /** For a function. The default is `Function`. */
  functionLabel?: string;
  /** Its annotation. */
  type?: TermId;
  expected?: Expected;
  receiver?: Receiver;
  more?: Partial<Decl>;
}

export const isFunction = (node: Node | null | undefined): node is FunctionNode | ArrowFunctionExpression =>
  node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression';

/** Declares a name for a value, without binding it. A function or a class takes the name for its own. */
export function namedValue(file: File, definition: Definition, value: Expression | null, place: Place): TermId {
  const { name, id, whole, label, functionLabel = 'Function', type, receiver, more } = definition;
  const expected = type === undefined ? definition.expected : () => type;
  if (value?.type === 'ClassExpression' && type === undefined) {
    return file.ref(classOf(file, value, place, { ...file.head(name, 'Class', id, whole, value.body.start), ...more }));
  }
  const head = isFunction(value)
    ? file.head(name, functionLabel, id, whole, value.body?.start)
    : label
      ? file.head(name, label, id, whole, value && value.end - value.start > 80 ? value.start : whole.end)
      : { name };
  if (isFunction(value) && type === undefined) {
    return file.ref(functionOf(file, value, place, { ...head, ...more }, expected, receiver));
  }
  const decl = file.declare({ kind: 'variable', parent: place.owner, type, ...head, ...more });
  const inner = { ...place, owner: 'label' in head ? decl : place.owner, named: true };
  if (isFunction(value)) file.assign(decl, file.ref(functionOf(file, value, inner, { name: '' }, expected, receiver)));
  else if (value) file.assign(decl, expression(file, value, inner, expected));
  return file.ref(decl);
}

/** Runs a walk whose sites belong to a declaration that does not exist yet, such as that of its annotation. */
export function ownedLater(file: File, walk: () => TermId | undefined): [TermId | undefined, (owner: TermId) => void] {
  const { sites, decls, terms } = file.facts;
  const first = sites.length;
  const term = walk();
  const made = sites.slice(first);
  const adopt = (owner: TermId): void => {
    const decl = terms[owner];
    if (decl?.[0] !== 'decl' || !decls[decl[1]]?.label) return;
    for (const site of made) site[2] = decl[1];
  };
  return [term, adopt];
}
