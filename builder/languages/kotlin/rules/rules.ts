import { JDK_NAMES } from '../../java/jdk-names.ts';
import { JvmPackages } from '../../java/packages.ts';
import { readBuilds } from '../../java/rules.ts';
import type { Rules } from '../../language.ts';
import { library } from './library.ts';
import { kotlinSemantics } from './semantics.ts';

export const rules: Rules = {
  library,
  project(tree, linker) {
    // Java's rules, which load with these, report the builds and their faults.
    const builds = readBuilds(tree, () => {});
    return { manifests: [], semantics: kotlinSemantics(linker, new JvmPackages(linker, builds, JDK_NAMES)) };
  },
};
