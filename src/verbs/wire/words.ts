// What each protocol calls its two ends, in the text of a `wire` answer.
import { counted } from '../../common/counted.ts';
import type { ProtocolName } from '../../format/endpoint.ts';
import type { WireRow } from './rows.ts';

interface Words {
  /** The served end, and the end that asks, with its plural. */
  served: string;
  request: [one: string, many: string];
  /** What a request must state, to be matched. */
  address: string;
}

export const WORDS = {
  http: { served: 'route', request: ['request', 'requests'], address: 'URL' },
  grpc: { served: 'gRPC handler', request: ['gRPC call', 'gRPC calls'], address: 'method' },
  graphql: { served: 'GraphQL resolver', request: ['GraphQL request', 'GraphQL requests'], address: 'operation' },
  queue: { served: 'consumer', request: ['publish', 'publishes'], address: 'topic or message' },
} satisfies Record<string, Words>;

/** The lists of one protocol, in the order that they are shown: the status of their rows, their name and their title. */
export function listsOf(protocol: ProtocolName): [status: WireRow['status'], list: string, title: string][] {
  const { served, request, address } = WORDS[protocol];
  const [routes, requests, suffix] = [`${served}s`, request[1], protocol === 'http' ? '' : protocol];
  const [asks, ask] = protocol === 'queue' ? ['publishes to', 'publish to'] : ['asks for', 'ask for'];
  return [
    ['requested', `hit${suffix}`, `${routes} with the ${requests} that reach them`],
    ['unmatched', `miss${suffix}`, `${requests} that reach nothing`],
    ['tests-only', `tested${suffix}`, `${routes} that only tests ${ask}`],
    ['unrequested', `dead${suffix}`, `${routes} that nothing here ${asks}`],
    ['unknown-path', `unread${suffix}`, `${routes} whose ${protocol === 'http' ? 'path' : address} could not be read`],
    ['third-party', `third${suffix}`, `${requests} to third parties`],
    ['unknown-url', `unknown${suffix}`, `${requests} whose ${address} the source does not state`],
  ];
}

/** One protocol's rows in a line, such as `4 routes and 2 requests, 1 matched`. */
export function summaryOf(protocol: ProtocolName, rows: readonly WireRow[]): string {
  const { served, request } = WORDS[protocol];
  const { routes, requests, matched } = totalsOf(rows);
  return `${counted(routes, served)} and ${counted(requests, ...request)}, ${matched} matched`;
}

export const totalsOf = (rows: readonly WireRow[]): Record<'routes' | 'requests' | 'matched', number> => ({
  routes: rows.filter(({ side }) => side === 'serves').length,
  requests: rows.filter(({ side }) => side === 'requests').length,
  matched: rows.filter(({ status }) => status === 'matched').length,
});
