// Traefik, as the labels of Compose's services configure it.
import { groupBy } from '../../../src/common/collections.ts';
import type { Gateway, GatewayRule } from '../../../src/format/services.ts';
import { get, listAt, mappingAt, Scalar, textAt, type Value } from '../../ops/values/value.ts';
import type { ComposeService, Configs } from './configs.ts';
import { addPrefix, exactly, quoted, type Rewrite, setPath, startingWith } from './rules.ts';

function labelsOf(definition: Value): [key: string, value: Scalar][] {
  return [get(definition, 'labels'), get(definition, 'deploy', 'labels')].flatMap((labels) => {
    const entries = [...(mappingAt(labels) ?? listAt(labels).map((item) => ['', item] as const))];
    return entries.flatMap(([name, item]): [string, Scalar][] => {
      if (!(item instanceof Scalar)) return [];
      const [key = '', value = ''] = name ? [name, item.text] : item.text.split(/=(.*)/s);
      return [[key.toLowerCase(), new Scalar(value.replaceAll('$$', '$'), 'string', item.at)]];
    });
  });
}

const argumentsOf = (matcher: string, rule: string): string[] =>
  [...rule.matchAll(new RegExp(`(?<![!\\w])${matcher}\\(([^()]*)\\)`, 'g'))].flatMap(([, list = '']) =>
    list.split(',').map((each) => each.trim().slice(1, -1)),
  );

function rewritesOf(middleware: string, labels: ReadonlyMap<string, Scalar>): Rewrite[] {
  const option = (key: string): string | undefined =>
    labels.get(`traefik.http.middlewares.${middleware.trim().replace(/@.*/, '').toLowerCase()}.${key}`)?.text;
  const [strip, add, path, pattern] = [
    'stripprefix.prefixes',
    'addprefix.prefix',
    'replacepath.path',
    'replacepathregex.regex',
  ].map(option);
  if (strip)
    return [
      [
        `^(?:${strip
          .split(',')
          .map((each) => quoted(each.trim()))
          .join('|')})`,
        '/',
      ],
    ];
  if (pattern) return [[pattern, option('replacepathregex.replacement') ?? '']];
  return add ? [addPrefix(add)] : path ? [setPath(path)] : [];
}

/** Of the routers that fit, the one with the longest rule takes a request, unless priorities are stated. */
function gatewaysIn(file: string, services: readonly ComposeService[]): Gateway[] {
  const labels = new Map(services.flatMap(({ definition }) => labelsOf(definition)));
  const routers = services.flatMap(({ name, definition }) =>
    labelsOf(definition).flatMap(([key, { text, at = { file, line: 1 } }]) => {
      const router = /^(traefik\.http\.routers\..+)\.rule$/.exec(key)?.[1];
      if (!router || /Header|Query|Regexp|!/.test(text)) return [];
      const rewrites = (labels.get(`${router}.middlewares`)?.text.split(',') ?? []).flatMap((each) =>
        rewritesOf(each, labels),
      );
      const shared = { methods: argumentsOf('Method', text), rewrites, target: `http://${name}`, ...at };
      const [prefixes, paths] = [argumentsOf('PathPrefix', text), argumentsOf('Path', text)];
      const rules: GatewayRule[] = [
        ...paths.map((from) => ({ from, match: exactly(from), ...shared })),
        ...(prefixes.length || paths.length ? prefixes : ['/']).map((from) => ({
          from,
          match: startingWith(from),
          ...shared,
        })),
      ];
      const [hosts, priority] = [
        argumentsOf('Host', text),
        Number(labels.get(`${router}.priority`)?.text ?? text.length),
      ];
      return (hosts.length ? hosts : ['']).map((host) => ({ host, priority, rules }));
    }),
  );
  const runBy = services
    .filter(({ definition }) => /\btraefik\b/.test(textAt(definition, 'image') ?? ''))
    .map(({ name }) => name);
  return [...new Set(routers.map(({ host }) => host))].map((host) => {
    const own = routers
      .filter((each) => each.host === host || each.host === '')
      .sort((a, b) => b.priority - a.priority);
    return { file, runBy, hosts: [host], rules: own.flatMap(({ rules }) => rules) };
  });
}

export function traefik(configs: Configs): Gateway[] {
  if (configs.repository.find(/\.ya?ml$/, /traefik\.http\.routers\./).length === 0) return [];
  return [...groupBy(configs.composeServices(), ({ file }) => file)].flatMap(([file, services]) =>
    gatewaysIn(file, services),
  );
}
