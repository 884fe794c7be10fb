import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import { text } from '../../../flow/values.ts';
import { type HttpLibrary, type Request, requestTo } from '../model/framework.ts';
import { receiverName } from './unread.ts';

const SENDER = /^(?:xhr|rawXhr)(Get|Post|Put|Delete)?$/;

function requestOf(call: Invocation): Request {
  const [, method] = SENDER.exec(calleeName(call.unit, call.id) ?? '') ?? [];
  return requestTo(method ? text(method) : call.arg(0), call.option(call.arg(method ? 0 : 1), 'url'));
}

/** `dojo.xhrGet({ url })` and its kin. A page loads Dojo with a tag, so it is known by its name. */
export const dojo: HttpLibrary = {
  packages: ['dojo'],
  globals: ['dojo'],
  shaped: ({ flow }) =>
    flow.program
      .calls(
        (name = '', unit, id) => SENDER.test(name) && receiverName(unit, methodCallAt(unit, id)?.receiver) === 'dojo',
      )
      .map((site) => [site, (env) => ({ findings: [requestOf(new Invocation(flow, env, site.unit, site.id))] })]),
};
