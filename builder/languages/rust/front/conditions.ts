// Records the `#[cfg]` conditions on code, so that the rules can choose among declarations of one name.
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

/**
 * Runs `read`, and records that the terms and declarations which it adds are compiled only under `cfg`. A nameless
 * declaration carries the condition and their ranges of ids.
 */
export function under<T>(cfg: string | undefined, at: Place, read: () => T): T {
  if (cfg === undefined) return read();
  const { b } = at.file;
  const { terms, decls } = b.facts;
  const [firstTerm, id] = [terms.length, b.declare({ kind: 'variable', name: '', parent: at.owner })];
  const result = read();
  b.decl(id).extra = { cfg, terms: [firstTerm, terms.length], until: decls.length };
  return result;
}

/**
 * Wraps an import's term in a `named` term that carries its condition. Equal terms are shared, so the import itself
 * cannot.
 */
export const conditioned = (term: TermId, cfg: string | undefined, { file }: Place): TermId =>
  cfg === undefined ? term : file.b.term(['named', cfg, term]);
