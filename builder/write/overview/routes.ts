import { groupBy } from '../../../src/common/collections.ts';
import type { FolderSummary } from '../../../src/format/code/overview.ts';
import { type Endpoint, HOLE, protocolOf, routeOf, segmentsOf } from '../../../src/format/endpoint.ts';
import { isBinding } from '../../../src/format/queue.ts';
import type { Codebase } from '../code/codebase.ts';
import { commonest, few, type Placed } from './lists.ts';

/** The endpoints that production code serves, each at its handler. */
export const routesIn = ({ declared }: Codebase): Placed<Endpoint>[] =>
  declared
    .filter(({ properties }) => properties._wire)
    .flatMap(({ file, properties }) =>
      (file.role === 'test' || file.role === 'example' ? [] : (properties._wire ?? []))
        .filter((endpoint) => endpoint.side === 'serves' && endpoint.path && !endpoint.test && !isBinding(endpoint))
        .map((endpoint): Placed<Endpoint> => [file.path, endpoint]),
    );

/** An HTTP path is cut after its first segment that tells it from most others, so `/api/v1/users/{}` gives `/api/v1/users`. */
function httpPrefixes(paths: readonly string[][], depth = 0): string[] {
  return [...groupBy(paths, (segments) => segments[depth])].flatMap(([segment, own]) => {
    const isMount =
      /^(?:api|v\d+|rest)$/.test(segment ?? '') || (own.length > 5 && own.length > 0.8 * paths.length && depth < 2);
    return segment && isMount
      ? httpPrefixes(own, depth + 1)
      : own.map((each) => `/${each.slice(0, depth + 1).join('/')}`);
  });
}

export function routeGroups(endpoints: readonly Endpoint[]): FolderSummary['routes'] {
  return [...groupBy(endpoints, protocolOf)].map(([protocol, all]) => {
    const own = [...new Map(all.map((endpoint) => [routeOf(endpoint), endpoint])).values()];
    const prefixes =
      protocol === 'http'
        ? httpPrefixes(own.map(({ path, dropped }) => segmentsOf(dropped ? `${HOLE}${path}` : path)))
        : own.map(({ method, path }) =>
            protocol === 'graphql' ? method : protocol === 'grpc' ? (segmentsOf(path)[0] ?? path) : path,
          );
    return {
      protocol,
      total: own.length,
      groups: few(
        commonest(prefixes).map(([prefix, count]) => ({ prefix, count })),
        20,
      ),
    };
  });
}
