// Builds the diagram of the routes page: which services call which routes, and which serve them.
import { groupBy } from '../../common/collections.ts';
import { linkWith } from '../common/address.ts';
import type { WireRow } from '../common/types.ts';
import { counted, PROTOCOLS, shortName } from '../common/words.ts';
import type { Drawing, GraphEdge, GraphNode } from '../parts/graph.tsx';
import { type Line, partyOf, routeName, STATUSES, serverOf, siteLink } from './lines.ts';

const MAX_BOXES = 14;
const MAX_CALLERS = 20;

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
    const detail = [server && shortName(server.symbol, server.file), tone !== 'good' && label]
      .filter(Boolean)
      .join(' · ');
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
    ...(server ? { server: partyOf(server) } : { show: first.status }),
  };
  const href = lines.length < all ? linkWith(filter) : undefined;
  const protocols = [...new Set(lines.map(({ protocol }) => PROTOCOLS[protocol]))];
  const count = counted(lines.length, server ? 'route' : 'path');
  const title = prefix ? `${prefix}${first.protocol === 'http' ? '/' : ' '}…` : count;
  const state = server ? dead > 0 && `${dead} dead` : label;
  const detail = [prefix ? count : protocols.join(', '), state].filter(Boolean).join(' · ');
  return { id, title, detail, tone: server ? (dead === lines.length ? 'warn' : undefined) : tone, href };
}

/** Whether filtering by a party, as the line's `caller` or `server`, would leave the line as it is. */
const isOnlyOf = (line: Line, param: string, party: string): boolean =>
  param === 'server'
    ? serverOf(line) === party
    : line.callers.length > 0 && line.callers.every((site) => partyOf(site) === party);

/** Callers, routes and servers, with routes gathered by prefix until they fit. Nothing if they never do. */
export function mapOf(lines: readonly Line[]): Drawing | undefined {
  const depth = [Infinity, ...DEPTHS, 0].find((each) => boxesOf(lines, each).length <= MAX_BOXES);
  if (depth === undefined || new Set(callersOf(lines).map(partyOf)).size > MAX_CALLERS) return undefined;
  const drawn = boxesOf(lines, depth);
  const edges = drawn.flatMap(([id, own]): GraphEdge[] => {
    const [first] = own as [Line];
    const server = serverOf(first);
    const tone = server ? undefined : STATUSES[first.status]?.[1];
    const byParty = groupBy(callersOf(own), partyOf);
    const calls = [...byParty].map(([party, { length }]) => ({ from: `from ${party}`, to: id, weight: length, tone }));
    return server === undefined
      ? calls
      : [...calls, { from: id, to: `to ${server}`, weight: own.length, tone: calls.length ? undefined : 'warn' }];
  });
  const parties = (side: string, param: string, sites: WireRow[], words: (n: number) => string): GraphNode[] =>
    [...groupBy([...new Set(sites)], partyOf)].map(([party, { length }]) => ({
      id: `${side} ${party}`,
      title: party,
      detail: words(length),
      tone: 'accent',
      href: lines.every((line) => isOnlyOf(line, param, party)) ? undefined : linkWith({ [param]: party }),
    }));
  const served = lines.flatMap(({ servers }) => servers.slice(0, 1));
  const hasCallers = lines.some(({ callers }) => callers.length);
  const nodes = [
    ...parties('from', 'caller', callersOf(lines), (n) => `makes ${counted(n, 'request')}`),
    ...drawn.map(([id, own]) => ({ ...boxOf(id, own, depth, lines.length), isSecond: hasCallers })),
    ...parties('to', 'server', served, (n) => `serves ${counted(n, 'route')}`),
  ];
  return { nodes, edges };
}
