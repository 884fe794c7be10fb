// Calls that look like requests and that no library read, such as `this.api.post('/orders')` on a client that is injected.
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { type Item, only, UNKNOWN } from '../../../flow/values.ts';
import { callAt, callTarget, type Unit } from '../../../link/api.ts';
import type { Located } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Request, requestTo } from '../model/framework.ts';

const SENDER = /^\$?(get|post|put|patch|delete)(_?json)?(_?async)?$/i;
const CLIENT = /(https?|client|api|axios|agent)(_?(service|instance))?$/i;
const HTTP = /http_?(client)?$/i;
/** Such a function takes its URL among its options, as in `Ext.Ajax.request({ url })`. */
const TAKES_OPTIONS = /ajax|xhr|^request$/i;
const URL_START = /^(https?:\/\/|[\0:/]*\/[a-z]|api\/)/i;

/** The last name that a receiver is written with: `http` for both `http` and `this.http`. */
export function receiverName({ facts: { terms, decls } }: Unit, id = -1): string {
  const term = terms[id];
  if (term?.[0] === 'decl') return decls[term[1]]?.name ?? '';
  return term?.[0] === 'name' || term?.[0] === 'member' ? term[2] : '';
}

/** A name proves nothing, so each is listed with an unknown URL and reaches no route. `isRead` calls are left out. */
export function unreadRequests(reader: Reader, isRead: (site: CallSite) => boolean): Located<Request>[] {
  const { flow, base } = reader;
  const looksSent = (site: CallSite): boolean => {
    if (isRead(site) || flow.program.isTest(site.owner)) return false;
    // The tree's own wrapper is read at the call that it makes.
    if (only('function', reader.callee(site, base.root)).length) return false;
    const written = callAt(site.unit, site.id);
    const target = written && callTarget(flow.linker, written);
    if (target?.kind === 'symbol' && !target.symbol.unit.outside) return false;
    const call = new Invocation(flow, base.root, site.unit, site.id);
    const takesHandler = only('function', call.arg(-1)).length > 0;
    const isHttp = HTTP.test(receiverName(site.unit, methodCallAt(site.unit, site.id)?.receiver));
    const mayBeUrl = (item: Item): boolean =>
      item.kind === 'text' ? URL_START.test(item.text) : isHttp && item.kind === 'hole';
    const options = only('object', call.arg(0));
    if (TAKES_OPTIONS.test(calleeName(site.unit, site.id) ?? '')) return call.option(options, 'url').some(mayBeUrl);
    return !takesHandler && call.arg(0).some(mayBeUrl);
  };
  return flow.program
    .calls(
      (name = '', unit, id) =>
        TAKES_OPTIONS.test(name) ||
        (SENDER.test(name) && CLIENT.test(receiverName(unit, methodCallAt(unit, id)?.receiver))),
    )
    .filter(looksSent)
    .map((at) => ({ ...requestTo(undefined, UNKNOWN), at }));
}
