// Reads `require` and `include` as imports of a file.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { operatorOf } from './narrowing.ts';
import type { Place } from './place.ts';
import { stringValue } from './strings.ts';
import { FILE } from './vocabulary.ts';

const MAX_DEPTH = 16;

/** The path that an expression spells. One that starts at the file's own folder starts with `./`. */
function pathOf(node: Syntax | undefined, depth = 0): string | undefined {
  if (!node || depth > MAX_DEPTH) return undefined;
  const [first, second] = partsOf(node);
  if (node.type === 'name') return { __DIR__: './.', __FILE__: './file', DIRECTORY_SEPARATOR: '/' }[node.text];
  if (node.type === 'parenthesized_expression' || node.type === 'argument') return pathOf(first, depth + 1);
  if (node.type === 'binary_expression' && operatorOf(node) === '.') {
    const [left, right] = [pathOf(first, depth + 1), pathOf(second, depth + 1)];
    return left === undefined || right === undefined ? undefined : left + right;
  }
  // Laravel's `base_path` starts at the application's folder, which is one of those above the file.
  if (node.type === 'function_call_expression' && first?.text === 'base_path')
    return pathOf(partsOf(second)[0], depth + 1)?.replace(/^\//, '');
  if (node.type !== 'function_call_expression' || !/^\\?dirname$/i.test(first?.text ?? '')) return stringValue(node);
  const [inner, levels] = partsOf(second);
  const [path, count] = [pathOf(inner, depth + 1), Number(levels?.text ?? 1)];
  return path !== undefined && count > 0 && count < MAX_DEPTH ? path + '/..'.repeat(count) : undefined;
}

export function include(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [argument = node] = partsOf(node);
  expression(argument === node ? undefined : argument, at);
  const path = pathOf(argument);
  const file = typeof path === 'string' ? b.import(FILE + path) : NONE;
  b.site('IMPORTS', file, at.owner, node.line, argument.start, argument.text);
  return NONE;
}
