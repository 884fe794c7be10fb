// jsonc-parser's own `modify` reformats the lines around an edit and drops the comments beside a removed value.
import { isDeepStrictEqual } from 'node:util';
import {
  createScanner,
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { isTable } from '../../src/common/agent-clients.ts';
import { type Format, newlineOf, type Path, valueAt } from './format.ts';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = ''): string =>
  text.slice(0, from) + added + text.slice(to);
const indentAt = (text: string, at: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1))?.[0] ?? '';
const unitOf = (text: string): string => /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';

/** The offset of the comma that follows a node, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

const written = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, unitOf(text)).replaceAll('\n', newlineOf(text) + indent);

function append(text: string, parent: Node, key: string | number, value: unknown): string {
  if (parent.type !== (typeof key === 'number' ? 'array' : 'object')) {
    throw new Error(
      `it has ${JSON.stringify(text.slice(parent.offset, endOf(parent)).slice(0, 20))} where ${key} belongs`,
    );
  }
  const last = parent.children?.at(-1);
  const name = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
  const inside = text.slice(parent.offset, endOf(parent) - 1);
  const at = parent.offset + inside.trimEnd().length;
  const [outer, newline] = [indentAt(text, parent.offset), newlineOf(text)];
  const indent = outer + unitOf(text);
  const multiline = text.slice(at, endOf(parent)).includes('\n');
  const item =
    last && !multiline
      ? ` ${name}${JSON.stringify(value)}`
      : `${newline}${indent}${name}${written(text, value, indent)}`;
  if (!last)
    return multiline ? splice(text, at, at, item) : splice(text, at, endOf(parent) - 1, item + newline + outer);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${item},`);
  return splice(splice(text, at, at, item), endOf(last), endOf(last), ',');
}

function put(text: string, path: Path, value: unknown): string {
  const root = parseTree(text, [], OPTIONS);
  if (!root) return put(`${text}${/[^\n]$/.test(text) ? newlineOf(text) : ''}{}${newlineOf(text)}`, path, value);
  const node = findNodeAtLocation(root, [...path]);
  if (node) return splice(text, node.offset, endOf(node), written(text, value, indentAt(text, node.offset)));
  const [outer, key = ''] = [path.slice(0, -1), path.at(-1)];
  const parent = findNodeAtLocation(root, outer);
  return parent
    ? append(text, parent, key, value)
    : put(text, outer, typeof key === 'number' ? [value] : { [key]: value });
}

function remove(text: string, path: Path): string {
  const root = parseTree(text, [], OPTIONS);
  const found = root && findNodeAtLocation(root, [...path]);
  const item = found?.parent?.type === 'property' ? found.parent : found;
  const parent = item?.parent;
  if (!item || !parent) return text;
  const around = text.slice(parent.offset, item.offset) + text.slice(endOf(item), endOf(parent));
  if (/^.[\s,]*.$/.test(around)) {
    return path.length > 1 ? remove(text, path.slice(0, -1)) : splice(text, parent.offset + 1, endOf(parent) - 1);
  }
  const before = parent.children?.[parent.children.indexOf(item) - 1];
  const [own, previous] = [commaAfter(text, item), before && commaAfter(text, before)];
  const rest = own === undefined ? text : splice(text, own, own + 1);
  // The line break before it may end a comment, so it goes only if another follows.
  const alone = /^[ \t]*\r?\n/.test(rest.slice(endOf(item)));
  const lead = (alone ? /(\r?\n)?[ \t]*$/ : /[ \t]*$/).exec(text.slice(0, item.offset))?.[0] ?? '';
  const cut = splice(rest, item.offset - lead.length, endOf(item));
  return own === undefined && previous !== undefined ? splice(cut, previous, previous + 1) : cut;
}

/** JSON, with the comments and trailing commas that editors allow. */
export const json: Format = {
  parse(text) {
    const errors: ParseError[] = [];
    const config: unknown = parse(text, errors, OPTIONS);
    const [fault] = errors;
    if (fault)
      throw new Error(`line ${text.slice(0, fault.offset).split('\n').length}: ${printParseErrorCode(fault.error)}`);
    if (config === undefined || isTable(config)) return config ?? {};
    throw new Error('it does not hold a JSON object');
  },
  set(text, path, value) {
    const edited = put(text, path, value);
    if (isDeepStrictEqual(valueAt(json.parse(edited), path), value)) return edited;
    throw new Error(`a key on the way to ${path.join('.')} stands twice`);
  },
  remove,
};
