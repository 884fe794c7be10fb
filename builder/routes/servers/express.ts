import type { Invocation } from '../flow/invocation.ts';
import { EMPTY, text, type Val } from '../flow/values.ts';
import { type Finding, type Framework, isVerb, type Router, VERBS } from '../framework.ts';
import { firstArgument, receiverOf, unchanged } from '../routers.ts';

const ROUTERS =
  /^(express(-serve-static-core)?(\.(Router|IRouter|Express|Application))?|express-promise-router|restify\.createServer|polka)$/;
export const METHODS = [...VERBS, 'del', 'all'];

export const methodNamed = (name: string): Val | undefined =>
  name === 'del' ? text('delete') : isVerb(name) ? text(name) : undefined;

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
  return {
    kind: 'mount',
    on,
    path: hasPath ? first : undefined,
    children: [{ kind: 'list', items: call.positional.slice(hasPath ? 1 : 0) }],
  };
}

export const express: Framework = {
  packages: ['express', 'express-serve-static-core', 'express-promise-router', 'restify', 'polka'],
  roots: /^express$|\.(Express|Application|createServer)$|^polka$/,
  parts: /Router$|-router$/,
  names: [...METHODS, 'use'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const on =
      ROUTERS.test(origin) &&
      receiverOf(use, { ...unchanged(...METHODS, 'use', 'set', 'enable', 'disable', 'param'), route: firstArgument });
    if (!on) return;
    if (name === 'use') yield mountOf(on, call);
    const onRoute = before.some((step) => step.name === 'route');
    // With one argument, `app.get` reads a setting.
    if (!METHODS.includes(name) || (!onRoute && call.positional.length < 2)) return;
    // In `route(path).all(check).get(show)`, the first is middleware for the methods after it.
    if (onRoute && name === 'all' && reader.after(call).some((step) => isVerb(step.name))) return;
    yield {
      kind: 'route',
      on,
      method: methodNamed(name),
      path: onRoute ? EMPTY : call.arg(0),
      handler: call.written(-1),
    };
  },
};
