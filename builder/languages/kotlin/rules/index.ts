import type { Rules } from '../../../link/api.ts';
import type { JvmState } from '../../java/rules/index.ts';
import { kotlinSemantics } from './semantics.ts';

export const rules: Rules = {
  project: (_tree, linker, _report, { packages }: JvmState) => ({
    manifests: [],
    semantics: kotlinSemantics(linker, packages),
  }),
};
