import type { Node } from 'web-tree-sitter';
import type { FrontEnd } from '../../../link/api.ts';
import { frontEndBy } from './query.ts';

const NAMED = `[(identifier) @name (call target: (identifier) @name)]`;
const HEAD = `[(identifier) @name (call target: (identifier) @name) (binary_operator left: ${NAMED} operator: "when")]`;
const attribute = (name: string, text: string): string => `(unary_operator operator: "@" operand:
  (call target: (identifier) @word (arguments [(string . (quoted_content) ${text}) (sigil (quoted_content) ${text})]))
  (#eq? @word "${name}"))`;

const query = `
(call target: (identifier) @word (arguments . [(alias) @name (dot right: (alias) @name)]) @head
  (#eq? @word "defmodule")) @Module
(call target: (identifier) @word (arguments . (alias) @name) @head (#eq? @word "defimpl")) @Module
(call target: (identifier) @word (arguments . (alias) @name) @head (#eq? @word "defprotocol")) @Interface
(call target: (identifier) @word (arguments . ${HEAD} @head) (#match? @word "^def(p|n|np|delegate)?$")) @Function
(call target: (identifier) @word (arguments . ${HEAD} @head) (#match? @word "^def(macro|guard)p?$")) @Macro
(call target: (identifier) @word (arguments . (string . (quoted_content) @title .) @head) (do_block)
  (#any-of? @word "test" "describe")) @Function
(unary_operator operator: "@" operand: (call target: (identifier) @word
  (arguments (binary_operator left: ${NAMED} operator: "::"))) (#any-of? @word "type" "typep" "opaque")) @TypeAlias
(unary_operator operator: "@" operand: (call target: (identifier) @word
  (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)
    (binary_operator left: ${NAMED} operator: "::")]))) (#any-of? @word "callback" "macrocallback")) @Function
(unary_operator operator: "@" operand: (call target: (identifier) @word)
  (#any-of? @word "doc" "typedoc" "spec" "impl" "deprecated" "tag")) @attribute
${attribute('doc', '@doc')} @attribute
${attribute('typedoc', '@doc')} @attribute
${attribute('moduledoc', '@about')}
(comment) @comment`;

/** A function's arity, or the type that a protocol is implemented for. */
function suffix(_: Node, head: Node | undefined): string | undefined {
  if (head?.type === 'arguments') return /\bfor:\s*([\w.]+)/.exec(head.text)?.[1]?.replace(/.+/, '($&)');
  const call = head?.type === 'binary_operator' ? head.childForFieldName('left') : head;
  if (call?.type !== 'call' && call?.type !== 'identifier') return undefined;
  const parameters = call.namedChildren.find(({ type }) => type === 'arguments')?.namedChildren ?? [];
  return `(${parameters.filter(({ type }) => type !== 'comment').length})`;
}

const visibility = (before: string): string => (/^(?:def\w*p|@typep)\b/.test(before) ? 'private' : 'public');

export const loadFrontEnd = (): Promise<FrontEnd> =>
  frontEndBy({ grammar: 'elixir', query, commentMarks: /^#+/, suffix, visibility, hasClauses: true });
