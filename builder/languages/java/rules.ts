import { readGradle } from '../../manifests/gradle.ts';
import { readMaven } from '../../manifests/maven.ts';
import type { Rules } from '../language.ts';
import { JDK_NAMES } from './jdk-names.ts';
import { library } from './library.ts';
import { JvmPackages } from './packages.ts';
import { javaSemantics } from './semantics.ts';

export const rules: Rules = {
  library,
  project(tree, linker, report) {
    const manifests = [...readMaven(tree, report), ...readGradle(tree, report)];
    return { manifests, semantics: javaSemantics(linker, new JvmPackages(linker, manifests, JDK_NAMES)) };
  },
};
