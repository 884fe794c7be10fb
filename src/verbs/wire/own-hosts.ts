// A request to a public host reaches no route until the host is declared one's own. Its paths may show that it is.
import { oneLine } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import type { Matcher } from '../../query/wire/match.ts';
import type { Entry } from './rows.ts';
import { routesFitting } from './select.ts';

/** A host that `plane` asks for the paths of routes that nothing else asks for, and how many requests do. */
export type LikelyHost = { plane: string; host: string; requests: number };

export function likelyOwnHosts(matcher: Matcher, all: readonly Entry[]): LikelyHost[] {
  const idle = new Set(all.flatMap(({ site, row }) => (/^(unrequested|tests-only)$/.test(row.status) ? site : [])));
  const fitting = all.filter(({ row: { status, protocol, test, host, method, path } }) => {
    if (status !== 'third-party' || protocol !== 'http' || test || !host || !/\w/.test(path)) return false;
    return routesFitting(matcher, { method, path }).some((route) => idle.has(route) && /\w/.test(route.path));
  });
  return [...groupBy(fitting, ({ row }) => `${row.plane}\n${row.host}`).values()].map((same) => {
    const { plane, host = '' } = (same[0] as Entry).row;
    return { plane, host, requests: same.length };
  });
}

export const hostNote = ({ plane, host, requests }: LikelyHost): string =>
  oneLine(
    `${plane} makes ${counted(requests, 'request')} to ${host} that would fit routes here. If that host is yours, add it to wire.hosts in edgeplane.toml.`,
  );
