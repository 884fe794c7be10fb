import type { ProjectState, Rules } from '../../../link/api.ts';
import { ask, isScript, type Project } from './check/check.ts';
import { questionsOf } from './check/questions.ts';
import { Resolver } from './project/resolver.ts';
import { semanticsOf } from './semantics.ts';

export interface TypeScriptState extends ProjectState {
  /** What the checker is started from. */
  project: Project;
}

export const rules: Rules = {
  project(tree, linker, report): TypeScriptState {
    const resolver = new Resolver(tree, report);
    const units = linker.units.filter(({ language }) => language.name === 'typescript');
    const project = { tree, linker, resolver, units };
    return {
      project,
      semantics: semanticsOf(linker, resolver, units),
      manifests: resolver.packages.manifests,
      check: (open) => ask(project, questionsOf(linker, units.filter(isScript), open)),
    };
  },
};
