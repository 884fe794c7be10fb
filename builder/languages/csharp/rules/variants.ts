import { groupBy } from '../../../../src/common/collections.ts';
import type { Linker, Relation } from '../../../link/api.ts';

/** Calls go to a member in the usual branch of an `#if`. One in another branch overrides it, to share its callers. */
export function* variants(linker: Linker): Generator<Relation> {
  for (const unit of linker.units) {
    if (unit.language.name !== 'csharp' || !unit.facts.decls.some(({ extra }) => extra?.otherBuild)) continue;
    const members = unit.facts.decls.flatMap(({ kind, label }, id) =>
      label && kind === 'function' ? unit.symbol(id) : [],
    );
    for (const alike of groupBy(members, (member) => linker.keys.base(member) + member.decl.suffix).values()) {
      const to = alike.find(({ decl }) => !decl.extra?.otherBuild);
      for (const from of alike)
        if (to && from.decl.extra?.otherBuild) yield { type: 'OVERRIDES', from, to, by: 'build-tag' };
    }
  }
}
