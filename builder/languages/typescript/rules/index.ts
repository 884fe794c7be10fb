import type { ProjectState, Rules } from '../../../link/api.ts';
import { ask, isScript, type Project } from './check/check.ts';
import { questionsOf } from './check/questions.ts';
import { Globals } from './globals.ts';
import { Resolver } from './project/resolver.ts';
import { semanticsOf } from './semantics.ts';

export interface TypeScriptState extends ProjectState {
  /** What the checker is started from. */
  project: Project;
}

const IDS = { script: 'scope', statics: 'scope', augments: 'term', parent: 'term', guarded: 'term' } as const;

export const rules: Rules = {
  project(tree, linker, report): TypeScriptState {
    const resolver = new Resolver(tree, report);
    const units = linker.units.filter(({ language }) => language.name === 'typescript');
    const project = { tree, linker, resolver, units };
    const globals = new Globals(linker, resolver.packages, units);
    return {
      project,
      semantics: semanticsOf(linker, resolver, globals, units),
      manifests: resolver.packages.manifests,
      reuse: { ids: IDS, layout: () => globals.layout() },
      check: (open, { tree: source, answered }) =>
        ask({ ...project, tree: source, answered }, questionsOf(linker, units.filter(isScript), open)),
    };
  },
};
