import {
  AMBIGUOUS,
  bindingsOf,
  EXTERNAL_BASE,
  type Find,
  type Instance,
  isTypeVariable,
  type Linker,
  type Sym,
  substitute,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { isExported } from '../front/vocabulary.ts';
import { type Packages, packageFolderOf } from './packages.ts';

const MAX_DEFINITIONS = 16;
const MAX_EMBEDDING = 32;

export const declarationOf = (member: Value | undefined): Sym | undefined =>
  member?.kind === 'function' ? member.options[0]?.symbol : member?.kind === 'variable' ? member.symbol : undefined;

/** The struct, interface, container or function that a type is defined as. A type parameter has its constraint's. */
export function underlying(linker: Linker, value: Value): Value {
  let type = value;
  for (let i = 0; i < MAX_DEFINITIONS && type.kind === 'instance'; i++) {
    const { unit, decl } = type.symbol;
    const term = decl.kind === 'typeParameter' ? decl.bases?.[0] : decl.type;
    if (term === undefined) break;
    type = substitute(linker.evaluate(unit, term), bindingsOf(linker, type));
  }
  return type;
}

export function embeddedIn(linker: Linker, type: Value): Value[] {
  if (type.kind !== 'instance') return [];
  const { unit, decl } = type.symbol;
  return decl.bases?.map((base) => substitute(linker.evaluate(unit, base), bindingsOf(linker, type))) ?? [];
}

/** Resolves `x.name` as Go does: to the field or method at the shallowest depth of embedding. */
export class Selection {
  constructor(
    private readonly linker: Linker,
    private readonly packages: Packages,
  ) {}

  /** A type and then, depth by depth, those that it embeds. */
  *levels(type: Instance): Generator<Value[]> {
    const seen = new Set<Sym>();
    let level: Value[] = [type];
    for (let depth = 0; depth < MAX_EMBEDDING && level.length; depth++) {
      yield level;
      const next: Value[] = [];
      for (const each of level) {
        if (each.kind !== 'instance' || seen.has(each.symbol)) continue;
        seen.add(each.symbol);
        const shape = isTypeVariable(each) ? each : underlying(this.linker, each);
        next.push(...(shape.kind === 'external' ? [shape] : embeddedIn(this.linker, shape)));
      }
      level = next;
    }
  }

  select(type: Instance, name: string, from: Unit, usual: Find): Value | undefined {
    const outside: Value[] = [];
    for (const level of this.levels(type)) {
      const members = level.flatMap(
        (each) => (each.kind === 'instance' && this.declared(each, name, from, usual)) || [],
      );
      const found = members.filter(declarationOf);
      const [first] = found;
      if (first) {
        if (outside.length && isExported(name)) return EXTERNAL_BASE;
        // Interfaces may embed one method twice.
        const isOne = found.map(declarationOf).every((other) => other === declarationOf(first) || other?.decl.abstract);
        return isOne ? first : AMBIGUOUS;
      }
      outside.push(...members);
      for (const each of level)
        if (each.kind === 'external' || each.kind === 'unknown') outside.push(usual(each) ?? each);
    }
    if (outside.length) return outside.length === 1 ? outside[0] : EXTERNAL_BASE;
    return isTypeVariable(type) ? UNTYPED : undefined;
  }

  /** Finds a member without looking into embedded types. After `type A B`, A has B's fields and none of its methods. */
  private declared(type: Instance, name: string, from: Unit, usual: Find): Value | undefined {
    if (isTypeVariable(type)) return undefined;
    let member = usual(type);
    const shape = member ? type : underlying(this.linker, type);
    if (shape !== type && shape.kind === 'instance') {
      const inner = usual(shape);
      if (declarationOf(inner)?.parent === shape.symbol) member = inner;
    }
    if (member?.kind === 'function' && member.options.length > 1) {
      const built = member.options.filter(({ symbol }) => this.packages.sees(from, symbol.unit));
      member = built.length === 1 ? { kind: 'function', options: built } : AMBIGUOUS;
    }
    const owner = declarationOf(member)?.unit;
    const isHidden = owner && !isExported(name) && owner !== from && packageFolderOf(owner) !== packageFolderOf(from);
    return isHidden ? undefined : member;
  }
}
