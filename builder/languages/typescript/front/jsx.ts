import type {
  JSXAttributeItem,
  JSXAttributeValue,
  JSXChild,
  JSXElement,
  JSXElementName,
  JSXFragment,
} from 'oxc-parser';
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { expression } from './expressions.ts';
import type { Expected, File, Place } from './file.ts';
import { pathTerm } from './narrowing.ts';
import { typeArguments } from './types.ts';

/** The dotted name of a component's tag. Undefined for a built-in element such as `div`, which is in lower case. */
function componentPath(name: JSXElementName): string[] | undefined {
  const path: string[] = [];
  let node = name;
  for (; node.type === 'JSXMemberExpression'; node = node.object) path.unshift(node.property.name);
  if (node.type !== 'JSXIdentifier' || (path.length === 0 && /^[a-z]|-/.test(node.name))) return undefined;
  return [node.name, ...path];
}

function content(file: File, node: JSXChild | JSXAttributeValue | null, place: Place, expected: Expected): TermId {
  if (!node || node.type === 'JSXText') return NONE;
  const inner = node.type === 'JSXExpressionContainer' || node.type === 'JSXSpreadChild' ? node.expression : node;
  return inner.type === 'JSXEmptyExpression' ? NONE : expression(file, inner, place, expected);
}

/** A component's tag is a call with one argument, the object of its attributes. */
export function jsx(file: File, node: JSXElement | JSXFragment, outer: Place): TermId {
  const place = { ...outer, named: false };
  const opening = node.type === 'JSXElement' ? node.openingElement : undefined;
  const path = opening && componentPath(opening.name);
  const call = path ? file.reserve() : NONE;
  const prop = (name: string): Expected =>
    path && (() => file.member(file.term(['expected', call, 0]), name, Space.value));
  const entry = (item: JSXAttributeItem): TermId => {
    if (item.type === 'JSXSpreadAttribute') return file.term(['spread', expression(file, item.argument, place)]);
    const name = file.text.slice(item.name.start, item.name.end);
    const value = content(file, item.value, place, prop(name));
    return path ? file.term(['named', name, value]) : NONE;
  };
  const entries = opening?.attributes.map(entry) ?? [];
  if (opening && path) {
    const { name } = opening;
    file.use('CALLS', call, place, name, name.type === 'JSXMemberExpression' ? name.property : name);
    const types = typeArguments(file, opening.typeArguments, place);
    file.fill(call, ['call', pathTerm(file, path, place), [file.term(['object', entries])], types]);
  }
  for (const child of node.children) content(file, child, place, prop('children'));
  return NONE;
}
