// Flask-Login's `current_user` is a proxy for what the function under `@manager.user_loader` returns.
import { Space } from '../facts/facts.ts';
import { type Linker, NO_BINDINGS, type StartFramework, type Sym, unionOf } from '../link/api.ts';

function loadersIn(linker: Linker): Sym[] {
  return linker.units.flatMap((unit) =>
    unit.facts.decls.flatMap(({ decorators }, id) => {
      const terms = (decorators ?? []).map((decorator) => unit.facts.terms[decorator]);
      return terms.some((term) => term?.[0] === 'member' && term[2] === 'user_loader') ? unit.symbol(id) : [];
    }),
  );
}

export const start: StartFramework = (linker) => {
  const loaders = loadersIn(linker);
  for (const { unit } of loaders) linker.reads.restsOn(unit);
  return {
    layout: () => loaders.map(({ unit }) => unit.path),
    member(of, name, _usual, from) {
      if (of.kind !== 'external' || of.key !== 'flask_login.current_user') return undefined;
      const user = unionOf(loaders.map((symbol) => linker.calls.returnOf({ symbol, bindings: NO_BINDINGS })));
      return user.kind === 'instance' ? linker.members.find(user, name, Space.any, from) : undefined;
    },
  };
};
