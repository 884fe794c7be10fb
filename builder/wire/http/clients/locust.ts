import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import { only, text, UNKNOWN } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import { appendUrl } from '../../libraries/join.ts';
import { type HttpLibrary, isMethod, type Request, requestTo } from '../model/framework.ts';
import { receiverName } from './unread.ts';

const importsLocust = ({ facts }: Unit): boolean =>
  facts.terms.some((term) => term[0] === 'import' && /^locust(_plugins)?\b/.test(term[1]));

/** The base is the user's `host`, or else it is given on the command line. */
function requestOf(call: Invocation): Request {
  const { flow, unit, id, env } = call;
  const client = unit.facts.terms[methodCallAt(unit, id)?.receiver ?? -1];
  const user = client?.[0] === 'member' ? only('object', flow.value({ unit, id: client[1], env })) : [];
  const host = flow.members.of(user, 'host').filter(({ kind }) => kind === 'text' || kind === 'hole');
  const name = calleeName(unit, id) ?? '';
  const path = call.arg(isMethod(name) ? 0 : 1, 'url', 'path');
  return requestTo(isMethod(name) ? text(name) : call.arg(0, 'method'), appendUrl(host.length ? host : UNKNOWN, path));
}

/** Locust hands a task its user, often as a parameter with no type, so a `client` in a file that imports it is its own. */
export const locust: HttpLibrary = {
  packages: ['locust'],
  shaped({ flow, units }) {
    const files = new Set(units.filter(importsLocust));
    const isSent = (name = '', unit: Unit, id: number): boolean => {
      const receiver = methodCallAt(unit, id)?.receiver ?? -1;
      const isClient = unit.facts.terms[receiver]?.[0] === 'member' && receiverName(unit, receiver) === 'client';
      return files.has(unit) && isClient && (isMethod(name) || name === 'request');
    };
    return flow.program
      .calls(isSent)
      .map((site) => [site, (env) => ({ findings: [requestOf(new Invocation(flow, env, site.unit, site.id))] })]);
  },
};
