// What a framework provides so that its hops are found. `index.ts` lists the frameworks, and docs/hops.md describes them.
import { groupBy } from '../../../src/common/collections.ts';
import type { HopType } from '../../../src/format/code/schema.ts';
import type { CallSite } from '../../flow/program.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Linked, Sym } from '../../link/api.ts';
import type { Problem } from '../../source/tree.ts';
import type { Library } from '../../wire/reading/protocol.ts';
import type { Reader } from '../../wire/reading/reader.ts';

/** How far the source proves that two things are the same. A `likely` hop is inferred, and a `maybe` goes to the ledger. */
export type Fit = 'no' | 'maybe' | 'likely' | 'yes';

const FITS: readonly Fit[] = ['no', 'maybe', 'likely', 'yes'];

export const weakest = (...fits: Fit[]): Fit => FITS.find((fit) => fits.includes(fit)) ?? 'yes';
export const strongest = (...fits: Fit[]): Fit => FITS.findLast((fit) => fits.includes(fit)) ?? 'no';

export interface Hop {
  type: HopType | 'REFERENCES' | 'USES_TYPE';
  from: Sym | GraphNode;
  to: Sym | GraphNode;
  /** The line in the file of `from`, and the text there that causes the hop. */
  line: number;
  ref: string;
  fit: Fit;
}

export interface HopFramework extends Pick<Library<never>, 'areAlike' | 'callbacks' | 'method'> {
  /** The `_resolved_by` of its edges. */
  name: string;
  /** The names of the languages whose files are read together. */
  languages: readonly string[];
  /** The framework is read where the tree uses one of these packages, or has a path that matches. */
  packages: readonly string[];
  paths?: RegExp;
  /** What the ledger says of a hop that is not proved. */
  doubt: string;
  /** Gives the hops, and the declarations that the framework's own files hold. */
  find(reader: Reader, linked: Linked, report: (problem: Problem) => void): Iterable<Hop | GraphNode>;
}

export function hopAt({ flow }: Reader, type: Hop['type'], at: CallSite, to: Hop['to'], fit: Fit): Hop {
  return { type, from: at.owner, to, line: at.line, ref: flow.program.siteOf(at.unit, at.id)?.[5] ?? '', fit };
}

/** A hop from each sender to each listener that may fit it. A test's listener is there for that file's senders alone. */
export function* joined<Sender extends { at: CallSite }, Listener extends { handler: Sym }>(
  reader: Reader,
  type: HopType,
  senders: readonly Sender[],
  listeners: readonly Listener[],
  fitOf: (sender: Sender, listener: Listener) => Fit,
): Iterable<Hop> {
  const { program } = reader.flow;
  const byReach = groupBy(listeners, ({ handler }) => (program.isTest(handler) ? handler.unit : undefined));
  for (const sender of senders) {
    for (const listener of [undefined, sender.at.unit].flatMap((unit) => byReach.get(unit) ?? [])) {
      const fit = fitOf(sender, listener);
      if (fit !== 'no') yield hopAt(reader, type, sender.at, listener.handler, fit);
    }
  }
}
