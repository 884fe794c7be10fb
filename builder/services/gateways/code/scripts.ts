// The proxies that JavaScript states: in a bundler's configuration, in Next.js's, and as middleware.

import { folderOf, upFrom } from '../../../../src/common/paths.ts';
import type { GatewayRule } from '../../../../src/format/services.ts';
import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { type Fn, literals, only, templateOf, texts, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import { within } from '../../../ops/repository/repository.ts';
import { get, listAt, textAt, textsAt, toValue, type Value } from '../../../ops/values/value.ts';
import type { Library } from '../../../wire/reading/protocol.ts';
import type { Reader } from '../../../wire/reading/reader.ts';
import { devServerRules, type PlaceOf, proxyRules, rewriteRules, UNREAD_FUNCTION } from '../front-end.ts';
import { atOrBelow, lineOf, quoted, replacePrefix } from '../rules.ts';

const BUNDLER =
  /(^|\/)(vite|webpack|rspack|rsbuild|vue|craco|quasar|astro|nuxt)[\w.-]*\.[cm]?[jt]s$|(^|\/)config\/index\.js$/;
const PROXY_FILE = /(^|\/)proxy\.conf[\w.-]*\.[cm]?[jt]s$/;
const NEXT = /(^|\/)next\.config\.[cm]?[jt]s$/;
const MAX_DEPTH = 5;

export const isProxyConfig = (path: string): boolean => [BUNDLER, PROXY_FILE, NEXT].some((name) => name.test(path));

/** `(path) => path.replace(/^\/api/, '')`, as `pathRewrite` would state it. */
function replacements({ flow }: Reader, { options: [fn], env }: Fn): Record<string, string> | string {
  if (!fn) return UNREAD_FUNCTION;
  const { unit } = fn;
  const found: [string, string][] = [];
  let id = fn.decl.value ?? NONE;
  for (let call = methodCallAt(unit, id); call?.name === 'replace'; call = methodCallAt(unit, id)) {
    const [sought, by] = call.args.map((each) => literals(flow.value({ unit, id: each, env }))[0]);
    const written = unit.facts.terms[call.args[0] ?? NONE];
    const pattern = written?.[0] === 'literal' ? written[2] : sought && quoted(sought);
    if (!pattern || by === undefined) return UNREAD_FUNCTION;
    found.unshift([pattern, by]);
    id = call.receiver;
  }
  const start = flow.linker.denote(unit, id);
  return start.kind === 'variable' && start.symbol === fn.params[0] ? Object.fromEntries(found) : UNREAD_FUNCTION;
}

/** A value as plain data. Of several alternatives, the last that says something counts. */
function plain(reader: Reader, value: Val, depth = 0): unknown {
  const { flow } = reader;
  const item =
    value.findLast(({ kind }) => kind !== 'none' && kind !== 'hole') ?? value.find(({ kind }) => kind === 'hole');
  if (!item || depth > MAX_DEPTH) return null;
  if (item.kind === 'function') return replacements(reader, item);
  if (item.kind === 'list') return item.items.map((each) => plain(reader, flow.value(each), depth + 1));
  if (item.kind !== 'object') return texts([item]).map(templateOf)[0];
  const entries = item.entries.flatMap((entry) =>
    entry.name === undefined
      ? Object.entries(plain(reader, only('object', flow.value(entry.spread)), depth + 1) ?? {})
      : [[entry.name, plain(reader, flow.value(entry.value), depth + 1)]],
  );
  return Object.fromEntries(entries);
}

const dataOf = (reader: Reader, value: Val): Value => toValue(plain(reader, value));

function configRules(reader: Reader, unit: Unit): GatewayRule[] {
  const { flow, base, tree } = reader;
  const placeOf: PlaceOf = (path) => ({ file: unit.path, line: lineOf(tree.text(unit.path) ?? '', path) });
  const valuesOf = (key: string): Val[] =>
    unit.facts.terms.flatMap((term) =>
      term[0] === 'named' && term[1] === key ? [flow.value({ unit, id: term[2], env: base.root })] : [],
    );
  flow.begin(base);
  if (BUNDLER.test(unit.path))
    return [...valuesOf('proxy'), ...valuesOf('proxyTable')].flatMap((value) =>
      devServerRules(dataOf(reader, value), placeOf),
    );
  if (PROXY_FILE.test(unit.path)) {
    const module = flow.named(
      flow.linker.denote(
        unit,
        unit.facts.terms.findIndex((term) => term[0] === 'decl' && term[1] === 0),
      ),
      base.root,
    );
    return devServerRules(dataOf(reader, flow.members.of(module ?? [], 'default')), placeOf);
  }
  const lists = valuesOf('rewrites').flatMap((value) =>
    flow.calls.returned(value).map((item) => dataOf(reader, [item])),
  );
  const phases = (list: Value): Value[] =>
    Array.isArray(list) ? list : ['beforeFiles', 'afterFiles', 'fallback'].flatMap((phase) => listAt(list, phase));
  return rewriteRules(lists.flatMap(phases), placeOf);
}

/** From version 3, http-proxy-middleware no longer puts back the path that Express mounted it at. */
function keepsMountPath({ tree }: Reader, { path }: Unit): boolean {
  const versions = upFrom(folderOf(path)).map(
    (folder) => /"http-proxy-middleware"\s*:\s*"\D*(\d+)/.exec(tree.text(within(folder, 'package.json')) ?? '')?.[1],
  );
  return Number(versions.find(Boolean) ?? 3) < 3;
}

/** `app.use(path, proxy(…))`, and Fastify's `register(proxy, { upstream })`. */
function middlewareRules(reader: Reader, call: Invocation, line: number): GatewayRule[] {
  const at = { file: call.unit.path, line };
  const given = call.positional.flatMap((each) => only('chain', reader.flow.value(each)));
  const proxy = given.find(({ origin }) =>
    /^(@fastify\/http-proxy|express-http-proxy|http-proxy-middleware)\b/.test(origin),
  );
  if (proxy?.origin.startsWith('@fastify')) {
    const [target, from = '/', to = ''] = ['upstream', 'prefix', 'rewritePrefix'].map((key) =>
      textAt(dataOf(reader, call.arg(1)), key),
    );
    return [{ from, match: atOrBelow(from), rewrites: [replacePrefix(from, `${to}/`)], target, ...at }];
  }
  const made = proxy?.steps[0]?.call;
  if (!proxy || !made) return [];
  const mounts = literals(reader.flow.flatten(call.arg(0))).filter((path) => path.startsWith('/'));
  const [first, last] = [dataOf(reader, made.arg(0)), dataOf(reader, made.arg(-1))];
  const isExpress = proxy.origin.startsWith('express');
  if (isExpress && get(last, 'proxyReqPathResolver')) return [];
  const filters = isExpress ? [] : textsAt(made.positional.length > 1 ? first : get(last, 'pathFilter'));
  if (mounts.length === 0) return proxyRules(filters.length ? filters : ['/'], isExpress ? first : last, () => at);
  const keeps = !isExpress && (keepsMountPath(reader, call.unit) || proxy.origin.includes('.legacy'));
  return mounts.flatMap((path) =>
    proxyRules([path], isExpress ? first : last, () => at, keeps ? [] : [[atOrBelow(path), '/']]).map((rule) => ({
      ...rule,
      match: atOrBelow(path),
    })),
  );
}

export const configProxies: Library<GatewayRule> = {
  packages: [],
  scan: (reader) => reader.units.flatMap((unit) => (isProxyConfig(unit.path) ? configRules(reader, unit) : [])),
};

export const middlewareProxies: Library<GatewayRule> = {
  packages: ['http-proxy-middleware', 'express-http-proxy', '@fastify/http-proxy'],
  scan(reader) {
    const { flow, base } = reader;
    return flow.program
      .calls((name) => name === 'use' || name === 'register')
      .flatMap(({ unit, id, line, owner }) => {
        flow.begin(base);
        return flow.program.isTest(owner)
          ? []
          : middlewareRules(reader, new Invocation(flow, base.root, unit, id), line);
      });
  },
};
