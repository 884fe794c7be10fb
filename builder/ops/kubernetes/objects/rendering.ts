import type { Repository } from '../../repository/repository.ts';
import { nameOf } from '../../repository/repository.ts';
import { doubted } from '../../values/unknown.ts';
import { type FileLine, type Mapping, Scalar, toValue, type Value } from '../../values/value.ts';

const MAX_STEPS = 5_000;

/** One rendering, from a root down through all that it brings in. */
export class Rendering {
  /** The files that it read, which are therefore no roots themselves. */
  readonly used = new Set<string>();
  private steps = 0;

  constructor(readonly repository: Repository) {}

  /** Counts a step against the limit. Bases that each name the next twice would otherwise take exponential time. */
  step(): void {
    if (++this.steps > MAX_STEPS) throw new Error(`it brings in more than ${MAX_STEPS} folders, charts and releases`);
  }

  /** A link's target is brought in with it. */
  use(path: string): void {
    this.used.add(path).add(this.repository.real(path));
  }

  documents(path: string): Value[] | undefined {
    this.use(path);
    return this.repository.documents(path);
  }
}

/** Stands for the workloads of a chart or base that is not in the commit, with the images that are said to go in. */
export function standIn(name: string, images: readonly Scalar[], reason: string, at: FileLine | undefined): Mapping {
  const stated = images.length > 0 ? images : [new Scalar('', 'string', at)];
  const containers = stated.map((image) => ({
    name: nameOf(image.text.replace(/[:@][^/]*$/, '')) || name,
    image: doubted(image, reason),
  }));
  return toValue({ apiVersion: 'v1', kind: 'Unrendered', metadata: { name }, spec: { containers } }, at) as Mapping;
}

/** Somewhere that a tool could be run. It counts unless another root brings it in. */
export interface Root {
  tool: string;
  source: string;
  environment: string;
  render(rendering: Rendering): Mapping[];
}

/** What an Argo CD or Flux object has the cluster deploy. */
export interface Delivery {
  tool: string;
  /** The environment, if the Argo CD or Flux object itself shows one. */
  environment?: string | undefined;
  objects: Mapping[];
}

/** Renders what an object deploys, if it is of this controller's kind. `known` are the objects that it may refer to. */
export type Controller = (rendering: Rendering, object: Mapping, known: readonly Mapping[]) => Delivery[] | undefined;
