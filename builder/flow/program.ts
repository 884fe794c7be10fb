import { append, remembered } from '../../src/common/collections.ts';
import { type Site, Space, type Term, type TermId } from '../facts/facts.ts';
import { callAt, type Linked, type Linker, optionsOf, type Sym, type Unit, type Value } from '../link/api.ts';

/** A call as written. */
export interface CallSite {
  unit: Unit;
  id: TermId;
  owner: Sym;
  line: number;
}

/** `holder.name = value`, or the entry `name` of a literal of the type `holder`. */
export interface Write {
  unit: Unit;
  holder: TermId;
  value: TermId;
  inLiteral?: boolean;
}

/** A value that a variable is given, or with `adds` an item that is added to the list in it. */
export interface Assignment extends Pick<Write, 'unit' | 'value' | 'inLiteral'> {
  adds?: boolean;
  /** Set where the added value is a list whose items are each added. */
  spreads?: boolean;
}

/** Folders such as `testutil/` and `test-helpers/`, which a language's own rules do not count as test code. */
const TEST_HELPERS = /(^|\/)test[-_]?(util|helper)s?\//i;
const ADDERS = ['push', 'append', 'add', 'Add'];
const SPREADERS = ['extend', 'addAll', 'AddRange'];
const REMOVERS = ['pop', 'removeLast', 'RemoveAt'];
const ON_VARIABLES = new Set([...ADDERS, ...SPREADERS, ...REMOVERS]);

/** The term that a call or a construction calls. */
export function calleeOf({ facts: { terms } }: Unit, id: TermId): Term | undefined {
  const call = terms[id];
  return call?.[0] === 'call' || call?.[0] === 'new' ? terms[call[1]] : undefined;
}

/** The parts of a call of the form `receiver.name(args)`. */
export function methodCallAt(
  unit: Unit,
  id: TermId,
): { receiver: TermId; name: string; args: readonly TermId[] } | undefined {
  const call = unit.facts.terms[id];
  if (call?.[0] !== 'call') return undefined;
  const callee = unit.facts.terms[call[1]];
  return callee?.[0] === 'member' ? { receiver: callee[1], name: callee[2], args: call[2] } : undefined;
}

/** The last name of what a call calls. */
export function calleeName(unit: Unit, id: TermId): string | undefined {
  const callee = calleeOf(unit, id);
  return callee?.[0] === 'name' || callee?.[0] === 'member' ? callee[2] : undefined;
}

const callsIn = ({ facts }: Unit): Site[] => facts.sites.filter(([kind]) => kind === 'CALLS');
const callSite = (unit: Unit, [, id, owner, line]: Site): CallSite => ({ unit, id, owner: unit.symbol(owner), line });

export const mayBeVariable = (value: Value | undefined, symbol: Sym): boolean =>
  value !== undefined && optionsOf(value).some((option) => option.kind === 'variable' && option.symbol === symbol);

/** The fields of a struct whose literal gives `count` values with no names. There are none if the type is no such struct. */
export function fieldsInOrder(type: Value, count: number): Sym[] {
  const members = type.kind === 'instance' && !type.symbol.unit.outside ? type.symbol.members : [];
  const fields = members.filter(({ decl }) => decl.kind === 'variable');
  return fields.length === count ? fields : [];
}

/** Gives one `Program` for each set of languages, so that all analyses of a tree share its indexes. */
export class Programs {
  private readonly known = new Map<string, Program>();

  constructor(private readonly linked: Linked) {}

  /** `units` are all the tree's files of some languages. Vendored ones are left out, as any other library is. */
  of(linker: Linker, units: readonly Unit[]): Program {
    const languages = [...new Set(units.map(({ language }) => language.name))].sort().join();
    return remembered(
      this.known,
      languages,
      () =>
        new Program(
          this.linked,
          linker,
          units.filter(({ outside }) => !outside),
        ),
    );
  }
}

