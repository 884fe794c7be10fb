import { Space } from '../../../facts/facts.ts';
import type { Linker, Relation, Unit } from '../../../link/api.ts';
import { isTestFile, type Packages } from './packages.ts';
import { declarationOf } from './selection.ts';

function* twinsOf(linker: Linker, packages: Packages, unit: Unit, plain: Unit): Generator<Relation> {
  for (const [id, { kind, label, name }] of unit.facts.decls.entries()) {
    if (kind !== 'function' || !label) continue;
    const from = unit.symbol(id);
    const owner = linker.types.ownerOf(from);
    const usual = linker.members.find(packages.around(plain), owner?.decl.name ?? name, Space.any, plain);
    const to = declarationOf(owner && usual ? linker.members.find(usual, name, Space.any, plain) : usual);
    if (to && to !== from && to.decl.label === label) yield { type: 'OVERRIDES', from, to, by: 'build-tag' };
  }
}

/**
 * Links a function for another platform to its twin in the usual build, as an override, so that it shares the callers.
 */
export function* variants(linker: Linker, packages: Packages): Generator<Relation> {
  for (const files of packages.byFolder.values()) {
    const sources = files.filter(({ path }) => !isTestFile(path));
    const plain = sources.find((unit) => packages.constraints.isUsual(unit));
    for (const unit of sources) {
      const { package: name, constraint = '' } = unit.module.decl.extra ?? {};
      if (!plain || packages.constraints.isUsual(unit) || /\bignore\b/.test(String(constraint))) continue;
      if (name === plain.module.decl.extra?.package) yield* twinsOf(linker, packages, unit, plain);
    }
  }
}
