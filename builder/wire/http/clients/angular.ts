import { text } from '../../../flow/values.ts';
import { type HttpLibrary, isVerb, VERBS } from '../model/framework.ts';

export const angular: HttpLibrary = {
  packages: ['@angular/common/http'],
  names: [...VERBS, 'request'],
  *use({ origin, name, call, before }) {
    if (origin.endsWith('.httpResource'))
      yield {
        kind: 'request',
        method: text('GET'),
        url: call.arg(0).flatMap((item) => (item.kind === 'function' ? call.flow.calls.returned(item) : [item])),
      };
    if (!origin.endsWith('.HttpClient') || before.length !== 1) return;
    if (isVerb(name)) yield { kind: 'request', method: text(name), url: call.arg(0) };
    if (name === 'request') yield { kind: 'request', method: call.arg(0), url: call.arg(1) };
  },
};
