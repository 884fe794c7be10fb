import type { Json } from '../../src/common/json.ts';
import type { Endpoint } from '../../src/format/endpoint.ts';
import type { Contract } from '../../src/format/rpc.ts';
import type { Edge, Node } from '../../wit/types/interfaces/drsg-preprocess-preprocessor.d.ts';
import type { EdgeTable } from './edge-table.ts';

export interface NodeProperties {
  /** The last segment of the key, as declared. */
  name?: string;
  file?: string;
  /** The first line of the declaration, decorators included. */
  line?: number;
  end_line?: number;
  signature?: string;
  doc_comment?: string;
  visibility?: string;
  test_flag?: boolean;
  /** The names that its package exports it under, as a consumer's stand-in would be keyed. */
  exported_as?: string[];
  /** Its package exports it under its own key, which `exported_as` leaves out. */
  _exported_as_key?: true;
  /** `METHOD /path/{}`. */
  serves?: string[];
  requests?: string[];
  /** Each route and request with its place, and the requests whose URL the source does not state. */
  _wire?: Endpoint[];
  /** On a method of a .proto: what ties the code of other repositories to it. */
  _contract?: Contract;
  /** The line of the declared name. */
  _name_line?: number;
  /** The dotted name within its file, which finds it again in a past version of that file. */
  _local?: string;
  _generated_by?: string;
  /** On an `UnresolvedRef`. */
  _reason?: string;
  [name: string]: Json | undefined;
}

/** exact: a compiler said so. high: scopes, imports and declared types. medium: inferred from values. */
export type Confidence = 'exact' | 'high' | 'medium';

export interface EdgeProperties {
  /** In the file of the edge's source. */
  line?: number;
  _ref?: string;
  _resolved_by?: string;
  _confidence?: Confidence;
  /** On an edge to an `UnresolvedRef`: why this site could not be bound. */
  _reason?: string;
  /** On `REFERENCES`: the site assigns to its target. */
  _access?: 'write';
  /** The line of the chosen overload signature, where that is not the target's `_name_line`. */
  _target_line?: number;
  [name: string]: Json | undefined;
}

/** The plugin contract's records, with their properties parsed. */
export type GraphNode = Omit<Node, 'properties'> & { properties: NodeProperties };
export type GraphEdge = Omit<Edge, 'properties'> & { properties: EdgeProperties };

/**
 * Keys are unique and no edge dangles. Each call site is one `CALLS` edge: to a declaration, to a stand-in with the
 * extra label `External`, or to an `UnresolvedRef` keyed `?::<file>::<name>`. Any other use is one edge for each line.
 * A file's own node has the label `Module`. A package is a `Package` node keyed `<ecosystem>:<name>`, and its
 * `DEPENDS_ON` edges have `version`, `scope` and `manifest`.
 */
export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** More edges: those of the linker's use sites, which are too many for records. `allEdges` gives both. */
  sites?: EdgeTable;
  /** By path, the sorted offsets of the names that need no search: declarations, locals, and sites that have an edge. */
  explained?: Map<string, Int32Array>;
}
