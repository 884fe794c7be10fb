import type { FrontEnd } from '../../../link/api.ts';
import { frontEndBy } from './query.ts';

const FUNCTION = '(function_definition parameters: (_) @head)';

const query = `
(function_declaration name: (method_index_expression) @name parameters: (_) @head) @Method
(function_declaration name: (_) @name parameters: (_) @head) @Function
(assignment_statement (variable_list . [(identifier) (dot_index_expression)] @name .)
  (expression_list . ${FUNCTION})) @Function
(field . name: (identifier) @name value: ${FUNCTION}) @Function
(chunk (variable_declaration (assignment_statement (variable_list (identifier) @name)
  (expression_list . (_) @value)) (#not-match? @value "^require[^A-Za-z0-9_]")) @Variable)
(chunk (assignment_statement (variable_list . [(identifier) (dot_index_expression)] @name .)
  (expression_list . (table_constructor))) @Variable)
(arguments (table_constructor) @local)
(comment) @comment`;

const visibility = (before: string): string => (/^local\b/.test(before) ? 'private' : 'public');

export const loadFrontEnd = (): Promise<FrontEnd> =>
  frontEndBy({ grammar: 'lua', query, commentMarks: /^-{2,}(?:\[=*\[)?|(?:--)?\]=*\]$/g, visibility });
