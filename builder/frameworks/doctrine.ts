// Doctrine's `getRepository(Entry::class)` gives the class that `#[Entity(repositoryClass: …)]` on `Entry` names.
import { callAt, EXTERNAL_RESULT, type StartFramework, type Sym, type Value } from '../link/api.ts';

export const start: StartFramework = (linker) => {
  /** Undefined for an entity that is known to have no repository of its own. */
  function repositoryOf({ unit, decl }: Sym): Value | undefined {
    for (const id of decl.decorators ?? []) {
      const call = callAt(unit, id);
      const attribute = linker.denote(unit, call?.callee ?? id);
      if (attribute.kind !== 'external' || attribute.key !== 'Doctrine.ORM.Mapping.Entity') continue;
      const named = call?.args.find(({ name, position }) => name === 'repositoryClass' || position === 0);
      if (!named) return undefined;
      const type = linker.evaluate(unit, named.term);
      return type.kind === 'type' ? linker.instantiate(type) : EXTERNAL_RESULT;
    }
    // A comment or a file of XML maps this entity, and may name a repository that cannot be seen here.
    return EXTERNAL_RESULT;
  }

  return {
    result(call) {
      const callee = call.unit.facts.terms[call.callee];
      if (callee?.[0] !== 'member' || callee[2] !== 'getRepository') return undefined;
      const method = linker.calls.callee(call).options[0]?.symbol;
      if (!method?.unit.library) return undefined;
      const entity = linker.evaluate(call.unit, call.args[0]?.term ?? -1);
      return entity.kind === 'type' ? repositoryOf(entity.symbol) : EXTERNAL_RESULT;
    },
  };
};
