// Reads the calls that send or listen. One inside a wrapper is read again for each caller, which may state the rest:
//
//     const announce = (name) => bus.emit(name);
//     announce('baked');      // the hop starts here
import { NONE, type TermId } from '../../facts/facts.ts';
import { contains } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../flow/program.ts';
import { type Expr, HOLE_MARK, type Hole, only, texts, UNKNOWN, type Val } from '../../flow/values.ts';
import { callAt, optionsOf, type Sym } from '../../link/api.ts';
import { receiverOf } from '../../wire/reading/calls.ts';
import { type AssumedCall, Explorer, type Question, type Trail } from '../../wire/reading/explore.ts';
import { handlerOf } from '../../wire/reading/handlers.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import type { Fit } from './hop.ts';

/** What a finding lacks, and callers may give. It moves to the caller that gives it one of `message`. */
export interface Lacks {
  message?: readonly Hole[];
  setting?: readonly (Hole | undefined)[];
}

/** A call of a method: its name, its arguments and its receiver. */
export interface MethodCall {
  name: string;
  call: Invocation;
  receiver: Val;
  /** The receiver's term. */
  on: TermId;
}

class HopExplorer<Finding extends Lacks> extends Explorer<Finding> {
  protected *questionsOf(findings: readonly Finding[]): Iterable<Question> {
    for (const { message = [], setting = [] } of findings) {
      for (const { open } of message) if (open) yield { open, moves: true };
      for (const hole of setting) if (hole?.open) yield { open: hole.open, moves: false };
    }
  }

  protected belongsTo(_call: AssumedCall, _findings: readonly Finding[], moves: boolean): boolean {
    return moves;
  }

  protected isStated({ message = [] }: Finding): boolean {
    return message.length === 0;
  }

  protected located(finding: Finding, { at }: Trail): Finding & { at: CallSite } {
    return { ...finding, at };
  }
}

/** The term of `a` in the call `a.b()`. */
export const receiverTerm = ({ unit, id }: CallSite): TermId => methodCallAt(unit, id)?.receiver ?? NONE;

/** What `read` finds in the calls of methods of these names. It is also asked about a bare name, with no receiver. */
export function readCalls<Finding extends object>(
  reader: Reader,
  names: readonly string[],
  read: (call: MethodCall) => Iterable<Finding & Lacks>,
): (Finding & { at: CallSite })[] {
  const { flow } = reader;
  return flow.program
    .calls((name = '') => names.includes(name))
    .flatMap((site) => {
      const { unit, id } = site;
      const [name, on] = [calleeName(unit, id) as string, receiverTerm(site)];
      let first: (Finding & Lacks)[] | undefined;
      const explorer = new HopExplorer<Finding & Lacks>(
        reader,
        (env) => {
          const receiver = receiverOf(reader, { unit, id: on, env });
          const findings = [...read({ name, call: new Invocation(flow, env, unit, id), receiver, on })];
          first ??= findings;
          return { findings, waiting: only('hole', receiver).find(({ open }) => open) };
        },
        site,
      );
      const explored = explorer.explore() as (Finding & { at: CallSite })[];
      // A condition that seems never to hold may rest on values that are set out of sight, so the call still counts.
      return explored.length ? explored : (first ?? []).map((finding) => ({ ...finding, at: site }));
    });
}

/** The classes of the tree that a term is declared or inferred to be an instance of. */
export const classesOf = ({ flow }: Reader, { unit, id }: Pick<Expr, 'unit' | 'id'>): Sym[] =>
  optionsOf(flow.linker.evaluate(unit, id)).flatMap((type) =>
    type.kind === 'instance' && !type.symbol.unit.library ? [type.symbol] : [],
  );

/** The dotted names of a class's bases outside the tree. */
export const outsideBases = ({ flow: { linker } }: Reader, type: Sym): string[] =>
  linker.types.ancestry(type).flatMap((base) => {
    if (base.kind === 'external') return [base.key];
    return base.kind === 'instance' && base.symbol.unit.library ? [linker.keys.base(base.symbol)] : [];
  });

/**
 * The function that is given as a listener, and what it waits on. A wrapper's closure that calls one of the wrapper's
 * parameters, as `(e) => { try { callback(e); } catch {} }` does, stands for what the wrapper's callers pass.
 */
export function listenerOf(reader: Reader, given: Expr | undefined): { handler?: Sym; holes: Hole[] } {
  const { flow } = reader;
  const handler = given && handlerOf(flow, given);
  if (!given || handler?.decl.kind !== 'function') return { holes: given ? only('hole', flow.value(given)) : [] };
  const parameters = handler.parent?.decl.kind === 'function' ? handler.parent.params : [];
  const calls = parameters
    .flatMap((each) => flow.program.callsOn(each, ''))
    .filter(({ owner }) => contains(handler, owner));
  const [call] = calls.length === 1 ? calls.flatMap(({ unit, id }) => callAt(unit, id) ?? []) : [];
  const [closure] = only('function', flow.value(given));
  const passed = call && closure && { unit: call.unit, id: call.callee, env: closure.env };
  const inner = passed && handlerOf(flow, passed);
  if (inner?.decl.kind === 'function') return { handler: inner, holes: [] };
  return { handler, holes: passed ? only('hole', flow.value(passed)) : [] };
}

/** The name of an event or a job. `text` has a `HOLE_MARK` for each part that is unknown. */
export interface Name {
  text: string;
  holes: readonly Hole[];
}

/** Each name that a value may be. A symbol or a numbered constant is named by the place that declares it. */
export function namesOf(value: Val): Name[] {
  // A variable that seems to hold nothing is given its value out of sight.
  const present = value.filter(({ kind }) => kind !== 'none');
  return (present.length || value.length === 0 ? present : UNKNOWN).flatMap((item): Name[] => {
    const constant = item.kind === 'hole' ? item.constant : undefined;
    if (constant) return [{ text: `${constant.unit.path}#${constant.id}`, holes: [] }];
    const made = item.kind === 'chain' && item.origin === 'Symbol' ? item.steps[0]?.call?.siteKey : undefined;
    return made ? [{ text: made.replace(HOLE_MARK, '@'), holes: [] }] : texts([item]);
  });
}

export function fitOfNames({ text: a }: Name, { text: b }: Name): Fit {
  if (!a.includes(HOLE_MARK) && !b.includes(HOLE_MARK)) return a === b ? 'yes' : 'no';
  const [one, other] = [a.split(HOLE_MARK), b.split(HOLE_MARK)];
  const admits = (parts: string[], rival: string[]): boolean =>
    parts.length > 1 &&
    ((rival[0] ?? '').startsWith(parts[0] ?? '') ||
      (rival.length > 1 && (parts[0] ?? '').startsWith(rival[0] ?? ''))) &&
    (rival.length > 1 || (rival[0] ?? '').endsWith(parts.at(-1) ?? ''));
  return admits(one, other) || admits(other, one) ? 'maybe' : 'no';
}
