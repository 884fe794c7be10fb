import type { Linker, Rules } from '../../../link/api.ts';
import { readGradle } from '../../../manifests/gradle.ts';
import type { Manifest } from '../../../manifests/manifest.ts';
import { readMaven } from '../../../manifests/maven.ts';
import type { Problem, Tree } from '../../../source/tree.ts';
import { JDK_NAMES } from './jdk-names.ts';
import { library } from './library.ts';
import { JvmPackages } from './packages.ts';
import { javaSemantics } from './semantics.ts';

interface Jvm {
  manifests: Manifest[];
  packages: JvmPackages;
}

const known = new WeakMap<Linker, Jvm>();

/** The builds and packages of a tree, read once for all the languages that share them. */
export function jvmOf(tree: Tree, linker: Linker, report: (problem: Problem) => void): Jvm {
  let jvm = known.get(linker);
  if (!jvm) {
    const manifests = [...readMaven(tree, report), ...readGradle(tree, report)];
    jvm = { manifests, packages: new JvmPackages(linker, manifests, JDK_NAMES) };
    known.set(linker, jvm);
  }
  return jvm;
}

export const rules: Rules = {
  library,
  project(tree, linker, report) {
    const { manifests, packages } = jvmOf(tree, linker, report);
    return { manifests, semantics: javaSemantics(linker, packages) };
  },
};
