// Finds the base that a .NET client is given where it is registered, as in
// `services.AddHttpClient<Catalog>(client => client.BaseAddress = new("http://catalog"))`.
import { contains } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { type Chain, each, type Item, isAbsent, literals, only, type Val } from '../../../flow/values.ts';
import { INITIALIZED } from '../../../languages/csharp/front/place.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { madeBy } from '../model/routers.ts';

interface Registration {
  /** The types that it is registered for, or the client's name. */
  keys: (Sym | string)[];
  bases: Val[];
}

const REGISTERS = /^(Add(Http|Refit|RestEase)Client|For)$/;

/** What the function that a call is given assigns to the `BaseAddress` of a parameter. */
function assignedBy(call: Invocation): Val[] {
  const { flow, env } = call;
  const functions = call.positional
    .flatMap((each) => only('function', flow.value(each)))
    .flatMap(({ options }) => options);
  return flow.program.writesOf('BaseAddress').flatMap(({ unit, holder, value }) => {
    const client = flow.linker.denote(unit, holder);
    if (client.kind !== 'variable' || !functions.some((fn) => contains(fn, client.symbol))) return [];
    // `new(url)` leaves out the type `Uri`.
    const isBare = unit.facts.terms[value]?.[0] === 'new' && calleeName(unit, value) === undefined;
    return [isBare ? new Invocation(flow, env, unit, value).arg(0) : flow.value({ unit, id: value, env })];
  });
}

/** The `BaseAddress` that an `HttpClient` is made with, or that is assigned to it later. */
export function statedBase(client: Chain): Val | undefined {
  const made = madeBy(client);
  const stated = made.arg(undefined, `${INITIALIZED}BaseAddress`);
  if (!isAbsent(stated)) return stated;
  const isSame = (item: Item): boolean => item.kind === 'chain' && item.steps[0]?.call?.siteKey === made.siteKey;
  const assigned = made.flow.members.written('BaseAddress', made.env, isSame);
  return assigned.length ? assigned : undefined;
}

/** `RestService.For<T>(…)` takes a URL, or a client that has one. */
const baseIn = (given: Val): Val =>
  each(given, (item) => (item.kind === 'chain' && item.steps[0]?.call && statedBase(item)) || [item]);

function registrations(reader: Reader): Registration[] {
  const { flow, base } = reader;
  const sites = flow.program
    .calls((name = '') => REGISTERS.test(name))
    .filter(({ owner }) => !flow.program.isTest(owner));
  return sites.map(({ unit, id }) => {
    const call = new Invocation(flow, base.root, unit, id);
    const term = unit.facts.terms[id];
    const types = (term?.[0] === 'call' ? (term[3] ?? []) : []).map((each) => flow.linker.evaluate(unit, each));
    const keys = types.flatMap((type) => (type.kind === 'instance' ? type.symbol : []));
    if (/^(For|AddRestEaseClient)$/.test(calleeName(unit, id) ?? ''))
      return { keys, bases: keys.length ? [baseIn(call.arg(0))] : [] };
    const configured = reader.after(call).filter(({ name }) => name === 'ConfigureHttpClient');
    const bases = [call, ...configured.map((step) => step.call)].flatMap(assignedBy);
    return { keys: [...keys, ...literals(call.arg(0))], bases };
  });
}

/** The bases of the clients that are registered for a type, or under a name. */
export function registeredBases(reader: Reader, key: Sym | string): Val[] {
  const all = reader.flow.aside(() => reader.once(registrations));
  return all.flatMap(({ keys, bases }) => (keys.includes(key) ? bases : []));
}
