import type { Rules } from '../../../link/api.ts';
import type { JvmState } from '../../java/rules/index.ts';
import { library } from './library.ts';
import { kotlinSemantics } from './semantics.ts';

export const rules: Rules = {
  library,
  project: (_tree, linker, _report, { packages }: JvmState) => ({
    manifests: [],
    semantics: kotlinSemantics(linker, packages),
  }),
};
