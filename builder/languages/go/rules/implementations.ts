// Finds the interfaces that each type implements. Go never declares that, so method sets are compared.
import { append } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import type { Bound, Linker, Relation, Sym, Unit } from '../../../link/api.ts';
import { isExported } from '../front/vocabulary.ts';
import { packageFolderOf } from './packages.ts';
import { type Selection, underlying } from './selection.ts';
import { SignatureMatch } from './signatures.ts';

interface MethodSet {
  type: Sym;
  isInterface: boolean;
  /** The methods by name. An unexported name is prefixed with its package's folder, since it matches only there. */
  methods: Map<string, Bound>;
  /** The embedded types whose methods are unknown: outside types by key, and `?` for anything else. */
  unseen: string[];
}

function methodSetOf(linker: Linker, selection: Selection, type: Sym): MethodSet {
  const self = linker.types.generic(type);
  const shape = underlying(linker, self);
  const isInterface = shape.kind === 'instance' && shape.symbol.decl.abstract === true;
  const set: MethodSet = { type, isInterface, methods: new Map(), unseen: [] };
  for (const part of [...selection.levels(self)].flat()) {
    const inner = underlying(linker, part);
    if (part.kind !== 'instance' || (isInterface && !(inner.kind === 'instance' && inner.symbol.decl.abstract))) {
      set.unseen.push(part.kind === 'external' ? part.key : '?');
      continue;
    }
    const holders = [inner.kind === 'instance' ? inner.symbol : part.symbol, ...linker.types.extensionsOf(part.symbol)];
    for (const { decl, unit } of holders.flatMap(({ members }) => members)) {
      const key = isExported(decl.name) ? decl.name : `${packageFolderOf(unit)} ${decl.name}`;
      if (decl.kind !== 'function' || set.methods.has(key)) continue;
      const member = linker.members.find(self, decl.name, Space.any, unit);
      if (member?.kind === 'function' && member.options[0]) set.methods.set(key, member.options[0]);
    }
  }
  return set;
}

function satisfies(linker: Linker, given: MethodSet, wanted: MethodSet): boolean {
  for (const key of wanted.methods.keys()) if (!given.methods.has(key)) return false;
  if (wanted.unseen.some((key) => key === '?' || !given.unseen.includes(key))) return false;
  const match = new SignatureMatch(linker, wanted.type.typeParams);
  return [...wanted.methods].every(([key, method]) => match.methods(method, given.methods.get(key) as Bound));
}

/** Each interface is tried only against the types that have its rarest method. A pointer's methods count. */
export function* implementations(linker: Linker, selection: Selection, units: readonly Unit[]): Generator<Relation> {
  const sets = units.flatMap((unit) =>
    unit.facts.decls.flatMap(({ kind, label, abstract }, id) =>
      kind === 'type' && (label || abstract) ? methodSetOf(linker, selection, unit.symbol(id)) : [],
    ),
  );
  const having = new Map<string, MethodSet[]>();
  for (const set of sets) {
    if (set.isInterface || set.type.unit.library) continue;
    for (const key of set.methods.keys()) append(having, key, set);
  }
  for (const wanted of sets.filter(({ isInterface }) => isInterface)) {
    const [rarest = []] = [...wanted.methods.keys()]
      .map((key) => having.get(key) ?? [])
      .sort((a, b) => a.length - b.length);
    for (const given of rarest.filter((candidate) => satisfies(linker, candidate, wanted))) {
      yield { type: 'IMPLEMENTS', from: given.type, to: wanted.type, by: 'method-set' };
      for (const [key, { symbol: to }] of wanted.methods) {
        const from = given.methods.get(key)?.symbol;
        if (from && from !== to) yield { type: 'OVERRIDES', from, to, by: 'method-set' };
      }
    }
  }
}
