// Spring Cloud Gateway and Zuul, as their settings state them.
import type { Gateway, GatewayRule } from '../../../src/format/services.ts';
import { nameOf } from '../../ops/repository/repository.ts';
import {
  type FileLine,
  listAt,
  Mapping,
  mappingAt,
  merged,
  put,
  Scalar,
  textAt,
  textsAt,
  type Value,
} from '../../ops/values/value.ts';
import { type Config, type Configs, restored } from './configs.ts';
import { addPrefix, quoted, type Rewrite, replacePrefix, setPath, splitUrl, template, withVariables } from './rules.ts';

/** A predicate or a filter, such as `StripPrefix=2`. */
export type Step = { name: string; args: string[] };

const GATEWAY_KEYS = [[], ['server', 'webflux'], ['server', 'webmvc'], ['mvc']].map((keys) => [
  'spring',
  'cloud',
  'gateway',
  ...keys,
]);

/** Spring takes only the scheme and host of a route's `uri`. */
const targetOf = (uri: string): string => splitUrl(withVariables(uri.replace(/^lb:(ws:)?(?=\/\/)/, 'http:')))[0];

function rewritesOf(path: string, { name, args: [first = '', second = ''] }: Step): Rewrite[] {
  switch (name.toLowerCase()) {
    case 'stripprefix':
      return [[`^(?:/[^/]*){0,${Number(first) || 1}}`, '']];
    case 'prefixpath':
      return [addPrefix(first)];
    case 'rewritepath':
      return [[first, second.replace(/\$\\+\{/g, '${')]];
    case 'setpath':
      return [first.includes('{') ? template(path).into(first) : setPath(first)];
    default:
      return [];
  }
}

/** The rules of one route. One that needs a header, a cookie or a query takes no request that is known to have it. */
export function springRules(uri: string, steps: readonly Step[], at: FileLine): GatewayRule[] {
  const argsOf = (name: string): string[] =>
    steps.flatMap((step) => (step.name.toLowerCase() === name ? step.args : []));
  if (['header', 'cookie', 'query'].some((name) => argsOf(name).length)) return [];
  return argsOf('path')
    .filter((path) => path.startsWith('/'))
    .map((from) => ({
      from,
      match: template(from).match,
      methods: argsOf('method').map((method) => method.toUpperCase()),
      rewrites: steps.flatMap((step) => rewritesOf(from, step)),
      target: /^(forward|no):/.test(uri) ? undefined : targetOf(uri),
      ...at,
    }));
}

function stepOf(written: Value): Step {
  const [name = '', rest = ''] = restored(textAt(written) ?? '').split(/=(.*)/s);
  if (name) return { name: name.trim(), args: rest.split(',').map((each) => each.trim()) };
  const args = [...(mappingAt(written, 'args') ?? [])].sort(
    ([a], [b]) => Number(a === 'replacement') - Number(b === 'replacement'),
  );
  return { name: textAt(written, 'name') ?? '', args: args.flatMap(([, value]) => textsAt(value).map(restored)) };
}

/** With discovery, a path's first segment names the service. */
const byServiceName = (prefix: string, at: FileLine): GatewayRule => {
  const match = `^${quoted(prefix)}/([^/]+)`;
  return { from: `${prefix}/{service}/**`, match, rewrites: [[match, '']], target: 'http://$1', ...at };
};

function gatewayRules(settings: Mapping, at: FileLine): GatewayRule[] {
  const shared = listAt(settings, 'defaultfilters');
  const routes = listAt(settings, 'routes').toSorted(
    (a, b) => Number(textAt(a, 'order') ?? 0) - Number(textAt(b, 'order') ?? 0),
  );
  const rules = routes.flatMap((route) => {
    const steps = [...listAt(route, 'predicates'), ...shared, ...listAt(route, 'filters')].map(stepOf);
    return springRules(restored(textAt(route, 'uri') ?? ''), steps, mappingAt(route)?.at ?? at);
  });
  return textAt(settings, 'discovery', 'locator', 'enabled') === 'true' ? [...rules, byServiceName('', at)] : rules;
}

/** Zuul takes off its own prefix and a route's, unless it is told not to. */
function zuulRules(zuul: Mapping, at: FileLine): GatewayRule[] {
  const prefix = textAt(zuul, 'prefix') ?? '';
  const strips = (holder: Value): boolean => textAt(holder, 'stripprefix') !== 'false';
  const rules = [...(mappingAt(zuul, 'routes') ?? [])].map(([name, route]): GatewayRule => {
    const path = textAt(route) ?? textAt(route, 'path') ?? `/${name}/**`;
    const kept = (strips(zuul) ? '' : prefix) + (strips(route) ? '' : path.replace(/\/?\*.*/, ''));
    const url = textAt(route, 'url') ?? `http://${textAt(route, 'serviceid') ?? name}`;
    return {
      from: prefix + path,
      match: template(prefix + path).match,
      rewrites: [replacePrefix(prefix + path.replace(/\/?\*.*/, ''), kept)],
      target: url.startsWith('forward:') ? undefined : withVariables(restored(url)),
      ...(mappingAt(route)?.at ?? at),
    };
  });
  return textAt(zuul, 'ignoredservices') === '*' ? rules : [...rules, byServiceName(prefix, at)];
}

/** Settings with each dotted key opened, and each key spelled one way. The names of Zuul's routes stay as they are. */
function opened(value: Value, into = new Mapping(), above: string[] = []): Mapping {
  for (const [key, item] of Array.isArray(value) ? value.entries() : (mappingAt(value) ?? [])) {
    const path = [...above];
    for (const step of String(key)
      .split(/[.[\]]+/)
      .filter(Boolean))
      path.push(path.join() === 'zuul,routes' ? step : step.toLowerCase().replace(/[-_]/g, ''));
    if (item instanceof Scalar) put(into, path, item);
    else opened(item, into, path);
    const made = mappingAt(into, ...path);
    if (made) made.at ??= mappingAt(item)?.at;
  }
  return into;
}

function propertiesOf({ text, at }: Config): Mapping {
  const entries = text.split(/\r\n?|\n/).flatMap((line, i) => {
    const [, key, value = ''] = /^\s*([\w.[\]-]+)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
    return key ? [[key, new Scalar(value.replace(/\\(.)/g, '$1'), 'string', at(i + 1))] as const] : [];
  });
  return new Mapping(entries);
}

/** Each profile is a gateway of its own. A file of a configuration server belongs to the service that it is named after. */
export function springGateways(configs: Configs): Gateway[] {
  const found = configs.find(/\.(ya?ml|properties)$/, /^zuul[.:]|\bpredicates(:|\[)|\blocator(:|\.enabled)/m);
  const own = found.filter(({ text }) => /^(spring|zuul)[.:]/m.test(text));
  return own.flatMap((config) => {
    const documents = config.name.endsWith('.properties') ? [propertiesOf(config)] : configs.documents(config);
    const [first = null, ...profiles] = documents.map((each) => opened(each));
    const stem = nameOf(config.name).replace(/\.\w+$/, '');
    const runBy = /^(application|bootstrap)\b/.test(stem)
      ? config.place.runBy
      : [stem, stem.replace(/-(dev|prod|docker|k8s|local)$/, '')];
    return [first, ...profiles.map((each) => merged(first, each))].map((settings) => {
      const [zuul, at] = [mappingAt(settings, 'zuul'), config.at(1)];
      const gateways = GATEWAY_KEYS.flatMap((keys) => mappingAt(settings, ...keys) ?? []);
      const rules = [
        ...gateways.flatMap((each) => gatewayRules(each, each.at ?? at)),
        ...(zuul ? zuulRules(zuul, at) : []),
      ];
      return { ...config.place, runBy, hosts: [], rules };
    });
  });
}
