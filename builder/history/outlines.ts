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

export const hasOutlines = (parser: Parser, path: string): boolean =>
  !!(parser.plugins?.claims(path) || languageOf(path));

/**
 * The outline of a text, to which `delta` leads from a `known` one. Parsing is most of what history costs, and successive
 * versions are mostly alike, so each is first tried without what it shares with the last.
 */
export async function outlineOf(
  parser: Parser,
  path: string,
  text: string,
  delta: Delta,
  known: PastOutline | undefined,
): Promise<PastOutline> {
  // Nothing is known of a plugin's language, so it is given each text whole.
  const mayAbridge = known && !known.problem && !parser.plugins?.claims(path);
  const abridged = mayAbridge ? abridge(known, text, delta) : undefined;
  const part = abridged && (await parse(parser, path, abridged.text));
  const spans = part && !part.problem ? abridged?.restore(part.spans) : undefined;
  return spans ? { text, spans: inOrder(spans) } : parse(parser, path, text);
}
