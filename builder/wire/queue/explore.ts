import { contains } from '../../flow/env.ts';
import type { CallSite } from '../../flow/program.ts';
import { type Hole, type Open, only, texts } from '../../flow/values.ts';
import { type AssumedCall, Explorer, type Probe, type Question, type Trail } from '../reading/explore.ts';
import type { Located } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import { scopeOf } from './model/call.ts';
import type { End } from './model/library.ts';

const namesOf = ({ name, via = {} }: End): ReturnType<typeof texts> =>
  [name, via.exchange, via.to, via.job].flatMap((value) => (typeof value === 'object' ? texts(value) : []));

const holesOf = (end: End): Hole[] => namesOf(end).flatMap(({ holes }) => holes.filter(({ variable }) => !variable));

/** Whether an end states nothing at all of where it leads. */
export const isBlank = (end: End): boolean =>
  namesOf(end).every(({ text, holes }) => !/[\p{L}\d]/u.test(text) && !holes.some(({ variable }) => variable));

/**
 * Asks a wrapper's callers for names and handlers. A name that is a field is asked of the callers of the method, whose
 * receivers tell one instance or subclass from another: `new ShippedPublisher(client).publish(data)`.
 */
class QueueExplorer extends Explorer<End> {
  /** Whether a publisher that is constructed in several ways is told apart by who calls it. */
  tellsInstances = true;

  protected *questionsOf(ends: readonly End[], { assumed, outermost }: Trail): Iterable<Question> {
    const { flow } = this.reader;
    const opens = ends.flatMap(holesOf).flatMap(({ open }) => open ?? []);
    const leadsHere = (open: Open): boolean => open.kind === 'loop' || contains(open.fn, outermost.owner);
    const isShared = (open: Open): boolean =>
      this.tellsInstances && ends[0]?.kind === 'publish' && this.casesOf(open, [], outermost, false).length > 1;
    const method = scopeOf(outermost.owner);
    const callers = assumed.flatMap((each) => ('fn' in each ? each.caller : []));
    const receivers = callers.flatMap((caller) => only('hole', this.reader.callee(caller, flow.world.root)));
    for (const open of opens) if (leadsHere(open)) yield { open, moves: true };
    for (const { handlerHole } of ends) if (handlerHole?.open) yield { open: handlerHole.open, moves: true };
    for (const open of opens) if (!leadsHere(open) && !isShared(open)) yield { open, moves: false };
    if (!ends.some(isBlank) && !opens.some(isShared)) return;
    for (const { open } of receivers) if (open) yield { open, moves: false };
    if (callers.length < 2 && method.decl.label === 'Method')
      yield { open: { kind: 'parameter', fn: method }, moves: true };
  }

  protected belongsTo(_call: AssumedCall, _ends: readonly End[], moves: boolean): boolean {
    return moves;
  }

  protected isStated(end: End): boolean {
    return holesOf(end).length === 0;
  }

  protected located(end: End, { at }: Trail): Located<End> {
    return { ...end, at };
  }
}

export function explore(reader: Reader, probe: Probe<End>, site: CallSite): Located<End>[] {
  const found = new QueueExplorer(reader, probe, site).explore();
  if (!found.every((end) => end.kind === 'publish' && holesOf(end).some(({ open }) => open)) || !found.length)
    return found;
  // No caller tells the instances apart, so the wrapper's own line has the names of them all.
  return Object.assign(new QueueExplorer(reader, probe, site), { tellsInstances: false }).explore();
}
