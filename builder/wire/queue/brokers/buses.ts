// Buses that pick consumers by a message's class. Each service often has its own copy of the class, so it is known by
// its name, with its namespace where the bus counts that. A home-made bus is told by the names of its types:
//
//     class Restock : IIntegrationEventHandler<OrderPaid>         eventBus.PublishAsync(new OrderPaid(id))
import { NONE, Space } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { type Expr, lastName, text, UNKNOWN } from '../../../flow/values.ts';
import {
  callAt,
  identityOf,
  instanceOf,
  isTypeVariable,
  type Linker,
  optionsOf,
  type Sym,
  type Value,
} from '../../../link/api.ts';
import { handlerOf } from '../../reading/handlers.ts';
import { argumentsOf, isOnMock, messagesOf, outsideName } from '../../reading/messages.ts';
import { isFrom } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { importsOf, wordsOf } from '../model/words.ts';

interface Bus {
  name: string;
  packages: readonly string[];
  /** The name of the generic type that a consumer's class inherits from. */
  consumer?: RegExp;
  /** The name of a class whose methods consume their first parameter's type, with no interface to say so. */
  byConvention?: RegExp;
  /** The name of an interface that takes every message as text, and leaves it to the consumer to pick a class. */
  callback?: RegExp;
  /** The declared type of what publishes, and the names of its methods that do. */
  sender: RegExp;
  sends: RegExp;
  /** Whether a message is known by its full name, and also reaches the consumers of its base types. */
  isQualified: boolean;
}

const HANDLES = /(^|\.)(Handle|Consume|Process|On)(Event|Message)?(Async)?$/i;
const SUBSCRIBES = /^(Add)?Subscri(be|ption)(Async)?$/i;
const DECODES = /^(Deserialize(Object)?|ToObject(FromJson)?)$/;
const IN_PROCESS = /Domain|Local|InMemory|InProcess|Mediat|Application/i;

