import { ABSENT, either, HOLE_MARK, isAbsent, literals, text, texts, UNKNOWN, type Val } from '../../../flow/values.ts';
import { INITIALIZED } from '../../../languages/csharp/front/place.ts';
import { resolveUrl } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import type { HttpLibrary } from '../model/framework.ts';
import { requestTo } from '../model/framework.ts';
import { registeredBases, statedBase } from './dotnet-factory.ts';

const NAMES = [
  ...['', 'String', 'Stream', 'ByteArray', 'FromJson'].map((form) => `Get${form}Async`),
  ...['Post', 'Put', 'Patch'].flatMap((method) => [`${method}Async`, `${method}AsJsonAsync`]),
  'DeleteAsync',
  'DeleteFromJsonAsync',
];
const CLIENTS = /\.(HttpClient|IHttpClientFactory|WebApplicationFactory)\b/;

/** A client that is injected or made by a factory was given its base where its type or name was registered. */
function baseOf(use: Use, reader: Reader): Val {
  const stated = statedBase(use);
  if (stated) return stated;
  const named = use.before.find(({ name }) => name === 'CreateClient')?.call;
  return named || use.declared ? registeredBase(use, reader, named && literals(named.arg(0))) : UNKNOWN;
}

/** The base that is registered under some names, or else for the type that makes a call. */
function registeredBase({ call: { owner } }: Use, reader: Reader, names?: readonly string[]): Val {
  const type = owner && reader.flow.linker.types.ownerOf(owner);
  const registered = (names ?? (type ? [type] : [])).flatMap((key) => registeredBases(reader, key));
  return registered.length ? either(registered) : UNKNOWN;
}

/** Resolves a URL against a base, unless its start is unknown and so may be a whole URL. */
export const against = (base: Val, url: Val): Val =>
  texts(url).flatMap((each) => (each.text.startsWith(HOLE_MARK) ? [each] : resolveUrl(base, [each])));

/** `HttpClient`, and an `HttpRequestMessage` where it is made. */
export const httpClient: HttpLibrary = {
  packages: ['System.Net.Http', 'Microsoft.AspNetCore.Mvc.Testing'],
  names: NAMES,
  *use(use, reader) {
    const { origin, name, call, before } = use;
    if (origin.endsWith('.HttpRequestMessage') && before.length === 0) {
      const url = call.arg(1, 'requestUri', `${INITIALIZED}RequestUri`);
      const method = call.arg(0, 'method', `${INITIALIZED}Method`);
      yield requestTo(isAbsent(method) ? text('GET') : method, against(registeredBase(use, reader), url));
    }
    const isClient = before.length === 1 || before.at(-1)?.name === 'CreateClient';
    if (!NAMES.includes(name) || !isClient || !CLIENTS.test(origin)) return;
    const inProcess = origin.includes('.Testing.') || undefined;
    yield requestTo(
      text(/^[A-Z][a-z]+/.exec(name)?.[0] ?? ''),
      against(inProcess ? ABSENT : baseOf(use, reader), call.arg(0, 'requestUri')),
      { inProcess },
    );
  },
};
