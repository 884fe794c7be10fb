import { capitalized } from '../../common/capitalized.ts';
import type { Invocation } from '../../flow/invocation.ts';
import type { Chain, Expr, Hole, Step, Val } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import type { Reader } from './reader.ts';

/** A router, or a group within one. */
export interface Router {
  /** The type or function outside the tree that it comes from, and the declaration that makes it. */
  origin?: string;
  maker?: Sym;
  /** Where it was made, and the calls that led there. */
  site: string;
  calls: readonly string[];
  /** The prefix that it was made with, which a mount may replace. */
  own?: Val;
  /** That of the group. */
  prefix?: Val;
  /** Set while it is only a parameter, of which a caller knows more. */
  pending?: Hole;
}

/** A line of a declaration. A finding without one lies at the call that was read. */
export interface Place {
  owner: Sym;
  line: number;
}

export interface Route {
  kind: 'route';
  on?: Router;
  /** Each is a name or a constant. Absent, it is any. */
  method?: Val;
  path: Val;
  handler?: Expr | Sym;
  anyCase?: boolean;
  /** The API versions that it exists in. Absent, it exists in all. */
  versions?: readonly string[];
  /** What `pathNamed` finds it by. */
  name?: string;
  at?: Place;
}

export interface Mount {
  kind: 'mount';
  on: Router;
  path?: Val;
  /** Routers, functions with routes of their own, and lists of either. */
  children: Val;
  /** The path stands in for the child's own prefix. */
  replaces?: boolean;
  at?: Place;
}

/** A prefix that is set on a router after it was made. */
export interface Prefix {
  kind: 'prefix';
  on: Router;
  path: Val;
  /** The router listens by itself, so no mount that could not be read lies above it. */
  listens?: boolean;
  at?: Place;
}

export interface Request {
  kind: 'request';
  method?: Val;
  url: Val;
  /** The query's parameters, where the client takes them apart from the URL. */
  query?: Val;
  inProcess?: boolean;
  /** Read from its shape, so it stands only where following the calls finds no path. */
  fallback?: boolean;
  at?: Place;
}

export type Finding = Route | Mount | Prefix | Request;

/** A call on something that came from one of a framework's packages. */
export interface Use extends Chain {
  name: string;
  call: Invocation;
  /** The steps before this call. */
  before: readonly Step[];
}

/** One server framework or HTTP client. */
export interface Framework {
  /** What its origins start with. It is read only where the tree uses one of them. */
  packages: readonly string[];
  /** The methods that `use` is asked about. It is also asked about every call of a bare name. */
  names?: readonly string[];
  /** The origins of whole applications, whose routes have no prefix unless a mount gives one. */
  roots?: RegExp;
  /** One of its applications may be mounted in another. */
  nests?: boolean;
  /** The origins of routers that serve nothing until they are mounted. */
  parts?: RegExp;
  /** The methods that hand a router to their function argument. */
  hands?: readonly string[];
  use?(use: Use, reader: Reader): Iterable<Finding>;
  /** For what no call states: annotations, file names. Each finding has its place. */
  scan?(reader: Reader): Iterable<Finding>;
}

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'] as const;
export const UPPER_VERBS: readonly string[] = VERBS.map((verb) => verb.toUpperCase());
export const CAPITAL_VERBS: readonly string[] = VERBS.map(capitalized);

const NAMED = '\u0003';

/** Stands in a URL for the path of the route of this name, which is known once all routes are. */
export const pathNamed = (name: string): string => `/${NAMED}${name}${NAMED}`;

/** Fills in what `pathNamed` left. A name that no one path has leaves the URL unknown. */
export function withNamedPath(url: string, pathOf: (name: string) => string | undefined): string {
  const [head = '', name, tail = ''] = url.split(NAMED);
  const path = name === undefined ? undefined : pathOf(name);
  return name === undefined ? url : path === undefined ? '' : head.slice(0, -1) + path + tail;
}

export const isVerb = (name: string): boolean => UPPER_VERBS.includes(name.toUpperCase());

export const isFrom = (origin: string, packages: readonly string[]): boolean =>
  packages.some((name) => origin.startsWith(name) && /^($|[./])/.test(origin.slice(name.length, name.length + 1)));
