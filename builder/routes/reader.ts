import { NONE } from '../facts/facts.ts';
import type { Sym, Unit } from '../link/unit.ts';
import type { Tree } from '../tree.ts';
import { called } from './flow/calls.ts';
import { type Env, World } from './flow/env.ts';
import type { Flow } from './flow/flow.ts';
import { Invocation } from './flow/invocation.ts';
import type { CallSite } from './flow/program.ts';
import { type Chain, type Expr, only, type Step, type Val } from './flow/values.ts';
import { isFrom, type Place, type Use } from './framework.ts';

/** A decorator, an annotation or an attribute. One written with no arguments is a call with none. */
export interface Annotation {
  /** Empty where the linker cannot tell where it comes from. */
  origin: string;
  name: string;
  call: Invocation;
}

export const placeOf = (owner: Sym): Place => ({ owner, line: owner.decl.line ?? 1 });

/** What a framework may ask about the tree. */
export class Reader {
  /** Where nothing is assumed. */
  readonly base = new World();
  private readonly followers = new Map<Unit, Map<number, { name: string; id: number }>>();
  private decorated: Sym[] | undefined;

  constructor(
    readonly flow: Flow,
    readonly tree: Tree,
  ) {}

  get units(): readonly Unit[] {
    return this.flow.program.units;
  }

  callee({ unit, id }: CallSite, env: Env): Val {
    this.flow.begin(env.world);
    const term = unit.facts.terms[id];
    return this.flow.value({ unit, id: term?.[0] === 'call' || term?.[0] === 'new' ? term[1] : NONE, env });
  }

  useOf(callee: Chain, { unit, id }: CallSite, env: Env): Use {
    const call = new Invocation(this.flow, env, unit, id);
    const chain = called(callee, call);
    return { ...chain, call, name: chain.steps.at(-1)?.name ?? '', before: chain.steps.slice(0, -1) };
  }

  /** Each call of a method, on something from these packages. */
  uses(name: string, packages: readonly string[]): (Use & Place)[] {
    const { root } = this.base;
    return this.flow.program
      .calls((called) => called === name)
      .flatMap((site) =>
        only('chain', this.callee(site, root))
          .filter(({ origin }) => isFrom(origin, packages))
          .map((chain) => ({ ...this.useOf(chain, site, root), owner: site.owner, line: site.line })),
      );
  }

  /** The calls that are chained onto one, in order. */
  after({ unit, id, env }: Invocation): Required<Omit<Step, 'given'>>[] {
    let followers = this.followers.get(unit);
    if (!followers) {
      followers = new Map();
      for (const [at, term] of unit.facts.terms.entries()) {
        const callee = term[0] === 'call' ? unit.facts.terms[term[1]] : undefined;
        if (callee?.[0] === 'member') followers.set(callee[1], { name: callee[2], id: at });
      }
      this.followers.set(unit, followers);
    }
    const steps = [];
    for (let next = followers.get(id); next; next = followers.get(next.id)) {
      steps.push({ name: next.name, call: new Invocation(this.flow, env, unit, next.id) });
    }
    return steps;
  }

  /** The function that a call is a decorator of. */
  decoratedBy({ unit, id }: Invocation): Sym | undefined {
    const index = unit.facts.decls.findIndex(({ decorators }) => decorators?.includes(id));
    return index < 0 ? undefined : unit.symbol(index);
  }

  /** Every declaration that has annotations. */
  annotated(): readonly Sym[] {
    this.decorated ??= this.units.flatMap((unit) =>
      unit.facts.decls.flatMap(({ decorators }, id) => (decorators?.length ? [unit.symbol(id)] : [])),
    );
    return this.decorated;
  }

  /** Those from these packages; with `''` among them, also those of unknown origin. */
  annotations({ unit, decl }: Sym, packages: readonly string[]): Annotation[] {
    const env = this.base.root;
    this.flow.begin(this.base);
    return (decl.decorators ?? []).flatMap((id) => {
      const term = unit.facts.terms[id];
      const named = term?.[0] === 'call' || term?.[0] === 'new' ? term[1] : id;
      const written = unit.facts.terms[named];
      const chains = only('chain', this.flow.value({ unit, id: named, env }));
      const origin = chains.find((chain) => isFrom(chain.origin, packages))?.origin;
      const call = new Invocation(this.flow, env, unit, id);
      if (origin) return [{ origin, name: origin.slice(origin.lastIndexOf('.') + 1), call }];
      return packages.includes('') && chains.length === 0 && written?.[0] === 'name'
        ? [{ origin: '', name: written[2], call }]
        : [];
    });
  }

  /** The node that handles a route, given the argument that names it. A closure has none. */
  handlerOf(expr: Expr, depth = 0): Sym | undefined {
    const { unit, id } = expr;
    const term = unit.facts.terms[id];
    const isNode = (symbol: Sym | undefined): symbol is Sym =>
      symbol !== undefined && !symbol.unit.library && !!symbol.whole.decl.label;
    if (term?.[0] === 'cast' && depth < 4) return this.handlerOf({ ...expr, id: term[1] }, depth + 1);
    if ((term?.[0] === 'call' || term?.[0] === 'new') && depth < 4) {
      // A wrapper around the handler, a function that makes it, or a class's own `as_view()`.
      const callee = unit.facts.terms[term[1]];
      const wrapped = term[2].toReversed().map((argument) => this.functionOf({ ...expr, id: argument }, depth + 1));
      const [type] = callee?.[0] === 'member' ? only('type', this.flow.value({ ...expr, id: callee[1] })) : [];
      return [...wrapped, type?.symbol, this.handlerOf({ ...expr, id: term[1] }, depth + 1)].find(isNode);
    }
    const denoted = this.flow.linker.denote(unit, id);
    const [item] = this.flow.value(expr);
    const held = item?.kind === 'function' ? item.options[0] : item?.kind === 'type' ? item.symbol : undefined;
    if (isNode(held)) return held.whole;
    return denoted.kind === 'variable' && isNode(denoted.symbol) ? denoted.symbol : undefined;
  }

  private functionOf(expr: Expr, depth: number): Sym | undefined {
    const handler = this.handlerOf(expr, depth);
    return handler?.decl.kind === 'function' ? handler : undefined;
  }
}
