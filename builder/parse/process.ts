// The entry of a parse process. It answers each request in order.
import { messageOf } from '../../src/errors.ts';
import { type OutlineEntry, outline } from '../facts/outline.ts';
import { languageOf } from '../languages/index.ts';
import type { FrontEnd, Language } from '../languages/language.ts';
import { textOf } from '../source/encoding.ts';

export interface ParseRequest {
  extension: string;
  /** UTF-8. */
  bytes: Uint8Array;
  /** Reply with an `Outline` in place of the `FileFacts`. */
  outlineOnly?: boolean;
}

export interface Outline {
  outline: OutlineEntry[];
  partial?: string;
}

export type ParseReply = { json: string } | { error: string };

const frontEnds = new Map<Language, FrontEnd>();

async function answer({ extension, bytes, outlineOnly }: ParseRequest): Promise<ParseReply> {
  try {
    const language = languageOf(`.${extension}`);
    if (!language) return { error: `no language reads .${extension} files` };
    const frontEnd = frontEnds.get(language) ?? (await language.frontEnd());
    frontEnds.set(language, frontEnd);
    const facts = frontEnd(textOf(bytes), extension);
    return { json: JSON.stringify(outlineOnly ? { outline: outline(facts), partial: facts.partial } : facts) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

let previous: Promise<unknown> = Promise.resolve();
process.on('message', (request: ParseRequest) => {
  // A reply leaves before the next file is begun, so a crash is always that of the first file without one.
  previous = previous.then(async () => {
    const reply = await answer(request);
    await new Promise((sent) => process.send?.(reply, sent));
  });
});
process.on('disconnect', () => process.exit());
