// What each source of services says. `index.ts` joins the clues that speak of the same service.
import type { ImageBuild } from '../../ops/stacks/model.ts';
import type { Evidence } from '../evidence/index.ts';
import type { Packages } from './packages.ts';

/** One sign that a folder is built and run. */
export interface Clue {
  folder: string;
  /** The file that gives the sign. */
  file: string;
  /** Tells apart the services of one folder, as `worker` does. The main service has none. */
  process?: string | undefined;
  name?: string | undefined;
  images?: string[] | undefined;
  hosts?: string[] | undefined;
  sources?: string[] | undefined;
  /** The Compose service that builds it. */
  workload?: string | undefined;
  /** The command that its container starts with. */
  started?: string | undefined;
  /** What its Dockerfile's ENV lines set, in order. */
  variables?: [name: string, value: string][] | undefined;
  /** The images that it is built on. */
  bases?: string[] | undefined;
}

/** A use of a Dockerfile, whose folder only the Dockerfile can tell. */
export type DockerClue = Omit<Clue, 'folder'> & { build: ImageBuild };

export type Source = (evidence: Evidence, packages: Packages) => (Clue | DockerClue)[];
