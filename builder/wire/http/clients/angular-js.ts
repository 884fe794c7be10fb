// AngularJS injects its services by the names of parameters, so here alone a name says what a value is.
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import { isAbsent, mapText, only, text, type Val } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, type Request, requestTo } from '../model/framework.ts';
import { GET, orGet } from './fetch.ts';
import { receiverName } from './unread.ts';

const withParameters = (url: Val): Val => mapText(url, (each) => each.replace(/(?<=\/):[a-z_]\w*/gi, '{}'));

/** A resource is listed where it is made: its URL with GET, and each action that it adds. */
function resource(call: Invocation): Request[] {
  const names = only('object', call.arg(2)).flatMap(({ entries }) => entries.flatMap(({ name }) => name ?? []));
  const actions = names.map((name) => {
    const action = call.option(call.arg(2), name);
    const own = call.option(action, 'url');
    return requestTo(orGet(call.option(action, 'method')), withParameters(isAbsent(own) ? call.arg(0) : own));
  });
  return [requestTo(GET, withParameters(call.arg(0))), ...actions];
}

function requestsOf(call: Invocation): Request[] {
  const name = calleeName(call.unit, call.id) ?? '';
  if (name === '$resource') return resource(call);
  if (name !== '$http') return [requestTo(text(name), call.arg(0))];
  return [requestTo(orGet(call.option(call.arg(0), 'method')), call.option(call.arg(0), 'url'))];
}

export const angularJs: HttpLibrary = {
  packages: ['angular'],
  globals: ['$http', '$resource'],
  shaped: ({ flow }) =>
    flow.program
      .calls(
        (name = '', unit, id) =>
          name === '$http' ||
          name === '$resource' ||
          (isMethod(name) && receiverName(unit, methodCallAt(unit, id)?.receiver) === '$http'),
      )
      .map((site) => [site, (env) => ({ findings: requestsOf(new Invocation(flow, env, site.unit, site.id)) })]),
};
