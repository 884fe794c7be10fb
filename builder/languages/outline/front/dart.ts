import type { Node } from 'web-tree-sitter';
import type { FrontEnd } from '../../../link/api.ts';
import { frontEndBy } from './query.ts';

const CONSTRUCTOR = `[
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))]`;
const FUNCTION = `[
  (function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)
  (operator_signature [(binary_operator) "[]" "[]=" "~"] @name)]`;
const VARIABLES = `[
  (static_final_declaration_list (static_final_declaration . (identifier) @name))
  (initialized_identifier_list (initialized_identifier . (identifier) @name))]`;

const query = `
(class_definition name: (_) @name) @Class
(mixin_declaration (identifier) @name @head) @Trait
(extension_declaration name: (_) @name) @Extension
(extension_declaration !name class: (type_identifier) @name) @extension
(extension_type_declaration name: (_) @name) @Class
(enum_declaration name: (_) @name) @Enum
(enum_constant name: (_) @name) @EnumMember
(type_alias . (type_identifier) @name "=") @TypeAlias
(type_alias (type_identifier) @name . (formal_parameter_list)) @TypeAlias
((method_signature ${CONSTRUCTOR} @head) @Constructor . (function_body) @body)
(declaration ${CONSTRUCTOR} @head) @Constructor
((method_signature ${FUNCTION}) @Function . (function_body) @body)
(declaration ${FUNCTION}) @Function
(program ${FUNCTION} @Function . (function_body) @body)
(program ${FUNCTION} @Function)
(declaration ${VARIABLES}) @Variable
(program ${VARIABLES} @Variable)
(block) @local
(annotation) @attribute
[(comment) (documentation_comment)] @comment`;

/** A setter shares its name with a getter. */
const suffix = (declaration: Node): string | undefined =>
  [declaration, ...declaration.namedChildren].some(({ type }) => type === 'setter_signature') ? '(set)' : undefined;

const visibility = (_: string, name: string): string => (name.startsWith('_') ? 'private' : 'public');

/** The grammar lacks a library with no name. */
const respell = (text: string): string => text.replace(/^library;/m, (line) => ' '.repeat(line.length));

export const loadFrontEnd = (): Promise<FrontEnd> =>
  frontEndBy({ grammar: 'dart', query, respell, suffix, visibility });
