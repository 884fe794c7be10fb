// What every kind of manifest is rendered to: stacks, which hold resources, which hold containers.

import type { BuildRow, OpsEdgeType, OpsLabel, Origin } from '../../../src/format/ops/schema.ts';
import type { Subscription } from '../../../src/format/queue.ts';
import type { CloudFunction } from '../../wire/functions/model.ts';
import type { Repository } from '../repository/repository.ts';
import type { FileLine, Mapping, Scalar } from '../values/value.ts';

/** One use of a Dockerfile. Its paths are from the repository's root. */
export interface ImageBuild {
  dockerfile: string;
  /** Undefined where nothing states it. */
  context?: string | undefined;
  target?: string | undefined;
  args?: Record<string, string> | undefined;
  /** The folders that are mounted into the container, or the working directory where that lies in one. */
  mounted?: string[] | undefined;
  /** What is run in place of the image's own command. */
  command?: string | undefined;
}

/** A variable that a container is given. With `from` and no `key`, each key there is one, and `name` is their prefix. */
export interface Variable {
  name: string;
  value?: string;
  from?: { kind: 'ConfigMap' | 'Secret'; name: string; key?: string };
}

export interface Container {
  name: string;
  /** If any part of the image is unknown (see values/unknown.ts), its row is `unrendered`. */
  image: Scalar;
  note?: string;
  /** Later ones outrank earlier ones. The ops part never stores them. */
  variables?: Variable[];
  /** How Compose builds the image. It is never stored, since its arguments may come from a withheld file. */
  build?: ImageBuild | undefined;
  /** A cloud function's code and events. */
  code?: CloudFunction;
}

/** A relation to the resources of this kind and name in the same environment. */
export interface Link {
  type: OpsEdgeType;
  kind: string;
  name: string;
}

/** Something that is deployed. The ops part stores only its names, images, ports and hosts, and never a setting's value. */
export interface Resource {
  label: Exclude<OpsLabel, 'Container' | 'Image'>;
  kind: string;
  name: string;
  namespace?: string;
  /** Another name that links may use, with an empty kind. */
  address?: string;
  at: FileLine;
  containers?: Container[];
  properties?: Record<string, string | string[] | undefined>;
  links?: Link[];
  /** The labels of its pods, as `key=value`. */
  podLabels?: string[];
  /** It selects the workloads whose pods have all these labels. */
  selector?: string[];
  /** The names that it answers to, those that stand for others where it runs, and the machine's ports that lead to it. */
  network?: { hosts?: string[]; aliases?: (readonly [alias: string, host: string])[]; ports?: string[] };
  /** A ConfigMap's values. A Secret has its keys here, and none of its values. */
  data?: Map<string, string>;
  /** Another stack of its environment has its row. It is here for the settings that this stack gives it. */
  repeats?: boolean;
  /** Set where it passes a topic's messages on to a queue. */
  subscription?: Omit<Subscription, 'file' | 'line'>;
  /** The release that deploys it. */
  owner?: Resource;
}

/** What one run of a tool would deploy. */
export interface Stack {
  environment: string;
  tool: string;
  /** The file that rendering began at. */
  source: string;
  /** The name of a Compose variant that names no environment. */
  variant?: string;
  resources: Resource[];
  /** Its objects that hold a gateway's rules, such as an Ingress. The ops part never stores them. */
  routing?: Mapping[];
  origin?: Origin;
}

export interface Found {
  stacks?: Stack[];
  builds?: BuildRow[];
}

/** A kind of manifest: it finds its own files, and reports what it cannot use to the repository. */
export type ManifestKind = (repository: Repository) => Found | Promise<Found>;

export const functionsIn = (stacks: readonly Stack[]): CloudFunction[] =>
  stacks.flatMap(({ resources }) =>
    resources.flatMap(({ containers = [] }) => containers.flatMap(({ code }) => code ?? [])),
  );
