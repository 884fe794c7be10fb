// The classes, functions and constants of a tree by their full names. PHP ignores case in all but constants' names.
import { posix } from 'node:path';
import { append } from '../../../../src/common/collections.ts';
import { importsOf } from '../../../facts/packed.ts';
import { external, type Linker, type Sym, symbolValue, type Unit, unionOf, type Value } from '../../../link/api.ts';
import type { ComposerPackage } from '../../../manifests/composer.ts';
import { foldersAbove } from '../../../manifests/each.ts';
import { FILE, Sought } from '../front/vocabulary.ts';

const indexKey = (namespace: string, name: string, space: number): string =>
  `${space} ${namespace.toLowerCase()} ${space === Sought.constant ? name : name.toLowerCase()}`;

export class Namespaces {
  private readonly declared = new Map<string, Sym[]>();
  /** Every namespace of the tree and those above it, in lower case. */
  private readonly known = new Set<string>();
  private readonly byFolder: Map<string, ComposerPackage>;

  constructor(
    private readonly linker: Linker,
    private readonly packages: readonly ComposerPackage[],
  ) {
    this.byFolder = new Map(packages.map((each) => [posix.dirname(each.file), each]));
    for (const unit of linker.units) {
      for (const [id, { kind, name, extra }] of unit.facts.decls.entries()) {
        const namespace = extra?.phpNamespace;
        if (namespace === undefined) continue;
        const space = kind === 'type' ? Sought.class : kind === 'function' ? Sought.function : Sought.constant;
        append(this.declared, indexKey(namespace, name, space), unit.symbol(id));
        const parts = unit.library ? [] : namespace.toLowerCase().split('.');
        for (const i of parts.keys()) this.known.add(parts.slice(0, i + 1).join('.'));
      }
    }
  }

  find(namespace: string, name: string, space: number, from: Unit): Value | undefined {
    const all = this.declared.get(indexKey(namespace, name, space));
    return all && unionOf(this.choose(all, from).map((symbol) => symbolValue(this.linker, symbol)));
  }

  /** What a full name means. A missing function or constant is only a guess, so that the global one outranks it. */
  member(namespace: string, name: string, space: number, from: Unit): Value {
    const key = namespace ? `${namespace}.${name}` : name;
    const found = this.find(namespace, name, space, from);
    if (found) return found;
    if (space !== Sought.class) return { ...external(key), guessed: true };
    return this.known.has(key.toLowerCase()) ? { kind: 'module', key, parts: [] } : external(key);
  }

  /** Narrows namesakes: to the file's own, its package's, the one that Composer would load, and those it includes. */
  private choose(all: readonly Sym[], from: Unit): readonly Sym[] {
    const tests: ((symbol: Sym) => boolean)[] = [
      // A global function that both the tree and PHP itself declare is a polyfill, which PHP's own outranks.
      ({ unit, decl }) => unit.library && !unit.path.includes('/') && decl.kind === 'function',
      ({ unit }) => !unit.library,
      ({ unit }) => unit === from,
      ({ unit }) => this.packageOf(unit) === this.packageOf(from),
      (symbol) => this.isAutoloaded(symbol),
      ({ unit }) => this.includes(from, unit),
      ({ unit }) => from.semantics.isTest(from.path) || !unit.semantics.isTest(unit.path),
    ];
    let left = all;
    for (const test of tests) {
      const kept = left.length > 1 ? left.filter(test) : left;
      if (kept.length) left = kept;
    }
    return left;
  }

  private packageOf({ path }: Unit): ComposerPackage | undefined {
    return foldersAbove(path)
      .map((folder) => this.byFolder.get(folder))
      .find(Boolean);
  }

  private isAutoloaded(symbol: Sym): boolean {
    const { path } = symbol.unit;
    const name = this.linker.keys.base(symbol).replaceAll('.', '/');
    return this.packages.some(
      ({ roots, files }) =>
        files.includes(path) ||
        roots.some(
          ({ prefix, folder }) =>
            name.startsWith(prefix) && path === posix.join(folder, `${name.slice(prefix.length)}.php`),
        ),
    );
  }

  private includes(from: Unit, other: Unit): boolean {
    return importsOf(from.facts).some((specifier) => {
      const module = specifier.startsWith(FILE) ? from.semantics.module(specifier, from) : undefined;
      return module?.kind === 'module' && module.parts[0]?.unit === other;
    });
  }
}
