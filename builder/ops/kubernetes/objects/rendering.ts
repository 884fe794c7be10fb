import type { Repository } from '../../repository/repository.ts';
import { doubted } from '../../values/unknown.ts';
import { type Mapping, mappingOf, type Place, Scalar, toValue, type Value } from '../../values/value.ts';

const MAX_STEPS = 5_000;

/** One rendering, from a root down through all that it brings in. */
export class Run {
  /** The files that it read, which are therefore no roots themselves. */
  readonly used = new Set<string>();
  private steps = 0;

  constructor(readonly repository: Repository) {}

  /** Bases that each name the next twice would otherwise take exponential time. */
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
export function standIn(name: string, images: readonly Scalar[], reason: string, at: Place | undefined): Mapping {
  const stated = images.length > 0 ? images : [new Scalar('', 'string', at)];
  const containers = stated.map((image) => ({
    name:
      image.text
        .replace(/[:@][^/]*$/, '')
        .split('/')
        .at(-1) || name,
    image: doubted(image, reason),
  }));
  return mappingOf(
    toValue({ apiVersion: 'v1', kind: 'Unrendered', metadata: { name }, spec: { containers } }, at) as Mapping,
    at,
  );
}

/** Somewhere that a tool could be run. It counts unless another root brings it in. */
export interface Root {
  tool: string;
  source: string;
  environment: string;
  render(run: Run): Mapping[];
}

/** What an Argo CD or Flux object has the cluster deploy. */
export interface Delivery {
  tool: string;
  /** Where the object itself shows one. */
  environment?: string | undefined;
  objects: Mapping[];
}

/** `known` are the objects that it may refer to. */
export type Controller = (run: Run, object: Mapping, known: readonly Mapping[]) => Delivery[] | undefined;
