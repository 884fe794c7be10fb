import { type Site, Space } from '../../../facts/facts.ts';
import type { File } from './file.ts';

/** Whether a name or a chain of members starts at something that other code can see. */
function isShared(file: File, [kind, id]: Site): boolean {
  const { terms, decls } = file.facts;
  let term = terms[id];
  const bare = term?.[0] === 'name';
  while (term?.[0] === 'member') term = terms[term[1]];
  if (term?.[0] !== 'name') return term?.[0] === 'self' || term?.[0] === 'decl' || term?.[0] === 'import';
  const binding = file.lookUp(term[1], term[2], term[3]);
  if (!binding) return kind === 'USES_TYPE' || term[3] !== Space.value;
  const decl = decls[file.declOf(binding) ?? -1];
  if (decl) return decl.label !== undefined || decl.partOf !== undefined;
  // The import already says that the module is used.
  return !bare || terms[binding[2]]?.[0] !== 'import';
}

/** Whether a name is local is known only once every hoisted declaration has been seen. */
export function dropLocalReferences(file: File): void {
  const seen = new Set<string>();
  file.facts.sites = file.facts.sites.filter((site) => {
    const [kind, term, owner] = site;
    if (kind !== 'REFERENCES' && kind !== 'USES_TYPE') return true;
    const pair = `${term} ${owner}`;
    return !seen.has(pair) && seen.add(pair) && isShared(file, site);
  });
}
