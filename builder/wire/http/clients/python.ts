import { ABSENT, isAbsent, only, text, type Val } from '../../../flow/values.ts';
import { appendUrl } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { madeBy } from '../model/routers.ts';

const GENERAL = ['request', 'stream'];
const SESSIONS = /\.(Session|session|Client|AsyncClient|ClientSession|TestClient|APIClient|FlaskClient)$/;
const TEST_CLIENTS = /^(fastapi|starlette)\.testclient\.|^(django|rest_framework)\.test\.|^flask\.testing\./;
/** What lies between a test case or an application and its client. */
const TO_CLIENT = new Set(['client', 'async_client', 'test_client']);

function baseOf(use: Use): Val {
  if (use.before.length === 0 || use.origin.startsWith('requests')) return ABSENT;
  return use.declared ? [use.declared] : madeBy(use).arg(use.origin.startsWith('aiohttp') ? 0 : undefined, 'base_url');
}

/** requests, httpx, aiohttp, urllib, and the test clients of the web frameworks. */
export const pythonClients: HttpLibrary = {
  packages: [
    'requests',
    'httpx',
    'aiohttp',
    'urllib.request',
    'fastapi',
    'starlette',
    'flask',
    'django.test',
    'rest_framework.test',
  ],
  names: [...METHODS, ...GENERAL, 'urlopen'],
  *use(use) {
    const { origin, name, call, before } = use;
    if (origin === 'urllib.request.urlopen') {
      const request = only('chain', call.arg(0))[0]?.steps[0]?.call ?? call;
      const stated = request.arg(undefined, 'method');
      yield requestTo(
        isAbsent(stated) ? text(isAbsent(request.arg(1, 'data')) ? 'GET' : 'POST') : stated,
        request.arg(0, 'url'),
      );
    }
    if (!isMethod(name) && !GENERAL.includes(name)) return;
    const viaTest = before.length === 2 && TO_CLIENT.has(before[1]?.name ?? '') && /TestCase$|\.Flask$/.test(origin);
    const direct =
      before.length === 0
        ? /^(requests|httpx|aiohttp)(\.api)?\.\w+$/.test(origin)
        : before.length === 1 && SESSIONS.test(origin);
    if (!direct && !viaTest) return;
    const made = madeBy(use);
    const overApp =
      before.length > 0 &&
      (!isAbsent(made.arg(undefined, 'app')) ||
        only('chain', made.arg(undefined, 'transport')).some((chain) => /[AW]SGITransport$/.test(chain.origin)));
    const inProcess = viaTest || overApp || TEST_CLIENTS.test(origin);
    const path = call.arg(isMethod(name) ? 0 : 1, 'url', 'path');
    yield requestTo(
      isMethod(name) ? text(name) : call.arg(0, 'method'),
      appendUrl(inProcess && use.declared ? ABSENT : baseOf(use), path),
      { inProcess: inProcess || undefined, query: call.arg(undefined, 'params') },
    );
  },
};
