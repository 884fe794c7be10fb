// What an HTTP framework or client finds in code: routes, mounts, prefixes and requests.

import { capitalized } from '../../../common/capitalized.ts';
import type { CallSite } from '../../../flow/program.ts';
import type { Expr, Hole, Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Probe } from '../../reading/explore.ts';
import type { Library, SourceLine } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';

/** A router, or a group within one. */
export interface Router {
  /** The outside type or function that the router comes from. `maker` is the declaration that makes the router. */
  origin?: string;
  maker?: Sym;
  /** A key for where the router was made, and the calls that led there. */
  site: string;
  calls: readonly string[];
  /** The prefix that the router was made with, which a mount may replace. */
  own?: Val;
  /** The path prefix that the enclosing route group adds. */
  prefix?: Val;
  /** Set while the router is only a parameter, of which a caller knows more. */
  pending?: Hole;
}

export interface Route {
  kind: 'route';
  on?: Router;
  /** The route's methods, each a name or a constant. Absent, it takes any method. */
  method?: Val;
  path: Val;
  handler?: Expr | Sym;
  anyCase?: boolean;
  anyFormat?: boolean;
  /** The API versions that it exists in. Absent, it exists in all. */
  versions?: readonly string[];
  /** The route's name, which `pathNamed` finds it by. */
  name?: string;
  /** The framework derives the route, and leaves it out where its module declares the same one. */
  yields?: boolean;
  at?: SourceLine;
}

/** Routers that are placed below a path of another router. */
export interface Mount {
  kind: 'mount';
  on: Router;
  path?: Val;
  /** Routers, functions with routes of their own, and lists of either. */
  children: Val;
  /** The path stands in for the child's own prefix. */
  replaces?: boolean;
  at?: SourceLine;
}

/** A prefix that is set on a router after it was made. */
export interface Prefix {
  kind: 'prefix';
  on: Router;
  path: Val;
  /** The router listens by itself, so no mount that could not be read lies above it. */
  listens?: boolean;
  at?: SourceLine;
}

export interface Request {
  kind: 'request';
  method?: Val;
  url: Val;
  /** The query's parameters, where the client takes them apart from the URL. */
  query?: Val;
  inProcess?: boolean;
  /** Set where the request was guessed from the call's shape, so it counts only where following the calls finds no path. */
  fallback?: boolean;
  at?: SourceLine;
}

export type Finding = Route | Mount | Prefix | Request;

export function routeOn(
  on: Router,
  method: Route['method'],
  path: Val,
  handler: Route['handler'],
  more?: Partial<Route>,
): Route {
  return { kind: 'route', on, method, path, handler, ...more };
}

export function requestTo(method: Val | undefined, url: Val, more?: Partial<Request>): Request {
  return { kind: 'request', method, url, ...more };
}

/** One server framework or HTTP client. */
export interface HttpLibrary extends Library<Finding> {
  /** Matches the dotted name that makes a whole application, such as `actix_web.App`. Its routes need no mount. */
  roots?: RegExp;
  /** The library's calls that are known by how they are written, each with the way to read it. */
  shaped?(reader: Reader): [CallSite, Probe<Finding>][];
  /** Whether one of the library's applications may be mounted in another. */
  nests?: boolean;
  /** Matches the dotted name that makes a sub-router, such as `web.scope`, which serves nothing until it is mounted. */
  parts?: RegExp;
}

export const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'] as const;
export const UPPER_METHODS: readonly string[] = METHODS.map((method) => method.toUpperCase());
export const CAPITAL_METHODS: readonly string[] = METHODS.map(capitalized);

const NAMED = '\u0003';

/** Stands in a URL for the path of the route of this name, which is known once all routes are. */
export const pathNamed = (name: string): string => `/${NAMED}${name}${NAMED}`;

/** Fills in what `pathNamed` left. A name that no one path has leaves the URL unknown. */
export function withNamedPath(url: string, pathOf: (name: string) => string | undefined): string {
  const [before = '', name, after = ''] = url.split(NAMED);
  const path = name === undefined ? undefined : pathOf(name);
  return name === undefined ? url : path === undefined ? '' : before.slice(0, -1) + path + after;
}

export const isMethod = (name: string): boolean => UPPER_METHODS.includes(name.toUpperCase());
