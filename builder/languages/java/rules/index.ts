import type { ProjectState, Rules } from '../../../link/api.ts';
import { readGradle } from '../../../manifests/gradle.ts';
import { readMaven } from '../../../manifests/maven.ts';
import { JDK_NAMES } from './jdk-names.ts';
import { JvmPackages } from './packages.ts';
import { javaSemantics } from './semantics.ts';

/** The packages of a tree are indexed once, for all the languages of the JVM. */
export interface JvmState extends ProjectState {
  packages: JvmPackages;
}

export const rules: Rules = {
  project(tree, linker, report): JvmState {
    const manifests = [...readMaven(tree, report), ...readGradle(tree, report)];
    const packages = new JvmPackages(linker, manifests, JDK_NAMES);
    const reuse = { ids: { standsFor: 'term' } as const, layout: () => packages.layout() };
    return { manifests, packages, semantics: javaSemantics(linker, packages), reuse };
  },
};
