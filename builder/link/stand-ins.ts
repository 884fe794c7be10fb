// A member that no stub lists is taken for its outside receiver's own, and gets a stand-in such as `requests.Session.get`.
// That is false where the receiver hands the call on, as `new Proxy(pen, {}).sweep()` does to `Pen.sweep`, and the real
// method would then show neither a caller nor an unresolved site. This file finds those calls, for the ledger.

import { append } from '../../src/common/collections.ts';
import { Space, type TermId } from '../facts/facts.ts';
import type { Linker } from './linker.ts';
import { HIERARCHY, Place, readKey } from './reads.ts';
import { isGuess } from './scopes.ts';
import type { Sym, Unit } from './unit.ts';
import { type External, type Instance, MAX_NESTING, optionsOf, type Value } from './values.ts';

export class StandIns {
  private byName: Map<string, Sym[]> | undefined;
  private subtypes: Map<Sym, Sym[]> | undefined;

  constructor(private readonly linker: Linker) {}

  /** Whether a member that would end at a guessed stand-in may be something of the tree instead. */
  isDoubtful(unit: Unit, id: TermId): boolean {
    const term = unit.facts.terms[id];
    if (term?.[0] !== 'member' || !unit.semantics.forwardsMembers) return false;
    const name = term[2];
    this.linker.reads.own(readKey(Place.members, name));
    const namesakes = this.members().get(name) ?? [];
    if (namesakes.length === 0 || !optionsOf(this.linker.denote(unit, id)).some(isGuess)) return false;
    return optionsOf(this.linker.evaluate(unit, term[1])).some((receiver) => {
      if (receiver.kind === 'instance' && receiver.self) return this.isLeftToSubtypes(receiver, name, namesakes);
      return receiver.kind === 'external' && (this.wraps(receiver, name, unit) || this.wasGivenCode(receiver, name));
    });
  }

  /**
   * A base class may call what only its subclasses declare, or take from their other bases. `super` reaches only those
   * other bases.
   */
  private isLeftToSubtypes(receiver: Instance, name: string, namesakes: readonly Sym[]): boolean {
    const { types, reads } = this.linker;
    reads.own(HIERARCHY);
    reads.own(readKey(Place.owners, name));
    const family = this.subtypesOf(receiver.symbol);
    return namesakes.some((member) => {
      const owner = types.ownerOf(member);
      if (!owner || (receiver.super && types.inherits(owner, receiver.symbol))) return false;
      return family.some((subtype) => types.inherits(subtype, owner));
    });
  }

  private subtypesOf(base: Sym): readonly Sym[] {
    if (!this.subtypes) {
      this.subtypes = new Map();
      for (const unit of this.linker.units.filter(({ library }) => !library))
        for (const [id, { kind, bases }] of unit.facts.decls.entries()) {
          if (kind !== 'type' || !bases?.length) continue;
          const symbol = unit.symbol(id);
          for (const ancestor of this.linker.types.ancestry(symbol).slice(1))
            if (ancestor.kind === 'instance') append(this.subtypes, ancestor.symbol, symbol);
        }
    }
    return this.subtypes.get(base) ?? [];
  }

  /** Whether a type argument declares the member, as in `Mapped[Pen]` or `web::Data<State>`. */
  private wraps(wrapper: Value, name: string, from: Unit, depth = 0): boolean {
    const args = depth < MAX_NESTING && 'args' in wrapper ? (wrapper.args ?? []) : [];
    return args.flatMap(optionsOf).some((arg) => {
      if (arg.kind !== 'instance' || arg.symbol.unit.library) return this.wraps(arg, name, from, depth + 1);
      const member = this.linker.members.find(arg, name, Space.value | Space.method, from);
      return member !== undefined && !isGuess(member);
    });
  }

  /** Whether an outside object's constructor may have been given the tree's code. An unknown keyword is a setting. */
  private wasGivenCode({ madeBy }: External, member: string): boolean {
    if (!madeBy) return false;
    return madeBy.args.some(({ term, name }) =>
      optionsOf(this.linker.evaluate(madeBy.unit, term)).some((given) => {
        if (given.kind === 'unknown') return name === undefined;
        if (given.kind !== 'instance' && given.kind !== 'type') return given.kind === 'function';
        // An object literal holds settings, unless it has the member itself.
        if (!given.symbol.decl.name || !given.symbol.decl.label)
          return given.symbol.members.some(({ decl }) => decl.name === member);
        return isOfTree(given) || given.args.some(isOfTree);
      }),
    );
  }

  memberNames(): string[] {
    return [...this.members().keys()];
  }

  /** The members of the tree's types, by their names. */
  private members(): ReadonlyMap<string, Sym[]> {
    if (!this.byName) {
      this.byName = new Map();
      for (const unit of this.linker.units.filter(({ library }) => !library)) {
        const { decls } = unit.facts;
        for (const [id, { kind, label, name, parent }] of decls.entries()) {
          const holder = decls[parent]?.kind;
          if (label && kind !== 'type' && (holder === 'type' || holder === 'extension'))
            append(this.byName, name, unit.symbol(id));
        }
      }
    }
    return this.byName;
  }
}

const isOfTree = (value: Value): boolean => 'symbol' in value && !value.symbol.unit.library;
