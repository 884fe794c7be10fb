import { readGradle } from '../../manifests/gradle.ts';
import type { Manifest } from '../../manifests/manifest.ts';
import { readMaven } from '../../manifests/maven.ts';
import type { Problem, Tree } from '../../tree.ts';
import type { Rules } from '../language.ts';
import { JDK_NAMES } from './jdk-names.ts';
import { library } from './library.ts';
import { JvmPackages } from './packages.ts';
import { javaSemantics } from './semantics.ts';

export const readBuilds = (tree: Tree, report: (problem: Problem) => void): Manifest[] => [
  ...readMaven(tree, report),
  ...readGradle(tree, report),
];

export const rules: Rules = {
  library,
  project(tree, linker, report) {
    const manifests = readBuilds(tree, report);
    return { manifests, semantics: javaSemantics(linker, new JvmPackages(linker, manifests, JDK_NAMES)) };
  },
};
