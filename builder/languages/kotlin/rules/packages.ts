import { append, groupBy } from '../../../../src/common/collections.ts';
import { capitalized } from '../../../common/capitalized.ts';
import { Space } from '../../../facts/facts.ts';
import {
  combine,
  external,
  isGuess,
  type Linker,
  type ModuleValue,
  NO_MEMBER,
  NOTHING,
  type Sym,
  symbolValue,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { BOXES } from '../../java/rules/conversions.ts';
import { type JvmPackages, packageOf } from '../../java/rules/packages.ts';
import { NO_TYPE, ONLY_TYPE } from '../front/vocabulary.ts';
import { isKotlin } from './members.ts';
import type { Platforms } from './platforms.ts';

const DEFAULT_IMPORTS = [
  'kotlin',
  ...['collections', 'io', 'ranges', 'sequences', 'text'].map((name) => `kotlin.${name}`),
];

/** Kotlin's primitive types are held as Java's, so that values pass between the two languages. */
const PRIMITIVES = new Map<string, Value>([
  ...[...BOXES.keys()].map((name): [string, Value] => [capitalized(name), external(name)]),
  ['Unit', external('void')],
  ['Nothing', NOTHING],
]);

/** What packages hold for Kotlin: the JVM's types, and top-level functions and properties. */
export class KotlinPackages {
  private readonly callables = new Map<string, Sym[]>();

  constructor(
    private readonly linker: Linker,
    private readonly jvm: JvmPackages,
    private readonly platforms: Platforms,
  ) {
    for (const unit of linker.units) {
      if (!isKotlin(unit.module)) continue;
      for (const symbol of unit.module.members)
        if (symbol.decl.kind === 'function' || symbol.decl.kind === 'variable')
          append(this.callables, `${packageOf(unit)} ${symbol.decl.name}`, symbol);
    }
  }

  resolve(specifier: string, from: Unit): Value {
    if (specifier.endsWith('.*')) {
      const holder = this.jvm.resolve(specifier.slice(0, -2), from);
      return holder.kind === 'type' ? holder : this.jvm.package(specifier);
    }
    if (specifier.endsWith('.')) return this.jvm.package(specifier);
    const only = [ONLY_TYPE, NO_TYPE].find((mark) => specifier.endsWith(mark));
    const name = only ? specifier.slice(0, -only.length) : specifier;
    const [type, callable] = [
      this.imported(name, Space.type, from),
      this.imported(name, Space.value | Space.method, from),
    ];
    if (!type && !callable) return external(name);
    return (only === ONLY_TYPE ? type : only === NO_TYPE ? callable : (type ?? callable)) ?? NO_MEMBER;
  }

  member(of: ModuleValue, name: string, space: number, from: Unit): Value | undefined {
    const type = this.jvm.member(of, name, space, from);
    const callables = this.callablesIn(of.key.replace(/\.\*?$/, ''), name, space, from);
    return callables.length ? combine(type?.kind === 'type' ? [...callables, type] : callables) : type;
  }

  global(name: string, space: number, from: Unit): Value | undefined {
    if (space & Space.type && PRIMITIVES.has(name)) return PRIMITIVES.get(name);
    const found = DEFAULT_IMPORTS.flatMap((key) => this.member(this.jvm.package(`${key}.`), name, space, from) ?? []);
    if (found.length || !(space & Space.type)) return combine(found);
    return this.jvm.member(this.jvm.package('java.lang.*'), name, space, from) ?? this.jvm.root(name);
  }

  private imported(full: string, space: number, from: Unit): Value | undefined {
    const dot = full.lastIndexOf('.');
    const [path, name] = [full.slice(0, Math.max(dot, 0)), full.slice(dot + 1)];
    const holder = path ? this.jvm.resolve(path, from) : undefined;
    const found =
      holder?.kind === 'type'
        ? this.linker.members.find(holder, name, space, from)
        : this.member(this.jvm.package(`${path}.`), name, space, from);
    return found && isGuess(found) && found.kind === 'external' ? undefined : found;
  }

  private callablesIn(key: string, name: string, space: number, from: Unit): Value[] {
    const seen = (this.callables.get(`${key} ${name}`) ?? []).filter(
      ({ decl, unit }) =>
        space & (decl.kind === 'function' ? Space.method : Space.value) &&
        (decl.visibility !== 'private' || unit === from),
    );
    return [...groupBy(seen, ({ decl }) => `${decl.kind}${decl.suffix}`).values()]
      .flatMap((namesakes) => this.jvm.nearest(namesakes, from))
      .flatMap((symbol) =>
        [symbol, (symbol.decl.kind === 'function' && this.platforms.expectedOf(symbol)) || []].flat(),
      )
      .map((symbol) => symbolValue(this.linker, symbol));
  }
}
