import type { TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributesNamed } from './attributes.ts';
import type { Place } from './place.ts';

const MAX_LENGTH = 1000;

/** The predicate of the `#[cfg]` attributes before a node, with no white space. */
export function conditionOf(node: Syntax): string | undefined {
  const predicates = attributesNamed(node, 'cfg').map((attribute) => `all${attribute.field('arguments')?.text}`);
  return predicates.length ? `all(${predicates.join()})`.replace(/\s+/g, '').slice(0, MAX_LENGTH) : undefined;
}

/** Notes that all that `read` adds is compiled only under `cfg`, in a declaration that has no other use. */
export function under<T>(cfg: string | undefined, at: Place, read: () => T): T {
  if (cfg === undefined) return read();
  const { b } = at.file;
  const { terms, decls } = b.facts;
  const [firstTerm, id] = [terms.length, b.declare({ kind: 'variable', name: '', parent: at.owner })];
  const result = read();
  b.decl(id).extra = { cfg, terms: [firstTerm, terms.length], until: decls.length };
  return result;
}

/** Terms are shared, so an import takes its condition along as the name of a term of its own. */
export const conditioned = (term: TermId, cfg: string | undefined, { file }: Place): TermId =>
  cfg === undefined ? term : file.b.term(['named', cfg, term]);
