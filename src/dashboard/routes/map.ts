// Builds the diagram of the routes page: which planes call which routes, and which planes serve them.
import { groupBy } from '../../common/collections.ts';
import { linkWith, symbolLink } from '../common/address.ts';
import type { WireRow } from '../common/types.ts';
import { counted, shortName } from '../common/words.ts';
import type { Drawing, GraphEdge, GraphNode } from '../parts/graph.tsx';
import { type Line, STATUSES } from './lines.ts';

const MAX_BOXES = 14;

const serverOf = ({ servers }: Line): string | undefined => servers[0]?.plane;
const callersOf = (lines: readonly Line[]): WireRow[] => lines.flatMap(({ callers }) => callers);
/** Outside HTTP, lines are gathered by their gRPC service, and then by their broker or kind of operation. */
function prefixOf({ protocol, method, path }: Line, depth: number): string {
  if (protocol === 'http') return path.split('/', depth + 1).join('/');
  return depth > 1 && path.includes('/') ? `${method} ${path.split('/')[0]}` : method;
}

/** Grouping keys, from fine to coarse. Lines share a box only if they share a server or, having none, a status. */
const GROUPINGS: ((line: Line) => string)[] = [
  ({ id }) => id,
  (line) => prefixOf(line, 3),
  (line) => prefixOf(line, 2),
  (line) => prefixOf(line, 1),
  () => '',
];

function commonPrefix(lines: readonly Line[]): string {
  const [first] = lines as [Line];
  const depth = [3, 2, 1, 0].find((each) => lines.every((line) => prefixOf(line, each) === prefixOf(first, each)));
  return depth === undefined ? '' : prefixOf(first, depth);
}

function boxOf(id: string, lines: readonly Line[]): GraphNode {
  const [first] = lines as [Line];
  const [label, tone] = STATUSES[first.status] ?? [first.status, 'muted'];
  const [server] = first.servers;
  if (lines.length === 1) {
    const site = server ?? (first.callers[0] as WireRow);
    const detail = [server && shortName(server.symbol), tone !== 'good' && label].filter(Boolean).join(' · ');
    return {
      id,
      title: `${first.method} ${first.path}`,
      detail,
      tone: tone === 'good' ? undefined : tone,
      href: symbolLink(site.plane, site.symbol),
    };
  }
  const dead = lines.filter(({ status }) => status === 'unrequested').length;
  const prefix = commonPrefix(lines);
  const href = linkWith({ q: prefix || undefined, ...(server ? { server: server.plane } : { show: first.status }) });
  const title = lines.every(({ protocol }) => protocol === 'http') ? `${prefix}/…` : `${prefix} …`.trim();
  if (!server) return { id, title, detail: `${counted(lines.length, 'path')} · ${label}`, tone, href };
  const detail = `${counted(lines.length, 'route')}${dead ? ` · ${dead} dead` : ''}`;
  return { id, title, detail, tone: dead === lines.length ? 'warn' : undefined, href };
}

/** Callers, routes and servers, with routes gathered by prefix until they fit. Nothing if they never do. */
export function mapOf(lines: readonly Line[]): Drawing | undefined {
  const groupings = GROUPINGS.map((key) => [
    ...groupBy(lines, (line) => JSON.stringify([serverOf(line) ?? [line.status], key(line)])),
  ]);
  const drawn = groupings.find(({ length }) => length <= MAX_BOXES);
  if (!drawn) return undefined;
  const edges = drawn.flatMap(([id, own]): GraphEdge[] => {
    const [first] = own as [Line];
    const server = serverOf(first);
    const tone = server ? undefined : STATUSES[first.status]?.[1];
    const byPlane = groupBy(callersOf(own), ({ plane }) => plane);
    const calls = [...byPlane].map(([plane, { length }]) => ({ from: `from ${plane}`, to: id, weight: length, tone }));
    return server === undefined
      ? calls
      : [...calls, { from: id, to: `to ${server}`, weight: own.length, tone: calls.length ? undefined : 'warn' }];
  });
  const planes = (side: string, param: string, sites: WireRow[], words: (n: number) => string): GraphNode[] =>
    [...groupBy([...new Set(sites)], ({ plane }) => plane)].map(([plane, { length }]) => ({
      id: `${side} ${plane}`,
      title: plane,
      detail: words(length),
      tone: 'accent',
      href: linkWith({ [param]: plane }),
    }));
  const served = lines.flatMap(({ servers }) => servers.slice(0, 1));
  const nodes = [
    ...planes('from', 'caller', callersOf(lines), (n) => `makes ${counted(n, 'request')}`),
    ...drawn.map(([id, own]) => boxOf(id, own)),
    ...planes('to', 'server', served, (n) => `serves ${counted(n, 'route')}`),
  ];
  return { nodes, edges };
}
