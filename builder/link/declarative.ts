import { inTestFolder } from '../../src/format/code/test-paths.ts';
import type { Semantics } from './semantics.ts';
import { NO_MODULE } from './values.ts';

/** The rules for files that hold no code. A file's key is its path, and a declaration's is `path::name`. */
export const declarative: Semantics = {
  separator: '.',
  packages: true,
  holdsNoCode: true,
  moduleKey: ({ path }) => path,
  keyOf: ({ parent, unit, decl }) => (parent === unit.module ? `${unit.path}::${decl.name}` : undefined),
  isTest: inTestFolder,
  module: () => NO_MODULE,
  global: () => undefined,
  literals: {},
  overloads: 'first',
};
