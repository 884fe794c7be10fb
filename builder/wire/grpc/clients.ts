// Finds the calls that hand-written code makes on clients.
import { remembered } from '../../../src/common/collections.ts';
import { NONE, type Site, type TermId } from '../../facts/facts.ts';
import { Invocation } from '../../flow/invocation.ts';
import { literals } from '../../flow/values.ts';
import type { Unit } from '../../link/api.ts';
import type { SourceLine } from '../reading/protocol.ts';
import { type Api, type Client, ofKind, type Target } from './tracing/model.ts';
import type { Tracer } from './tracing/trace.ts';
import { addressOf, explored } from './values.ts';

export interface RpcCall extends SourceLine {
  api: Api;
  /** Absent where the method is chosen at run time. */
  method?: string;
  address?: string;
}

/** What a site calls or names. */
export function subjectOf({ facts: { terms } }: Unit, [kind, id]: Site): TermId {
  const term = terms[id];
  if (kind === 'CALLS' && (term?.[0] === 'call' || term?.[0] === 'new')) return term[1];
  return term?.[0] === 'op' && term[1] === 'reference' ? (term[2][0] ?? NONE) : id;
}

export class Clients {
  private readonly addresses = new Map<Target, string | undefined>();

  constructor(private readonly tracer: Tracer) {}

  /** A method that is only named counts too, since code hands it to `promisify` or calls its `future`. */
  *callsIn(unit: Unit): Iterable<RpcCall> {
    const { tracer } = this;
    for (const site of unit.facts.sites) {
      const [kind, id, owner, line] = site;
      if (kind !== 'CALLS' && kind !== 'REFERENCES') continue;
      const term = unit.facts.terms[subjectOf(unit, site)];
      const at = (): SourceLine => ({ owner: unit.symbol(owner), line });
      if (term?.[0] === 'member') {
        if (kind === 'CALLS' && tracer.stubs.transcoder?.test(term[2])) yield* this.forwarded(unit, site, at);
        yield* this.calls(tracer.clientsFor(tracer.at(unit, term[1]), term[2]), term[2], at);
      } else if (kind === 'CALLS' && term?.[0] === 'op' && term[1] === 'index') {
        const [receiver, key = NONE] = term[2];
        const clients = ofKind('client', tracer.at(unit, receiver));
        if (clients.length) yield* this.computed(clients, { unit, id, ...at() }, key);
      }
    }
  }

  private *calls(clients: readonly Client[], member: string, at: () => SourceLine): Iterable<RpcCall> {
    const byService = new Map<string, Client[]>();
    for (const client of clients)
      remembered(byService, `${client.api.package}.${client.api.name}`, () => []).push(client);
    for (const alike of byService.values()) {
      const { api } = alike[0] as Client;
      const method = this.tracer.methodOf(api, member);
      if (!method) continue;
      const place = at();
      const addresses = new Set(alike.map((client) => this.addressOf(client, place.owner.unit)));
      yield { ...place, api, method, address: addresses.size === 1 ? [...addresses][0] : undefined };
    }
  }

  /** A gateway in front of a service calls each method that has an HTTP rule. */
  private *forwarded(unit: Unit, site: Site, at: () => SourceLine): Iterable<RpcCall> {
    const { tracer } = this;
    const { reader, stubs, protos } = tracer;
    const call = new Invocation(reader.flow, reader.base.root, unit, site[1]);
    const callee = tracer.at(unit, subjectOf(unit, site));
    for (const api of stubs.forwarder ? tracer.apisIn(callee, stubs.forwarder, unit) : []) {
      for (const method of api.methods ?? []) {
        const [rpc] = protos.named([api.package, api.name, method].filter(Boolean).join('.'));
        if (rpc?.decl.extra?.httpRules?.length)
          yield* this.calls([{ kind: 'client', api, target: { call, from: 2 } }], method, at);
      }
    }
  }

  /** `client[name](…)` lies at each caller that states the name. */
  private *computed(clients: Client[], site: SourceLine & { unit: Unit; id: TermId }, key: TermId): Iterable<RpcCall> {
    const { reader } = this.tracer;
    for (const { value, at } of explored(reader, site, (env) => reader.flow.value({ unit: site.unit, id: key, env }))) {
      const names = literals(value);
      for (const name of names) yield* this.calls(clients, name, () => at);
      if (names.length === 0) yield { ...at, api: (clients[0] as Client).api };
    }
  }

  private addressOf({ api, target }: Client, user: Unit): string | undefined {
    const { reader, stubs } = this.tracer;
    if (target) return remembered(this.addresses, target, () => addressOf(reader, target));
    const address = stubs.configured?.(api, user, this.tracer);
    return address && addressOf(reader, { address });
  }
}
