// A run is made of steps, each from one version to the next older. A commit adds a step at the front of a run, and
// changes the one behind it:
//
//     cached    v5 → v4, v4 → v3, v3 → v2
//     wanted    v6 → v5, v5 → v4, v4 → v3, v3 → v2
//
// Only the steps that the cache lacks are worked out, so only v5 and v4 are read and parsed. A step holds the text of its
// own version alone, so none is reused that has anything of a version that has left the run.
import { inflateRawSync } from 'node:zlib';
import { decodeDeclarations, encodeDeclarations, fingerprint } from '../../src/format/git/declarations.ts';
import { applyRun, type Delta, makeDelta } from '../../src/format/git/delta.ts';
import type { Parser } from '../parse/parser.ts';
import type { PackedRun } from './archive.ts';
import { hasOutlines, outlineOf, type PastOutline } from './outlines.ts';
import { pack } from './pack.ts';

/** What a version declares, encoded. */
interface Declared {
  declarations: string;
  problem?: string;
  timedOut?: boolean;
}

export interface Step {
  delta: Delta;
  /** For a file that a language reads. */
  declared?: Declared;
  /** What the version before it declared when this step was worked out, which `declared` rests on. */
  after?: Declared;
}

type Chain = Pick<PackedRun, 'base' | 'oids'>;

const keyOf = ({ base, oids }: Chain, i: number): string => `${i ? oids[i - 1] : `base ${base}`} ${oids[i]}`;
const unpack = (data: Uint8Array): Delta[] => JSON.parse(String(inflateRawSync(data))) as Delta[];

function stepsOf({ texts, outlines, problems }: PackedRun): Step[] {
  const all = outlines ? [...applyRun('', unpack(outlines), Infinity)] : [];
  const declared = all.map(([i, declarations]) => ({ declarations, problem: problems[i] }));
  return unpack(texts).map((delta, i) => ({ delta, declared: declared[i], after: declared[i - 1] }));
}

/** For each version of a run, its step if one of the `cached` runs of its path has it. */
export function knownSteps(run: Chain, cached: readonly PackedRun[]): (Step | undefined)[] {
  const keys = run.oids.map((_, i) => keyOf(run, i));
  const known = new Map<string, Step>();
  for (const old of cached) {
    if (!old.oids.some((_, i) => keys.includes(keyOf(old, i)))) continue;
    for (const [i, step] of stepsOf(old).entries()) known.set(keyOf(old, i), step);
  }
  return keys.map((key) => known.get(key));
}

/** Whether the text of version `i` is needed to work out the steps that are not `known`. */
export const needsText = (known: readonly (Step | undefined)[], i: number): boolean =>
  !known[i] || (i + 1 < known.length && !known[i + 1]);

const areSame = (a?: Declared, b?: Declared): boolean =>
  a?.declarations === b?.declarations && a?.problem === b?.problem;

/**
 * Works out the steps that are not `known`. `textOf(-1)` is the run's base. The result is undefined if a known step rests
 * on an outline that has now come out otherwise, so that a run never depends on what was cached.
 */
export async function completeSteps(
  parser: Parser,
  path: string,
  known: readonly (Step | undefined)[],
  textOf: (i: number) => string,
): Promise<Step[] | undefined> {
  const steps: Step[] = [];
  let previous: PastOutline | undefined;
  for (const [i, step] of known.entries()) {
    const after = steps.at(-1)?.declared;
    if (step) {
      if (!areSame(step.after, after)) return undefined;
      steps.push(step);
      previous = undefined;
      continue;
    }
    const [before, text] = [previous?.text ?? textOf(i - 1), textOf(i)];
    const delta = makeDelta(before, text);
    if (!hasOutlines(parser, path)) {
      steps.push({ delta });
      previous = { text, spans: [] };
      continue;
    }
    previous ??= after && { text: before, spans: decodeDeclarations(after.declarations), problem: after.problem };
    previous = await outlineOf(parser, path, text, delta, previous);
    const { spans, problem, timedOut } = previous;
    steps.push({ delta, declared: { declarations: encodeDeclarations(fingerprint(text, spans)), problem, timedOut } });
  }
  return steps;
}

export function packSteps({ base, oids }: Chain, steps: readonly Step[]): PackedRun {
  const declared = steps.flatMap((step) => step.declared ?? []);
  const outlines = declared.map(({ declarations }, i) => makeDelta(declared[i - 1]?.declarations ?? '', declarations));
  // Versions share most lines, so each line is decoded once.
  const lines = new Set(declared.flatMap(({ declarations }) => (declarations ? declarations.split(',\n') : [])));
  return {
    base,
    oids,
    texts: pack(steps.map(({ delta }) => delta)),
    outlines: outlines.length ? pack(outlines) : undefined,
    problems: declared.map(({ problem }) => problem),
    locals: [...new Set(decodeDeclarations([...lines].join()).map(({ local }) => local))],
    timedOut: declared.some(({ timedOut }) => timedOut),
  };
}
