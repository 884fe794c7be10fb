import { type Answer, type Format, NO_COMMIT, type Rendering } from './answer.ts';
import { renderMarkdown } from './markdown.ts';
import { renderText } from './text.ts';

/** A verb's JSON answer, as a client receives it. */
export type JsonAnswer<Data> = Pick<Answer, 'verb' | 'plane' | 'ref' | 'commit' | 'status' | 'notes'> & Data;

/** Renders an answer as one line of JSON, with no newline at its end. */
export function renderJson({ verb, plane, ref, commit, status, data, notes }: Answer): string {
  const head =
    commit === NO_COMMIT ? { verb, plane, ref: null, commit: null, status } : { verb, plane, ref, commit, status };
  // The head comes first, and no field of the data can take its place.
  return JSON.stringify({ ...head, ...data, ...head, notes });
}

export const RENDERERS: Record<Rendering, (answer: Answer) => string> = {
  json: renderJson,
  text: renderText,
  markdown: renderMarkdown,
};

export const formatOf = (rendering: Rendering): Format => (rendering === 'json' ? 'json' : 'text');
