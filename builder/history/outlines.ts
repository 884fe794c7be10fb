import type { Span } from '../../src/format/git/declarations.ts';
import type { Delta } from '../../src/format/git/delta.ts';
import { sha256Of } from '../common/checksums.ts';
import { languageOf } from '../languages/index.ts';
import type { Parser } from '../parse/parser.ts';
import { abridge, inOrder, type Known } from './abridge.ts';

export interface PastOutline extends Known {
  /** Why it was not parsed whole. */
  problem?: string;
  timedOut?: boolean;
}

async function parse(parser: Parser, path: string, text: string): Promise<PastOutline> {
  const bytes = Buffer.from(text);
  const parsed = await parser.outline({ path, oid: sha256Of(bytes), bytes });
  const spans: Span[] = inOrder(parsed?.facts?.outline ?? []);
  return { text, spans, problem: parsed?.reason ?? parsed?.facts?.partial, timedOut: parsed?.timedOut };
}

/**
 * The outline of each text of a run, where `deltas` lead to each from the one before. Parsing is most of what history
 * costs, and successive versions are mostly alike, so each is first tried without what it shares with the last.
 */
export async function outlinesOf(
  parser: Parser,
  path: string,
  texts: readonly string[],
  deltas: readonly Delta[],
): Promise<PastOutline[]> {
  // Nothing is known of a plugin's language, so it is given each text whole.
  if (parser.plugins?.claims(path)) return Promise.all(texts.map((text) => parse(parser, path, text)));
  if (!languageOf(path)) return [];
  const outlines: PastOutline[] = [];
  for (const [i, text] of texts.entries()) {
    const known = outlines.at(-1);
    const abridged = known && !known.problem ? abridge(known, text, deltas[i] ?? []) : undefined;
    const part = abridged && (await parse(parser, path, abridged.text));
    const spans = part && !part.problem ? abridged?.restore(part.spans) : undefined;
    outlines.push(spans ? { text, spans: inOrder(spans) } : await parse(parser, path, text));
  }
  return outlines;
}
