// Ingress, the Gateway API's HTTPRoute and Istio's VirtualService, as the manifests render them.
import { groupBy } from '../../../src/common/collections.ts';
import type { Gateway, GatewayRule } from '../../../src/format/services.ts';
import { kindOf } from '../../ops/kubernetes/objects/objects.ts';
import { withoutHoles } from '../../ops/values/unknown.ts';
import { type FileLine, get, listAt, mappingAt, textAt, textsAt, type Value } from '../../ops/values/value.ts';
import type { Configs } from './configs.ts';
import { atOrBelow, exactly, type Rewrite, replacePrefix, setPath, startingWith } from './rules.ts';

/** A rule for one host, or for any. Of those that fit a request, the one of the highest rank takes it. */
type Entry = { host: string; rank: number; rule: GatewayRule };

const EXACT = 10_000;
const CONTROLLERS = ['ingress-nginx-controller', 'istio-ingressgateway'];

const urlOf = (host: string | undefined): string | undefined => host && `http://${withoutHoles(host, '{}')}`;
const placeOf = (value: Value, otherwise: FileLine): FileLine => mappingAt(value)?.at ?? otherwise;
const forHosts = (hosts: readonly string[], rank: number, rule: GatewayRule): Entry[] =>
  (hosts.length ? hosts : ['']).map((host) => ({ host, rank, rule }));

/** With `rewrite-target` or `use-regex`, ingress-nginx reads paths as patterns. The target replaces the whole path. */
function ingress(object: Value, at: FileLine): Entry[] {
  const annotation = (name: string): string | undefined =>
    ['nginx.', '']
      .map((prefix) => textAt(object, 'metadata', 'annotations', `${prefix}ingress.kubernetes.io/${name}`))
      .find(Boolean);
  const to = annotation('rewrite-target');
  const hostOf = (backend: Value): string | undefined =>
    urlOf(textAt(backend, 'service', 'name') ?? textAt(backend, 'serviceName'));
  const entries = listAt(object, 'spec', 'rules').flatMap((group) =>
    listAt(group, 'http', 'paths').flatMap((entry) => {
      const from = textAt(entry, 'path') ?? '/';
      const isPattern = to !== undefined || annotation('use-regex') === 'true';
      const isExact = !isPattern && textAt(entry, 'pathType') === 'Exact';
      const match = isPattern ? `(?i)^${from}` : isExact ? exactly(from) : atOrBelow(from.replace(/\*$/, ''));
      // Before it had groups, `rewrite-target` replaced the prefix alone. A manifest with none was written for that.
      const rewrites: Rewrite[] = to === undefined ? [] : [to.includes('$') ? [`${match}.*`, to] : [match, `${to}/`]];
      const rule = { from, match, rewrites, target: hostOf(get(entry, 'backend')), ...placeOf(entry, at) };
      return forHosts(textsAt(group, 'host'), from.length + (isExact ? EXACT : 0), rule);
    }),
  );
  const target = hostOf(get(object, 'spec', 'defaultBackend') ?? get(object, 'spec', 'backend'));
  const hosts = [...new Set(entries.map(({ host }) => host))];
  return target
    ? [...entries, ...forHosts(hosts, -1, { from: '/', match: '^', rewrites: [], target, ...at })]
    : entries;
}

function httpRoute(object: Value, at: FileLine): Entry[] {
  return listAt(object, 'spec', 'rules').flatMap((entry) => {
    const change = listAt(entry, 'filters')
      .map((each) => get(each, 'urlRewrite', 'path'))
      .find(Boolean);
    const matches = listAt(entry, 'matches');
    return (matches.length ? matches : [null]).flatMap((each) => {
      if (get(each, 'headers') || get(each, 'queryParams')) return [];
      const [from = '/', type] = [textAt(each, 'path', 'value'), textAt(each, 'path', 'type')];
      const match = type === 'Exact' ? exactly(from) : type === 'RegularExpression' ? `^(?:${from})$` : atOrBelow(from);
      const [prefix, whole] = [textAt(change, 'replacePrefixMatch'), textAt(change, 'replaceFullPath')];
      const rewrites: Rewrite[] = prefix !== undefined ? [[match, `${prefix}/`]] : whole ? [setPath(whole)] : [];
      const methods = textsAt(each, 'method');
      const rule = {
        from,
        match,
        methods,
        rewrites,
        target: urlOf(textAt(entry, 'backendRefs', '0', 'name')),
        ...placeOf(entry, at),
      };
      return forHosts(
        textsAt(object, 'spec', 'hostnames'),
        from.length + (type === 'Exact' ? EXACT : 0) + methods.length / 2,
        rule,
      );
    });
  });
}

/** Istio takes the first route that fits. */
function virtualService(object: Value, at: FileLine): Entry[] {
  return listAt(object, 'spec', 'http').flatMap((entry) => {
    const matches = listAt(entry, 'match');
    return (matches.length ? matches : [null]).flatMap((each) => {
      if (get(each, 'headers') || get(each, 'queryParams')) return [];
      const [exact, pattern, prefix = '/'] = ['exact', 'regex', 'prefix'].map((key) => textAt(each, 'uri', key));
      const match = exact ? exactly(exact) : pattern ? `^(?:${pattern})$` : startingWith(prefix);
      const [to, sought] = [textAt(entry, 'rewrite', 'uri'), textAt(entry, 'rewrite', 'uriRegexRewrite', 'match')];
      const by = (textAt(entry, 'rewrite', 'uriRegexRewrite', 'rewrite') ?? '').replace(/\\(\d)/g, '${$1}');
      const rewrites: Rewrite[] = to
        ? [(exact ?? pattern) ? setPath(to) : replacePrefix(prefix, to)]
        : sought
          ? [[sought, by]]
          : [];
      const target = urlOf(textAt(entry, 'route', '0', 'destination', 'host'));
      const rule = {
        from: exact ?? pattern ?? prefix,
        match,
        methods: textsAt(each, 'method', 'exact'),
        rewrites,
        target,
        ...placeOf(entry, at),
      };
      return forHosts(textsAt(object, 'spec', 'hosts'), 0, rule);
    });
  });
}

const READERS = new Map([
  ['Ingress', ingress],
  ['HTTPRoute', httpRoute],
  ['VirtualService', virtualService],
]);

/** A controller joins all the objects of one kind that name a host, so each host of each environment is one gateway. */
export function kubernetesGateways({ stacks }: Configs): Gateway[] {
  const entries = stacks.flatMap(({ environment, source, routing = [] }) =>
    routing.flatMap((object) => {
      const found = READERS.get(kindOf(object))?.(object, object.at ?? { file: source, line: 1 }) ?? [];
      return found.map((entry) => ({ ...entry, key: [environment, kindOf(object), entry.host].join('\0') }));
    }),
  );
  return [...groupBy(entries, ({ key }) => key).values()].map((all) => {
    const { host, rule } = all[0] as Entry;
    return {
      file: rule.file,
      runBy: CONTROLLERS,
      hosts: [host],
      rules: all.toSorted((a, b) => b.rank - a.rank).map((each) => each.rule),
    };
  });
}
