import type { Rules } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { ask, isScript, type Project } from './check/check.ts';
import { questionsOf } from './check/questions.ts';
import { LIBRARY, PACKAGE_STUBS } from './library.ts';
import { Resolver } from './project/resolver.ts';
import { semanticsOf } from './semantics.ts';

/** What `project` read, for `check` to go on from. */
export const projects = new WeakMap<Tree, Project>();

export const rules: Rules = {
  library: { 'lib.d.ts': LIBRARY, ...PACKAGE_STUBS },
  project(tree, linker, report) {
    const resolver = new Resolver(tree, report);
    const units = linker.units.filter(({ language }) => language.name === 'typescript');
    projects.set(tree, { tree, linker, resolver, units });
    return { semantics: semanticsOf(linker, resolver, units), manifests: resolver.packages.manifests };
  },
  async check(tree, open) {
    const project = projects.get(tree);
    if (!project) throw new Error('the checker was asked about a tree that has not been linked');
    return ask(project, questionsOf(project.linker, project.units.filter(isScript), open));
  },
};
