import { jvmOf } from '../../java/rules.ts';
import type { Rules } from '../../language.ts';
import { library } from './library.ts';
import { kotlinSemantics } from './semantics.ts';

export const rules: Rules = {
  library,
  project(tree, linker, report) {
    const { manifests, packages } = jvmOf(tree, linker, report);
    return { manifests, semantics: kotlinSemantics(linker, packages) };
  },
};
