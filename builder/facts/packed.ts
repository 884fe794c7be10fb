// How facts cross a process boundary and lie in the cache: a line of JSON with all but the terms, then the terms.
import { Texts } from '../graph/edge-table.ts';
import type { Decl, FileFacts, Scope, Site, SiteKind, Term } from './facts.ts';

interface Head extends Omit<FileFacts, 'terms' | 'sites'> {
  imports: string[];
  termCount: number;
  /** Six numbers for each site, whose kind and text index `texts`. */
  sites: number[];
  texts: string[];
}

const SITE_WIDTH = 6;
const NEWLINE = 10;

/** The specifiers of a file's `import` terms. */
export function importsOf(facts: FileFacts): readonly string[] {
  if (facts instanceof PackedFacts) return facts.imports;
  return facts.terms.filter((term) => term[0] === 'import').map((term) => term[1]);
}

export const termCountOf = (facts: FileFacts): number =>
  facts instanceof PackedFacts ? facts.termCount : facts.terms.length;

/** A file's sites for a single pass. They are not kept unpacked, so they can be freed after it. */
export const passingSites = (facts: FileFacts): Site[] =>
  facts instanceof PackedFacts ? facts.unpackSites() : facts.sites;

export function packFacts(facts: FileFacts): string {
  const { terms, sites, ...rest } = facts;
  const texts = new Texts();
  const flat: number[] = [];
  for (const site of sites) flat.push(texts.idOf(site[0]), site[1], site[2], site[3], site[4], texts.idOf(site[5]));
  const head: Head = {
    ...rest,
    imports: [...importsOf(facts)],
    termCount: terms.length,
    sites: flat,
    texts: texts.all,
  };
  return `${JSON.stringify(head)}\n${JSON.stringify(terms)}`;
}

/**
 * Terms and sites are most of the facts, and take five times the memory once unpacked. So they are unpacked when
 * they are asked for, and can be let go of again.
 */
export class PackedFacts implements FileFacts {
  readonly decls: Decl[];
  readonly scopes: Scope[];
  readonly locals: number[];
  readonly partial: string | undefined;
  readonly imports: readonly string[];
  readonly termCount: number;
  private readonly packedTerms: Buffer;
  private readonly packedSites: Int32Array;
  private readonly texts: string[];
  private unpackedTerms: Term[] | undefined;
  private unpackedSites: Site[] | undefined;

  constructor(bytes: Buffer) {
    const end = bytes.indexOf(NEWLINE);
    const head: Head = JSON.parse(bytes.toString('utf8', 0, end));
    this.decls = head.decls;
    this.scopes = head.scopes;
    this.locals = head.locals;
    this.partial = head.partial;
    this.imports = head.imports;
    this.termCount = head.termCount;
    this.texts = head.texts;
    this.packedSites = new Int32Array(head.sites);
    // A copy, so that the first line can be freed.
    this.packedTerms = Buffer.from(bytes.subarray(end + 1));
  }

  get terms(): Term[] {
    return this.unpackedTerms ?? this.unpackTerms();
  }

  get termsHeld(): number {
    return this.unpackedTerms?.length ?? 0;
  }

  get sites(): Site[] {
    this.unpackedSites ??= this.unpackSites();
    return this.unpackedSites;
  }

  unpackSites(): Site[] {
    if (this.unpackedSites) return this.unpackedSites;
    const { packedSites: flat, texts } = this;
    const sites: Site[] = [];
    for (let at = 0; at < flat.length; at += SITE_WIDTH) {
      const kind = texts[flat[at] as number] as SiteKind;
      sites.push([kind, flat[at + 1], flat[at + 2], flat[at + 3], flat[at + 4], texts[flat[at + 5] as number]] as Site);
    }
    return sites;
  }

  release(): void {
    this.unpackedTerms = this.unpackedSites = undefined;
  }

  private unpackTerms(): Term[] {
    this.unpackedTerms = JSON.parse(this.packedTerms.toString()) as Term[];
    return this.unpackedTerms;
  }
}
