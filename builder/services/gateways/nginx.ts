import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { type Gateway, type GatewayRule, ITSELF } from '../../../src/format/services.ts';
import type { Config, Configs } from './configs.ts';
import { type Directive, everyNamed, named, parseNginx } from './nginx-syntax.ts';
import { exactly, type Rewrite, replacePrefix, splitUrl, startingWith, withVariables } from './rules.ts';

const FILE = /((^|[./])(conf|nginx|template|tmpl|tpl|envsubst)([.-]\w+)*|nginx[\w.-]*\/[\w-]+)$/i;

type Upstream = (name: string) => string | undefined;
type Location = { modifier: string; path: string; rule: GatewayRule };

const isRedirect = ({ words: [, to = '', flag] }: Directive): boolean =>
  flag === 'redirect' || flag === 'permanent' || /^(https?:|\$scheme)/.test(to);
const rewriteOf = ({ words: [pattern = '', to = ''] }: Directive): Rewrite => [
  pattern,
  to.replace(/\?.*|\$is_args.*/, ''),
];

/** `proxy_pass` replaces the location's prefix only if it has a path, and a path with variables replaces the whole. */
function ruleOf(config: Config, location: Directive, server: Directive, upstream: Upstream): Location {
  const [, modifier = '', path = ''] = /^(=|\^~|~\*?)?\s*(.*)$/s.exec(location.words.join(' ')) ?? [];
  const isPattern = modifier.startsWith('~');
  const pattern = modifier === '~*' ? `(?i)${path}` : path;
  const match = isPattern ? pattern : modifier === '=' ? exactly(path) : startingWith(path);
  const rewrites = named('rewrite', location.block)
    .filter((each) => !isRedirect(each))
    .map(rewriteOf);
  const rule = { from: path, match, rewrites, ...config.at(location.line) };
  const [pass] = [...named('proxy_pass', location.block), ...named('uwsgi_pass', location.block)];
  if (!pass) return { modifier, path, rule: rewrites.length ? { ...rule, target: ITSELF } : rule };
  const sets = new Map(
    [...named('set', server.block), ...named('set', location.block)].map(({ words }) => [words[0], words[1]]),
  );
  const written = pass.words[0] ?? '';
  const url = written.replace(/\$\{?(\w+)\}?/g, (whole, name) => sets.get(`$${name}`) ?? whole);
  const [origin, uri] = splitUrl(url.replace(/(\$(request_uri|uri)\b|\$is_args|\?).*/, ''));
  const target = withVariables(origin.replace(/(?<=^|\/\/)[\w.-]+$/, (name) => upstream(name) ?? name));
  const replacesAll = /\$([a-z\d]|\{[a-z\d])/.test(written) && !/\$(request_)?uri\b/.test(url);
  const own: Rewrite = replacesAll
    ? [isPattern ? `^.*?(?:${pattern}).*$` : '^.*$', uri]
    : replacePrefix(url.includes('uri') && url.includes('$') ? '' : path, uri);
  return { modifier, path, rule: { ...rule, target, rewrites: rewrites.length || !uri ? rewrites : [own] } };
}

/** nginx takes an exact location, else the longest prefix if it has `^~`, else the first pattern, else that prefix. */
function inOrder(locations: readonly Location[]): GatewayRule[] {
  const firm = locations.filter(({ modifier }) => modifier === '^~');
  const rank = ({ modifier, path }: Location): number =>
    modifier === '=' ? 0 : modifier.startsWith('~') ? 2 : firm.some((each) => path.startsWith(each.path)) ? 1 : 3;
  return locations
    .toSorted((a, b) => rank(a) - rank(b) || (rank(a) === 2 ? 0 : b.path.length - a.path.length))
    .map(({ rule }) => rule);
}

function gatewayOf(config: Config, server: Directive, upstream: Upstream): Gateway {
  const words = (name: string): string[] => named(name, server.block).flatMap((each) => each.words);
  const first = named('rewrite', server.block)
    .filter((each) => !isRedirect(each))
    .map((each): GatewayRule => {
      const rewrite = rewriteOf(each);
      return { from: rewrite[0], match: rewrite[0], rewrites: [rewrite], target: ITSELF, ...config.at(each.line) };
    });
  const locations = everyNamed('location', server.block).filter((each) => !each.words[0]?.startsWith('@'));
  return {
    ...config.place,
    hosts: words('server_name'),
    rules: [...first, ...inOrder(locations.map((each) => ruleOf(config, each, server, upstream)))],
  };
}

export function nginx(configs: Configs): Gateway[] {
  const parsed = configs.find(FILE, /^\s*upstream\s+\S+\s*\{|\b(proxy|uwsgi)_pass\s/m).map((config) => ({
    config,
    block: configs.repository.attempt(config.place.file, () => parseNginx(config.text)) ?? [],
  }));
  const upstreams = parsed.flatMap(({ config, block }) =>
    everyNamed('upstream', block).map((each) => ({ ...each, config })),
  );
  return parsed.flatMap(({ config, block }) => {
    // An upstream may lie in a file that includes this one, or that lies beside it.
    const near = upFrom(folderOf(config.place.file)).slice(0, 2);
    const upstream: Upstream = (name) => {
      const same = upstreams.filter(({ words }) => words[0] === name);
      const found =
        same.find((each) => each.config === config) ??
        same.find((each) => near.includes(folderOf(each.config.place.file)));
      return found && named('server', found.block)[0]?.words[0];
    };
    const servers = everyNamed('server', block).filter((each) => each.block.length > 0);
    // A file of bare locations is included in a server that is written elsewhere.
    const all = servers.length ? servers : [{ name: 'server', words: [], line: 1, block }];
    return all.map((server) => gatewayOf(config, server, upstream));
  });
}
