import type { Rules } from '../../../link/api.ts';
import { jvmOf } from '../../java/rules/index.ts';
import { library } from './library.ts';
import { kotlinSemantics } from './semantics.ts';

export const rules: Rules = {
  library,
  project(tree, linker, report) {
    const { manifests, packages } = jvmOf(tree, linker, report);
    return { manifests, semantics: kotlinSemantics(linker, packages) };
  },
};
