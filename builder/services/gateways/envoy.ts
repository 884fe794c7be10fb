import type { Gateway, GatewayRule } from '../../../src/format/services.ts';
import { listAt, mappingAt, textAt, textsAt, type Value } from '../../ops/values/value.ts';
import { type Config, type Configs, restored, valuesNamed } from './configs.ts';
import { atOrBelow, exactly, type Rewrite, replacePrefix, startingWith, withVariables } from './rules.ts';

const MATCHES: Record<string, (path: string) => string> = {
  prefix: startingWith,
  path: exactly,
  path_separated_prefix: atOrBelow,
  safe_regex: (pattern) => `^(?:${pattern})$`,
};

function rulesOf(config: Config, entry: Value, hostOf: (cluster: string) => string): GatewayRule[] {
  const headers = listAt(entry, 'match', 'headers');
  const method = headers.find((each) => textAt(each, 'name') === ':method');
  // A route that needs some other header or a query takes no request that is known to have it.
  if (headers.some((each) => each !== method) || listAt(entry, 'match', 'query_parameters').length) return [];
  const methods = [textAt(method, 'exact_match') ?? textAt(method, 'string_match', 'exact') ?? []].flat();
  const route = mappingAt(entry, 'route');
  const cluster = textAt(route, 'cluster') ?? textAt(route, 'weighted_clusters', 'clusters', '0', 'name');
  return Object.entries(MATCHES).flatMap(([key, patternOf]) => {
    const from = textAt(entry, 'match', key) ?? textAt(entry, 'match', key, 'regex');
    if (from === undefined) return [];
    const [prefix, pattern] = [textAt(route, 'prefix_rewrite'), textAt(route, 'regex_rewrite', 'pattern', 'regex')];
    const substitution = (textAt(route, 'regex_rewrite', 'substitution') ?? '').replace(/\\(\d)/g, '${$1}');
    const rewrites: Rewrite[] =
      prefix !== undefined ? [replacePrefix(from, prefix)] : pattern ? [[pattern, substitution]] : [];
    const at = mappingAt(entry)?.at ?? config.at(1);
    return [{ from, match: patternOf(from), methods, rewrites, target: cluster && hostOf(cluster), ...at }];
  });
}

/** Each virtual host of a static configuration. The first route that fits takes a request. */
export function envoy(configs: Configs): Gateway[] {
  return configs.find(/\.(ya?ml|json)([.-]\w+)?$/, /\bvirtual_hosts"?:/).flatMap((config) => {
    // A manifest or a chart that holds a configuration is read once it is rendered.
    if (/^kind:|\{\{/m.test(config.text)) return [];
    const documents = configs.documents(config);
    const clusters = valuesNamed('clusters', documents);
    const hostOf = (name: string): string => {
      const [socket] = valuesNamed(
        'socket_address',
        clusters.filter((each) => textAt(each, 'name') === name),
      );
      const address = socket ? `${textAt(socket, 'address')}:${textAt(socket, 'port_value') ?? ''}` : name;
      return `http://${withVariables(restored(address))}`;
    };
    return valuesNamed('virtual_hosts', documents).map((host) => ({
      ...config.place,
      hosts: textsAt(host, 'domains'),
      rules: listAt(host, 'routes').flatMap((entry) => rulesOf(config, entry, hostOf)),
    }));
  });
}
