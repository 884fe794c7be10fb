// Keeps the `REFERENCES` and `USES_TYPE` sites that could become edges, and drops those that name locals.
import type { Span } from 'oxc-parser';
import { type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { File, Place } from './file.ts';

const MAX_CHAIN = 16;

const isMention = (kind: SiteKind): boolean => kind === 'REFERENCES' || kind === 'USES_TYPE';

/** Whether a name or a chain of members starts at something that other code can see. Undefined where it is unbound. */
function isShared(file: File, id: TermId): boolean | undefined {
  const { terms, decls } = file.facts;
  let term = terms[id];
  const bare = term?.[0] === 'name';
  for (let hops = 0; term?.[0] === 'member' && hops < MAX_CHAIN; hops++) term = terms[term[1]];
  if (term?.[0] !== 'name') return term?.[0] === 'self' || term?.[0] === 'decl' || term?.[0] === 'import';
  const binding = file.lookUp(term[1], term[2], term[3]);
  if (!binding) return term[3] === Space.value ? undefined : true;
  const decl = decls[file.declOf(binding) ?? -1];
  if (decl) return decl.label !== undefined || decl.partOf !== undefined;
  // The import already says that the module is used.
  return !bare || terms[binding[2]]?.[0] !== 'import';
}

/** Records a site for a name that is mentioned, unless the name is already known to be local. */
export function mention(file: File, kind: SiteKind, term: TermId, place: Place, written: Span, last: Span): void {
  if (!isMention(kind) || isShared(file, term) !== false) file.use(kind, term, place, written, last);
}

/** Drops repeated mentions, and those of locals. It runs last, since a name may be declared after its use. */
export function dropLocalReferences(file: File): void {
  const lastOwner = new Int32Array(file.facts.terms.length).fill(-1);
  file.facts.sites = file.facts.sites.filter(([kind, term, owner]) => {
    if (!isMention(kind)) return true;
    const repeated = lastOwner[term] === owner;
    lastOwner[term] = owner;
    return !repeated && isShared(file, term);
  });
}
