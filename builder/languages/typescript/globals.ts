import type { ScopeId } from '../../facts/facts.ts';
import type { Linker } from '../../link/linker.ts';
import { combine } from '../../link/scopes.ts';
import type { Unit } from '../../link/unit.ts';
import { external, type Value } from '../../link/values.ts';
import { isRuntimeGlobal } from './library.ts';
import type { Packages } from './project/packages.ts';
import { folderOf, within } from './project/paths.ts';

interface Provider {
  unit: Unit;
  scope: ScopeId;
  /** A script's top level, which only other scripts are taken to share. */
  script: boolean;
}

/** The names that no scope of a file binds. */
export class Globals {
  private readonly providers = new Map<string, Provider[]>();

  constructor(
    private readonly linker: Linker,
    private readonly packages: Packages,
    units: readonly Unit[],
  ) {
    for (const unit of units) {
      const top = unit.module.decl.extra?.script;
      if (typeof top === 'number') this.add({ unit, scope: top, script: !/\.d\.[cm]?ts$/.test(unit.path) });
      for (const { extra, members } of unit.facts.decls)
        if (extra?.global && members !== undefined) this.add({ unit, scope: members, script: false });
    }
  }

  find(name: string, space: number, from: Unit): Value | undefined {
    const providers = this.providers.get(name) ?? [];
    const meaning = ({ unit, scope }: Provider): Value[] =>
      [this.linker.scopes.bound(unit, scope, name, space) ?? []].flat();
    const [stub] = providers.filter(({ unit }) => unit.library).flatMap(meaning);
    if (stub) return stub;
    if (isRuntimeGlobal(name)) return external(name);
    return combine(providers.filter((provider) => this.reaches(provider, from)).flatMap(meaning));
  }

  private add(provider: Provider): void {
    for (const name of new Set(provider.unit.facts.scopes[provider.scope]?.bindings.map(([bound]) => bound))) {
      if (!this.providers.get(name)?.push(provider)) this.providers.set(name, [provider]);
    }
  }

  private reaches({ unit, script }: Provider, from: Unit): boolean {
    if (script) return from.module.decl.extra?.script !== undefined && folderOf(unit.path) === folderOf(from.path);
    return within(this.packages.around(folderOf(unit.path))[0]?.folder ?? '', from.path) !== undefined;
  }
}
