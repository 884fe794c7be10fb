// Endpoints: the two ends of a call between programs, as a snapshot stores them.

import type { Contract } from './rpc.ts';
import type { Services } from './services.ts';

export const PROTOCOL_NAMES = ['http', 'grpc', 'graphql', 'queue'] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

export type Side = 'serves' | 'requests';

/** The method of an endpoint that states none. */
export const ANY_METHOD = '*';
/** Stands in a path for what is only known at run time. */
export const HOLE = '{}';

/** An environment variable in an address, as `${NAME}` or `${NAME:-default}`. The manifests give it its value. */
export const VARIABLE = /\$\{([\w.]+)(?::-([^{}]*))?\}/g;

/** Replaces each variable by its value, or else by its default, which may hold variables, or else by `HOLE`. */
export function fillVariables(
  template: string,
  valueFor: (name: string) => string | undefined = () => undefined,
): string {
  // Braces that belong to no variable are set aside, so that the innermost variable is always one that `VARIABLE` fits.
  const hidden = (text: string): string => text.replace(/\{[^{}]*\}|[{}]/g, '\uE003');
  let [before, filled] = ['', template.replaceAll(HOLE, '\uE003')];
  while (filled !== before) {
    before = filled;
    filled = filled.replace(VARIABLE, (_, name, fallback) => hidden(valueFor(name) ?? fallback ?? HOLE));
  }
  return filled.replaceAll('\uE003', HOLE);
}

/** A URL or a list of them, without the user names and passwords before their hosts. */
export const withoutCredentials = (url: string): string => url.replace(/(?<=:\/\/)[^/\s]*@/g, '');

/** What tells one endpoint from another. */
export type EndpointName = {
  /** Absent for HTTP, so read it with `protocolOf`. */
  protocol?: ProtocolName;
  /** The kind of operation, as one word. */
  method: string;
  /** What the operation addresses; in HTTP, with no query and no trailing slash. Empty where the source does not say. */
  path: string;
  /** A queue's path with its variables filled from the manifests. It is worked out for an answer, and never stored. */
  filled?: string;
};

/** One end of a call, as the source states it. */
export type Endpoint = EndpointName & EndpointSource & HttpDetails;

type EndpointSource = {
  side: Side;
  /** Where the endpoint is declared or the request is made. */
  file: string | null;
  line: number | null;
  test: boolean;
  /** Where a served endpoint's handler is declared, if that is not where the endpoint is. */
  handler?: { file: string; line: number };
  /** The lines of a served endpoint whose handler is no node, so that the node that holds it only lies around it. */
  inline?: [first: number, last: number];
  /** Where other folders call the function that makes a request, once for each folder. */
  usedAt?: { file: string; line: number }[];
  /** The base URL or host that a request is sent to, which may hold variables. */
  address?: string;
  /** What else its protocol needs for a match, such as a broker and an exchange. A value may hold variables. */
  via?: Record<string, string>;
};

type HttpDetails = {
  /** A request's host, where it is neither local nor a bare service name. */
  host?: string;
  /** What was dropped from the front of a request's URL: a local host, a service name, or `{}` for an unknown base. */
  dropped?: string;
  /** A test client's request, which goes straight to an application of its own repository. */
  inProcess?: boolean;
  /** The route's last `{}` takes any number of segments. */
  rest?: boolean;
  /** The route's framework ignores case. */
  anyCase?: boolean;
  /** The route also takes its path with an extension, such as `.json`. */
  anyFormat?: boolean;
  /** The API versions that a route exists in, or the one that a request's query names. Absent, it is any. */
  versions?: string[];
  /** The segment of a route's path that holds the version, counted from 0. */
  versionAt?: number;
};

/** An endpoint with the node that holds it: the handler, or the function that makes the request. */
export type WireSite = Endpoint & { id: number; symbol: string };

/** A gateway turns a request for `from` and what lies below it into one for `to`. */
export type PrefixRule = {
  from: string;
  to: string;
  plane?: string;
  /** The file and line of a rule that was read from a gateway's own configuration. */
  writtenAt?: string;
};

/** What edgeplane.toml says under `[wire]`. */
export type WireRules = { prefixes: PrefixRule[]; hosts: string[] };

/** All that one plane brings to a match. */
export type Wire = WireRules &
  Partial<Services> & { sites: WireSite[]; contracts?: (Contract & { id: number; symbol: string })[] };

export const protocolOf = ({ protocol }: EndpointName): ProtocolName => protocol ?? 'http';

/** An endpoint as the `route` column and a node's `serves` and `requests` hold it. */
export const routeOf = ({ method, path }: EndpointName): string => `${method} ${path}`;

/** `v2`, `2` and `2.0` are one version. */
export const plainVersion = (written: string): string => written.toLowerCase().replace(/^v(?=\d)|(\.0)+(?=-|$)/g, '');

/** The version that a URL's query names, if any. */
export function versionsIn(url: string): string[] | undefined {
  const written = /[?&]api[-_]?version=([\w.-]+)(?=[&#]|$)/i.exec(url)?.[1];
  return written === undefined ? undefined : [plainVersion(written)];
}

export const segmentsOf = (path: string): string[] => path.split('/').filter(Boolean);

/** What follows `prefix` in `path`, if that is the prefix itself or lies below it. */
export function below(path: string, prefix: string): string[] | undefined {
  const [all, first] = [segmentsOf(path), segmentsOf(prefix)];
  return first.every((segment, i) => segment === all[i]) ? all.slice(first.length) : undefined;
}
