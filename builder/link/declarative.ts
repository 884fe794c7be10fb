import { inTestFolder } from '../source/test-paths.ts';
import type { Semantics } from './semantics.ts';
import { NO_MODULE } from './values.ts';

/** For files that hold no code. Each is keyed by its path, and what it declares follows that after `::`. */
export const declarative: Semantics = {
  separator: '.',
  packages: true,
  moduleKey: ({ path }) => path,
  keyOf: ({ parent, unit, decl }) => (parent?.id === 0 ? `${unit.path}::${decl.name}` : undefined),
  isTest: inTestFolder,
  module: () => NO_MODULE,
  global: () => undefined,
  literals: {},
  overloads: 'first',
};
