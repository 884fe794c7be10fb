// What one plane knows of services: those that it builds, and the workloads and gateways that its manifests state.
// The two often lie in different repositories, so they are joined only when a question is asked.

import type { Subscription } from './queue.ts';

/** A folder that is built and run. */
export type Service = {
  name: string;
  /** The empty string is the repository's root. */
  folder: string;
  /** The other folders and files that it is built from, such as the workspace packages that it depends on. */
  sources: string[];
  /** As `repositoryOf` spells them. */
  images: string[];
  /** The names that its own code or build gives it on the network, as `spring.application.name` does. */
  hosts: string[];
  /** The names of this plane's workloads that build it in place, as Compose's do. They tell apart the services of one folder. */
  workloads?: string[];
  /** The ports that it listens on when it is run on a developer's machine. */
  ports?: string[];
  /** The variables that its image sets and that may hold an address. A workload's own outrank them. */
  variables?: Record<string, string>;
  /** What shows that the folder is built and run. */
  file: string;
};

/** One container, as the manifests run it. */
export type Workload = {
  name: string;
  environment: string;
  /** As `repositoryOf` spells it. */
  image?: string;
  /** The folder of this plane that it is built from, where the manifest says so. */
  folder?: string;
  /** The names that reach it, in lower case and with no port. */
  hosts: string[];
  /** The file that its rendering began at, which tells apart the projects of one environment. */
  source?: string;
  /** The name of the Compose variant that states it, where that names no environment. */
  variant?: string;
  namespace?: string;
  /** The hosts that stand for others where it runs, as a Kubernetes Service of the type ExternalName does. */
  aliases?: Record<string, string>;
  /** The ports of the machine that lead to it. */
  ports?: string[];
  /** Its environment variables that may hold an address. None comes from a withheld file or a Secret. */
  variables: Record<string, string>;
};

/** The target of a rule that hands a request back to its own gateway. */
export const ITSELF = '/';

export type GatewayRule = {
  /** The path as the rule writes it. */
  from: string;
  /** An RE2 pattern that is sought in a request's path. */
  match: string;
  /** Absent, it takes any method. */
  methods?: string[];
  /** Each in turn replaces the first match of a pattern. `$1` and `${name}` are that pattern's groups. */
  rewrites: [pattern: string, by: string][];
  /** A URL, which may hold variables and the groups of `match`. Absent, the request is not passed on. */
  target?: string;
  file: string;
  line: number;
};

/** A proxy, or one of its virtual hosts. */
export type Gateway = {
  /** Where it is configured. The service around that file runs it, unless `runBy` says otherwise. */
  file: string;
  /** The names of the workloads or services that run it. */
  runBy?: string[];
  /** The hosts that it answers for, where its configuration names them. One may start with `*`. */
  hosts: string[];
  /** Set for a front end's proxy, which only its own pages ask. */
  forOwnPages?: boolean;
  /** The first that fits takes a request. */
  rules: GatewayRule[];
};

export type Services = {
  services: Service[];
  workloads: Workload[];
  gateways: Gateway[];
  subscriptions: Subscription[];
};

/** The meta key `services` says that a snapshot has this table. A row's `kind` is a key of `Services`. */
export const SERVICES_SCHEMA = 'CREATE TABLE services (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, json TEXT NOT NULL)';
