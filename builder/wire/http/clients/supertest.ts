import { text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';
import { methodIn } from './fetch.ts';

/** Test clients that are given the application. */
export const supertest: HttpLibrary = {
  packages: ['supertest', 'chai.request', 'hono'],
  names: [...METHODS, 'request'],
  *use({ origin, name, call, before }) {
    if (!origin.startsWith('hono')) {
      if (isMethod(name) && before.length === 1) yield requestTo(text(name), call.arg(0), { inProcess: true });
    } else if (name === 'request' && origin.endsWith('.Hono')) {
      yield requestTo(methodIn(call), call.arg(0), { inProcess: true });
    }
  },
};
