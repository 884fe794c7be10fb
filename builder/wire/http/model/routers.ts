// Works out which router a call is made on, and the prefix that the groups on the way add.
import type { Invocation } from '../../../flow/invocation.ts';
import { type Chain, EMPTY, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Router } from './framework.ts';

/** Maps each method that returns a router to a reader of the prefix that it adds, or to null if it adds none. */
export type Groups = Readonly<Record<string, ((call: Invocation, given: boolean) => Val | undefined) | null>>;

export const firstArgument = (call: Invocation): Val => call.arg(0);

/** Methods that give their receiver back. */
export const unchanged = (...names: string[]): Groups => Object.fromEntries(names.map((name) => [name, null]));

/** The router that a chain starts with. One that is never called, such as a package's default, goes by its name. */
export function routerOf({ origin, steps, declared }: Chain, own?: Val): Router {
  const call = steps[0]?.call;
  const calls = call?.callString() ?? [];
  return { origin, maker: call?.owner, site: call?.siteKey ?? origin, calls, own, pending: declared };
}

/** The router that holds the routes that a function's own attributes state. */
export const routerOfFunction = ({ unit, id }: Sym, origin?: string): Router => ({
  origin,
  site: `${unit.path}\0#${id}`,
  calls: [],
});

/** Stands for a router that no call makes, such as a controller's, of which only the prefixes are known. */
export const prefixedBy = (own: Val | undefined, prefix?: Val): Router => ({ site: '', calls: [], own, prefix });

export const under = (router: Router, path: Val): Router => ({
  ...router,
  prefix: joinPaths(router.prefix ?? EMPTY, path),
});

/** The router that a method is called on; undefined if the way there leaves routers behind. */
export function receiverOf(use: Use, groups: Groups, own?: Val): Router | undefined {
  if (use.before.length === 0) return undefined;
  let router = routerOf(use, own);
  for (const { name, call, given = false } of use.before.slice(1)) {
    if (!Object.hasOwn(groups, name)) return undefined;
    const path = call && groups[name]?.(call, given);
    if (path) router = under(router, path);
  }
  return router;
}

/** The call that made a chain's first value. */
export const madeBy = ({ steps }: Chain): Invocation => steps[0]?.call as Invocation;
