// Requests made through clients that are generated from OpenAPI, which are known by the shape of their calls.

import { NONE } from '../../../facts/facts.ts';
import type { Env } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { ABSENT, each, type Item, isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { callAt, callTarget, type Unit } from '../../../link/api.ts';
import { appendUrl } from '../../libraries/join.ts';
import type { Probe } from '../../reading/explore.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, isMethod, requestTo } from '../model/framework.ts';

const BASES = ['baseUrl', 'baseURL', 'BASE', 'basePath'];
const TRANSPORT = /^(fetch|axios|XMLHttpRequest|ky|ofetch)$/;

/** The text that a string starts with, also where its placeholders are filled by `.replace(…)`. */
function startOf(unit: Unit, id: number): string | undefined {
  const call = methodCallAt(unit, id);
  if (call?.name === 'replace') return startOf(unit, call.receiver);
  const { terms } = unit.facts;
  const value = terms[id];
  const first = value?.[0] === 'template' ? terms[value[1][0] ?? NONE] : value;
  return first?.[0] === 'string' ? first[1] : undefined;
}

/** The argument of a call that is a literal with a path and, unless the callee's name is one, a method. */
function operationOf(unit: Unit, id: number): number | undefined {
  const { terms } = unit.facts;
  const call = terms[id];
  return (call?.[0] === 'call' ? call[2] : []).find((argument) => {
    const literal = terms[argument];
    const entries = (literal?.[0] === 'object' ? literal[1] : []).map((entry) => terms[entry]);
    const written = (...names: string[]): string | undefined =>
      entries
        .map((entry) => (entry?.[0] === 'named' && names.includes(entry[1]) ? startOf(unit, entry[2]) : undefined))
        .find((start) => start !== undefined);
    return written('url', 'path')?.startsWith('/') && isMethod(written('method') ?? calleeName(unit, id) ?? '');
  });
}

/** Whether a file names a way to send requests. */
const sends = ({ facts }: Unit): boolean =>
  facts.terms.some((term) =>
    term[0] === 'name' || term[0] === 'member'
      ? TRANSPORT.test(term[2])
      : term[0] === 'import' && TRANSPORT.test(term[1]),
  );

/** The base among what a sender was made with, configured with or passed. */
function baseOf(reader: Reader, senders: Val, call: Invocation, configured: readonly CallSite[]): Val {
  const { flow } = reader;
  const baseIn = (holder: Item): Val => {
    const isInstance = holder.kind === 'object' && !!holder.type;
    const tells = (item: Item): boolean => item.kind !== 'none' && (item.kind !== 'hole' || !isInstance || !!item.open);
    return call.option([holder], ...BASES).filter(tells);
  };
  const argumentsOf = (made: Invocation | undefined, depth = 0): Item[] =>
    (made?.positional ?? []).flatMap((expr) => {
      const term = expr.unit.facts.terms[expr.id];
      const nested =
        term?.[0] === 'call' && depth < 2
          ? argumentsOf(new Invocation(flow, expr.env, expr.unit, expr.id), depth + 1)
          : [];
      return [...nested, ...only('object', flow.value(expr))];
    });
  const functions = only('function', senders);
  const makers = functions.flatMap(({ env }) => {
    const calls = [];
    for (let at = env; at.frame; at = at.frame.outer) if (at.frame.call) calls.push(at.frame.call);
    return calls.slice(-1);
  });
  const set = configured.flatMap((site) => {
    const own = only('function', reader.callee(site, call.env.world.root)).some(({ env }) =>
      makers.some((made) => env.find((frame) => frame.call?.siteKey === made.siteKey)),
    );
    return own ? argumentsOf(new Invocation(flow, call.env.world.root, site.unit, site.id)) : [];
  });
  const sources = [
    set,
    argumentsOf(call),
    functions.flatMap(({ self }) => self ?? []),
    makers.flatMap((made) => argumentsOf(made)),
  ];
  return sources.map((holders) => each(holders, baseIn)).find((base) => base.length > 0) ?? ABSENT;
}

/**
 * Clients generated from OpenAPI pass `{ method, url }` to a sender that builds the URL in ways that cannot be followed.
 * Such a call is a request if the function that it runs lies in a file that sends requests.
 */
export function shapedRequests(reader: Reader): [CallSite, Probe<Finding>][] {
  const { flow } = reader;
  const configured = flow.program
    .calls((name) => name === 'setConfig')
    .filter(({ owner }) => !flow.program.isTest(owner));
  const read = (site: CallSite, env: Env): Finding[] => {
    const { unit, id } = site;
    const senders = reader.callee(site, env);
    const written = callAt(unit, id);
    const target = written && callTarget(flow.linker, written);
    const homes = [
      ...only('function', senders).flatMap(({ options }) => options),
      ...(target?.kind === 'symbol' ? [target.symbol] : []),
    ];
    if (!homes.some((home) => sends(home.unit))) return [];
    const call = new Invocation(flow, env, unit, id);
    const operation = flow.value({ unit, id: operationOf(unit, id) as number, env });
    // Options that a caller spreads in afterwards do not change an operation's own method and path.
    const own = (...names: string[]): Val =>
      names.map((name) => only('text', call.option(operation, name))).find((value) => value.length) ?? ABSENT;
    const method = isAbsent(own('method')) ? text(calleeName(unit, id) ?? '') : own('method');
    const base = baseOf(reader, senders, call, configured);
    const url = appendUrl(isAbsent(base) ? UNKNOWN : base, own('url', 'path'));
    return [requestTo(method, url, { fallback: true })];
  };
  const sites = flow.program.calls((_, unit, id) => operationOf(unit, id) !== undefined);
  return sites.map((site) => [site, (env) => ({ findings: read(site, env) })]);
}
