import { remembered } from '../../../src/common/collections.ts';
import { folderPrefixOf } from '../../../src/common/paths.ts';
import { NONE } from '../../facts/facts.ts';
import { called } from '../../flow/calls.ts';
import { type Env, World } from '../../flow/env.ts';
import type { Flow } from '../../flow/flow.ts';
import { Invocation } from '../../flow/invocation.ts';
import type { CallSite } from '../../flow/program.ts';
import { methodCallAt } from '../../flow/program.ts';
import { type Chain, type Expr, lastName, only, type Step, UNKNOWN, type Val } from '../../flow/values.ts';
import type { Sym, Unit } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { settingsFor } from '../libraries/settings/index.ts';
import { handlerOf } from './handlers.ts';
import { isFrom, type SourceLine, type Use } from './protocol.ts';

/** A decorator, an annotation or an attribute. One written with no arguments is a call with none. */
export interface Annotation {
  name: string;
  call: Invocation;
  /** If this annotation comes through one that the tree declares, the use of that outer annotation. */
  alias?: Invocation;
}

export const declaredAt = (owner: Sym): SourceLine => ({ owner, line: owner.decl.line ?? 1 });

/** What the reader of a framework or client may ask about the tree: its calls, annotations and values. */
export class Reader {
  /** The world in which no caller and no iteration is assumed. */
  readonly base = new World();
  private readonly followers = new Map<Unit, Map<number, { name: string; id: number }>>();
  private readonly surveys = new Map<(reader: Reader) => unknown, unknown>();
  private decorated: Sym[] | undefined;

  constructor(
    readonly flow: Flow,
    readonly tree: Tree,
  ) {}

  get units(): readonly Unit[] {
    return this.flow.program.units;
  }

  /** What a survey of the whole tree finds. It runs once, so it must be the same function each time, and no closure. */
  once<Found>(survey: (reader: Reader) => Found): Found {
    if (!this.surveys.has(survey)) this.surveys.set(survey, survey(this));
    return this.surveys.get(survey) as Found;
  }

  /** A key of the configuration that a file's code reads, as a variable whose default is what the files state. */
  setting(unit: Unit, key: string): Val {
    return settingsFor(this.tree, unit).setting?.(unit, key) ?? UNKNOWN;
  }

  /** Replaces the placeholders, such as Spring's `${key:default}`, in a text that a framework reads. */
  fill(unit: Unit, value: Val): Val {
    return settingsFor(this.tree, unit).fill?.(unit, value) ?? value;
  }

  callee({ unit, id }: CallSite, env: Env): Val {
    this.flow.begin(env.world);
    return this.flow.callee({ unit, id, env });
  }

  /** Reads something else in the middle of a question, and then goes back to that question's assumptions. */
  meanwhile<T>(read: () => T): T {
    const { world } = this.flow;
    const result = read();
    this.flow.begin(world);
    return result;
  }

  useOf(callee: Chain, { unit, id }: CallSite, env: Env): Use {
    const call = new Invocation(this.flow, env, unit, id);
    const chain = called(callee, call);
    return { ...chain, call, name: chain.steps.at(-1)?.name ?? '', before: chain.steps.slice(0, -1) };
  }

  /** Each call of a method, on something from these packages. */
  uses(name: string, packages: readonly string[]): (Use & SourceLine)[] {
    const { root } = this.base;
    return this.flow.program
      .calls((called) => called === name)
      .flatMap((site) =>
        only('chain', this.callee(site, root))
          .filter(({ origin }) => isFrom(origin, packages))
          .map((chain) => ({ ...this.useOf(chain, site, root), owner: site.owner, line: site.line })),
      );
  }

  usesOutsideTests(name: string, packages: readonly string[]): (Use & SourceLine)[] {
    return this.uses(name, packages).filter(({ owner }) => !this.flow.program.isTest(owner));
  }

  /** The calls that are chained onto one, in order. */
  after({ unit, id, env }: Invocation): Required<Omit<Step, 'given'>>[] {
    const followers = remembered(this.followers, unit, () => {
      const calls = unit.facts.terms.map((_, at) => methodCallAt(unit, at));
      return new Map(calls.flatMap((call, at) => (call ? [[call.receiver, { name: call.name, id: at }]] : [])));
    });
    const steps = [];
    for (let next = followers.get(id); next; next = followers.get(next.id)) {
      steps.push({ name: next.name, call: new Invocation(this.flow, env, unit, next.id) });
    }
    return steps;
  }

  /** The function that a call is a decorator of: written above it, or applied by hand as in `app.get(path)(handler)`. */
  decoratedBy({ unit, id, env }: Expr): Sym | undefined {
    const { decls, terms } = unit.facts;
    const index = decls.findIndex(({ decorators }) => decorators?.includes(id));
    if (index >= 0) return unit.symbol(index);
    const isResult = (callee: number): boolean => {
      if (callee === id) return true;
      const kind = terms[callee]?.[0];
      const denoted = kind === 'name' || kind === 'decl' ? this.flow.linker.denote(unit, callee) : undefined;
      return denoted?.kind === 'variable' && denoted.symbol.unit === unit && denoted.symbol.decl.value === id;
    };
    const applied = terms.find((term) => term[0] === 'call' && isResult(term[1]));
    return applied?.[0] === 'call' ? handlerOf(this.flow, { unit, id: applied[2][0] ?? NONE, env }) : undefined;
  }

  /** The folders that hold a file whose path fits, deepest first, each with its closing slash. */
  foldersWith(file: RegExp): string[] {
    return this.tree.paths
      .flatMap((path) => (file.test(path) ? folderPrefixOf(path) : []))
      .sort((a, b) => b.length - a.length);
  }

  declarations(test: (decl: Sym['decl']) => unknown): Sym[] {
    return this.units.flatMap((unit) => unit.facts.decls.flatMap((decl, id) => (test(decl) ? [unit.symbol(id)] : [])));
  }

  /** Every declaration that has annotations. */
  annotated(): readonly Sym[] {
    this.decorated ??= this.declarations(({ decorators }) => decorators?.length);
    return this.decorated;
  }

  /** The annotations on a declaration whose types the tree declares. */
  ownAnnotations({ unit, decl }: Sym): { type: Sym; call: Invocation }[] {
    const env = this.base.root;
    this.flow.begin(this.base);
    return (decl.decorators ?? []).flatMap((id) => {
      const term = unit.facts.terms[id];
      const types = only('type', this.flow.value({ unit, id: term?.[0] === 'call' ? term[1] : id, env }));
      return types.map(({ symbol }) => ({ type: symbol, call: new Invocation(this.flow, env, unit, id) }));
    });
  }

  /** A declaration's annotations from these packages; with `''` among them, also those of unknown origin. */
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
      if (origin) return [{ name: lastName(origin), call }];
      return packages.includes('') && chains.length === 0 && written?.[0] === 'name'
        ? [{ name: written[2], call }]
        : [];
    });
  }
}
