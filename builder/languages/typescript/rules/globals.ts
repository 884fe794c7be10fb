import { append } from '../../../../src/common/collections.ts';
import { folderOf } from '../../../../src/common/paths.ts';
import { type ScopeId, Space } from '../../../facts/facts.ts';
import { combine, external, type Linker, type Unit, type Value } from '../../../link/api.ts';
import { PAGE_FILE } from '../front/vocabulary.ts';
import type { Packages } from './project/packages.ts';
import { within } from './project/paths.ts';
import { isRuntimeGlobal } from './runtime-globals.ts';

interface Provider {
  unit: Unit;
  scope: ScopeId;
  /** Whether this is the top level of a plain script, whose names count only for other scripts in its folder. */
  script: boolean;
}

/** Resolves the names that no scope of a file binds: the platform's, and those that the tree declares globally. */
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
    const stub = this.declared(name, space, ({ unit }) => unit.library);
    if (stub) return stub;
    if (isRuntimeGlobal(name)) return external(name);
    // Code that compiles declares each of its types, so one that the tree lacks is the platform's.
    return this.ambient(name, space, from) ?? (space & Space.value ? undefined : external(name));
  }

  /** Finds what the tree itself declares globally under a name, including additions to a type of the platform. */
  ambient(name: string, space: number, from: Unit): Value | undefined {
    return this.declared(name, space, (provider) => !provider.unit.library && this.reaches(provider, from));
  }

  /** The files of the tree that provide each name to others. */
  layout(): unknown[] {
    const isShared = ({ unit }: Provider): boolean => !unit.library && !PAGE_FILE.test(unit.path);
    return [...this.providers].flatMap(([name, all]) =>
      all.filter(isShared).map(({ unit, script }) => [name, unit.path, script]),
    );
  }

  private declared(name: string, space: number, counts: (provider: Provider) => boolean): Value | undefined {
    const providers = this.providers.get(name)?.filter(counts) ?? [];
    return combine(providers.flatMap(({ unit, scope }) => this.linker.scopes.bound(unit, scope, name, space) ?? []));
  }

  private add(provider: Provider): void {
    for (const name of new Set(provider.unit.facts.scopes[provider.scope]?.bindings.map(([bound]) => bound))) {
      append(this.providers, name, provider);
    }
  }

  private reaches({ unit, script }: Provider, from: Unit): boolean {
    // No other file loads a page, so its scripts' names are its own.
    if (PAGE_FILE.test(unit.path)) return unit === from;
    if (script) return from.module.decl.extra?.script !== undefined && folderOf(unit.path) === folderOf(from.path);
    // A module's `declare global` holds wherever that module is loaded, which may be in any package.
    if (unit.module.decl.extra?.script === undefined) return true;
    return within(this.packages.around(folderOf(unit.path))[0]?.folder ?? '', from.path) !== undefined;
  }
}