const nameOf = (linker: Linker, type: Value): string =>
  (type.kind === 'instance' ? type.symbol.decl.name : lastName(outsideName(linker, type) ?? '')).replace(/`\d+$/, '');

const isMessage = (type: Value): boolean =>
  (type.kind === 'instance' && !type.symbol.unit.library && !isTypeVariable(type)) || type.kind === 'external';

function endOf(linker: Linker, bus: Bus, type: Value, make: typeof publish): End {
  const key = type.kind === 'instance' ? linker.keys.base(type.symbol) : undefined;
  const namespace = bus.isQualified ? key?.slice(0, Math.max(0, key.lastIndexOf('.'))) : undefined;
  const generic = argumentsOf(type).map((each) => nameOf(linker, each));
  return make(text(nameOf(linker, type) + (generic.length ? `<${generic.join()}>` : '')), { namespace });
}

const takes = (linker: Linker, { unit, params }: Sym): Value => linker.evaluate(unit, params[0]?.decl.type ?? NONE);

/** Each method of a class that consumes a message, with the message's type. */
function* handlersIn(linker: Linker, bus: Bus, type: Sym): Iterable<[Sym, Value]> {
  const ancestry = linker.types.ancestry(type);
  const methods = ancestry
    .flatMap((each) => (each.kind === 'instance' && !each.symbol.unit.library ? each.symbol.members : []))
    .filter(({ decl }) => decl.kind === 'function' && !decl.abstract && HANDLES.test(decl.name));
  if (bus.byConvention?.test(type.decl.name)) for (const method of methods) yield [method, takes(linker, method)];
  if (ancestry.some((each) => /^MediatR\./.test(outsideName(linker, each) ?? ''))) return;
  // A class may have one interface several times, which its ancestry lists once.
  for (const base of new Set([...linker.types.basesOf(type), ...ancestry.slice(1)])) {
    const name = nameOf(linker, base);
    const [message] = bus.consumer?.test(name) && !IN_PROCESS.test(name) ? argumentsOf(base) : [];
    if (!message) continue;
    const fits = (method: Sym): boolean =>
      [takes(linker, method), ...argumentsOf(takes(linker, method))].some(
        (each) => identityOf(each) === identityOf(message),
      );
    yield [methods.find(fits) ?? methods[0] ?? type, message];
  }
}

const typeArgumentsOf = (linker: Linker, { unit, id }: CallSite): Value[] => {
  const call = unit.facts.terms[id];
  return call?.[0] === 'call' ? (call[3] ?? []).map((each) => linker.evaluate(unit, each)) : [];
};

/** The classes that a method of a callback reads its text as, each with the method that it passes the result to. */
function* decodedIn({ flow: { linker, program } }: Reader, { callback }: Bus): Iterable<[Sym, Value]> {
  const isCallback = (base: Value): boolean =>
    !!callback?.test(nameOf(linker, base)) && !IN_PROCESS.test(nameOf(linker, base)) && !argumentsOf(base).length;
  for (const at of callback ? program.calls((name = '') => DECODES.test(name)) : []) {
    const { unit, id, owner } = at;
    const type = linker.types.ownerOf(owner);
    const [message] = typeArgumentsOf(linker, at);
    if (!type || message?.kind !== 'instance' || !HANDLES.test(owner.decl.name)) continue;
    if (!linker.types.basesOf(type).some(isCallback)) continue;
    const taker = unit.facts.sites.find(([kind, call]) => kind === 'CALLS' && callAt(unit, call)?.args[0]?.term === id);
    const call = taker && callAt(unit, taker[1]);
    const options = call ? linker.calls.callee(call).options.map(({ symbol }) => symbol) : [];
    yield [options.find((each) => identityOf(takes(linker, each)) === identityOf(message)) ?? owner, message];
  }
}

/** The arguments of `subscribe(OrderPaid.class, handler)`, where Go gives an empty value in place of the class. */
function classAndHandler({ flow, base }: Reader, [first, second]: readonly Expr[]): [Value?, Sym?] {
  if (!first || !second) return [];
  const { linker } = flow;
  const given = linker.evaluate(first.unit, first.id);
  const isClass = /^K?Class$/.test(nameOf(linker, given));
  const type = given.kind === 'type' ? instanceOf(given.symbol) : isClass ? argumentsOf(given)[0] : given;
  if (type?.kind !== 'instance') return [];
  flow.begin(base);
  const object = linker.evaluate(second.unit, second.id);
  const methods = object.kind === 'instance' ? ['handle', 'Handle'] : [];
  const found = methods.map((name) => linker.members.find(object, name, Space.any, second.unit));
  const [method] = found.flatMap((each) => (each?.kind === 'function' ? each.options : []));
  return [type, method && !method.symbol.unit.library ? method.symbol : handlerOf(flow, second)];
}

function* consumers(reader: Reader, bus: Bus): Iterable<End> {
  const { linker, program } = reader.flow;
  const subscriptions = program
    .calls((name = '') => SUBSCRIBES.test(name))
    .map((at) => ({ at, types: typeArgumentsOf(linker, at) }));
  // Where handlers are subscribed one by one, a class that is left out gets nothing.
  const listed = new Set(
    subscriptions.flatMap(({ types: [, handler] }) => (handler && isMessage(handler) ? identityOf(handler) : [])),
  );
  for (const type of reader.declarations(({ kind, abstract, name }) => kind === 'type' && !abstract && name)) {
    if (listed.size && !bus.isQualified && !listed.has(identityOf(linker.types.generic(type)))) continue;
    for (const [handler, message] of handlersIn(linker, bus, type))
      if (isMessage(message))
        yield { ...endOf(linker, bus, message, (name, via) => consume(name, handler, via)), at: declaredAt(handler) };
  }
  for (const [handler, message] of decodedIn(reader, bus))
    if (isMessage(message))
      yield { ...endOf(linker, bus, message, (name, via) => consume(name, handler, via)), at: declaredAt(handler) };
  for (const { at, types } of subscriptions) {
    const [message, handler] = types;
    // Rebus's `Subscribe<T>()` takes no handler, and only asks the broker for the messages of the classes above.
    const { positional } = new Invocation(reader.flow, reader.base.root, at.unit, at.id);
    const [named, given] = message ? [message, undefined] : classAndHandler(reader, positional);
    if (named && !handler && positional.length && isMessage(named) && isSender(linker, bus, at))
      yield { ...endOf(linker, bus, named, (name, via) => consume(name, given, via)), at };
  }
}

function isSender(linker: Linker, { sender }: Bus, { unit, id }: CallSite): boolean {
  const on = methodCallAt(unit, id)?.receiver ?? NONE;
  const types = optionsOf(linker.evaluate(unit, on)).flatMap((type) => linker.types.ancestryOf(type));
  const names = [...types.map((type) => nameOf(linker, type)), ...wordsOf(linker, unit, on).split(' ').slice(-1)];
  return (
    names.some((name) => sender.test(name) && !IN_PROCESS.test(name)) &&
    !types.some((type) => /^MediatR\./.test(outsideName(linker, type) ?? ''))
  );
}

function* publishes(reader: Reader, bus: Bus): Iterable<End> {
  const { linker, program } = reader.flow;
  const bases = new Set(
    reader
      .declarations(({ kind, bases }) => kind === 'type' && bases?.length)
      .flatMap((type) => linker.types.basesOf(type).map(identityOf)),
  );
  const isSettled = (type: Value): boolean => isMessage(type) && !bases.has(identityOf(type));
  const sends = program
    .calls((name = '') => bus.sends.test(name))
    .filter((at) => isSender(linker, bus, at) && !isOnMock(reader, at));
  const found = sends.flatMap((site) => {
    const stated = typeArgumentsOf(linker, site).slice(0, 1).filter(isMessage);
    if (stated.length) return stated.map((type) => ({ at: site, type, site, isKnown: true }));
    const given = (callAt(site.unit, site.id)?.args ?? []).map(({ term }) => term);
    const isOwn = (term: number): boolean =>
      optionsOf(linker.evaluate(site.unit, term)).some((type) => type.kind === 'instance' && !type.symbol.unit.library);
    const first = linker.evaluate(site.unit, given[0] ?? NONE);
    // A call that is given only an id or a text sends what was stored before.
    if (!given.some(isOwn) && /^System\.(?!Object)/.test(outsideName(linker, first) ?? '')) return [];
    const messages = messagesOf(reader, site, given.find(isOwn) ?? given[0] ?? NONE, isSettled);
    return messages.flatMap(({ at, type, isExact }) => {
      const isPassedOn = isExact && messages.some((other) => other.at !== at) && !isSettled(type) && at === site;
      return isPassedOn ? [] : { at, type, site, isKnown: isSettled(type) || (isExact && isMessage(type)) };
    });
  });
  const isSaving = ({ unit, id }: CallSite): boolean => /^(Add|Save)/i.test(calleeName(unit, id) ?? '');
  for (const { at, type, isKnown } of found) {
    // An outbox's entry is the publish, unless the same function goes on to publish the message itself.
    const isSentHere = found.some(
      (other) => other.at.owner === at.owner && !isSaving(other.at) && identityOf(other.type) === identityOf(type),
    );
    if (isSaving(at) && (isSentHere || !isKnown)) continue;
    if (!isKnown) yield { ...publish(UNKNOWN), at };
    const family = !isKnown
      ? []
      : bus.isQualified
        ? linker.types.ancestryOf(type).filter((each, i) => i === 0 || (each.kind === 'instance' && isMessage(each)))
        : [type];
    for (const each of family) yield { ...endOf(linker, bus, each, publish), at };
  }
}

/** Where handlers go by convention, what one returns is sent on. */
function* cascades(reader: Reader, bus: Bus): Iterable<End> {
  const { linker } = reader.flow;
  for (const type of reader.declarations(({ kind, name }) => kind === 'type' && bus.byConvention?.test(name))) {
    for (const [method] of handlersIn(linker, bus, type)) {
      const result = linker.evaluate(method.unit, method.decl.type ?? NONE);
      for (const message of /^(Value)?Task$/.test(nameOf(linker, result)) ? argumentsOf(result) : [result])
        if (message.kind === 'instance' && isMessage(message))
          yield { ...endOf(linker, bus, message, publish), at: declaredAt(method) };
    }
  }
}

const libraryOf = (bus: Bus): QueueLibrary => ({
  broker: 'BUS',
  space: bus.name,
  packages: bus.packages,
  scan: (reader) => [...consumers(reader, bus), ...publishes(reader, bus), ...cascades(reader, bus)],
});

const sends =
  /^(Publish|(Send|Defer)(Local)?|Reply|Respond(ToSender)?|Schedule(Publish|Send)?|GetResponse|Request|Invoke)(Async)?$/;
const handles = /^(IHandleMessages|IAmStartedByMessages|IAmInitiatedBy)$/;

export const NET_BUSES = [
  {
    name: 'MassTransit',
    consumer: /^IConsumer$/,
    sender: /^(IBus(Control)?|I(Publish|Send)Endpoint|ConsumeContext|IRequestClient|IMessageScheduler)$/,
  },
  {
    name: 'NServiceBus',
    consumer: handles,
    sender:
      /^(I(MessageSession|EndpointInstance|MessageHandlerContext|TransactionalSession)|_?(endpoint(Instance)?|messageSession))$/,
  },
  { name: 'Rebus', consumer: handles, sender: /^(I?Bus|_?bus)$/ },
  { name: 'Wolverine', byConvention: /(Handler|Consumer)$/, sender: /^(I?Message(Bus|Context)|I\w+Outbox|_?bus)$/ },
  { name: 'EasyNetQ', consumer: /^IConsume(Async)?$/, sender: /^(IBus|I?PubSub)$/ },
].map((bus) => libraryOf({ ...bus, packages: [bus.name], sends, isQualified: true }));

const ownBus = (clients: readonly QueueLibrary[]): Bus => ({
  name: 'own',
  packages: [...clients.flatMap(({ packages }) => packages), 'Volo.Abp.EventBus'],
  consumer: /(Event|Message)(Handler|Consumer|Subscriber)$/,
  callback: /(Event|Message)(Handler|Consumer|Subscriber|Listener|Processor)(Callback)?$/,
  sender:
    /(Event|Message|Service)Bus$|(Event|Message|Bus)(Publisher|Producer|Broker)$|IntegrationEventService$|Outbox(Service)?$|(event|message)_bus$/,
  sends: /^(Publish|Send|Produce|Enqueue|Add(?!_?Subscri)|Save)/i,
  isQualified: false,
});

/** A bus of the tree's own counts only beside a broker's client, since without one it stays within its process. */
export const homeMadeBus = (clients: readonly QueueLibrary[]): QueueLibrary => libraryOf(ownBus(clients));

const TAKES_CLASS_NAME = /\.(getSimpleName\(|simpleName\b|getClass\(\)\.getName\(|__name__\b)|\breflect\.TypeOf\(/;

/**
 * Outside .NET a class of such a name mostly wraps a fixed topic, or stays within its process. So there the file of a
 * bus must both use a broker's client and take the name of a class.
 */
export function provenBus(clients: readonly QueueLibrary[]): QueueLibrary {
  const bus = ownBus(clients);
  const library = libraryOf(bus);
  const isProof = ({ flow: { linker }, tree }: Reader, type: Sym): boolean =>
    TAKES_CLASS_NAME.test(tree.text(type.unit.path) ?? '') &&
    linker.types.ancestry(type).some((each) => bus.sender.test(nameOf(linker, each))) &&
    importsOf(linker, type.unit).some((name) => isFrom(name, bus.packages));
  return {
    ...library,
    scan(reader) {
      const types = reader.declarations(
        ({ kind, name }) => kind === 'type' && /Bus|Publisher|Producer|Broker/.test(name),
      );
      return (types.some((type) => isProof(reader, type)) && library.scan?.(reader)) || [];
    },
  };
}
