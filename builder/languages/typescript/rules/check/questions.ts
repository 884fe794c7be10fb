import { append } from '../../../../../src/common/collections.ts';
import type { Site } from '../../../../facts/facts.ts';
import {
  AMBIGUOUS,
  callAt,
  EXTERNAL_RESULT,
  type Linker,
  LOCAL_VALUE,
  NO_MODULE,
  type Position,
  siteTarget,
  UNDECLARED,
  type Unit,
  type Unknown,
} from '../../../../link/api.ts';

/** Reasons for an open site that the compiler cannot help with, since it lacks the same packages, files and callers. */
const HOPELESS = new Set<Unknown>([EXTERNAL_RESULT, LOCAL_VALUE, NO_MODULE, UNDECLARED]);

const TYPED_FILE = /\.[cm]?tsx?$/;

/** The open sites that the compiler could bind within the tree, by file. */
export function questionsOf(linker: Linker, units: readonly Unit[], open: readonly Position[]): Map<Unit, number[]> {
  const declared = new Set<string>();
  for (const { facts, library } of units) {
    if (!library) for (const { label, name } of facts.decls) if (label) declared.add(name);
  }
  const worthAsking = (unit: Unit, site: Site): boolean => {
    const [kind, term, , , , ref] = site;
    // At a key or a destructured name the compiler names the key itself. Plain JavaScript's reads are too many to ask.
    if (kind !== 'CALLS' && !(TYPED_FILE.test(unit.path) && /\.[\w$]+$/.test(ref))) return false;
    const target = siteTarget(linker, unit, site);
    const callee = unit.facts.terms[kind === 'CALLS' ? (callAt(unit, term)?.callee ?? -1) : term];
    if (target.kind !== 'unknown' || HOPELESS.has(target)) return false;
    return callee?.[0] === 'member'
      ? declared.has(callee[2])
      : callee?.[0] === 'name' && target === AMBIGUOUS && declared.has(callee[2]);
  };
  const offsets = new Map<string, Set<number>>();
  for (const { file, at } of open) offsets.set(file, (offsets.get(file) ?? new Set<number>()).add(at));
  const questions = new Map<Unit, number[]>();
  for (const unit of units) {
    const wanted = unit.library ? undefined : offsets.get(unit.path);
    const sites = wanted ? unit.facts.sites.filter((site) => wanted.has(site[4]) && worthAsking(unit, site)) : [];
    for (const site of sites) append(questions, unit, site[4]);
  }
  return questions;
}
