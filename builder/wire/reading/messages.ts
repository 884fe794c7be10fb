// Works out the classes of the messages that a call sends, for whatever picks a handler by a message's class.
import { NONE, type TermId } from '../../facts/facts.ts';
import { contains } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../flow/program.ts';
import { callAt, type Linker, optionsOf, type Value } from '../../link/api.ts';
import type { Reader } from './reader.ts';

const MAX_WRAPPERS = 4;
const MOCKING = /^(?:mock|verify|when|should|For$|Fake$|Received|DidNotReceive)/i;

export interface Message {
  at: CallSite;
  type: Value;
  /** The message is constructed in sight, so it is of no subclass. */
  isExact: boolean;
}

/** The name of a type outside the tree, with its package. */
export function outsideName(linker: Linker, type: Value): string | undefined {
  if (type.kind === 'external') return type.key;
  return type.kind === 'instance' && type.symbol.unit.outside ? linker.keys.base(type.symbol) : undefined;
}

export const argumentsOf = (type: Value): readonly Value[] => ('args' in type ? (type.args ?? []) : []);

export function isConstruction(linker: Linker, { unit }: CallSite, id: TermId): boolean {
  const call = callAt(unit, id);
  return !!call && (call.isNew || linker.evaluate(unit, call.callee).kind === 'type');
}

/** Whether a test's call only sets up or checks a mock: `verify(bus).send(…)`, `Setup(m => m.Send(…))`, a `@Mock` field. */
export function isOnMock({ flow: { linker, program } }: Reader, at: CallSite): boolean {
  if (!program.isTest(at.owner)) return false;
  const on = methodCallAt(at.unit, at.id)?.receiver ?? NONE;
  const denoted = linker.denote(at.unit, on);
  if (denoted.kind !== 'variable') return MOCKING.test(calleeName(at.unit, on) ?? '');
  const { unit, decl, parent } = denoted.symbol;
  if (decl.kind === 'parameter' && !parent?.decl.label) return true;
  return [...(decl.decorators ?? []), decl.value ?? NONE].some((id) => {
    const term = unit.facts.terms[id];
    return MOCKING.test(term?.[0] === 'name' || term?.[0] === 'member' ? term[2] : (calleeName(unit, id) ?? ''));
  });
}

/** The constructions that a term chooses among, as `ok ? (Event) new Paid() : new Failed()` does, if it may be nothing else. */
function constructionsIn(linker: Linker, at: CallSite, id: TermId): TermId[] | undefined {
  const term = at.unit.facts.terms[id];
  if (term?.[0] === 'cast' && !isConstruction(linker, at, id)) return constructionsIn(linker, at, term[1]);
  if (term?.[0] !== 'union') return isConstruction(linker, at, id) ? [id] : undefined;
  const options = term[1].map((option) => constructionsIn(linker, at, option));
  return options.every((option) => option !== undefined) ? options.flat() : undefined;
}

/** The messages that an argument may be. A parameter of a wrapper stands for what each caller passes. */
export function messagesOf(
  reader: Reader,
  at: CallSite,
  id: TermId,
  isSettled: (type: Value) => boolean,
  depth = 0,
): Message[] {
  const { flow, base } = reader;
  const { linker, program } = flow;
  const denoted = linker.denote(at.unit, id);
  const variable = denoted.kind === 'variable' ? denoted.symbol : undefined;
  const isLocal = variable?.unit === at.unit && variable.decl.kind === 'variable' && !variable.decl.label;
  const made = constructionsIn(linker, at, isLocal ? (variable.decl.value ?? NONE) : id);
  const types = (made ?? [id]).flatMap((source) => optionsOf(linker.evaluate(at.unit, source)));
  const own = types.map((type) => ({ at, type, isExact: made !== undefined }));
  const fn = variable?.decl.kind === 'parameter' ? variable.parent : undefined;
  if (!variable || !fn || depth === MAX_WRAPPERS || types.every(isSettled)) return own;
  const passed = program.callersOf(fn).flatMap((caller) => {
    if (contains(fn, caller.owner)) return [];
    const call = new Invocation(flow, base.root, caller.unit, caller.id);
    const receiver = call.firstArgumentAsReceiver();
    const position = fn.params.indexOf(variable) - (receiver ? 1 : 0);
    const given = position < 0 ? receiver : call.written(position, variable.decl.name);
    return given ? messagesOf(reader, caller, given.id, isSettled, depth + 1) : [];
  });
  // The wrapper keeps the hops that its own parameter's type proves, and all its doubts if only tests call it.
  const isAnswered = passed.some((message) => program.isTest(message.at.owner) === program.isTest(at.owner));
  return [...own.map((message) => ({ ...message, isExact: isAnswered })), ...passed];
}
