import { groupBy } from '../../../../src/common/collections.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { concat, literals, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import { type HttpLibrary, requestTo } from '../model/framework.ts';
import { receiverName } from './unread.ts';

/** The arguments of `urlBuilder_.Append(a).Append(b)`, in order. Undefined for any other call. */
function appended(unit: Unit, id: number): number[] | undefined {
  const call = methodCallAt(unit, id);
  if (call?.name !== 'Append') return undefined;
  const earlier = receiverName(unit, call.receiver) === 'urlBuilder_' ? [] : appended(unit, call.receiver);
  return earlier && [...earlier, ...call.args.slice(0, 1)];
}

/** NSwag's C# clients append each part of a URL to `urlBuilder_`, and then fill in an empty `HttpRequestMessage`. */
export const nswag: HttpLibrary = {
  packages: ['System.Net.Http'],
  *scan({ flow, base }) {
    const sites = flow.program.calls((name, unit, id) => name === 'Append' && appended(unit, id) !== undefined);
    for (const [owner, appends] of groupBy(sites, (site) => site.owner)) {
      const { unit } = owner;
      flow.begin(base);
      const partOf = (id: number): Val => {
        const term = unit.facts.terms[id];
        const character = term?.[0] === 'literal' ? /^'(.)'$/.exec(term[2] ?? '')?.[1] : undefined;
        const [stated, other] =
          term?.[0] === 'string' ? literals(flow.value({ unit, id, env: base.root })) : [character];
        return stated === undefined || other ? UNKNOWN : text(stated);
      };
      const inner = new Set(appends.map(({ id }) => methodCallAt(unit, id)?.receiver));
      const parts = appends.flatMap(({ id }) => (inner.has(id) ? [] : (appended(unit, id) ?? []))).map(partOf);
      const made = (type: string): CallSite | undefined => {
        const site = unit.facts.sites.find(
          ([kind, id, by]) => kind === 'CALLS' && by === owner.id && calleeName(unit, id) === type,
        );
        return site && { unit, id: site[1], owner, line: site[3] };
      };
      const [at, method] = [made('HttpRequestMessage') ?? made('CreateHttpRequestMessageAsync'), made('HttpMethod')];
      const path = concat(...parts.slice(parts[0] === UNKNOWN ? 1 : 0));
      if (at && method)
        yield requestTo(new Invocation(flow, base.root, unit, method.id).arg(0), joinPaths(UNKNOWN, path), { at });
    }
  },
};
