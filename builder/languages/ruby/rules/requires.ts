// Finds the file that a `require` loads.
import { posix } from 'node:path';
import { append, remembered } from '../../../../src/common/collections.ts';
import { importsOf } from '../../../facts/packed.ts';
import { external, type Linker, NO_MODULE, symbolValue, type Unit, type Value } from '../../../link/api.ts';

/** The folders that gems, test runners and Rails put on the load path. */
const LOAD_FOLDER = /(?:^|\/)(?:lib|test|spec|app\/[^/]+)\//g;

export class Requires {
  /** Files by their path within a folder of the load path, each with the folder of its project. */
  private readonly byFeature = new Map<string, [project: string, unit: Unit][]>();
  private readonly reached = new Map<Unit, Set<Unit>>();

  constructor(
    private readonly linker: Linker,
    units: readonly Unit[],
  ) {
    for (const unit of units)
      for (const { index, 0: folder } of unit.path.matchAll(LOAD_FOLDER)) {
        const feature = unit.path.slice(index + folder.length).replace(/\.rb$/, '');
        append(this.byFeature, feature, [index ? `${unit.path.slice(0, index)}/` : '', unit]);
      }
  }

  find(specifier: string, from: Unit): Value {
    const unit = this.unitOf(specifier, from);
    if (unit) return symbolValue(this.linker, unit.module);
    return this.isOutside(specifier, from) ? external(specifier) : NO_MODULE;
  }

  /** Whether no other file of the tree can be what a `require` loads. */
  isOutside(specifier: string, from: Unit): boolean {
    return !specifier.startsWith('.') && !this.byFeature.get(specifier)?.some(([, unit]) => unit !== from);
  }

  /** Whether loading one file loads another. */
  loads(from: Unit, wanted: Unit): boolean {
    const all = remembered(this.reached, from, () => {
      const found = new Set([from]);
      for (const unit of found)
        for (const specifier of importsOf(unit.facts)) found.add(this.unitOf(specifier, unit) ?? from);
      return found;
    });
    return all.has(wanted);
  }

  private unitOf(specifier: string, from: Unit): Unit | undefined {
    if (specifier.startsWith('.')) {
      const path = posix.join(posix.dirname(from.path), specifier);
      return this.linker.unit(`${path}.rb`) ?? this.linker.unit(path);
    }
    // A file that requires its own name means the library that it wraps.
    const all = (this.byFeature.get(specifier.replace(/\.rb$/, '')) ?? []).filter(([, unit]) => unit !== from);
    const own = all.filter(([project]) => from.path.startsWith(project)).sort(([a], [b]) => b.length - a.length);
    const gems = all.filter(([project, { path }]) => path.startsWith(`${project}lib/`));
    return (own[0] ?? (gems.length === 1 ? gems[0] : undefined))?.[1];
  }
}
