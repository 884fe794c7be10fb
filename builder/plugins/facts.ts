// Checks the nodes and edges that a plugin returned, since none of them can be trusted to be well formed.
import { compareText, remembered } from '../../src/common/collections.ts';
import { messageOf } from '../../src/common/errors.ts';
import { segmentsOf } from '../../src/format/code/keys.ts';
import type { GraphEdge, GraphNode } from '../graph/graph.ts';
import { edgeProperties, nodeProperties } from './properties.ts';
import type { Output } from './sandbox/protocol.ts';
import { plain } from './text.ts';
import type { View } from './view.ts';

/** A plugin's output, once it is known to be well formed. Its edges may still dangle. */
export interface PluginFacts {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** The reason for each node or edge that was dropped as malformed. */
  malformed: string[];
  /** Keys that were declared in more than one file. */
  repeated: string[];
}

const WORD = /^[A-Za-z]\w{0,63}$/;
const MAX_KEY = 2_000;
const NO_REASON = 'the plugin could not bind it';

export const isStandIn = ({ label, extraLabels }: GraphNode): boolean =>
  label === 'UnresolvedRef' || extraLabels.includes('External');

function linesIn(bytes: Uint8Array | undefined): number {
  let lines = 1;
  for (let at = bytes?.indexOf(10) ?? -1; bytes && at >= 0 && at < bytes.length - 1; at = bytes.indexOf(10, at + 1))
    lines++;
  return lines;
}

class Reader {
  private readonly lengths = new Map<string, number>();

  constructor(
    private readonly view: View,
    private readonly generatedBy: string,
  ) {}

  node({ key, label, extraLabels, properties: json }: Output['nodes'][number]): GraphNode {
    if (!key || key.length > MAX_KEY || plain(key) !== key)
      throw new Error('its key is empty, too long or not one line');
    if (extraLabels.length > 16 || ![label, ...extraLabels].every((each) => WORD.test(each)))
      throw new Error('its labels must be single words');
    const properties = { ...nodeProperties(json), _generated_by: this.generatedBy };
    const node: GraphNode = { key, label, extraLabels: [...new Set(extraLabels)], properties };
    const relabel = (main: string): GraphNode =>
      Object.assign(node, { label: main, extraLabels: [...new Set([label, ...extraLabels])] });
    if (label === 'External') relabel('Symbol');
    if (label === 'UnresolvedRef') properties._reason ||= NO_REASON;
    const { path } = node.properties;
    const isFile =
      !isStandIn(node) && typeof path === 'string' && (properties.file ?? path) === path && this.view.file(path);
    properties.name ||= (isFile ? path.split('/') : segmentsOf(key)).at(-1) ?? key;
    if (isFile) {
      // Verbs know a file's own node by this label.
      if (label !== 'Module') relabel('Module');
      Object.assign(properties, { file: path, line: 1, end_line: Infinity, _local: '' });
    }
    if (!isStandIn(node)) this.place(node);
    else if (!this.view.file(properties.file ?? '')) properties.file = undefined;
    return node;
  }

  edge({ src, dst, type, properties }: Output['edges'][number]): GraphEdge {
    if (!WORD.test(type)) throw new Error('its type must be a single word');
    // To every verb, constructing is calling.
    return { src, dst, type: type === 'INSTANTIATES' ? 'CALLS' : type, properties: edgeProperties(properties) };
  }

  /** Keeps a node's lines within those of its file. */
  private place({ properties }: GraphNode): void {
    const { file, line, end_line } = properties;
    if (file === undefined) return;
    const found = this.view.file(file);
    if (!found) throw new Error('its file is not one that the plugin can read');
    const last = remembered(this.lengths, file, () => linesIn(found.bytes));
    properties.line = Math.min(line || 1, last);
    properties.end_line = Math.min(Math.max(end_line ?? 0, properties.line), last);
    properties._name_line ??= properties.line;
  }
}

/** Validates an output, and puts it in an order that does not depend on how its files were cut into chunks. */
export function readFacts(output: Output, view: View, generatedBy: string): PluginFacts {
  const reader = new Reader(view, generatedBy);
  const malformed: string[] = [];
  const attempt = <T>(what: string, read: () => T): T[] => {
    try {
      return [read()];
    } catch (error) {
      malformed.push(`${plain(what.slice(0, 100))}: ${messageOf(error)}`);
      return [];
    }
  };
  const nodes = output.nodes.flatMap((node) => attempt(`node ${node.key}`, () => reader.node(node)));
  const edges = output.edges.flatMap((edge) => attempt(`edge from ${edge.src}`, () => reader.edge(edge)));
  const inDetail = (a: object, b: object): number => compareText(JSON.stringify(a), JSON.stringify(b));
  nodes.sort((a, b) => compareText(a.key, b.key) || Number(isStandIn(a)) - Number(isStandIn(b)) || inDetail(a, b));
  edges.sort(
    (a, b) => compareText(a.src, b.src) || (a.properties.line ?? 0) - (b.properties.line ?? 0) || inDetail(a, b),
  );
  const kept = nodes.filter(({ key }, i) => key !== nodes[i - 1]?.key);
  const repeats = nodes.filter((node, i) => {
    const before = nodes[i - 1];
    return node.key === before?.key && !isStandIn(node) && node.properties.file !== before.properties.file;
  });
  const repeated = [...new Set(repeats.map(({ key }) => key))];
  return { nodes: kept, edges, malformed: malformed.sort(), repeated };
}
