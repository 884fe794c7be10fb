import { ABSENT, text, type Val } from '../../../flow/values.ts';
import { appendUrl } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { CAPITAL_METHODS, type HttpLibrary, isMethod, requestTo } from '../model/framework.ts';

const RESTY = ['github.com/go-resty/resty', 'resty.dev'];
const SETTERS = ['SetBaseURL', 'SetHostURL'];

export const goClients: HttpLibrary = {
  packages: ['net/http'],
  names: ['Get', 'Post', 'Head', 'PostForm', 'NewRequest', 'NewRequestWithContext'],
  *use({ origin, name, call, before }) {
    if (name.startsWith('NewRequest') && before.length === 0) {
      const first = name === 'NewRequest' ? 0 : 1;
      return yield requestTo(call.arg(first), call.arg(first + 1), {
        inProcess: origin.includes('httptest') || undefined,
      });
    }
    const isClient = before.length
      ? before.length === 1 && origin === 'net/http.Client'
      : /^net\/http\.(DefaultClient\.)?\w+$/.test(origin);
    const method = name.replace('Form', '');
    if (isClient && isMethod(method)) yield requestTo(text(method), call.arg(0));
  },
};

/** The base is set in the chain that makes the client, or by a statement after it. */
function restyBase({ before, declared }: Use, reader: Reader): Val {
  const chained = before.findLast(({ name }) => SETTERS.includes(name))?.call;
  const siteKey = before[0]?.call?.siteKey;
  const set =
    chained ??
    SETTERS.flatMap((name) => reader.uses(name, RESTY)).find((use) => use.before[0]?.call?.siteKey === siteKey)?.call;
  return set?.arg(0) ?? (declared ? [declared] : ABSENT);
}

export const resty: HttpLibrary = {
  packages: RESTY,
  names: [...CAPITAL_METHODS, 'Execute'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const request = origin.endsWith('.Request')
      ? 0
      : before.findIndex((step) => step.name === 'R' || step.name === 'NewRequest');
    if (request < 0 || !before.slice(request + 1).every((step) => step.call && !isMethod(step.name))) return;
    const first = name === 'Execute' ? 1 : 0;
    yield requestTo(first ? call.arg(0) : text(name), appendUrl(restyBase(use, reader), call.arg(first)));
  },
};
