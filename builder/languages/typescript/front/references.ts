// Every name that is written gets a site. Those that turn out to be a local's are taken out again once the file is read.
import type { Span } from 'oxc-parser';
import { NONE, type Site, type TermId } from '../../../facts/facts.ts';
import type { Expected, File, Place } from './file.ts';

/** The span of a name, which for a quoted one leaves out the quotes. */
export const nameSpan = (file: File, { start, end }: Span): Span =>
  /['"`]/.test(file.text.charAt(start)) ? { start: start + 1, end: end - 1 } : { start, end };

/**
 * Records the key of an object literal or a JSX attribute as a write to that member of the type that is expected there.
 * Returns the type that the member asks of its value.
 */
export function setsMember(file: File, name: string, key: Span, place: Place, expected: Expected): Expected {
  if (!expected) return undefined;
  const member = file.term(['op', 'key', [expected()], name]);
  file.use('WRITES', member, place, nameSpan(file, key));
  return () => member;
}

/** The type of the options that a component or a decorator takes. One that lies outside the tree has keys of its own. */
export const optionsFor = (file: File, callee: TermId, call: TermId, index: number): TermId =>
  file.op('options', callee, file.term(['expected', call, index]));

/** The term that a site should have, or undefined if it names a local. */
function sharedTerm(file: File, [kind, id, , , at]: Site): TermId | undefined {
  const term = file.facts.terms[id];
  if (term?.[0] !== 'name' || !(kind === 'REFERENCES' || kind === 'WRITES' || kind === 'USES_TYPE')) return id;
  const binding = file.lookUp(term[1], term[2], term[3]);
  const declared = file.declOf(binding) ?? NONE;
  const decl = file.facts.decls[declared];
  if (file.standsFor.has(declared)) return file.standsFor.get(declared);
  // The name that an import gives to a whole module is the file's own.
  const isLocal = decl
    ? !decl.label && decl.partOf === undefined
    : file.facts.terms[binding?.[2] ?? NONE]?.[0] === 'import';
  if (!isLocal) return id;
  if (!file.shorthands.has(at) && !file.doubtful.has(declared)) file.local(at);
  return undefined;
}

/** Turns the sites of locals into marks. It runs last, since a name may be declared after its use. */
export function markLocals(file: File): void {
  file.facts.sites = file.facts.sites.filter((site) => {
    const term = sharedTerm(file, site);
    if (term !== undefined) site[1] = term;
    return term !== undefined;
  });
}
