// The ways that gateways write paths, each turned into the patterns and rewrites of a stored rule.
import { HOLE } from '../../../src/format/endpoint.ts';
import type { GatewayRule } from '../../../src/format/services.ts';

export type Rewrite = GatewayRule['rewrites'][number];

export const quoted = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export const exactly = (path: string): string => `^${quoted(path)}$`;
export const startingWith = (prefix: string): string => `^${quoted(prefix)}`;
/** A path and what lies below it, by whole segments. */
export const atOrBelow = (path: string): string => `^${quoted(path.replace(/\/+$/, ''))}(?:/|$)`;

export const replacePrefix = (prefix: string, by: string): Rewrite => [startingWith(prefix), by];
export const addPrefix = (prefix: string): Rewrite => ['^', prefix];
export const setPath = (path: string): Rewrite => ['^.*$', path];

/** Spring's and ASP.NET's `{name}`, `{*rest}` and `**`, and the `:name*` of Next.js, with the slash before each. */
const PARAMETER = /(\/?)(?:\{(\*{0,2})([\w-]+)((?:[:=][^{}]*)?\??)\}|(?<=\/):(\w+)(?:\(([^()]*)\))?([*+?]?)|(\*\*?))/g;

/** A path template as a pattern, with the rewrite that fills its parameters into another template. */
export function template(written: string): { match: string; into(other: string): Rewrite } {
  const names: string[] = [];
  let [match, at] = ['^', 0];
  for (const found of written.matchAll(PARAMETER)) {
    const [whole, slash, stars, braced, suffix = '', named, inner, modifier, wildcard] = found;
    const isRest = !!stars || wildcard === '**' || modifier === '*' || modifier === '+';
    const isOptional = (isRest && modifier !== '+') || suffix.endsWith('?') || modifier === '?';
    const group = `${slash}(${inner ?? (isRest ? '.*' : wildcard ? '[^/]*' : '[^/]+')})`;
    match += quoted(written.slice(at, found.index)) + (isOptional ? `(?:${group})?` : group);
    names.push(braced ?? named ?? '');
    at = found.index + whole.length;
  }
  match += `${quoted(written.slice(at).replace(/\/$/, ''))}/?$`;
  const filled = (other: string): string =>
    other.replace(PARAMETER, (whole, slash, _stars, braced, _suffix, named) => {
      const index = names.indexOf(braced ?? named);
      return index < 0 ? whole : `${slash}\${${index + 1}}`;
    });
  return { match, into: (other) => [match, filled(other.replace(/\?[\w-]+=.*/, ''))] };
}

/** Orders templates as routers do: a literal segment before a parameter, and that before a catch-all. */
export function bySpecificity(a: string, b: string): number {
  const rank = (path: string): string =>
    path
      .split('/')
      .filter(Boolean)
      .map((segment) => (segment.includes('*') ? 2 : segment.includes('{') ? 1 : 0))
      .join('');
  return rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b));
}

/** Splits a URL into its scheme and host, and its path. A variable's default stays in one piece. */
export function splitUrl(url: string): [origin: string, path: string] {
  const origin = /^(?:[\w+]+:\/\/)?(?:\$\{(?:[^{}]|\{[^{}]*\})*\}|[^/])*/.exec(url)?.[0] ?? '';
  return [origin, url.slice(origin.length)];
}

/** Spells a template's `$NAME`, `{{ .Env.NAME }}` and `${NAME:default}` as an address does. */
export const withVariables = (text: string): string =>
  text
    .replace(/\$([A-Z][A-Z\d_]*)|\{\{-?\s*(?:\.Env\.|env ")([A-Z]\w*)"?\s*-?\}\}/g, (_, a, b) => `\${${a ?? b}}`)
    .replace(/\{\{.*?\}\}/g, HOLE)
    .replace(/\$\{([\w.-]+?):(?!-)/g, '${$1:-')
    .replace(/(?<=\$\{)[\w.]+(?:-[\w.]+)+/g, (name) => name.replaceAll('-', ''));

/** The first line of a text that has a string, for formats whose parser keeps no places. */
export const lineOf = (text: string, sought: string): number =>
  text.slice(0, Math.max(0, text.indexOf(sought))).split('\n').length;
