import { text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';

export const angular: HttpLibrary = {
  packages: ['@angular/common/http'],
  names: [...METHODS, 'request'],
  *use({ origin, name, call, before }) {
    if (origin.endsWith('.httpResource')) yield requestTo(text('GET'), call.flow.calls.returned(call.arg(0)));
    if (!origin.endsWith('.HttpClient') || before.length !== 1) return;
    if (isMethod(name)) yield requestTo(text(name), call.arg(0));
    if (name === 'request') yield requestTo(call.arg(0), call.arg(1));
  },
};
