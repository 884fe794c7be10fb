// Ktor and Spring's Kotlin DSL nest their routes in blocks, whose receiver is implicit:
//
//     routing { route("/api") { orders() } }
//     fun Route.orders() { get("/orders") { … } }       // lies in `route("/api")`, through the call `orders()`
import { groupBy, remembered } from '../../../../src/common/collections.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName } from '../../../flow/program.ts';
import { type Sym, TRAILING, type Unit } from '../../../link/api.ts';
import { moduleOf } from '../../libraries/settings/spring-properties.ts';
import type { Reader } from '../../reading/reader.ts';

const MAX_FUNCTIONS = 6;

export interface Block {
  name: string;
  call: Invocation;
}

/** The blocks around a call, outermost first. `isWhole` is false where they end in a function that nothing calls. */
export interface Nesting {
  blocks: Block[];
  isWhole: boolean;
}

export class Blocks {
  private readonly takers = new Map<Unit, Map<number, CallSite>>();
  private readonly extensions: Map<string, Sym[]>;
  private readonly callers: Map<Sym | undefined, CallSite[]>;

  /** `receiver` matches the signature of a function that extends the DSL. */
  constructor(
    private readonly reader: Reader,
    private readonly isRoot: (block: Block) => boolean,
    receiver: RegExp,
  ) {
    const extensions = reader.declarations(({ signature }) => signature && receiver.test(signature));
    this.extensions = groupBy(extensions, ({ decl }) => decl.name);
    const calls = extensions.length ? reader.flow.program.calls((name = '') => this.extensions.has(name)) : [];
    this.callers = groupBy(calls, (call) => this.ownFunction(call));
  }

  blockOf({ unit, id }: CallSite): Block {
    const { flow, base } = this.reader;
    flow.begin(base);
    return { name: calleeName(unit, id) ?? '', call: new Invocation(flow, base.root, unit, id) };
  }

  /**
   * The function that extends the DSL which a call goes to. The linker leaves such a call open, since its receiver's
   * type lies outside the tree, so it is the only one of that name in the file's package or among its imports.
   */
  ownFunction({ unit, id }: Pick<CallSite, 'unit' | 'id'>): Sym | undefined {
    const named = this.extensions.get(calleeName(unit, id) ?? '') ?? [];
    const source = named.length ? (this.reader.tree.text(unit.path) ?? '') : '';
    const isInSight = ({ unit: home, decl }: Sym): boolean => {
      const from = home.module.decl.extra?.package;
      const isImported = [decl.name, '*'].some((name) => source.includes(`import ${from}.${name}`));
      return moduleOf(home) === moduleOf(unit) ? from === unit.module.decl.extra?.package || isImported : isImported;
    };
    const seen = named.filter(isInSight);
    const [one, other] = seen.length > 1 ? seen.filter((each) => each.unit === unit) : seen;
    return other ? undefined : one;
  }

  /** Each way that leads from the DSL's root to a call. There is none for a call outside the DSL. */
  around({ owner }: CallSite, depth = 0): Nesting[] {
    const taker = this.takerOf(owner);
    if (taker) {
      const block = this.blockOf(taker);
      if (this.isRoot(block)) return [{ blocks: [], isWhole: true }];
      return this.around(taker, depth).map((outer) => ({ ...outer, blocks: [...outer.blocks, block] }));
    }
    if (!this.extensions.get(owner.decl.name)?.includes(owner) || depth > MAX_FUNCTIONS) return [];
    const { program } = this.reader.flow;
    const callers = (this.callers.get(owner) ?? []).filter(
      (each) => program.isTest(owner) || !program.isTest(each.owner),
    );
    const found = callers.flatMap((caller) => this.around(caller, depth + 1));
    return found.length ? found : [{ blocks: [], isWhole: false }];
  }

  /** The call that a lambda is the block of. */
  private takerOf({ unit, id }: Sym): CallSite | undefined {
    const { terms, sites } = unit.facts;
    const index = (): Map<number, CallSite> =>
      new Map(
        sites.flatMap(([kind, term, owner, line]): [number, CallSite][] => {
          const call = terms[term];
          const last = kind === 'CALLS' && call?.[0] === 'call' ? terms[call[2].at(-1) ?? -1] : undefined;
          const lambda = last?.[0] === 'named' && last[1] === TRAILING ? terms[last[2]] : undefined;
          return lambda?.[0] === 'decl' ? [[lambda[1], { unit, id: term, owner: unit.symbol(owner), line }]] : [];
        }),
      );
    return remembered(this.takers, unit, index).get(id);
  }
}
