// What linking keeps for the next digest: each file's edges, and all that they rested on.
import type { Shape } from '../graph/edge-table.ts';

/** What binding one file's use sites gave. */
export interface Emitted {
  /** Its edges, as a range of the table. */
  first: number;
  end: number;
  explained: Int32Array;
}

/** The rows that a pass gave for one file, and its own reads. */
export interface KeptPass {
  rows: string[][];
  reads: number[];
}

export interface KeptFile extends Emitted {
  path: string;
  /** The `id` of its facts, and the key of each of its labelled declarations. */
  id: string | undefined;
  keys: (string | undefined)[];
  reads: Int32Array;
  passes: Map<string, KeptPass> | undefined;
  /** The offsets of the sites that the linker left to a compiler, and a hash of what compilers said of the file. */
  open: number[] | undefined;
  exact: string;
}

export interface KeptFamily {
  /** A hash of the family's languages, stubs and frameworks, and of what their rules made of the whole tree. */
  layout: string;
  /** A hash of each text that the rules read, by its path. */
  texts: Map<string, string>;
  indirect: Int32Array;
  /** The names of the members of its types. */
  members: string[];
  /** By `fileKey`. */
  files: Map<string, KeptFile>;
}

export interface KeptEdges extends Record<'src' | 'dst' | 'shape' | 'line' | 'ref', Int32Array> {
  keys: string[];
  refs: string[];
  shapes: Shape[];
  /** For the key of each stand-in for outside code, the name that it stands for. */
  outside: Map<string, string>;
}

export interface KeptLinks {
  paths: readonly string[];
  /** The names that some node has, and that several have. */
  declared: string[];
  repeated: string[];
  families: Map<string, KeptFamily>;
  edges: KeptEdges;
  /** See `CheckMeans`. */
  answered: Map<string, unknown>;
}
