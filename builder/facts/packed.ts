// How facts cross a process boundary and lie in the cache: a line of JSON for each part, so that a digest unpacks only
// the parts that it needs.

import { Texts } from '../graph/edge-table.ts';
import type { Decl, FileFacts, Scope, Site, SiteKind, Term } from './facts.ts';
import { EXECUTABLE } from './graphql.ts';

interface Head extends Pick<FileFacts, 'decls' | 'partial'> {
  imports: string[];
  termCount: number;
  hasOperation: boolean;
}

/** Six numbers for each site, whose kind and text index `texts`. */
type Sites = [flat: number[], texts: string[]];

const SITE_WIDTH = 6;
const NEWLINE = 10;

/** The specifiers of a file's `import` terms. */
export function importsOf(facts: FileFacts): readonly string[] {
  if (facts instanceof PackedFacts) return facts.imports;
  return facts.terms.filter((term) => term[0] === 'import').map((term) => term[1]);
}

export const termCountOf = (facts: FileFacts): number =>
  facts instanceof PackedFacts ? facts.termCount : facts.terms.length;

/** Whether one of a file's strings may be an operation or a fragment of GraphQL. */
export const hasOperation = (facts: FileFacts): boolean =>
  facts instanceof PackedFacts
    ? facts.hasOperation
    : facts.terms.some((term) => term[0] === 'string' && EXECUTABLE.test(term[1]));

/** Whether a file has one of these as a name or a member. Packed terms that lack their text stay packed. */
export function usesAny(facts: FileFacts, names: readonly string[]): boolean {
  if (facts instanceof PackedFacts && !names.some((name) => facts.spells(name))) return false;
  return facts.terms.some((term) => (term[0] === 'name' || term[0] === 'member') && names.includes(term[2]));
}

/** A file's sites for a single pass. They are not kept unpacked, so they can be freed after it. */
export const passingSites = (facts: FileFacts): Site[] =>
  facts instanceof PackedFacts ? facts.unpackSites() : facts.sites;

export function packFacts(facts: FileFacts): string {
  const { decls, partial, scopes, locals, terms, sites } = facts;
  const texts = new Texts();
  const flat: number[] = [];
  for (const site of sites) flat.push(texts.idOf(site[0]), site[1], site[2], site[3], site[4], texts.idOf(site[5]));
  const head: Head = {
    decls,
    partial,
    imports: [...importsOf(facts)],
    termCount: terms.length,
    hasOperation: hasOperation(facts),
  };
  return [head, scopes, terms, [flat, texts.all] satisfies Sites, locals]
    .map((part) => JSON.stringify(part))
    .join('\n');
}

const Line = { scopes: 0, terms: 1, sites: 2, locals: 3 };

/**
 * Terms and sites are most of the facts, and take five times the memory once unpacked. So they are unpacked when
 * they are asked for, and can be let go of again.
 */
export class PackedFacts implements FileFacts {
  readonly decls: Decl[];
  readonly partial: string | undefined;
  readonly imports: readonly string[];
  readonly termCount: number;
  readonly hasOperation: boolean;
  private readonly lines: Buffer[] = [];
  private unpackedScopes: Scope[] | undefined;
  private unpackedTerms: Term[] | undefined;
  private unpackedSites: Site[] | undefined;

  constructor(bytes: Buffer) {
    for (let start = 0; start < bytes.length; ) {
      const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
      this.lines.push(bytes.subarray(start, end));
      start = end;
    }
    const head: Head = JSON.parse(String(this.lines.shift()));
    this.decls = head.decls;
    this.partial = head.partial;
    this.imports = head.imports;
    this.termCount = head.termCount;
    this.hasOperation = head.hasOperation;
  }

  get scopes(): Scope[] {
    this.unpackedScopes ??= this.unpack<Scope[]>(Line.scopes);
    return this.unpackedScopes;
  }

  get terms(): Term[] {
    this.unpackedTerms ??= this.unpack<Term[]>(Line.terms);
    return this.unpackedTerms;
  }

  get termsHeld(): number {
    return this.unpackedTerms?.length ?? 0;
  }

  get sites(): Site[] {
    this.unpackedSites ??= this.unpackSites();
    return this.unpackedSites;
  }

  get locals(): number[] {
    return this.unpack(Line.locals);
  }

  unpackSites(): Site[] {
    if (this.unpackedSites) return this.unpackedSites;
    const [flat, texts] = this.unpack<Sites>(Line.sites);
    const sites: Site[] = [];
    for (let at = 0; at < flat.length; at += SITE_WIDTH) {
      const kind = texts[flat[at] as number] as SiteKind;
      sites.push([kind, flat[at + 1], flat[at + 2], flat[at + 3], flat[at + 4], texts[flat[at + 5] as number]] as Site);
    }
    return sites;
  }

  /** Whether some term holds this text. */
  spells(text: string): boolean {
    return this.lines[Line.terms]?.includes(JSON.stringify(text)) ?? false;
  }

  release(): void {
    this.unpackedTerms = this.unpackedSites = undefined;
  }

  private unpack<Part>(line: number): Part {
    return JSON.parse(String(this.lines[line]));
  }
}
