import { compareText, groupBy } from '../../../src/common/collections.ts';
import { DECLARES, type StoredEndpoint, UNREAD } from '../../../src/format/code/schema.ts';
import { type Endpoint, routeOf } from '../../../src/format/endpoint.ts';
import type { GraphNode } from '../../graph/graph.ts';
import { type Numbering, nodeAt, textOf, textsOf, wholeNumber } from './numbering.ts';

type RouteRow = [side: string, route: string, id: number, key: string, sites: string];

const NO_ROWS: RouteRow[] = [];

function rowsOf({ key, properties }: GraphNode, id: number): RouteRow[] {
  const { _contract } = properties;
  if (_contract) return [[DECLARES, _contract.path, id, key, JSON.stringify(_contract)]];
  if (!properties.serves && !properties.requests && !properties._wire) return NO_ROWS;
  const sideOf = ({ side, path }: Endpoint): string => (path ? side : UNREAD);
  const stated = groupBy(properties._wire ?? [], (endpoint) => `${sideOf(endpoint)} ${routeOf(endpoint)}`);
  // A plugin lists routes alone, which then lie where their node does.
  const atNode: StoredEndpoint = {
    file: textOf(properties.file),
    line: wholeNumber(properties.line),
    test: properties.test_flag === true,
  };
  const listed = ['serves', 'requests'].flatMap((side) => textsOf(properties[side]).map((route) => `${side} ${route}`));
  return [...new Set([...stated.keys(), ...listed])].map((entry) => {
    const cut = entry.indexOf(' ');
    const sites = stated.get(entry)?.map(({ side, method, path, ...site }) => site) ?? [atNode];
    return [entry.slice(0, cut), entry.slice(cut + 1), id, key, JSON.stringify(sites)];
  });
}

export const routeRows = (ids: readonly number[], numbering: Numbering): RouteRow[] =>
  ids
    .flatMap((id) => rowsOf(nodeAt(numbering, id), id))
    .sort((a, b) => compareText(a[0], b[0]) || compareText(a[1], b[1]));

export const publishes = ({ properties }: GraphNode): boolean =>
  properties._wire?.some(({ protocol, side, test }) => protocol === 'queue' && side === 'requests' && !test) ?? false;
