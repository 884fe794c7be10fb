// The entry of a parse process. It answers each request in order.
import { messageOf } from '../../src/common/errors.ts';
import { optimiseCheaply, optimiseWasmAtOnce } from '../common/runtime.ts';
import { type OutlineEntry, outline } from '../facts/outline.ts';
import { packFacts } from '../facts/packed.ts';
import { frontEndOf } from '../frameworks/index.ts';
import { languageOf } from '../languages/index.ts';
import type { FrontEnd, Language } from '../link/api.ts';

export interface ParseRequest {
  extension: string;
  /** The file's text, as UTF-8. */
  bytes: Uint8Array;
  /** Reply with an `Outline` in place of the `FileFacts`. */
  outlineOnly?: boolean;
}

export interface Outline {
  outline: OutlineEntry[];
  partial?: string;
}

/** `loaded` comes before the first answer for an extension: until then, a failure or a delay is not the file's. */
export type ParseReply = { loaded: string } | { json: Uint8Array } | { error: string };

const utf8 = new TextDecoder();
const frontEnds = new Map<Language, FrontEnd>();
const announced = new Set<string>();

/** A reply leaves before the next file is begun, so a crash is always that of the first file without one. */
const send = (reply: ParseReply): Promise<unknown> => new Promise((sent) => process.send?.(reply, sent));

async function frontEndFor(extension: string): Promise<FrontEnd> {
  const language = languageOf(`.${extension}`);
  if (!language) throw new Error('no language reads them');
  if (frontEnds.size === 0) optimiseWasmAtOnce();
  const frontEnd = frontEnds.get(language) ?? (await frontEndOf(language));
  if (frontEnds.size === 0) optimiseCheaply();
  frontEnds.set(language, frontEnd);
  if (!announced.has(extension)) await send({ loaded: extension });
  announced.add(extension);
  return frontEnd;
}

async function answer({ extension, bytes, outlineOnly }: ParseRequest): Promise<ParseReply> {
  try {
    const facts = (await frontEndFor(extension))(utf8.decode(bytes), extension);
    if (!outlineOnly) return { json: packFacts(facts) };
    return { json: Buffer.from(JSON.stringify({ outline: outline(facts), partial: facts.partial })) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

let previous: Promise<unknown> = Promise.resolve();
process.on('message', (request: ParseRequest) => {
  previous = previous.then(() => answer(request)).then(send);
});
process.on('disconnect', () => process.exit());
