import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import type { Sym } from '../../../link/api.ts';

const SPEC_FOLDER = /(?:^|\/)(?:spec|features\/(?:step_definitions|support))\/|(?:^|\/)features\/step_definitions\.rb$/;
const TEST_NAME = /_(?:spec|test)\.rb$|(?:^|\/)test_\w+\.rb$/;

const inTests = (path: string): boolean => SPEC_FOLDER.test(path) || inTestFolder(path);

/** A gem's `lib/rack/test/` and a model such as `app/models/ab_test.rb` are production code, whatever they are called. */
export function isTestPath(path: string): boolean {
  if (TEST_NAME.test(path)) return inTests(path) || path.endsWith('_spec.rb') || !/(?:^|\/)(?:app|lib)\//.test(path);
  return inTests(path.replace(/(^|\/)lib\/.*/, '$1'));
}

export const isTest = ({ unit }: Sym): boolean => !unit.library && isTestPath(unit.path);
