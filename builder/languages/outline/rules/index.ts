import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { declarative, type Rules, type Semantics } from '../../../link/api.ts';

export interface Conventions {
  /** The paths of test files, beside the folders that hold tests in any language. */
  tests: RegExp;
  /** Code states its own packages or modules, so a key is `shop.Cart` where it would be `path::Cart`. */
  hasGlobalNames?: boolean;
}

const globalKey: Semantics['keyOf'] = ({ parent, unit, decl }) => (parent === unit.module ? decl.name : undefined);

export function rulesOf({ tests, hasGlobalNames }: Conventions): Rules {
  const semantics: Semantics = {
    ...declarative,
    keyOf: hasGlobalNames ? globalKey : declarative.keyOf,
    isTest: (path) => inTestFolder(path) || tests.test(path),
  };
  return { project: () => ({ semantics, manifests: [] }) };
}
