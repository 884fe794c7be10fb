// YARP and Ocelot, as their JSON settings state them.
import { parse } from 'jsonc-parser';
import { groupBy } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import type { Gateway, GatewayRule } from '../../../src/format/services.ts';
import {
  type FileLine,
  get,
  listAt,
  Mapping,
  mappingAt,
  merged,
  textAt,
  textsAt,
  toValue,
  type Value,
} from '../../ops/values/value.ts';
import type { Config, Configs } from './configs.ts';
import { addPrefix, bySpecificity, lineOf, quoted, type Rewrite, setPath, template } from './rules.ts';

/** .NET reads keys in any case, and allows comments. */
function settingsOf({ text }: Config): Value {
  const lowered = (value: Value): Value => {
    if (Array.isArray(value)) return value.map(lowered);
    return value instanceof Mapping
      ? new Mapping([...value].map(([key, item]) => [key.toLowerCase(), lowered(item)]))
      : value;
  };
  return lowered(toValue(parse(text, [], { allowTrailingComma: true })));
}

/** What one of YARP's transforms, such as `PathRemovePrefix`, does to the path of a route. */
export function yarpRewrites(route: string, transform: string, value: string): Rewrite[] {
  switch (transform.toLowerCase()) {
    case 'pathremoveprefix':
      return [[`(?i)^${quoted(value.replace(/\/$/, ''))}(/|$)`, '/']];
    case 'pathprefix':
      return [addPrefix(value)];
    case 'pathset':
      return [setPath(value)];
    case 'pathpattern':
    case 'pathroutevalues': {
      const [pattern, by] = template(route).into(value);
      return [[`(?i)${pattern}`, by]];
    }
    default:
      return [];
  }
}

export const rooted = (path: string): string => path.replace(/^~?\/?/, '/');

export function yarpRule(path: string, rewrites: Rewrite[], target: string, at: FileLine): GatewayRule {
  return { from: path, match: `(?i)${template(path).match}`, rewrites, target, ...at };
}

function yarpRules(proxy: Value, placeOf: (text: string) => FileLine): GatewayRule[] {
  const routes = [...(mappingAt(proxy, 'routes')?.values() ?? listAt(proxy, 'routes'))];
  const rules = routes.flatMap((route) => {
    const [written, cluster = ''] = [textAt(route, 'match', 'path'), textAt(route, 'clusterid')?.toLowerCase()];
    if (written === undefined || get(route, 'match', 'headers')) return [];
    const [[name, destination] = ['', null]] = mappingAt(proxy, 'clusters', cluster, 'destinations') ?? [];
    // A deployment often sets a destination with a variable of the key's name.
    const key = `reverseproxy.clusters.${cluster}.destinations.${name}.address`.replace(/[^\w.]/g, '');
    const target = `\${${key}:-${textAt(destination, 'address') ?? ''}}`;
    const path = rooted(written);
    const transforms = listAt(route, 'transforms').flatMap((each) => [...(mappingAt(each) ?? [])]);
    const rewrites = transforms.flatMap(([transform, value]) => yarpRewrites(path, transform, textAt(value) ?? ''));
    const methods = textsAt(route, 'match', 'methods').map((method) => method.toUpperCase());
    return [
      {
        order: Number(textAt(route, 'order') ?? 0),
        rule: { ...yarpRule(path, rewrites, target, placeOf(written)), methods },
      },
    ];
  });
  return rules.sort((a, b) => a.order - b.order || bySpecificity(a.rule.from, b.rule.from)).map(({ rule }) => rule);
}

/** Each environment's file, over the one that they share, is a gateway of its own. */
export function yarp(configs: Configs): Gateway[] {
  const found = configs.find(/\.json$/, /"ReverseProxy"\s*:/i);
  return [...groupBy(found, ({ name }) => folderOf(name)).values()].flatMap((all) => {
    const base = all.find(({ name }) => /(^|\/)[^./]+\.json$/.test(name));
    return all.map((config) => {
      const settings = merged(base ? settingsOf(base) : null, settingsOf(config));
      const placeOf = (path: string): FileLine => {
        const holder = config.text.includes(`"${path}"`) ? config : (base ?? config);
        return holder.at(lineOf(holder.text, `"${path}"`));
      };
      return { ...config.place, hosts: [], rules: yarpRules(get(settings, 'reverseproxy'), placeOf) };
    });
  });
}

/** A placeholder that ends one of Ocelot's templates takes the rest of the path. A route that is only one comes last. */
export function ocelot(configs: Configs): Gateway[] {
  return configs.find(/\.json$/, /"UpstreamPathTemplate"\s*:/i).map((config) => {
    const settings = settingsOf(config);
    const routes = [settings, get(settings, 'ocelot')].flatMap((each) => [
      ...listAt(each, 'routes'),
      ...listAt(each, 'reroutes'),
    ]);
    const ranked = routes.map((route) => {
      const from = textAt(route, 'upstreampathtemplate') ?? '';
      const path = from.replace(/\?.*/, '').replace(/\{(\w+)\}$/, '{*$1}');
      const [host, port] = ['host', 'port'].map((key) => textAt(route, 'downstreamhostandports', '0', key));
      const target = `http://${textAt(route, 'servicename') ?? `${host}:${port ?? ''}`}`;
      const rewrites = yarpRewrites(path, 'PathPattern', textAt(route, 'downstreampathtemplate') ?? '');
      const methods = textsAt(route, 'upstreamhttpmethod').map((method) => method.toUpperCase());
      const rule = { ...yarpRule(path, rewrites, target, config.at(lineOf(config.text, `"${from}"`))), from, methods };
      return { priority: /^\/\{\w+\}$/.test(from) ? 0 : Number(textAt(route, 'priority') ?? 1), rule };
    });
    return {
      ...config.place,
      hosts: [],
      rules: ranked.sort((a, b) => b.priority - a.priority).map(({ rule }) => rule),
    };
  });
}
