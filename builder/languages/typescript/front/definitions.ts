import type {
  ArrowFunctionExpression,
  Expression,
  Function as FunctionNode,
  Node,
  Span,
  TSTypeAnnotation,
} from 'oxc-parser';
import type { Decl, TermId } from '../../../facts/facts.ts';
import { classOf } from './classes.ts';
import { expression } from './expressions.ts';
import type { Expected, File, Head, Place } from './file.ts';
import { functionOf, type Receiver } from './functions.ts';
import { markConstant } from './objects.ts';
import { annotation } from './types.ts';

/** A name that is given a value: a variable, a property, an export. */
export interface Definition {
  name: string;
  id: Span;
  whole: Span;
  /** The node's label if the value is no function or class. Without a label, such a value gets no node. */
  label: string | undefined;
  /** The node's label if the value is a function. The default is `Function`. */
  functionLabel?: string;
  stated?: TSTypeAnnotation | null;
  expected?: Expected;
  receiver?: Receiver;
  more?: Partial<Decl>;
}

export const isFunction = (node: Node | null | undefined): node is FunctionNode | ArrowFunctionExpression =>
  node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression';

/** A longer value is left out of a variable's signature. */
export const MAX_SHOWN_VALUE = 80;

function headOf(file: File, { name, id, whole, label, functionLabel }: Definition, value: Expression | null): Head {
  if (isFunction(value)) return file.head(name, functionLabel ?? 'Function', id, whole, value.body?.start);
  const end = value && value.end - value.start > MAX_SHOWN_VALUE ? value.start : whole.end;
  return label ? file.head(name, label, id, whole, end) : { name };
}

/**
 * Declares a name for a value, without binding it in a scope. A function or a class is itself declared by that name.
 */
export function namedValue(file: File, definition: Definition, value: Expression | null, place: Place): TermId {
  const { name, id, whole, stated, receiver, more } = definition;
  if (value?.type === 'ClassExpression' && !stated) {
    return file.ref(classOf(file, value, place, { ...file.head(name, 'Class', id, whole, value.body.start), ...more }));
  }
  const head = { ...headOf(file, definition, value), ...more };
  if (isFunction(value) && !stated)
    return file.ref(functionOf(file, value, place, head, definition.expected, receiver));
  const decl = file.declare({ kind: 'variable', parent: place.owner, ...head });
  const type = stated ? annotation(file, stated, { ...place, owner: decl, named: false }) : undefined;
  if (type !== undefined) file.decl(decl).type = type;
  const expected = type === undefined ? definition.expected : () => type;
  const inner = { ...place, owner: head.label || value?.type === 'ObjectExpression' ? decl : place.owner, named: true };
  if (head.label && value && !stated) markConstant(file, value, decl);
  if (isFunction(value)) file.assign(decl, file.ref(functionOf(file, value, inner, { name: '' }, expected, receiver)));
  else if (value) file.assign(decl, expression(file, value, inner, expected));
  return file.ref(decl);
}
