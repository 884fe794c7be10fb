import type { Rules } from '../../../link/api.ts';
import { readDotnetProjects } from '../../../manifests/csproj.ts';
import { Namespaces } from './namespaces.ts';
import { Projects } from './projects.ts';
import { csharpSemantics } from './semantics.ts';

export const rules: Rules = {
  projectImports: (tree) => readDotnetProjects(tree, () => {}).flatMap(({ usings }) => usings.map(({ name }) => name)),
  project(tree, linker, report) {
    const projects = readDotnetProjects(tree, report);
    return {
      manifests: projects.map(({ manifest }) => manifest),
      semantics: csharpSemantics(linker, new Namespaces(linker, new Projects(projects, linker.units))),
    };
  },
};
