// PHP's HTTP clients: Guzzle, Laravel's `Http`, Symfony's HttpClient, curl, and the frameworks' test clients.
import { NONE } from '../../../facts/facts.ts';
import type { Env } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { ABSENT, isAbsent, only, text, texts, UNKNOWN, type Val } from '../../../flow/values.ts';
import { methodOf, outsideBase } from '../../../languages/php/rules/classes.ts';
import { appendUrl, ORIGIN, resolveUrl } from '../../libraries/join.ts';
import type { Probe } from '../../reading/explore.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';
import { receiverName } from './unread.ts';

/** The `base_uri` in a call's options, or else the last one that the client was given. */
function baseUriOf({ call, before, declared }: Use, options: Val): Val {
  const stated = before.map(({ name, call: made }) =>
    name === 'createForBaseUri' ? made?.arg(0) : made?.option(made.arg(0, 'config'), 'base_uri', 'base_url'),
  );
  const all = [...stated, call.option(only('object', options), 'base_uri')];
  return all.findLast((base) => base && !isAbsent(base)) ?? (declared ? [declared] : ABSENT);
}

export const guzzle: HttpLibrary = {
  packages: ['GuzzleHttp', 'Psr.Http.Client'],
  names: [...METHODS, 'request', 'send'].flatMap((name) => [name, `${name}Async`]).concat('sendRequest'),
  *use(use) {
    const { origin, call, before } = use;
    if (!/\.Client(?:Interface)?$/.test(origin) || before.length !== 1) return;
    const name = use.name.replace(/Async$/, '');
    const message = name.startsWith('send') ? only('chain', call.arg(0)).find(({ declared }) => !declared) : undefined;
    if (name.startsWith('send') && !message) return yield requestTo(undefined, UNKNOWN);
    const [source, first] = [message ? madeBy(message) : call, isMethod(name) ? 0 : 1];
    if (!source) return;
    const options = call.arg(message ? 1 : first + 1, 'options');
    const url = resolveUrl(baseUriOf(use, options), source.arg(first, 'uri'));
    yield requestTo(first ? source.arg(0, 'method') : text(name), url);
  },
};

export const symfonyClient: HttpLibrary = {
  packages: ['Symfony.Contracts.HttpClient', 'Symfony.Component.HttpClient'],
  names: ['request'],
  *use(use) {
    const { name, call } = use;
    if (name !== 'request') return;
    yield requestTo(call.arg(0, 'method'), resolveUrl(baseUriOf(use, call.arg(2, 'options')), call.arg(1, 'url')));
  },
};

const FACADES = ['Illuminate.Support.Facades.Http', 'Http'];
const sends = (name: string): boolean => isMethod(name) || name === 'send';
const macrosIn = (reader: Reader): Use[] => reader.meanwhile(() => reader.uses('macro', FACADES));

export const laravelClient: HttpLibrary = {
  packages: [...FACADES, 'Illuminate.Http.Client.PendingRequest', 'Illuminate.Http.Client.Factory'],
  names: [...METHODS, 'send'],
  *use({ name, call, before, declared, origin }, reader) {
    // What follows a request is a method of its response.
    if (!sends(name) || before.some((step) => sends(step.name) || step.name === 'pool')) return;
    const isMacro = (macro: Use): boolean => texts(macro.call.arg(0))[0]?.text === before[0]?.name;
    const made = reader.once(macrosIn).find(isMacro)?.call.arg(1) ?? [];
    const steps = [...(only('chain', reader.flow.calls.returned(made))[0]?.steps ?? []), ...before];
    const stated = steps.findLast((step) => step.name === 'baseUrl')?.call?.arg(0);
    const base = stated ?? (declared && origin.endsWith('Request') ? [declared] : ABSENT);
    const first = name === 'send' ? 1 : 0;
    yield requestTo(first ? call.arg(0, 'method') : text(name), appendUrl(base, call.arg(first, 'url')));
  },
};

/** The options that are set on one handle, among the calls of a function. */
function curlOptions({ flow }: Reader, { unit, id: made, owner }: CallSite, env: Env): Map<string, Val> {
  const options = new Map<string, Val>();
  const { terms, sites } = unit.facts;
  for (const [kind, id, within] of sites) {
    const name = kind === 'CALLS' && within === owner.id ? calleeName(unit, id) : undefined;
    if (name !== 'curl_setopt' && name !== 'curl_setopt_array') continue;
    const call = new Invocation(flow, env, unit, id);
    if (!only('chain', call.arg(0)).some(({ steps }) => steps[0]?.call?.id === made)) continue;
    if (name === 'curl_setopt') {
      const key = receiverName(unit, call.written(1)?.id);
      options.set(key, [...(options.get(key) ?? []), ...call.arg(2)]);
    }
    for (const entry of name === 'curl_setopt' ? [] : only('object', call.arg(1)).flatMap(({ entries }) => entries)) {
      const pair = entry.name === undefined && entry.spread.unit === unit ? terms[entry.spread.id] : undefined;
      const [key, value = NONE] = pair?.[0] === 'op' ? pair[2] : [];
      if (entry.name === undefined) options.set(receiverName(unit, key), flow.value({ ...entry.spread, id: value }));
    }
  }
  return options;
}

