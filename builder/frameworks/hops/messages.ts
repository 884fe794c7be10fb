// Joins messages to handlers where a framework picks the handler by the message's class, as MediatR and Spring do.
//
// A message is often sent under a base type, which says little. Then the callers of the sending function are asked what
// they pass. If that fails too, as when entities collect events in a list, the hop is inferred from the construction:
//
//     AddEvent(new Shipped());                       // an inferred hop to the handlers of Shipped
//     foreach (INotification e in events) Publish(e);       // in the ledger
import type { HopType } from '../../../src/format/code/schema.ts';
import { NONE } from '../../facts/facts.ts';
import type { CallSite } from '../../flow/program.ts';
import { callAt, identityOf, isTypeVariable, type Linker, optionsOf, type Sym, type Value } from '../../link/api.ts';
import {
  argumentsOf,
  isConstruction,
  isOnMock,
  type Message,
  messagesOf,
  outsideName,
} from '../../wire/reading/messages.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { receiverTerm } from './calls.ts';
import { type Fit, type Hop, joined, strongest, weakest } from './hop.ts';

export interface Handler {
  handler: Sym;
  /** The type of the messages that it takes. */
  takes: Value;
  /** `likely` where a condition may keep it from running. */
  fit?: Fit;
}

/** The calls of these methods on a receiver that is, or inherits from, an outside type whose name matches. */
export function callsOn({ flow: { program, linker } }: Reader, receiver: RegExp, names: readonly string[]): CallSite[] {
  return program
    .calls((name = '') => names.includes(name))
    .filter((at) => {
      const [on, owner] = [receiverTerm(at), linker.types.ownerOf(at.owner.node)];
      const types = on === NONE && owner ? [linker.types.generic(owner)] : optionsOf(linker.evaluate(at.unit, on));
      const ancestors = types.flatMap((type) => linker.types.ancestryOf(type));
      return ancestors.some((type) => receiver.test(outsideName(linker, type) ?? ''));
    });
}

const isAnything = (linker: Linker, type: Value): boolean =>
  /^(?:System|java\.lang|kotlin)\.(?:Object|Any)$/.test(outsideName(linker, type) ?? '');

/** Where production code makes an instance of one of the tree's classes. A constructor's `super(…)` makes none. */
function constructionsIn({ flow: { linker, program } }: Reader): Omit<Message, 'isExact'>[] {
  return program
    .calls((name = '', unit, id) => /^[A-Z]/.test(name) || !!callAt(unit, id)?.isNew)
    .filter((at) => !program.isTest(at.owner) && isConstruction(linker, at, at.id))
    .flatMap((at) => {
      const type = linker.evaluate(at.unit, at.id);
      if (type.kind !== 'instance' || type.symbol.unit.library) return [];
      const { node } = at.owner;
      const within = node.decl.label === 'Constructor' ? linker.types.ownerOf(node) : node;
      return within?.decl.kind === 'type' && linker.types.inherits(within, type.symbol) ? [] : { at, type };
    });
}

/** Whether a value of one type is one of another, by their classes and their type arguments. */
function fitOfTypes(linker: Linker, type: Value, wanted: Value): Fit {
  if (isTypeVariable(wanted) && wanted.kind === 'instance') {
    const bounds = linker.types.basesOf(wanted.symbol).filter((bound) => bound.kind !== 'unknown');
    return weakest('likely', ...bounds.map((bound) => fitOfTypes(linker, type, bound)));
  }
  const isWanted = (each: Value): boolean => identityOf(each) === identityOf(wanted);
  if (wanted.kind === 'unknown' || type.kind === 'unknown') return 'no';
  // Every message meets every handler, so most pairs are told apart before any type arguments are carried through.
  if (type.kind === 'instance' && !linker.types.ancestry(type.symbol).some(isWanted)) return 'no';
  const view = linker.types.ancestryOf(type).find(isWanted);
  if (!view) return 'no';
  const given = argumentsOf(view);
  return weakest(
    ...argumentsOf(wanted).map((arg, i): Fit => {
      const own = given[i];
      if (arg.kind === 'unknown' || isTypeVariable(arg)) return 'yes';
      if (!own || own.kind === 'unknown' || isTypeVariable(own)) return 'maybe';
      return identityOf(own) === identityOf(arg) ? 'yes' : 'no';
    }),
  );
}

/** `forBase` is how sure a handler of a base type is to get a message. */
export function* messageHops(
  reader: Reader,
  type: HopType,
  sends: readonly CallSite[],
  handlers: readonly Handler[],
  forBase: Fit,
): Iterable<Hop> {
  const { linker, program } = reader.flow;
  const taken = (message: Value, { takes, fit = 'yes' }: Handler): Fit =>
    weakest(fit, fitOfTypes(linker, message, takes), identityOf(message) === identityOf(takes) ? 'yes' : forBase);
  // In TypeScript any class may fit an interface, and one from outside the tree is not known to exclude any.
  const isOpenType = (declared: Value): boolean =>
    !!reader.units[0]?.semantics.structural &&
    (declared.kind === 'external' || (declared.kind === 'instance' && declared.symbol.decl.label !== 'Class'));
  const mayBe = (declared: Value, actual: Value): boolean =>
    isOpenType(declared) ||
    // A class outside the tree is mostly the framework's own event, which the tree does not send.
    (declared.kind === 'unknown' && outsideName(linker, actual) === undefined) ||
    isAnything(linker, declared) ||
    fitOfTypes(linker, actual, declared) !== 'no';
  const isSettled = (message: Value): boolean =>
    handlers.every((handler) => taken(message, handler) !== 'no' || !mayBe(message, handler.takes));
  const messages = sends
    .filter((at) => !isOnMock(reader, at))
    .flatMap((at) => messagesOf(reader, at, callAt(at.unit, at.id)?.args[0]?.term ?? NONE, isSettled));
  yield* joined(reader, type, messages, handlers, (message, handler) =>
    strongest(taken(message.type, handler), !message.isExact && mayBe(message.type, handler.takes) ? 'maybe' : 'no'),
  );

  const inProduction = messages.filter(({ at }) => !program.isTest(at.owner));
  const open = inProduction.filter((message) => !message.isExact && message.type.kind !== 'unknown');
  if (open.length === 0) return;
  const sent = new Set(inProduction.map((message) => identityOf(message.type)));
  const made = constructionsIn(reader).filter(
    (each) => !sent.has(identityOf(each.type)) && open.some((message) => mayBe(message.type, each.type)),
  );
  // A handler of anything at all would make a message of every object.
  const particular = handlers.filter(({ takes }) => !isAnything(linker, takes) && !isTypeVariable(takes));
  yield* joined(reader, type, made, particular, (message, handler) => weakest('likely', taken(message.type, handler)));
}
