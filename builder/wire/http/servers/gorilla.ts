import { groupBy } from '../../../../src/common/collections.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { EMPTY, literals, type Step, text } from '../../../flow/values.ts';
import { joinPaths } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import type { HttpLibrary } from '../model/framework.ts';
import { routeOn } from '../model/framework.ts';
import { firstArgument, receiverOf, routerOf, unchanged } from '../model/routers.ts';
import { routersIn } from './net-http.ts';

const PACKAGES = ['github.com/gorilla/mux'];
const GIVE_ROUTERS = ['Subrouter', 'StrictSlash', 'SkipClean', 'UseEncodedPath'];
const GROUPS = {
  ...unchanged(
    ...GIVE_ROUTERS,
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

/** The call on a router that made the route which these steps build. */
function routeMaker(steps: readonly Step[]): Invocation | undefined {
  const router = steps.findLastIndex(({ name }) => GIVE_ROUTERS.includes(name));
  return steps[Math.max(0, router) + 1]?.call;
}

const methodCalls = (reader: Reader): Map<string | undefined, Use[]> =>
  groupBy(reader.uses('Methods', PACKAGES), (use) => routeMaker(use.steps)?.siteKey);

/** The `Methods` call that another statement makes on the same route. */
function methodsApart({ steps, call }: Use, reader: Reader): Invocation | undefined {
  const byRoute = reader.once(methodCalls);
  reader.flow.begin(call.env.world);
  const maker = routeMaker(steps);
  if (!maker) return undefined;
  // The routes that one function makes differ by its callers.
  const callers = maker.callString();
  const found = byRoute.get(maker.siteKey)?.findLast((use) =>
    routeMaker(use.steps)
      ?.callString()
      .every((site, i) => site === (callers[i] ?? site)),
  );
  return found && new Invocation(reader.flow, call.env, found.call.unit, found.call.id);
}

/** A route is built by calls in any order, so those after the handler's count too. */
export const gorilla: HttpLibrary = {
  packages: PACKAGES,
  names: ['Handle', 'HandleFunc', 'Handler', 'HandlerFunc'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const on = /\.(NewRouter|Router)$/.test(origin) && receiverOf(use, GROUPS);
    if (!on) return;
    // A router behind a prefix still sees the whole path.
    const children = routersIn(call.arg(-1));
    if (children.length) return yield { kind: 'mount', on: routerOf(use), children };
    const after = reader.after(call);
    const methods =
      [...before, ...after].findLast((step) => step.name === 'Methods')?.call ?? methodsApart(use, reader);
    const isPrefix =
      before.findLast((step) => ['Subrouter', 'Path', 'PathPrefix'].includes(step.name))?.name === 'PathPrefix';
    const own = name.startsWith('Handler')
      ? (after.find((step) => step.name === 'Path')?.call.arg(0) ?? EMPTY)
      : call.arg(0);
    const method = methods && [{ kind: 'list' as const, items: methods.positional }];
    yield routeOn(on, method, isPrefix ? joinPaths(own, text('{*}')) : own, call.written(-1));
    // A prefix that does not end in a slash also takes the path that it spells.
    const [prefix = '/'] = literals(before.findLast((step) => step.name === 'PathPrefix')?.call?.arg(0) ?? []);
    if (isPrefix && !prefix.endsWith('/')) yield routeOn(on, method, own, call.written(-1));
  },
};
