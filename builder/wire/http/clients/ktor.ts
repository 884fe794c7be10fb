import type { Invocation } from '../../../flow/invocation.ts';
import { concat, isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { joinPaths } from '../../libraries/join.ts';
import { assignedInBlock, callsInBlock } from '../../reading/blocks.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';
import { against } from './dotnet.ts';

const OTHERS = ['request', 'submitForm', 'submitFormWithBinaryData', 'webSocket', 'sse'];

/** The calls of these names in the block that ends a call. */
const inside = (call: Invocation, ...names: string[]): Invocation[] =>
  only('function', call.arg(undefined, '<last>')).flatMap((block) =>
    callsInBlock(call.flow, block, (name) => names.includes(name)),
  );

function assigned(call: Invocation | undefined, name: string): Val | undefined {
  const [block] = only('function', call?.arg(undefined, '<last>') ?? []);
  const written = block && assignedInBlock(block, (each) => each === name);
  return written && call?.flow.value(written);
}

/** The URL that a call's block states, as `url(…)` or as `url { host = …; path(…) }`. `given` is the one that it starts from. */
function urlInBlock(call: Invocation, given?: Val): Val {
  const calls = inside(call, 'url');
  const whole = calls.find(({ positional }) => positional.length)?.arg(0) ?? given;
  const parts = calls.find((each) => !isAbsent(each.arg(undefined, '<last>')));
  const segments = (name: string): Val[] =>
    (parts ? inside(parts, name) : []).flatMap(({ positional }) => positional.map((each) => call.flow.value(each)));
  const [host, encoded] = [assigned(parts, 'host') ?? assigned(call, 'host'), assigned(parts, 'encodedPath')];
  const [base, ...rest] = [
    ...(host ? [concat(text('http://'), host)] : whole ? [whole] : []),
    ...(encoded ? [encoded] : segments('path')),
    ...segments('appendPathSegments'),
  ];
  return base ? rest.reduce((url, segment) => joinPaths(url, segment), base) : UNKNOWN;
}

/** Ktor's `client.get(url)` and `client.get { url(…) }`, below the `url` of the client's `defaultRequest`. */
export const ktorClient: HttpLibrary = {
  packages: ['io.ktor.client'],
  names: [...METHODS, ...OTHERS],
  *use(use) {
    const { origin, name, call, before } = use;
    if (before.length !== 1 || !origin.endsWith('.HttpClient') || !(isMethod(name) || OTHERS.includes(name))) return;
    const named = call.arg(undefined, 'urlString', 'url');
    const given = isAbsent(named) ? call.arg(0) : named;
    const method = isMethod(name) ? name : name.startsWith('submit') ? 'POST' : 'GET';
    const client = madeBy(use);
    const [defaults] = [
      ...inside(client, 'defaultRequest'),
      ...inside(client, 'install').filter((each) => inside(each, 'url').length),
    ];
    const path = call.arg(undefined, 'path');
    const own = urlInBlock(
      call,
      [given, path].find((each) => !isAbsent(each)),
    );
    const url = against(defaults ? urlInBlock(defaults) : UNKNOWN, own);
    yield requestTo(name === 'request' ? undefined : text(method), url);
  },
};