function curlRequest(reader: Reader, site: CallSite, env: Env): Finding[] {
  const first = new Invocation(reader.flow, env, site.unit, site.id).arg(0);
  if (calleeName(site.unit, site.id) === 'file_get_contents') {
    // Most of its calls read a file, and one with a context may use any method.
    const term = site.unit.facts.terms[site.id];
    const method = term?.[0] === 'call' && term[2].length > 2 ? undefined : text('GET');
    return texts(first).some((url) => /^https?:/i.test(url.text) && ORIGIN.test(url.text))
      ? [requestTo(method, first)]
      : [];
  }
  const options = curlOptions(reader, site, env);
  const isOn = (key: string): boolean =>
    !!options.get(key)?.some((item) => item.kind !== 'literal' || !/^(?:false|0)$/.test(item.text));
  const usual = isOn('CURLOPT_POST') || isOn('CURLOPT_POSTFIELDS') ? 'POST' : isOn('CURLOPT_NOBODY') ? 'HEAD' : 'GET';
  return [requestTo(options.get('CURLOPT_CUSTOMREQUEST') ?? text(usual), options.get('CURLOPT_URL') ?? first)];
}

export const phpCurl: HttpLibrary = {
  packages: ['curl_init'],
  globals: ['file_get_contents'],
  shaped: (reader) =>
    reader.flow.program
      .calls((name, unit, id) => (name === 'curl_init' || name === 'file_get_contents') && !methodCallAt(unit, id))
      .map((site) => [site, (env) => ({ findings: curlRequest(reader, site, env) })]),
};

const TEST_CASE = /^(?:Illuminate\.Foundation|Laravel\.Lumen)\.Testing\.TestCase$|^Orchestra\.Testbench\.TestCase$/;
const TEST_CALL = /^(?:(get|post|put|patch|delete|options|head)(?:Json)?|json|call)$/;
/** The methods of Laravel's test case that give it back. */
const PREPARES = /^(?:actingAs|be|from|followingRedirects|with(?:out)?[A-Z]\w*)$/;

/** Laravel's tests send their requests through the test case itself. */
export const laravelTests: HttpLibrary = {
  packages: ['Illuminate.Foundation.Testing', 'Laravel.Lumen.Testing', 'Orchestra.Testbench'],
  shaped({ flow }) {
    const { linker, program } = flow;
    const isOnCase = ({ unit, id }: CallSite): boolean => {
      let on = methodCallAt(unit, id)?.receiver ?? NONE;
      while (PREPARES.test(methodCallAt(unit, on)?.name ?? '')) on = methodCallAt(unit, on)?.receiver ?? NONE;
      const type = linker.evaluate(unit, on);
      const isOwn = type.kind === 'instance' && methodOf(linker, type.symbol, calleeName(unit, id) ?? '');
      return !isOwn && !!outsideBase(linker, type, TEST_CASE);
    };
    return program
      .calls((name = '') => TEST_CALL.test(name))
      .filter((site) => program.isTest(site.owner) && isOnCase(site))
      .map((site): [CallSite, Probe<Finding>] => [
        site,
        (env) => {
          const call = new Invocation(flow, env, site.unit, site.id);
          const method = TEST_CALL.exec(calleeName(site.unit, site.id) ?? '')?.[1];
          const url = call.arg(method ? 0 : 1, 'uri');
          return { findings: [requestTo(method ? text(method) : call.arg(0), url, { inProcess: true })] };
        },
      ]);
  },
};

export const symfonyTests: HttpLibrary = {
  packages: ['Symfony.Bundle.FrameworkBundle.KernelBrowser', 'Symfony.Bundle.FrameworkBundle.Test'],
  names: ['request', 'jsonRequest', 'xmlHttpRequest'],
  *use({ origin, name, call, steps }) {
    const isBrowser = origin.endsWith('.KernelBrowser') || steps.at(-2)?.name === 'createClient';
    if (isBrowser && /request$/i.test(name)) yield requestTo(call.arg(0), call.arg(1), { inProcess: true });
  },
};
