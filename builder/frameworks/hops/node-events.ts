// Node's emitters, and the packages that copy them: `bus.emit('baked')` runs what `bus.on('baked', …)` was given.
// Two emitters are the same if one `new` made both. `this` in a class that extends an emitter stands for any instance.
import type { Invocation } from '../../flow/invocation.ts';
import { type Hole, only } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { classesOf, fitOfNames, listenerOf, type MethodCall, namesOf, outsideBases, readCalls } from './calls.ts';
import { type Fit, type HopFramework, joined, weakest } from './hop.ts';

const EMITTER = /^(?:(?:node:)?events|eventemitter[23]|mitt|emittery)(?:\.default)?(?:\.EventEmitter\d?)?$/;
export const EMITS = ['emit', 'emitAsync', 'emitSerial'];
export const LISTENS = ['on', 'once', 'addListener', 'prependListener', 'prependOnceListener'];

/** An emitter with no `type` and no `made` is unknown. */
interface Emitter {
  /** Its class, if the tree declares that. */
  type?: Sym;
  isThis?: boolean;
  /** The construction that made it and the calls that led there, or the one variable that it is known by. */
  made?: readonly string[];
  /** It is known only as a variable of an emitter's type, which another variable may share it with. */
  isDeclared?: boolean;
  pending?: Hole;
}

const placeOf = (call: Invocation): string[] => [call.siteKey, ...call.callString()];

function emittersOf(reader: Reader, { call, receiver, on }: MethodCall): Emitter[] {
  const isEmitter = (type: Sym): boolean => outsideBases(reader, type).some((base) => EMITTER.test(base));
  const isThis = ['self', 'super'].includes(call.unit.facts.terms[on]?.[0] ?? '');
  return receiver.flatMap((item): Emitter[] => {
    if (item.kind === 'object' && item.type && isEmitter(item.type))
      return [{ type: item.type, isThis, made: item.made && placeOf(item.made) }];
    if (item.kind === 'chain' && EMITTER.test(item.origin)) {
      const [first, ...later] = item.steps;
      if (!first?.call || later.some(({ name }) => !LISTENS.includes(name) && name !== 'setMaxListeners')) return [];
      return [{ made: placeOf(first.call), isDeclared: !!item.declared, pending: item.declared }];
    }
    if (item.kind !== 'hole') return [];
    const types = classesOf(reader, { unit: call.unit, id: on });
    return types.length ? types.filter(isEmitter).map((type) => ({ type, pending: item })) : [{ pending: item }];
  });
}

function fitOfEmitters({ flow }: Reader, a: Emitter, b: Emitter): Fit {
  if (a.made && b.made) {
    const isSame = a.made.every((site, i) => site === (b.made?.[i] ?? site));
    return isSame ? 'yes' : a.isDeclared || b.isDeclared ? 'maybe' : 'no';
  }
  if (a.type && b.type) {
    // An instance that the source constructs is of that very class, and of no subclass.
    const mayBe = (one: Emitter, other: Emitter): boolean =>
      flow.linker.types.inherits(one.type as Sym, other.type as Sym) && (!other.made || one.type === other.type);
    return mayBe(a, b) || mayBe(b, a) ? (a.isThis || b.isThis ? 'yes' : 'likely') : 'no';
  }
  const isKnown = ({ type, made, isDeclared }: Emitter): boolean => !!type || (!!made && !isDeclared);
  const isBlank = ({ type, made }: Emitter): boolean => !type && !made;
  // Of two unknown receivers neither need be an emitter, and both calls are in the ledger already.
  return (isKnown(a) && isKnown(b)) || (isBlank(a) && isBlank(b)) ? 'no' : 'maybe';
}

export const nodeEvents: HopFramework = {
  name: 'node-events',
  languages: ['typescript'],
  packages: ['events', 'node:events', 'eventemitter2', 'eventemitter3', 'mitt', 'emittery'],
  doubt: 'the emitter or the event is not proved to be the one that a listener has',
  find(reader) {
    const events = (method: MethodCall) =>
      emittersOf(reader, method).flatMap((emitter) => namesOf(method.call.arg(0)).map((event) => ({ emitter, event })));
    const senders = readCalls(reader, EMITS, (method) =>
      events(method).map((each) => ({ ...each, message: each.event.holes, setting: [each.emitter.pending] })),
    );
    if (senders.length === 0) return [];
    const listeners = readCalls(reader, LISTENS, (method) => {
      const { handler, holes } = listenerOf(reader, method.call.written(1));
      const isGiven = only('none', method.call.arg(1)).length === 0;
      return (isGiven ? events(method) : []).map((each) => ({
        ...each,
        handler,
        message: [...each.event.holes, ...holes],
        setting: [each.emitter.pending],
      }));
    }).flatMap(({ handler, ...rest }) => (handler ? [{ ...rest, handler }] : []));
    return joined(reader, 'NOTIFIES', senders, listeners, (sender, listener) => {
      const byName = fitOfNames(sender.event, listener.event);
      const byEmitter = byName === 'no' ? 'no' : fitOfEmitters(reader, sender.emitter, listener.emitter);
      return byName === 'maybe' && byEmitter === 'maybe' ? 'no' : weakest(byName, byEmitter);
    });
  },
};
