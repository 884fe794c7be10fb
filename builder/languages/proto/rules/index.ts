// Finds the file that an import means, and the message or enum that a name means.
import { append, groupBy, remembered } from '../../../../src/common/collections.ts';
import { declarative, external, type Rules, type Semantics, type Sym, type Unit } from '../../../link/api.ts';
import { fullNameOf, nearest } from './names.ts';

const baseNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

class ProtoFiles {
  private readonly byBaseName: Map<string, Unit[]>;
  private readonly visible = new Map<Unit, Set<Unit>>();
  readonly types = new Map<string, Sym[]>();

  constructor(units: readonly Unit[]) {
    this.byBaseName = groupBy(units, ({ path }) => baseNameOf(path));
    for (const unit of units)
      for (const [id, { kind }] of unit.facts.decls.entries())
        if (kind === 'type') append(this.types, fullNameOf(unit.symbol(id)), unit.symbol(id));
  }

  /** An import is relative to a root that only the build knows, so of the files that end so, the nearest is meant. */
  file(specifier: string, from: Unit): Unit | undefined {
    const all = this.byBaseName.get(baseNameOf(specifier)) ?? [];
    const fitting = all.filter((unit) => unit !== from && `/${unit.path}`.endsWith(`/${specifier}`));
    return nearest(fitting, from.path, ({ path }) => path).toSorted((a, b) => a.path.length - b.path.length)[0];
  }

  /** A name is sought from the innermost scope outwards, in the file and in what it imports. */
  type(scope: string, name: string, from: Unit): Sym | undefined {
    const visible = remembered(this.visible, from, () => this.visibleFrom(from));
    const parts = name.startsWith('.') || !scope ? [] : scope.split('.');
    for (let depth = parts.length; depth >= 0; depth--) {
      const full = [...parts.slice(0, depth), name.replace(/^\./, '')].join('.');
      const found = this.types.get(full)?.find(({ unit }) => visible.has(unit));
      if (found) return found;
    }
    return undefined;
  }

  private visibleFrom(from: Unit): Set<Unit> {
    const seen = new Set([from]);
    for (const unit of seen) {
      const { all = [], passed = [] } = unit.module.decl.extra?.protoImports ?? {};
      for (const specifier of unit === from ? all : passed) seen.add(this.file(specifier, unit) ?? from);
    }
    return seen;
  }
}

function semanticsOf(files: ProtoFiles): Semantics {
  return {
    ...declarative,
    holdsNoCode: false,
    module(specifier, from) {
      const unit = files.file(specifier, from);
      return unit ? { kind: 'module', key: unit.path, parts: [unit.module] } : external(specifier);
    },
    operate(_name, _operands, text = '', from) {
      const [scope = '', name = ''] = text.split(' ');
      const symbol = files.type(scope, name, from);
      if (symbol) return { kind: 'type', symbol, args: [] };
      const own = from.module.decl.extra?.protoPackage;
      return external(own && /^[A-Z]/.test(name) ? `${own}.${name}` : name.replace(/^\./, ''));
    },
    exportedNames: () => [...files.types].flatMap(([name, all]) => all.map((symbol): [Sym, string] => [symbol, name])),
  };
}

export const rules: Rules = {
  project: (_tree, { units }) => ({ semantics: semanticsOf(new ProtoFiles(units)), manifests: [] }),
};
