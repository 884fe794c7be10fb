import type { Invocation } from '../../../flow/invocation.ts';
import { EMPTY, type Expr, only, text, type Val } from '../../../flow/values.ts';
import { type Finding, type HttpLibrary, isMethod, METHODS, type Router, routeOn } from '../model/framework.ts';
import { alternativesOf, fromRegex, withOptionals } from '../model/paths.ts';
import { receiverOf, unchanged } from '../model/routers.ts';

const ROUTERS =
  /^(express(-serve-static-core)?(\.(Router|IRouter|Express|Application))?|express-promise-router|restify\.createServer|polka)$/;
export const ROUTE_CALLS = [...METHODS, 'del', 'all'];

export const methodNamed = (name: string): Val | undefined =>
  name === 'del' ? text('delete') : isMethod(name) ? text(name) : undefined;

const PLAIN_PATH = /^([\w/.@~-]|\{\*?\})+$/;
const PATH_WORDS = /path|prefix|base|url|root|mount|^config\.|\.env\.|\.get$/i;

/** `use(path?, ...middleware)`. What comes from a package is middleware, unless its name speaks of a path. */
export function mountOf(on: Router, call: Invocation): Finding {
  const first = call.flow.flatten(call.arg(0));
  const isPath = first.every(
    (item) =>
      item.kind === 'text' ||
      item.kind === 'hole' ||
      (item.kind === 'chain' && PATH_WORDS.test([item.origin, ...item.steps.map(({ name }) => name)].join('.'))),
  );
  const hasPath = call.positional.length > 1 && (isPath || first.some(({ kind }) => kind === 'text'));
  const children: Val = [{ kind: 'list', items: call.positional.slice(hasPath ? 1 : 0) }];
  return { kind: 'mount', on, path: hasPath ? first : undefined, children };
}

/** A route's paths. A regular expression is read where it is anchored at both ends, and is otherwise unknown. */
function pathOf(call: Invocation): Val {
  const [first] = call.positional;
  const term = first?.unit.facts.terms[first.id];
  if (term?.[0] === 'literal' && term[1] === 'regex') {
    const patterns = alternativesOf((term[2] ?? '').replaceAll('\\/', '/'));
    const paths = patterns.map(fromRegex);
    const isRead = patterns.every((each) => /^\^.*\$$/.test(each)) && paths.every((each) => PLAIN_PATH.test(each));
    if (isRead) return paths.flatMap(text);
  }
  const paths = call.flow.flatten(call.arg(0));
  return paths.flatMap(
    (item): Val => (item.kind === 'text' ? withOptionals(item.text).map((text) => ({ ...item, text })) : [item]),
  );
}

/** The last function that is no error handler, which Express tells by its four parameters. */
function handlerAmong(call: Invocation, given: readonly Expr[]): Expr | undefined {
  const { flow } = call;
  const handlesErrors = (expr: Expr): boolean =>
    only('function', flow.value(expr)).some(({ options }) => options[0]?.params.length === 4);
  return given
    .flatMap((expr) => only('list', flow.value(expr))[0]?.items ?? expr)
    .findLast((expr) => !handlesErrors(expr));
}

export const express: HttpLibrary = {
  packages: ['express', 'express-serve-static-core', 'express-promise-router', 'restify', 'polka'],
  roots: /^express$|\.(Express|Application|createServer)$|^polka$/,
  parts: /Router$|-router$/,
  nests: true,
  names: [...ROUTE_CALLS, 'use', 'listen'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const on =
      ROUTERS.test(origin) &&
      receiverOf(use, { ...unchanged(...ROUTE_CALLS, 'use', 'set', 'enable', 'disable', 'param'), route: pathOf });
    if (!on) return;
    if (name === 'use') yield mountOf(on, call);
    if (name === 'listen') yield { kind: 'prefix', on, path: EMPTY, listens: true };
    const onRoute = before.some((step) => step.name === 'route');
    // With one argument, `app.get` reads a setting.
    if (!ROUTE_CALLS.includes(name) || (!onRoute && call.positional.length < 2)) return;
    // In `route(path).all(check).get(show)`, the first is middleware for the methods after it.
    if (onRoute && name === 'all' && reader.after(call).some((step) => isMethod(step.name))) return;
    yield routeOn(
      on,
      methodNamed(name),
      onRoute ? EMPTY : pathOf(call),
      handlerAmong(call, call.positional.slice(onRoute ? 0 : 1)),
    );
  },
};
