// What an instance variable holds: all that its class, the class's ancestors and its subclasses assign to it, and all
// that is passed to its `attr_writer`.
import { append } from '../../../../src/common/collections.ts';
import { NONE, type TermId } from '../../../facts/facts.ts';
import { type Linker, optionsOf, type Sym, UNTYPED, type Unit, unionOf, type Value } from '../../../link/api.ts';
import type { Members } from './members.ts';

interface Write {
  unit: Unit;
  holder: TermId;
  value: TermId;
}

export class Fields {
  private writes: Map<string, Write[]> | undefined;

  constructor(
    private readonly linker: Linker,
    private readonly units: readonly Unit[],
  ) {}

  heldBy(field: Sym, members: Members): Value | undefined {
    const { name, label, static: isStatic = false } = field.decl;
    const home = label === 'Field' && field.parent && members.table.of(field.parent);
    if (!home) return undefined;
    const { ancestors } = members;
    const isSeen = ({ unit }: Sym): boolean =>
      !unit.semantics.isTest(unit.path) || field.unit.semantics.isTest(field.unit.path);
    const family = [...ancestors.of(home), ...ancestors.heirsOf(home)];
    const fields = family.flatMap((namespace) => members.declaredAt({ namespace, isStatic }, name)).filter(isSeen);
    const values = fields.flatMap(({ unit, decl }) =>
      decl.value === undefined ? [] : [this.linker.evaluate(unit, decl.value)],
    );
    if (fields.some(({ decl }) => decl.extra?.writer !== undefined))
      for (const { unit, holder, value } of this.writesOf(name.slice(1))) {
        const mayBe = (each: Value): boolean => {
          const receiver = members.receiverOf(each);
          return !receiver || (receiver.isStatic === isStatic && family.includes(receiver.namespace));
        };
        if (optionsOf(this.linker.evaluate(unit, holder)).some(mayBe)) values.push(this.linker.evaluate(unit, value));
      }
    return values.length ? unionOf(values) : UNTYPED;
  }

  /** The assignments `holder.name = value` outside tests, which often put a double in a field's place. */
  private writesOf(name: string): readonly Write[] {
    if (!this.writes) {
      this.writes = new Map();
      for (const unit of this.units.filter(({ path, semantics }) => !semantics.isTest(path))) {
        const { terms } = unit.facts;
        for (const term of terms) {
          const [target = NONE, value = NONE] = term[0] === 'op' && term[1] === '=' ? term[2] : [];
          const member = terms[target];
          if (member?.[0] === 'member') append(this.writes, member[2], { unit, holder: member[1], value });
        }
      }
    }
    return this.writes.get(name) ?? [];
  }
}
