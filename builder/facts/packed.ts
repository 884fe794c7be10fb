// How facts cross a process boundary and lie in the cache: a line of JSON with the declarations, which every digest reads,
// and then each other part as deflated JSON, to be unpacked only if it is needed.

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { sum } from '../../src/common/collections.ts';
import { Texts } from '../graph/edge-table.ts';
import type { Decl, FileFacts, Scope, Site, SiteKind, Term } from './facts.ts';
import { EXECUTABLE } from './graphql.ts';

interface Head extends Pick<FileFacts, 'decls' | 'partial'> {
  imports: string[];
  termCount: number;
  hasOperation: boolean;
  /** The size of each other part, deflated and not. */
  sizes: [packed: number, whole: number][];
}

/** Six numbers for each site, whose kind and text index `texts`. */
type Sites = [flat: number[], texts: string[]];

const SITE_WIDTH = 6;
const NEWLINE = 10;
/** A smaller part is not deflated, as setting zlib up would cost more than it saves. */
const SMALL_PART = 8_192;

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
  if (facts instanceof PackedFacts && !facts.termsHeld && !facts.spellsAny(names)) return false;
  return facts.terms.some((term) => (term[0] === 'name' || term[0] === 'member') && names.includes(term[2]));
}

/** A file's sites for a single pass. They are not kept unpacked, so they can be freed after it. */
export const passingSites = (facts: FileFacts): Site[] =>
  facts instanceof PackedFacts ? facts.unpackSites() : facts.sites;

export function packFacts(facts: FileFacts): Buffer {
  const { decls, partial, scopes, locals, terms, sites } = facts;
  const texts = new Texts();
  const flat: number[] = [];
  for (const site of sites) flat.push(texts.idOf(site[0]), site[1], site[2], site[3], site[4], texts.idOf(site[5]));
  const parts = [scopes, terms, [flat, texts.all] satisfies Sites, locals].map((part) =>
    Buffer.from(JSON.stringify(part)),
  );
  const packed = parts.map((part) => (part.length < SMALL_PART ? part : deflateRawSync(part, { level: 1 })));
  const sizes = parts.map(({ length }, i): [number, number] => [packed[i]?.length ?? 0, length]);
  const head: Head = {
    decls,
    partial,
    imports: [...importsOf(facts)],
    termCount: terms.length,
    hasOperation: hasOperation(facts),
    sizes,
  };
  return Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), ...packed]);
}

const Part = { scopes: 0, terms: 1, sites: 2, locals: 3 };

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
  private readonly sizes: Head['sizes'];
  private readonly parts: Buffer;
  private unpackedScopes: Scope[] | undefined;
  private unpackedTerms: Term[] | undefined;
  private unpackedSites: Site[] | undefined;

  constructor(bytes: Buffer) {
    const end = bytes.indexOf(NEWLINE);
    const head: Head = JSON.parse(bytes.toString('utf8', 0, end));
    // A copy, so that the first line can be freed.
    this.parts = Buffer.from(bytes.subarray(end + 1));
    this.sizes = head.sizes;
    this.decls = head.decls;
    this.partial = head.partial;
    this.imports = head.imports;
    this.termCount = head.termCount;
    this.hasOperation = head.hasOperation;
  }

  get scopes(): Scope[] {
    this.unpackedScopes ??= this.unpack<Scope[]>(Part.scopes);
    return this.unpackedScopes;
  }

  get terms(): Term[] {
    this.unpackedTerms ??= this.unpack<Term[]>(Part.terms);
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
    return this.unpack(Part.locals);
  }

  unpackSites(): Site[] {
    if (this.unpackedSites) return this.unpackedSites;
    const [flat, texts] = this.unpack<Sites>(Part.sites);
    const sites: Site[] = [];
    for (let at = 0; at < flat.length; at += SITE_WIDTH) {
      const kind = texts[flat[at] as number] as SiteKind;
      sites.push([kind, flat[at + 1], flat[at + 2], flat[at + 3], flat[at + 4], texts[flat[at + 5] as number]] as Site);
    }
    return sites;
  }

  /** Whether some term holds one of these texts. */
  spellsAny(texts: readonly string[]): boolean {
    const json = this.json(Part.terms);
    return texts.some((text) => json.includes(JSON.stringify(text)));
  }

  release(): void {
    this.unpackedTerms = this.unpackedSites = undefined;
  }

  private unpack<Unpacked>(part: number): Unpacked {
    return JSON.parse(String(this.json(part)));
  }

  private json(part: number): Buffer {
    const start = sum(this.sizes.slice(0, part).map(([packed]) => packed));
    const [packed = 0, whole = 0] = this.sizes[part] ?? [];
    const bytes = this.parts.subarray(start, start + packed);
    return whole < SMALL_PART ? bytes : inflateRawSync(bytes, { chunkSize: whole + 1 });
  }
}
