import { append, groupBy } from '../../common/collections.ts';
import { linkTo } from '../common/address.ts';
import type { WireRow } from '../common/types.ts';
import type { Tone } from '../parts/text.tsx';

/** A route with the requests that reach it, or the requests for an address that nothing serves. */
export interface Line {
  id: string;
  protocol: WireRow['protocol'];
  method: string;
  path: string;
  status: string;
  servers: WireRow[];
  callers: WireRow[];
}

export const STATUSES: Record<string, [label: string, tone: Tone]> = {
  unmatched: ['Unmatched', 'bad'],
  unrequested: ['Dead', 'warn'],
  'tests-only': ['Tests only', 'warn'],
  requested: ['Called', 'good'],
  'unmatched-test': ['Unmatched in tests', 'muted'],
  'third-party': ['Third party', 'muted'],
  'unknown-path': ['Unknown path', 'muted'],
  'unknown-url': ['Unknown URL', 'muted'],
};

export const methodName = (method: string): string => (method === '*' ? 'ANY' : method);

export const routeName = ({ method, path }: Pick<Line, 'method' | 'path'>): string => `${methodName(method)} ${path}`;

/** Who makes or serves a request: its service, where the plane has one of another name, or else its plane. */
export const partyOf = ({ plane, service }: WireRow): string =>
  service && service !== plane ? `${plane}/${service}` : plane;

export const serverOf = ({ servers: [first] }: Line): string | undefined => first && partyOf(first);

/** A test often asks for what does not exist, or for a server of its own, so its misses are no fault. */
const statusOf = ({ status, test }: WireRow): string => (status === 'unmatched' && test ? 'unmatched-test' : status);

/** A filter as lines spell it. A parameter of a path is `{}` there, however its framework writes it. */
export const asSpelled = (filter = ''): string =>
  filter.replace(/^\* /, 'ANY ').replace(/\$?\{[^{}/]*\}|<[^<>/]*>|(?<=\/)(?::\w+|\[[^/\]]*\])/g, '{}');

/** The link to the line of source that states an endpoint. */
export const siteLink = ({ plane, symbol, file, line }: WireRow): string =>
  linkTo('code', { plane, symbol, file: file ?? undefined, line: line ?? undefined });

const ORDER = Object.keys(STATUSES);

/** Groups the rows of `wire` into the table's lines. What needs attention comes first. */
export function linesOf(rows: readonly WireRow[]): Line[] {
  const callers = new Map<string, WireRow[]>();
  for (const row of rows) {
    const services = new Set(row.targets?.map(({ plane, service }) => `${plane}\n${service}`));
    for (const route of row.reaches ?? []) for (const service of services) append(callers, `${route}\n${service}`, row);
  }
  const own = rows.filter(({ status }) => status !== 'matched');
  const groups = groupBy(own, (row) => {
    const { side, plane, service, method, host = '', path } = row;
    return side === 'serves'
      ? `${plane} ${method} ${path}\n${plane}\n${service}`
      : `${statusOf(row)}\n${method} ${host}${path}`;
  });
  const lines = [...groups].map(([id, sites]): Line => {
    const [first] = sites as [WireRow];
    const { side, protocol, method, host = '', path } = first;
    const serves = side === 'serves';
    return {
      id,
      protocol,
      method,
      path: host + path,
      status: statusOf(first),
      servers: serves ? sites : [],
      callers: serves ? (callers.get(id) ?? []) : sites,
    };
  });
  return lines.sort(
    (a, b) =>
      ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || a.path.localeCompare(b.path, 'en', { numeric: true }),
  );
}
