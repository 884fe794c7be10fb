import { EMPTY, text } from '../flow/values.ts';
import type { Framework } from '../framework.ts';
import { joinPaths } from '../join.ts';
import { firstArgument, receiverOf, routerOf, unchanged } from '../routers.ts';
import { routersIn } from './net-http.ts';

const GROUPS = {
  ...unchanged(
    'Subrouter',
    'StrictSlash',
    'SkipClean',
    'UseEncodedPath',
    'NewRoute',
    'Methods',
    'Name',
    'Host',
    'Schemes',
    'Headers',
    'HeadersRegexp',
    'Queries',
  ),
  PathPrefix: firstArgument,
  Path: firstArgument,
};

/** A route is built by calls in any order, so those after the handler's count too. */
export const gorilla: Framework = {
  packages: ['github.com/gorilla/mux'],
  names: ['Handle', 'HandleFunc', 'Handler', 'HandlerFunc'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const on = /\.(NewRouter|Router)$/.test(origin) && receiverOf(use, GROUPS);
    if (!on) return;
    // A router behind a prefix still sees the whole path.
    const children = routersIn(call.arg(-1));
    if (children.length) return yield { kind: 'mount', on: routerOf(use), children };
    const after = reader.after(call);
    const methods = [...before, ...after].findLast((step) => step.name === 'Methods')?.call;
    const isPrefix =
      before.findLast((step) => ['Subrouter', 'Path', 'PathPrefix'].includes(step.name))?.name === 'PathPrefix';
    const own = name.startsWith('Handler')
      ? (after.find((step) => step.name === 'Path')?.call.arg(0) ?? EMPTY)
      : call.arg(0);
    const method = methods && [{ kind: 'list' as const, items: methods.positional }];
    yield { kind: 'route', on, method, path: isPrefix ? joinPaths(own, text('{*}')) : own, handler: call.written(-1) };
  },
};
