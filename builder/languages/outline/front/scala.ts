import type { Node } from 'web-tree-sitter';
import type { FrontEnd } from '../../../link/api.ts';
import { frontEndBy } from './query.ts';

const query = `
(package_clause name: (_) @name) @package
(package_object name: (_) @name) @package
(class_definition name: (_) @name) @Class
(object_definition name: (_) @name) @Class
(trait_definition name: (_) @name) @Trait
(enum_definition name: (_) @name) @Enum
(simple_enum_case name: (_) @name) @EnumMember
(full_enum_case name: (_) @name) @EnumMember
(type_definition name: (_) @name) @TypeAlias
(given_definition name: (_) @name body: (with_template_body)) @Class
(given_definition name: (_) @name) @Variable
(function_definition name: (_) @name (#eq? @name "this")) @Constructor
(function_definition name: (_) @name) @Function
(function_declaration name: (_) @name) @Function
(val_definition pattern: [(identifier) @name (identifiers (identifier) @name)]) @Variable
(var_definition pattern: [(identifier) @name (identifiers (identifier) @name)]) @Variable
(val_declaration name: (_) @name) @Variable
(var_declaration name: (_) @name) @Variable
(class_parameter ["val" "var"] name: (_) @name) @Variable
(class_definition "case" (class_parameters (class_parameter name: (_) @name) @Variable))
(given_definition !name) @local
[(block) (indented_block) (case_block) (indented_cases) (instance_expression)] @local
[(comment) (block_comment)] @comment`;

/** A companion object shares its name with a class, and overloads differ in their parameters' types. */
function suffix(declaration: Node): string | undefined {
  if (declaration.type === 'object_definition') return '(object)';
  if (!declaration.type.startsWith('function')) return undefined;
  const parameters = declaration.childrenForFieldName('parameters').flatMap((list) => list.namedChildren);
  const types = parameters.flatMap((parameter) => parameter.childForFieldName('type')?.text ?? []);
  return `(${types.join().replace(/\s+/g, '')})`;
}

const visibility = (before: string): string => /\b(private|protected)\b/.exec(before)?.[1] ?? 'public';

export const loadFrontEnd = (): Promise<FrontEnd> => frontEndBy({ grammar: 'scala', query, suffix, visibility });
