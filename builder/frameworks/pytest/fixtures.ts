// The half of pytest that sees the whole tree: which fixture a name means, and so what a test's parameter holds.
import { remembered } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { Space } from '../../facts/facts.ts';
import { inside } from '../../languages/python/rules/roots.ts';
import {
  All,
  type Hop,
  type Linker,
  type StartFramework,
  type Sym,
  symbolValue,
  UNTYPED,
  type Unit,
  type Value,
} from '../../link/api.ts';

const isFixture = ({ decl }: Sym): boolean => decl.kind === 'function' && typeof decl.extra?.fixture === 'string';

/** The fixtures of a class or a module by name, and the holders whose bindings those come from. */
interface Offer {
  fixtures: Map<string, Sym>;
  holders: Sym[];
}

/** Finds fixtures as pytest does: in the class, the module, and then each conftest.py on the way up. */
class Fixtures {
  private readonly offered = new Map<Sym, Offer>();
  private readonly holders = new Map<Unit, Sym[]>();

  /** The names of the fixtures that tests ask for by another name than their function's. */
  readonly renamed = new Set<string>();

  constructor(private readonly linker: Linker) {
    for (const { facts } of linker.units)
      for (const { name, extra } of facts.decls)
        if (extra?.fixture !== undefined && extra.fixture !== name) this.renamed.add(extra.fixture);
  }

  /** A fixture that asks for its own name gets the one that it overrides. */
  find(name: string, asker: Sym): Value {
    const visible = this.visibleTo(asker);
    // A renamed fixture may be bound under any name.
    const names = this.renamed.has(name) ? [All.bindings, All.members] : [name];
    for (const { unit } of visible.flatMap(({ holders }) => holders))
      for (const each of names) this.linker.reads.lookedUp(unit, each);
    const found = visible.flatMap(({ fixtures }) => fixtures.get(name) ?? []).find((fixture) => fixture !== asker);
    return found ? symbolValue(this.linker, found) : UNTYPED;
  }

  /** What a parameter without an annotation is given. */
  injected({ unit, decl }: Sym): Value | undefined {
    const request = decl.extra?.injected;
    if (decl.kind !== 'parameter' || decl.type !== undefined || typeof request !== 'number') return undefined;
    const found = this.linker.evaluate(unit, request);
    const fixture = found.kind === 'function' ? found.options[0] : undefined;
    if (!fixture) return undefined;
    const result = this.linker.calls.returnOf(fixture);
    const { yields, async } = fixture.symbol.decl.extra ?? {};
    if (yields === undefined && !async) return result;
    return (result.kind === 'instance' && result.symbol.unit.library && result.args[0]) || UNTYPED;
  }

  /** Each test uses the autouse fixtures that it can see. */
  *automatic(): Generator<Hop> {
    const tests = this.linker.units.filter(({ library, path, semantics }) => !library && semantics.isTest(path));
    for (const [from, to] of this.linker.passes.over('autouse', tests, (unit) => this.automaticIn(unit)))
      yield { type: 'REFERENCES', from, to, by: 'autouse-fixture' };
  }

  private *automaticIn(unit: Unit): Generator<[test: Sym, fixture: Sym]> {
    for (const [id, { kind, name, label }] of unit.facts.decls.entries()) {
      const test = kind === 'function' && label && name.startsWith('test') ? unit.symbol(id) : undefined;
      if (!test || isFixture(test) || test.parent?.decl.kind === 'function') continue;
      const farthestFirst = this.visibleTo(test).reverse();
      for (const { unit: holder, decl } of farthestFirst.flatMap(({ holders }) => holders))
        this.linker.reads.lookedUp(holder, decl.kind === 'type' ? All.members : All.bindings);
      const nearest = new Map(farthestFirst.flatMap(({ fixtures }) => [...fixtures]));
      for (const fixture of nearest.values()) if (fixture.decl.extra?.autouse) yield [test, fixture];
    }
  }

  private visibleTo(asker: Sym): Offer[] {
    const classes: Sym[] = [];
    for (let owner = asker.parent; owner?.decl.kind === 'type'; owner = owner.parent) {
      for (const type of this.linker.types.ancestry(owner)) if (type.kind === 'instance') classes.push(type.symbol);
    }
    return [...classes, ...this.modulesAround(asker.unit)].map((holder) =>
      this.linker.remembered(this.offered, holder, () => {
        const holders: Sym[] = [];
        // Whoever takes something of these records that.
        return { fixtures: this.linker.reads.aside(() => this.offeredBy(holder, holders)), holders };
      }),
    );
  }

  private modulesAround(unit: Unit): Sym[] {
    return remembered(this.holders, unit, () => {
      const conftests = upFrom(folderOf(unit.path)).flatMap(
        (folder) => this.linker.unit(inside(folder, 'conftest.py')) ?? [],
      );
      const files = [unit, ...conftests];
      return [...files.map(({ module }) => module), ...files.flatMap((file) => this.plugins(file))];
    });
  }

  private plugins(unit: Unit): Sym[] {
    this.linker.reads.lookedUp(unit, 'pytest_plugins');
    const { terms, decls } = unit.facts;
    const value = decls.find(({ name, parent }) => name === 'pytest_plugins' && parent === 0)?.value ?? -1;
    const list = terms[value];
    return (list?.[0] === 'list' || list?.[0] === 'tuple' ? list[1] : [value]).flatMap((id) => {
      const name = terms[id];
      const module = name?.[0] === 'string' ? unit.semantics.module(name[1], unit) : undefined;
      return module?.kind === 'module' ? module.parts : [];
    });
  }

  /** The fixtures of a class or a module, by the names that tests ask for. Those that a module imports count too. */
  private offeredBy(holder: Sym, seen: Sym[]): Map<string, Sym> {
    const fixtures = new Map<string, Sym>();
    if (seen.includes(holder)) return fixtures;
    seen.push(holder);
    const { unit, decl } = holder;
    const scope = decl.members ?? -1;
    const { bindings = [], opens = [] } = unit.facts.scopes[scope] ?? {};
    for (const id of [...opens].reverse()) {
      const source = this.linker.evaluate(unit, id);
      const other = source.kind === 'module' ? source.parts[0] : undefined;
      for (const [name, fixture] of other ? this.offeredBy(other, seen) : []) fixtures.set(name, fixture);
    }
    for (const [name] of bindings) {
      const value = this.linker.scopes.bound(unit, scope, name, Space.any);
      const symbol = value?.kind === 'function' ? value.options[0]?.symbol : undefined;
      if (!symbol || !isFixture(symbol)) continue;
      const given = String(symbol.decl.extra?.fixture);
      fixtures.set(given === symbol.decl.name ? name : given, symbol);
    }
    return fixtures;
  }
}

export const start: StartFramework = (linker) => {
  const fixtures = new Fixtures(linker);
  return {
    layout: () => [...fixtures.renamed],
    operate(name, operand, text) {
      const asker = name === 'fixture' && operand.kind === 'function' ? operand.options[0] : undefined;
      return asker && fixtures.find(text ?? '', asker.symbol);
    },
    holds: (symbol) => fixtures.injected(symbol),
    hops: () => fixtures.automatic(),
  };
};
