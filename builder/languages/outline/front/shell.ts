import type { FrontEnd } from '../../../link/api.ts';
import { frontEndBy } from './query.ts';

// Variables are left out. Most are settings that many scripts assign, so that no one line is their declaration.
const query = `
(function_definition name: (_) @title) @Function
((comment) @comment (#not-match? @comment "^#(!| *shellcheck )"))`;

export const loadFrontEnd = (): Promise<FrontEnd> => frontEndBy({ grammar: 'bash', query, commentMarks: /^#+/ });
