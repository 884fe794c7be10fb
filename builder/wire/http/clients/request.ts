import { ABSENT, isAbsent, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { appendUrl } from '../../libraries/join.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { orGet, urlAndOptions } from './fetch.ts';

const PACKAGES = [
  'request',
  'request-promise',
  'request-promise-native',
  'request-promise-any',
  'requestretry',
  'postman-request',
  '@cypress/request',
];

/** Node's `request` and its forks: `request(url, options)`, `request(options)` and `request.post(…)`, below any `defaults`. */
export const request: HttpLibrary = {
  packages: PACKAGES,
  names: [...METHODS, 'del'],
  *use({ origin, name, call, before }) {
    const verb = name === 'del' ? 'delete' : name;
    const isCalled = before.length ? name === '' : PACKAGES.includes(origin);
    if (!before.every((step) => step.name === 'defaults') || !(isCalled || isMethod(verb))) return;
    const { url, options } = urlAndOptions(call, 'uri', 'url');
    const layers = [...before.flatMap((step) => (step.call ? [step.call.arg(0)] : [])), options];
    const option = (key: string): Val =>
      layers.map((layer) => call.option(layer, key)).findLast((value) => !isAbsent(value)) ?? ABSENT;
    const method = isCalled ? orGet(option('method')) : text(verb);
    yield requestTo(method, appendUrl(option('baseUrl'), isAbsent(url) ? UNKNOWN : url));
  },
};

/** `needle('post', url)`, `needle.request('post', url)` and `needle.post(url)`. */
export const needle: HttpLibrary = {
  packages: ['needle'],
  names: [...METHODS, 'request'],
  *use({ origin, name, call, before }) {
    if (before.length) return;
    if (isMethod(name)) yield requestTo(text(name), call.arg(0));
    else if (origin === 'needle' || name === 'request') yield requestTo(call.arg(0), call.arg(1));
  },
};
