// The proxies of front ends. They are written alike in JSON and in code, so both are read as plain data.
import { parse } from 'jsonc-parser';
import { type Gateway, type GatewayRule, ITSELF } from '../../../src/format/services.ts';
import { type FileLine, get, listAt, mappingAt, textAt, textsAt, toValue, type Value } from '../../ops/values/value.ts';
import type { Configs } from './configs.ts';
import { lineOf, type Rewrite, splitUrl, startingWith, template } from './rules.ts';

/** Finds the line of a path in the file that states it. */
export type PlaceOf = (path: string) => FileLine;

/** Stands for a function whose effect on the path is not known. */
export const UNREAD_FUNCTION = 'function';

/** A path is a prefix, a glob, or in Vite a pattern that starts with `^`. */
const patternOf = (path: string): string =>
  path.startsWith('^') ? path : path.includes('*') ? template(path.replace(/\/\*$/, '/**')).match : startingWith(path);

/** The rules of http-proxy's options, or of a bare target. `before` is what happens to a path before they see it. */
export function proxyRules(
  paths: readonly string[],
  options: Value,
  placeOf: PlaceOf,
  before: Rewrite[] = [],
): GatewayRule[] {
  const change = get(options, 'pathRewrite') ?? get(options, 'rewrite');
  const rewrites = [...(mappingAt(change) ?? [])].map(([pattern, by]): Rewrite => [pattern, textAt(by) ?? '']);
  const target = textAt(change) === UNREAD_FUNCTION ? undefined : (textAt(options) ?? textAt(options, 'target'));
  return paths.map((from) => ({
    from,
    match: patternOf(from),
    rewrites: [...before, ...rewrites],
    target,
    ...placeOf(from),
  }));
}

/** A dev server's `proxy`: options by path, a list of options with a `context` each, or one target for all. */
export function devServerRules(proxy: Value, placeOf: PlaceOf): GatewayRule[] {
  if (textAt(proxy)) return proxyRules(['/'], proxy, placeOf);
  if (!Array.isArray(proxy) && !get(proxy, 'target'))
    return [...(mappingAt(proxy) ?? [])].flatMap(([path, options]) =>
      /^[/^*]/.test(path) ? proxyRules([path], options, placeOf) : [],
    );
  return listAt(proxy).flatMap((each) =>
    proxyRules(textsAt(get(each, 'context') ?? get(each, 'pathFilter')), each, placeOf),
  );
}

/** The `{ source, destination }` of Next.js and Vercel. */
export function rewriteRules(rewrites: readonly Value[], placeOf: PlaceOf): GatewayRule[] {
  return rewrites.flatMap((entry) => {
    const [from, destination] = [textAt(entry, 'source'), textAt(entry, 'destination')];
    if (!from || !destination || get(entry, 'has')) return [];
    const [origin, path] = splitUrl(destination);
    const { match, into } = template(from.replace('/(.*)', '/:rest*'));
    return [{ from, match, rewrites: [into(path)], target: origin || ITSELF, ...placeOf(from) }];
  });
}

const JSON_FILES: [name: RegExp, sign: RegExp, read: (data: Value, placeOf: PlaceOf) => GatewayRule[]][] = [
  [/(^|\/)package\.json$/, /"proxy"\s*:\s*("http|\{)/, (data, placeOf) => devServerRules(get(data, 'proxy'), placeOf)],
  [/(^|\/)[\w.-]*proxy[\w.-]*\.json$/, /"target"/, devServerRules],
  [/(^|\/)vercel\.json$/, /"rewrites"/, (data, placeOf) => rewriteRules(listAt(data, 'rewrites'), placeOf)],
];

/** Create React App's `proxy`, Angular's proxy.conf.json and vercel.json. */
export function frontEndProxies(configs: Configs): Gateway[] {
  return JSON_FILES.flatMap(([name, sign, read]) =>
    configs.find(name, sign).map(({ text, place, at }) => {
      const placeOf: PlaceOf = (path) => at(lineOf(text, path === '/' ? '"proxy"' : `"${path}"`));
      return { file: place.file, hosts: [], forOwnPages: true, rules: read(toValue(parse(text)), placeOf) };
    }),
  );
}
