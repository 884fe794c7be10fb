// Goes through the calls of a Ruby body in their order, as a DSL runs them. A loop over a stated list is unrolled:
//
//     %w[about terms].each { |page| get page }      # two statements: get "about", get "terms"
import { groupBy, remembered } from '../../../src/common/collections.ts';
import { NONE, type Site } from '../../facts/facts.ts';
import { byDefault } from '../../flow/defaults.ts';
import { Env } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import { type CallSite, methodCallAt } from '../../flow/program.ts';
import { ABSENT, type Expr, HOLE_MARK, only, text, texts, type Val } from '../../flow/values.ts';
import { BLOCK } from '../../languages/ruby/front/vocabulary.ts';
import { isSelf } from '../../languages/ruby/rules/classes.ts';
import type { Sym, Unit } from '../../link/api.ts';
import type { Reader } from './reader.ts';

const LOOPS = /^(?:each|each_pair|each_with_index|map)$/;
/** Loops within loops are unrolled until a reader has been given this many statements. */
const MAX_STATEMENTS = 200_000;

/** A file, a class's body, a method or a block, with the values of the variables around it. */
export interface Body {
  owner: Sym;
  env: Env;
}

export interface Statement {
  name: string;
  at: CallSite;
  /** Undefined for a call on `self`. */
  receiver?: Expr;
  args: Expr[];
  /** The keyword arguments, with the entries of a hash that is the last argument. */
  options: Map<string, Expr>;
  /** The first entry whose key is no plain string, as in `mount Shop => "/shop"`. */
  pair?: [key: Expr, value: Expr];
  block?: Body;
}

export class Statements {
  private readonly sites = new Map<Unit, Map<number, Site[]>>();
  private count = 0;

  constructor(private readonly reader: Reader) {}

  /** The body of a file or of a class. */
  bodyOf(owner: Sym): Body {
    return { owner, env: this.reader.base.root };
  }

  /** A body whose parameters hold these values. */
  entered({ owner, env }: Body, values: readonly Val[]): Body {
    const inner = new Env(env.world, { fn: owner, outer: env });
    for (const [index, parameter] of owner.params.entries())
      if (values[index]) inner.variables.set(parameter, values[index]);
    return { owner, env: inner };
  }

  value(expr: Expr | undefined): Val {
    const { flow, base } = this.reader;
    flow.begin(base);
    return expr ? flow.value(expr) : ABSENT;
  }

  /** The one string that an expression gives, with `HOLE_MARK` for what is unknown. Undefined for `nil`. */
  text(expr: Expr | undefined): string | undefined {
    const value = this.value(expr);
    if (value.every(({ kind }) => kind === 'none')) return undefined;
    const [first, other] = texts(value);
    return first && !other ? byDefault(first).text : HOLE_MARK;
  }

  /** The strings of a list, or one string as a list. */
  list(expr: Expr | undefined): string[] | undefined {
    const value = this.value(expr);
    if (value.every(({ kind }) => kind === 'none')) return undefined;
    if (value.length > 1) return [HOLE_MARK];
    return this.reader.flow.flatten(value).map((item) => (item.kind === 'text' ? item.text : HOLE_MARK));
  }

  flag(expr: Expr | undefined): boolean | undefined {
    const [first] = only('literal', this.value(expr));
    return first && first.text === 'true';
  }

  /** The entries of a hash. */
  entries(expr: Expr | undefined, depth = 0): [string, Expr][] {
    const [hash, other] = depth < 4 ? this.value(expr) : [];
    if (hash?.kind !== 'object' || hash.type || other) return [];
    return hash.entries.flatMap((entry): [string, Expr][] =>
      entry.name === undefined ? this.entries(entry.spread, depth + 1) : [[entry.name, entry.value]],
    );
  }

  *of(body: Body): Iterable<Statement> {
    const { unit, id } = body.owner;
    const byOwner = remembered(this.sites, unit, () =>
      groupBy(
        unit.facts.sites.filter(([kind]) => kind === 'CALLS'),
        ([, , owner]) => owner,
      ),
    );
    for (const site of byOwner.get(id) ?? []) {
      const statement = this.count++ < MAX_STATEMENTS ? this.read(site, body) : undefined;
      if (statement?.block && statement.receiver && LOOPS.test(statement.name))
        for (const values of this.turnsOf(statement.receiver, statement.block.owner.params.length))
          yield* this.of(this.entered(statement.block, values));
      else if (statement) yield statement;
    }
  }

  /** The block's arguments in each turn of a loop. A loop over what is unknown has one turn, which says nothing. */
  private turnsOf(collection: Expr, parameters: number): Val[][] {
    const [list, other] = this.value(collection);
    if (list?.kind === 'object' && !list.type && !other)
      return this.entries(collection).map(([key, value]) => [text(key), this.value(value)]);
    if (list?.kind !== 'list' || other) return [[]];
    return list.items.map((item) => {
      const value = this.value(item);
      const [pair] = parameters > 1 ? only('list', value) : [];
      return pair ? pair.items.map((part) => this.value(part)) : [value];
    });
  }

  private read([, id, , line]: Site, { owner, env }: Body): Statement | undefined {
    const { unit } = owner;
    const { terms } = unit.facts;
    const call = methodCallAt(unit, id);
    if (!call) return undefined;
    const exprOf = (term = NONE): Expr => ({ unit, id: term, env });
    const receiver = isSelf(unit, call.receiver) ? undefined : exprOf(call.receiver);
    const statement: Statement = {
      name: call.name,
      at: { unit, id, owner, line },
      receiver,
      args: [],
      options: new Map(),
    };
    const merge = (hash: Expr): void => {
      for (const [key, value] of this.entries(hash)) statement.options.set(key, value);
    };
    for (const argument of call.args) {
      const term = terms[argument];
      const inner = terms[term?.[0] === 'named' ? term[2] : term?.[0] === 'spread' ? term[1] : NONE];
      if (term?.[0] === 'named' && term[1] === BLOCK) {
        if (inner?.[0] === 'decl') statement.block = { owner: unit.symbol(inner[1]), env };
      } else if (term?.[0] === 'named') statement.options.set(term[1], exprOf(term[2]));
      else if (inner?.[0] === 'op' && inner[1] === 'pair')
        statement.pair ??= [exprOf(inner[2][0]), exprOf(inner[2][1])];
      else if (term?.[0] === 'spread') merge(exprOf(term[1]));
    }
    statement.args = [...new Invocation(this.reader.flow, env, unit, id).positional];
    // A call on something else is mostly no part of the DSL, so its arguments are not worth evaluating.
    const last = receiver ? undefined : statement.args.at(-1);
    if (last && this.entries(last).length) merge(statement.args.pop() as Expr);
    return statement;
  }
}