/** Indexes of the calls and assignments in the files being evaluated, each built when it is first asked for. */
export class Program {
  private readonly sites = new Map<Unit, Map<TermId, Site>>();
  private readonly onVariables = new Map<Unit, Map<string, CallSite[]>>();
  private readonly assignments = new Map<Sym, Assignment[]>();
  private callers: Map<Sym, CallSite[]> | undefined;
  private writes: Map<string, Write[]> | undefined;

  constructor(
    private readonly linked: Linked,
    readonly linker: Linker,
    readonly units: readonly Unit[],
  ) {}

  isTest(symbol: Sym): boolean {
    return this.linked.nodes.get(symbol.node)?.properties.test_flag ?? false;
  }

  siteOf(unit: Unit, id: TermId): Site | undefined {
    return remembered(this.sites, unit, () => new Map(callsIn(unit).map((site) => [site[1], site]))).get(id);
  }

  /** The calls whose last name passes a test. */
  calls(wanted: (name: string | undefined, unit: Unit, id: TermId) => boolean): CallSite[] {
    const found: CallSite[] = [];
    for (const unit of this.linker.inTurn(this.units))
      for (const site of callsIn(unit))
        if (wanted(calleeName(unit, site[1]), unit, site[1])) found.push(callSite(unit, site));
    return found;
  }

  /** The calls of a function, with those of the abstract methods that it implements. */
  callersOf(fn: Sym): readonly CallSite[] {
    this.callers ??= this.indexCallers();
    return this.callers.get(fn.whole) ?? [];
  }

  /** The assignments to members of this name, outside tests. */
  writesOf(name: string): readonly Write[] {
    this.writes ??= this.indexWrites();
    return this.writes.get(name) ?? [];
  }

  /** The calls `variable.method(…)` that change a list, in the variable's file. `''` asks for `variable(…)`. */
  callsOn(variable: Sym, method: string): readonly CallSite[] {
    const { unit, id } = variable;
    return remembered(this.onVariables, unit, () => this.indexCallsOn(unit)).get(`${id} ${method}`) ?? [];
  }

  isShortened(variable: Sym): boolean {
    return REMOVERS.some((name) => this.callsOn(variable, name).length > 0);
  }

  assignmentsOf(variable: Sym): readonly Assignment[] {
    return remembered(this.assignments, variable, () => {
      const { unit, decl, parent } = variable;
      const [kind, options, isFallback] = unit.facts.terms[decl.value ?? -1] ?? [];
      const ids = kind === 'union' && !isFallback ? options : decl.value === undefined ? [] : [decl.value];
      const calls = [...ADDERS, ...SPREADERS].flatMap((name) => this.callsOn(variable, name));
      const added = calls
        .toSorted((a, b) => a.line - b.line)
        .flatMap(({ id }) => {
          const spreads = SPREADERS.includes(calleeName(unit, id) ?? '');
          return callAt(unit, id)?.args.map(({ term }) => ({ unit, value: term, adds: true, spreads })) ?? [];
        });
      return [
        ...ids.map((value) => ({ unit, value })),
        ...(parent?.decl.kind === 'type' ? this.writesTo(variable) : []),
        ...added,
      ];
    });
  }

  private indexCallsOn(unit: Unit): Map<string, CallSite[]> {
    const found = new Map<string, CallSite[]>();
    const { terms, sites } = unit.facts;
    for (const [kind, id, owner, line] of sites) {
      const call = kind === 'CALLS' ? terms[id] : undefined;
      if (call?.[0] !== 'call') continue;
      const callee = terms[call[1]];
      if (callee?.[0] === 'member' && !ON_VARIABLES.has(callee[2])) continue;
      const [holder, method] = callee?.[0] === 'member' ? [callee[1], callee[2]] : [call[1], ''];
      const denoted = this.linker.denote(unit, holder);
      if (denoted.kind === 'variable' && denoted.symbol.unit === unit)
        append(found, `${denoted.symbol.id} ${method}`, { unit, id, owner: unit.symbol(owner), line });
    }
    return found;
  }

