// The calls by which a CommonJS module, or a compiler's output for one, adds to its exports.
import type { Argument, CallExpression, Expression, Node, ObjectExpression } from 'oxc-parser';
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { addMember, holdsExports, isExports, mixIn } from './assignments.ts';
import { literalText } from './calls.ts';
import { isFunction } from './definitions.ts';
import { expression } from './expressions.ts';
import type { File, Place } from './file.ts';
import { pathOf } from './narrowing.ts';

const EXPORT_STAR = /(?:^|\.)_{1,2}(?:exportStar|export_star)$/;

/** The expression that a property descriptor stands for: its `value`, or the name that its getter simply returns. */
function describedBy({ properties }: ObjectExpression): Expression | undefined {
  for (const each of properties) {
    if (each.type !== 'Property' || each.key.type !== 'Identifier') continue;
    if (each.key.name === 'value') return each.value;
    const body = each.key.name === 'get' && isFunction(each.value) ? each.value.body : undefined;
    const only = body?.type === 'BlockStatement' ? body.body.length === 1 && body.body[0] : body;
    const given = only && only.type === 'ReturnStatement' ? only.argument : only;
    if (given && (given.type === 'Identifier' || given.type === 'MemberExpression') && pathOf(given)) return given;
  }
  return undefined;
}

/** Reads `Object.defineProperty(exports, 'name', { … })` as an export. */
function defineExport(file: File, node: CallExpression, place: Place): TermId[] | undefined {
  const [object, property, descriptor] = node.arguments;
  const name = literalText(property);
  if (!object || object.type === 'SpreadElement' || property?.type !== 'Literal') return undefined;
  if (descriptor?.type !== 'ObjectExpression' || !name || name === '__esModule') return undefined;
  const value = holdsExports(file, object, place) && describedBy(descriptor);
  if (!value) return undefined;
  if (value.type !== 'MemberExpression')
    return [NONE, NONE, addMember(file, { object, property, computed: true }, value, place, node) ?? NONE];
  const term = expression(file, value, place);
  file.bind(file.exports, name, term, Space.value);
  file.isModule = true;
  return [NONE, NONE, term];
}

/**
 * Marks the parameter of a wrapper that gets the module's exports: `(function (api) { … })(exports)`, or the `exports` of
 * a factory that such a wrapper is handed, as in UMD.
 */
export function markWrapper(file: File, callee: Expression, args: readonly Argument[], place: Place): void {
  if (file.typed || place.returns || !isFunction(callee)) return;
  const mayBeExports = (node: Node): boolean => {
    if (node.type === 'ConditionalExpression')
      return [node.consequent, node.alternate].some((arm) => isExports(file, arm, place));
    return node.type === 'LogicalExpression'
      ? [node.left, node.right].some((arm) => isExports(file, arm, place))
      : isExports(file, node, place);
  };
  for (const [i, argument] of args.entries()) {
    const [wrapper, param] = isFunction(argument) ? [argument, argument.params[0]] : [callee, callee.params[i]];
    if (param?.type === 'Identifier' && (wrapper === callee ? mayBeExports(argument) : param.name === 'exports'))
      file.wrappers.set(wrapper, param.name);
  }
}

/** Reads the arguments of a call that exports names. Undefined for any other call, of which nothing is read. */
export function exportingCall(file: File, name: string, node: CallExpression, place: Place): TermId[] | undefined {
  if (name === 'Object.defineProperty') return defineExport(file, node, place);
  const isStar = EXPORT_STAR.test(name);
  if (!isStar && name !== 'Object.assign') return undefined;
  const [target, ...sources] = isStar ? node.arguments.toReversed() : node.arguments;
  if (!target || !holdsExports(file, target, place)) return undefined;
  file.isModule = true;
  return sources.map((source) => {
    if (source.type === 'ObjectExpression') return mixIn(file, [target, source], place) ?? NONE;
    const term = expression(file, source.type === 'SpreadElement' ? source.argument : source, place);
    if (source.type !== 'SpreadElement') file.open(file.exports, term);
    return term;
  });
}
