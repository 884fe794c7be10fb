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
import { type Expected, type File, once, type Place } from './file.ts';
import { pathTerm } from './narrowing.ts';
import { optionsFor, setsMember } from './references.ts';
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

/** The type of a built-in element's event handler. A custom element, whose tag has a dash, may be a class of the tree. */
function handlerFor(file: File, tag: JSXElementName | undefined, attribute: string): Expected {
  if (tag?.type !== 'JSXIdentifier' || !/^[a-z\d]+$/.test(tag.name) || !/^on[A-Z]/.test(attribute)) return undefined;
  return () => file.type(file.name(file.top, 'ElementEventHandler', Space.type));
}

/** Records a read of each name in a tag, given the term for the whole. */
function tagNames(file: File, name: JSXElementName | undefined, term: TermId, place: Place): void {
  for (let [node, id] = [name, term]; node && id !== place.self; ) {
    file.use('REFERENCES', id, place, node, node.type === 'JSXMemberExpression' ? node.property : node);
    [node, id] = qualifierOf(file, node, id);
  }
}

/** The `Menu` of `Menu.Item`, with its term. */
function qualifierOf(file: File, name: JSXElementName, id: TermId): [JSXElementName | undefined, TermId] {
  const term = file.facts.terms[id];
  return name.type === 'JSXMemberExpression' && term?.[0] === 'member' ? [name.object, term[1]] : [undefined, NONE];
}

/** A component's tag is a call with one argument, the object of its attributes. */
export function jsx(file: File, node: JSXElement | JSXFragment, outer: Place): TermId {
  const place = { ...outer, named: false };
  const [opening, closing] = node.type === 'JSXElement' ? [node.openingElement, node.closingElement] : [];
  const path = opening && componentPath(opening.name);
  const callee = path ? pathTerm(file, path, place) : NONE;
  const call = path ? file.reserve() : NONE;
  // A tag that names another component, as in `<Link as={Mine}>`, hands attributes on to that one.
  const handsOn = opening?.attributes.some((item) =>
    /^(?:as|component)=\{/.test(file.text.slice(item.start, item.start + 11)),
  );
  const props = path && once(() => optionsFor(file, handsOn ? NONE : callee, call, 0));
  const entry = (item: JSXAttributeItem): TermId => {
    if (item.type === 'JSXSpreadAttribute') return file.term(['spread', expression(file, item.argument, place, props)]);
    const name = file.text.slice(item.name.start, item.name.end);
    // React takes `key` for itself, and the attributes of a built-in element are the browser's.
    const isProp = path && name !== 'key';
    if (!isProp) file.local(item.name.start);
    // The `label` of `aria-label` is a part of the browser's name, on a component too.
    if (name.startsWith('aria-')) file.local(item.name.start + 'aria-'.length);
    const expected = isProp ? setsMember(file, name, item.name, place, props) : handlerFor(file, opening?.name, name);
    const value = content(file, item.value, place, expected);
    return path ? file.term(['named', name, value]) : NONE;
  };
  const entries = opening?.attributes.map(entry) ?? [];
  if (opening && path) {
    const { name } = opening;
    tagNames(file, ...qualifierOf(file, name, callee), place);
    file.use('CALLS', call, place, name, name.type === 'JSXMemberExpression' ? name.property : name);
    const types = typeArguments(file, opening.typeArguments, place);
    file.fill(call, ['call', callee, [file.term(['object', entries])], types]);
  }
  const children: Expected = props && (() => file.member(props(), 'children', Space.value));
  for (const child of node.children) content(file, child, place, children);
  if (closing && path) tagNames(file, closing.name, callee, place);
  for (const tag of path ? [] : [opening, closing]) if (tag) file.local(tag.name.start);
  return NONE;
}