  private writesTo(field: Sym): Write[] {
    const { name } = field.decl;
    return this.writesOf(name).filter(({ unit, holder }) =>
      mayBeVariable(this.linker.members.find(this.linker.evaluate(unit, holder), name, Space.value, unit), field),
    );
  }

  private targetsOf(unit: Unit, site: Site): Sym[] {
    const [, term] = site;
    const exact = this.linked.exact.get(unit, site)?.target;
    if (exact?.kind === 'symbol' && exact.symbol.decl.kind === 'function') return [exact.symbol];
    const call = callAt(unit, term);
    const options = call ? this.linker.calls.callee(call).options : [];
    return options.every(({ symbol }) => symbol.whole === options[0]?.symbol.whole)
      ? options.slice(0, 1).map(({ symbol }) => symbol)
      : [];
  }

  private indexCallers(): Map<Sym, CallSite[]> {
    const callers = new Map<Sym, CallSite[]>();
    for (const unit of this.linker.inTurn(this.units)) {
      for (const site of callsIn(unit))
        for (const { whole } of this.targetsOf(unit, site))
          if (!whole.unit.outside) append(callers, whole, callSite(unit, site));
    }
    for (const [method, base] of [...this.overrides(), ...this.literalMethods()]) {
      const inherited = callers.get(base);
      if (inherited && base !== method) callers.set(method, [...(callers.get(method) ?? []), ...inherited]);
    }
    return callers;
  }

  private *overrides(): Iterable<[method: Sym, base: Sym]> {
    const byKey = new Map([...this.linked.nodes].map(([symbol, { key }]) => [key, symbol]));
    for (const { type, src, dst } of this.linked.graph.edges) {
      const [method, base] = type === 'OVERRIDES' ? [byKey.get(src), byKey.get(dst)] : [];
      if (method && base?.decl.abstract) yield [method, base];
    }
  }

  /** The functions of a literal that is declared to be of an interface, each with the member that it is called by. */
  private *literalMethods(): Iterable<[method: Sym, base: Sym]> {
    const { linker } = this;
    const functionIn = (of: Value, name: string, unit: Unit): Sym | undefined => {
      const member = linker.members.find(of, name, Space.value, unit);
      return member && linker.calls.asFunction(linker.settle(member))?.options[0]?.symbol.whole;
    };
    for (const unit of linker.inTurn(this.units)) {
      const { decls, terms } = unit.facts;
      for (const { type, value = -1 } of decls) {
        const literal = terms[value];
        if (type === undefined || literal?.[0] !== 'object' || this.isTest(unit.module)) continue;
        for (const entry of literal[1].map((id) => terms[id])) {
          if (entry?.[0] !== 'named') continue;
          const [method, base] = [value, type].map((id) => functionIn(linker.evaluate(unit, id), entry[1], unit));
          if (method && base) yield [method, base];
        }
      }
    }
  }

  private indexWrites(): Map<string, Write[]> {
    const writes = new Map<string, Write[]>();
    for (const unit of this.linker.inTurn(this.units)) {
      if (this.isTest(unit.module) || TEST_HELPERS.test(unit.path)) continue;
      const { terms } = unit.facts;
      for (const term of terms) {
        if (term[0] === 'op' && term[1] === '=') {
          const [target = -1, value = -1] = term[2];
          const member = terms[target];
          if (member?.[0] === 'member') append(writes, member[2], { unit, holder: member[1], value });
        } else if (term[0] === 'cast') {
          const literal = terms[term[1]];
          for (const id of literal?.[0] === 'object' && literal[2] === undefined ? literal[1] : []) {
            const entry = terms[id];
            if (entry?.[0] === 'named')
              append(writes, entry[1], { unit, holder: term[2], value: entry[2], inLiteral: true });
          }
          if (literal?.[0] !== 'list') continue;
          for (const [i, { decl }] of fieldsInOrder(this.linker.evaluate(unit, term[2]), literal[1].length).entries())
            append(writes, decl.name, { unit, holder: term[2], value: literal[1][i] ?? -1, inLiteral: true });
        }
      }
    }
    return writes;
  }
}
