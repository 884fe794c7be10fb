import type { Node } from 'web-tree-sitter';
import type { FrontEnd } from '../../../link/api.ts';
import { frontEndBy } from './query.ts';

/** The grammar also calls a function's return type its name. */
const IS_OPERATOR = '(#not-match? @name "[A-Za-z_()]")';

const query = `
(class_declaration "extension" name: (_) @name) @extension
(class_declaration "struct" name: (_) @name) @Struct
(class_declaration "enum" name: (_) @name) @Enum
(class_declaration ["class" "actor"] name: (_) @name) @Class
(protocol_declaration name: (_) @name) @Interface
(typealias_declaration "typealias" . (_) @name) @TypeAlias
(associatedtype_declaration "associatedtype" . (_) @name) @TypeAlias
(function_declaration name: (simple_identifier) @name) @Function
(function_declaration name: _ @name ${IS_OPERATOR}) @Function
(protocol_function_declaration name: (simple_identifier) @name) @Function
(protocol_function_declaration name: _ @name ${IS_OPERATOR}) @Function
(init_declaration "init" @name) @Constructor
(deinit_declaration "deinit" @name) @Function
(subscript_declaration "subscript" @name (_) @head . (computed_property)) @Function
(property_declaration (pattern (simple_identifier) @name) (type_annotation) @head . (computed_property)) @Property
(property_declaration (pattern [(simple_identifier) @name (pattern (simple_identifier) @name)])) @Variable
(protocol_property_declaration (pattern (simple_identifier) @name)) @Property
(enum_entry name: (simple_identifier) @name) @EnumMember
(statements) @local
[(comment) (multiline_comment)] @comment`;

/** The labels of the arguments, as in Swift's own `move(_:to:)`. */
function suffix({ type, namedChildren }: Node): string | undefined {
  if (!/function|init|subscript/.test(type)) return undefined;
  const parameters = namedChildren.filter((child) => child.type === 'parameter');
  return `(${parameters.map((parameter) => `${parameter.firstNamedChild?.text}:`).join('')})`;
}

const visibility = (before: string): string | undefined =>
  /\b(open|public|package|internal|fileprivate|private)\s/.exec(before)?.[1];

/** The grammar allows `#if` in few places, so all branches are read as one text. It also lacks `(unsafe)` and `()`. */
const respell = (text: string): string =>
  text
    .replace(/^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*|(?<=nonisolated)\(unsafe\)/gm, (part) =>
      ' '.repeat(part.length),
    )
    .replace(/(?<=\(|[:,] )\(\)(?=[,)])/g, '_v');

export const loadFrontEnd = (): Promise<FrontEnd> =>
  frontEndBy({ grammar: 'swift', query, respell, suffix, visibility });
