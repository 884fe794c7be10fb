// Records what the parts of a name mean: locals, and the packages and types before a dot. Kotlin's front end shares it.
import { type DeclId, NONE, type ScopeId, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import { type BasePlace, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';

/** Records a use of a local, or of the field that it stands for. */
export function useLocal(local: DeclId, name: Pick<Syntax, 'text' | 'line' | 'start'>, at: BasePlace): TermId {
  const { b } = at.file;
  const field = b.decl(local).extra?.standsFor;
  if (field === undefined) b.local(name.start);
  else b.site('REFERENCES', field, at.owner, name.line, name.start, name.text);
  return b.ref(local);
}

/** Turns the use that `node` has just recorded into a write. A local has recorded none. */
export function wrote(node: Syntax | undefined, { file: { b } }: BasePlace): void {
  const site = b.facts.sites.at(-1);
  if (site && node && site[4] >= node.start && /^(?:identifier|field_access|navigation_expression)$/.test(node.type))
    b.wrote(site[1]);
}

/** What a dotted name denotes as a type. With a `kind`, its last segment has a site of it, and each other one a use. */
export function dottedType(segments: readonly Syntax[], scope: ScopeId, at: BasePlace, kind?: SiteKind): TermId {
  const { b } = at.file;
  let term = NONE;
  for (const [i, segment] of segments.entries()) {
    const name = segment.text.replaceAll('`', '');
    term = i === 0 ? b.name(scope, name, Space.type) : b.member(term, name, Space.type);
    if (kind) use(i === segments.length - 1 ? kind : 'USES_TYPE', term, segment, segments[0] ?? segment, at);
  }
  return term;
}

/** Records the packages and types that lead to an imported name. No scope of the file has a say in them. */
export function importQualifiers(segments: readonly Syntax[], at: BasePlace): void {
  dottedType(segments, NONE, at, 'USES_TYPE');
}
