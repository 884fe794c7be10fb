import { text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';

const CLIENTS = /\.(Client(Builder)?(\.(new|builder|default))?|ClientWithMiddleware|Agent(\.new)?|agent)$/;

/** reqwest, ureq, awc, surf and gloo, and the test requests of actix. */
export const reqwest: HttpLibrary = {
  packages: ['reqwest', 'reqwest_middleware', 'ureq', 'awc', 'surf', 'gloo_net', 'actix_web'],
  names: [...METHODS, 'request', 'uri'],
  *use({ origin, name, call, before }) {
    if (origin.startsWith('actix_web')) {
      if (name === 'uri' && origin.includes('.TestRequest.'))
        yield requestTo(text(before[0]?.name ?? ''), call.arg(0), { inProcess: true });
      return;
    }
    // After a request is sent, `get` reads a header or a field.
    const unsent = before.every(
      (step) => step.call && !isMethod(step.name) && !['request', 'execute'].includes(step.name),
    );
    if (before.length ? !CLIENTS.test(origin) || !unsent : !/^\w+(\.blocking|\.http\.Request)?\.\w+$/.test(origin))
      return;
    if (isMethod(name)) yield requestTo(text(name), call.arg(0));
    if (name === 'request') yield requestTo(call.arg(0), call.arg(1));
  },
};
