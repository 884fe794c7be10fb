import type { Rules } from '../language.ts';
import { typescript } from './index.ts';
import { LIBRARY } from './library.ts';
import { Resolver } from './project/resolver.ts';
import { semanticsOf } from './semantics.ts';

export const rules: Rules = {
  library: { 'lib.d.ts': LIBRARY },
  project(tree, linker, report) {
    const resolver = new Resolver(tree, report);
    const units = linker.units.filter(({ language }) => language.rules === typescript.rules);
    return { semantics: semanticsOf(linker, resolver, units), manifests: resolver.packages.manifests };
  },
};
