// Turns the URL of a request into the host and path that are stored.

import { groupBy } from '../../../../src/common/collections.ts';
import { isLocal, isPublic, parseAddress } from '../../../../src/format/address.ts';
import { ANY_METHOD, type Endpoint, HOLE, versionsIn } from '../../../../src/format/endpoint.ts';
import { HOLE_MARK, slice, type Text, templateOf } from '../../../flow/values.ts';
import { ORIGIN } from '../../libraries/join.ts';
import { tidy } from './paths.ts';

export type Destination = Pick<Endpoint, 'path' | 'host' | 'dropped' | 'versions' | 'address'>;

const METHOD_NAME = /^(?:Method|METHOD_)?(get|post|put|patch|delete|head|options|trace|connect)$/i;
const UNREAD: Destination = { path: '' };

/** The method that a string or a constant names. */
export const methodOf = (name: string): string => METHOD_NAME.exec(name)?.[1]?.toUpperCase() ?? ANY_METHOD;

/** Splits off the front of a URL that names no path. */
function splitBase(url: string): [base: Omit<Destination, 'path'>, rest: string] {
  const origin = ORIGIN.exec(url);
  if (!origin) {
    const unknown = /^\0+(:[\0\d]*)?/.exec(url)?.[0];
    return unknown ? [{ dropped: HOLE }, url.slice(unknown.length)] : [{}, url];
  }
  const authority = origin[1] as string;
  const host = authority
    .replace(/^.*@|:[\0\d]*$/g, '')
    .replace(/(?<=[a-z\d])\0+$/i, '')
    .toLowerCase();
  // `http://localhost:3000${path}` has its path in the hole.
  const rest = url.slice(origin[0].length) || (/\0[\w-]*$/.test(authority) ? HOLE_MARK : '');
  return [{ [isPublic(host) ? 'host' : 'dropped']: host.replace(/\0+/g, HOLE) }, rest];
}

/** Where a request goes, given its URL with `HOLE_MARK` for what is not known. Undefined if it is no HTTP request. */
function destinationOf(written: string): Destination | undefined {
  if (/^(data|blob|file|about|mailto|chrome-extension):/i.test(written)) return undefined;
  const url = written
    .trim()
    .replace(/^(?=[a-z][\w.-]*:\d+(\/|$))/i, 'http://')
    .replace(/\{[?&#][^{}]*\}|([?#]|(?<=\0)&).*/gs, '')
    .replace(/\$?\{(?:[^{}]|\{[^{}]*\})*\}/g, HOLE_MARK);
  const [base, rest] = splitBase(url);
  // What is glued to the end of a word is a query.
  const path = tidy(
    rest
      .replace(/^\.\//, '')
      .replace(/\0+/g, HOLE_MARK)
      .replace(/(?<=[^/._:=@~-])\0$/, ''),
  );
  // The root is stated by a host, or by a slash after a base. A bare query, or a slash after an unknown host, states nothing.
  const isRoot = ORIGIN.test(url) ? base.dropped !== HOLE : rest.startsWith('/');
  const isStated = /[^/\0.]/.test(path) || (path === '/' && isRoot);
  if (!isStated || /\s|\/\.\.(\/|$)/.test(path)) return base.host ? { ...base, path: tidy(HOLE) } : UNREAD;
  const versions = versionsIn(written);
  return { ...base, path: path.replaceAll(HOLE_MARK, HOLE), ...(versions && { versions }) };
}

/** The front of a URL, through its host and the variables that follow that. Undefined where it states no host and no variable. */
export function addressOf(url: Text): string | undefined {
  const { text, holes } = url;
  const isVariable = (at: number): boolean => text[at] === HOLE_MARK && !!slice(url, at, at + 1).holes[0]?.variable;
  let end = ORIGIN.exec(text)?.[0].length ?? (isVariable(0) ? /^\0(:[\0\d]+)?/.exec(text)?.[0].length : 0) ?? 0;
  while (end && (isVariable(end) || (text[end] === '/' && isVariable(end + 1)))) end += text[end] === '/' ? 2 : 1;
  // With no path stated, the address is all that is known of the URL, and so must be the whole of it.
  const rest = text.slice(end).replace(/[?#].*/s, '');
  const isVague =
    text[end - 1] === HOLE_MARK
      ? rest
        ? !/[^/\0]/.test(rest) && rest !== '/'
        : !isVariable(end - 1)
      : /^\/?\0[/\0]*$/.test(rest);
  if (!end || (isVague && holes.length)) return undefined;
  const address = templateOf(slice(url, 0, end));
  return /\$\{|\/\/.*\w/.test(address) ? address : undefined;
}

/** Addresses that lead to the same place, as `http://orders` and `http://orders.${domain}` do, make one request. */
function keyOf(address: string): string {
  const { host = '', port } = parseAddress(address);
  return address.includes('${') ? address : isLocal(host) ? `localhost:${port}` : host;
}

/** Where a request goes, given each URL that it may have. `addresses` are what `addressOf` gives for each. */
export function destinationsOf(
  urls: readonly string[],
  addresses: readonly (string | undefined)[] = [],
): Destination[] {
  // A word where another option has a base is a placeholder for that base.
  const isPlaceholder = (url: string): boolean =>
    /^\w/.test(url) && urls.some((other) => other.startsWith(HOLE_MARK) && url.endsWith(other.slice(1)));
  const destinations = urls.flatMap((url, i): Destination[] => {
    const destination = !ORIGIN.test(url) && isPlaceholder(url) ? undefined : destinationOf(url);
    return destination ? [{ ...destination, address: addresses[i] }] : [];
  });
  // In `process.env.API ?? 'http://localhost/v1'`, the default shows what the variable holds.
  const isExplained = ({ dropped, path, address }: Destination): boolean =>
    dropped === HOLE &&
    address === undefined &&
    destinations.some((other) => !other.host && other.dropped !== HOLE && other.path.endsWith(path));
  // A variable that is read with a default and then passed on is still one variable.
  const hasDefault = ({ address, path }: Destination): boolean =>
    destinations.some(
      (other) =>
        other.path === path &&
        other.address !== address &&
        other.address?.replace(/:-[^${}]*\}/g, '}') === address &&
        address !== undefined,
    );
  const stated = destinations.filter((each) => each.path !== '' && !isExplained(each) && !hasDefault(each));
  const alike = groupBy(stated, ({ path, address, host, dropped, versions }) =>
    [path, address ? keyOf(address) : (host ?? dropped), versions].join(' '),
  );
  return stated.length ? [...alike.values()].flatMap((all) => all.slice(0, 1)) : destinations.slice(0, 1);
}
