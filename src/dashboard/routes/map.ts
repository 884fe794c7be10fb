// Builds the diagram of the routes page: which planes call which routes, and which planes serve them.
import { groupBy } from '../../common/collections.ts';
import { linkWith } from '../common/address.ts';
import type { WireRow } from '../common/types.ts';
import { counted, shortName } from '../common/words.ts';
import type { Drawing, GraphEdge, GraphNode } from '../parts/graph.tsx';
import { type Line, routeName, STATUSES, siteLink } from './lines.ts';

const MAX_BOXES = 14;

const serverOf = ({ servers }: Line): string | undefined => servers[0]?.plane;
const callersOf = (lines: readonly Line[]): WireRow[] => lines.flatMap(({ callers }) => callers);
/** Outside HTTP, lines are gathered by their gRPC service, and then by their broker or kind of operation. */
function prefixOf({ protocol, method, path }: Line, depth: number): string {
  if (protocol === 'http') return path.split('/', depth + 1).join('/');
  return depth > 1 && path.includes('/') ? `${method} ${path.split('/')[0]}` : method;
}

/** How many segments of a path the lines of one box share, from fine to coarse. */
const DEPTHS = [6, 5, 4, 3, 2, 1];

/** Tells whether a line is in the box that the parameter `group` names: a depth, a space and a prefix. */
export function isInGroup(line: Line, group: string): boolean {
  const [, depth, prefix] = /^(\d+) (.*)$/s.exec(group) ?? [];
  return prefixOf(line, Number(depth)) === prefix;
}

/** Lines share a box only if they share a server or, having none, a status. At depth 0 they need share nothing else. */
function boxesOf(lines: readonly Line[], depth: number): [id: string, lines: Line[]][] {
  const keyOf = (line: Line): string => (depth === Infinity ? line.id : depth ? prefixOf(line, depth) : '');
  return [...groupBy(lines, (line) => JSON.stringify([serverOf(line) ?? [line.status], keyOf(line)]))];
}

/** A box of several lines leads to just those, unless they are `all` that are shown. */
function boxOf(id: string, lines: readonly Line[], depth: number, all: number): GraphNode {
  const [first] = lines as [Line];
  const [label, tone] = STATUSES[first.status] ?? [first.status, 'muted'];
  const [server] = first.servers;
  if (lines.length === 1) {
    const site = server ?? (first.callers[0] as WireRow);
    const detail = [server && shortName(server.symbol), tone !== 'good' && label].filter(Boolean).join(' · ');
    return {
      id,
      title: routeName(first),
      detail,
      tone: tone === 'good' ? undefined : tone,
      href: siteLink(site),
    };
  }
  const dead = lines.filter(({ status }) => status === 'unrequested').length;
  const prefix = depth ? prefixOf(first, depth) : '';
  const filter = {
    ...(depth && { group: `${depth} ${prefix}` }),
    ...(server ? { server: server.plane } : { show: first.status }),
  };
  const href = lines.length < all ? linkWith(filter) : undefined;
  const title = lines.every(({ protocol }) => protocol === 'http') ? `${prefix}/…` : `${prefix} …`.trim();
  if (!server) return { id, title, detail: `${counted(lines.length, 'path')} · ${label}`, tone, href };
  const detail = `${counted(lines.length, 'route')}${dead ? ` · ${dead} dead` : ''}`;
  return { id, title, detail, tone: dead === lines.length ? 'warn' : undefined, href };
}

/** Whether filtering by a plane, as the line's `caller` or `server`, would leave the line as it is. */
const isOnlyOf = (line: Line, param: string, plane: string): boolean =>
  param === 'server'
    ? serverOf(line) === plane
    : line.callers.length > 0 && line.callers.every((site) => site.plane === plane);

/** Callers, routes and servers, with routes gathered by prefix until they fit. Nothing if they never do. */
export function mapOf(lines: readonly Line[]): Drawing | undefined {
  const depth = [Infinity, ...DEPTHS, 0].find((each) => boxesOf(lines, each).length <= MAX_BOXES);
  if (depth === undefined) return undefined;
  const drawn = boxesOf(lines, depth);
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
      href: lines.every((line) => isOnlyOf(line, param, plane)) ? undefined : linkWith({ [param]: plane }),
    }));
  const served = lines.flatMap(({ servers }) => servers.slice(0, 1));
  const nodes = [
    ...planes('from', 'caller', callersOf(lines), (n) => `makes ${counted(n, 'request')}`),
    ...drawn.map(([id, own]) => boxOf(id, own, depth, lines.length)),
    ...planes('to', 'server', served, (n) => `serves ${counted(n, 'route')}`),
  ];
  return { nodes, edges };
}
