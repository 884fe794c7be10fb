// Spring's functional routes: the builder and the predicates of `RouterFunctions`, and Kotlin's `router { }`.
import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, calleeOf, methodCallAt } from '../../../flow/program.ts';
import { EMPTY, type Expr, each, either, mapText, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { TRAILING, type Unit } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, routeOn, UPPER_METHODS } from '../model/framework.ts';
import { firstArgument, prefixedBy, receiverOf, routerOf, unchanged } from '../model/routers.ts';
import { type Block, Blocks } from './kotlin-blocks.ts';

/** In Spring a lone `*` takes one segment, and only `**` takes several. A `?` takes one character. */
export const withStars = (path: Val): Val =>
  mapText(path, (text) =>
    text.replace(/\{(?:[^{}]|\{[^{}]*\})*\}|\*+|\?/g, (found) => (found.length === 1 ? '{}' : found)),
  );

/** The prefix that `nest(path("/a"), …)` gives. A test on anything but the path gives none. */
const nestedUnder = (predicate: Val): Val =>
  each(predicate, (item) => {
    if (item.kind !== 'chain') return UNKNOWN;
    const path = item.steps.find(({ name }) => name === 'path')?.call?.arg(0);
    return path ?? (item.steps.length === 1 ? EMPTY : UNKNOWN);
  });

/** The tests of a method and a path in a predicate such as `GET("/a").and(accept(…)).or(GET("/b"))`. */
const testsIn = (predicate: Val): { name: string; call: Invocation }[] =>
  only('chain', predicate).flatMap(({ steps }) =>
    steps.flatMap(({ name, call }) => {
      if (call && (name === 'and' || name === 'or')) return testsIn(call.arg(0));
      return call && (UPPER_METHODS.includes(name) || name === 'path') ? { name, call } : [];
    }),
  );

function* builtRoutes(use: Use): Iterable<Finding> {
  const { name, call, origin, before } = use;
  if (!/\.RouterFunctions\.(route|nest)$/.test(origin)) return;
  const isNesting = name === 'nest' || name === 'andNest' || name === 'path';
  const prefix = isNesting && (name === 'path' ? call.arg(0) : nestedUnder(call.arg(0)));
  const nested = (): Val => call.flow.calls.returned(call.arg(1));
  // What follows `nest(…)` in one chain lies beside the nested routes, with no prefix.
  const on = before.length
    ? receiverOf(use, {
        ...unchanged(
          ...UPPER_METHODS,
          'route',
          'andRoute',
          'andNest',
          'and',
          'add',
          'filter',
          'before',
          'after',
          'onError',
        ),
        nest: (call, given) => (given ? nestedUnder(call.arg(0)) : undefined),
        path: (call, given) => (given ? firstArgument(call) : undefined),
      })
    : routerOf(use);
  if (!on) return;
  if (prefix) return yield { kind: 'mount', on, path: prefix, children: nested() };
  if (UPPER_METHODS.includes(name)) {
    const path = call.positional.length > 1 && call.arg(0).some(({ kind }) => kind === 'text') ? call.arg(0) : EMPTY;
    return yield routeOn(on, text(name), withStars(path), call.written(-1));
  }
  if (call.positional.length < 2) return;
  const tests = testsIn(call.arg(0));
  for (const test of tests)
    yield routeOn(on, test.name === 'path' ? undefined : text(test.name), withStars(test.call.arg(0)), call.written(1));
  if (tests.length === 0) yield routeOn(on, undefined, UNKNOWN, call.written(1));
}

/** The prefix that the receiver of Kotlin's `nest` gives: `"/api"`, or `accept(JSON) and path("/api")`. */
function prefixIn(reader: Reader, { unit, id, env }: Expr): Val {
  const { flow } = reader;
  const name = calleeName(unit, id);
  if (name === undefined) return flow.value({ unit, id, env });
  const given = new Invocation(flow, env, unit, id).positional[0] ?? { unit, id: NONE, env };
  if (name === 'and' || name === 'or') {
    const sides = [{ unit, id: methodCallAt(unit, id)?.receiver ?? NONE, env }, given].map((side) =>
      prefixIn(reader, side),
    );
    return name === 'and' ? joinPaths(...sides) : either(sides);
  }
  if (name === 'path') return flow.value(given);
  return /^(accept|contentType|headers|method|param|queryParam)$/.test(name) ? EMPTY : UNKNOWN;
}

function* kotlinRoutes(reader: Reader): Iterable<Finding> {
  const blocks = new Blocks(
    reader,
    ({ name }) => name === 'router' || name === 'coRouter',
    /\bfun (Co)?RouterFunctionDsl\./,
  );
  const prefixOf = ({ name, call: { unit, id, env } }: Block): Val =>
    name === 'nest' ? prefixIn(reader, { unit, id: methodCallAt(unit, id)?.receiver ?? NONE, env }) : EMPTY;
  const isBare = (name = '', unit: Unit, id: number): boolean =>
    unit.language.name === 'kotlin' && UPPER_METHODS.includes(name) && calleeOf(unit, id)?.[0] === 'name';
  for (const site of reader.flow.program.calls(isBare)) {
    const { name, call } = blocks.blockOf(site);
    const after = reader.after(call);
    if (after.some((step) => step.name === 'nest')) continue;
    const last = after.find((step) => step.name === 'invoke')?.call ?? call;
    const hasPath = only('text', call.arg(0)).length > 0 || call.positional.length > 1;
    const handler =
      last.written(undefined, TRAILING) ??
      last.written(last === call && hasPath ? Math.max(1, call.positional.length - 1) : -1);
    for (const { blocks: outer, isWhole } of blocks.around(site)) {
      const path = joinPaths(...outer.map(prefixOf), hasPath ? call.arg(0) : EMPTY);
      yield routeOn(prefixedBy(isWhole ? EMPTY : UNKNOWN), text(name), withStars(path), handler, { at: site });
    }
  }
}

export const springFunctions: HttpLibrary = {
  packages: ['org.springframework'],
  names: [...UPPER_METHODS, 'nest', 'andNest', 'path', 'route', 'andRoute'],
  callbacks: ['path', 'nest'],
  use: builtRoutes,
  scan: kotlinRoutes,
};
