import type { Answer, Format, Rendering } from './answer.ts';
import { renderJson } from './json.ts';
import { renderMarkdown } from './markdown.ts';
import { renderText } from './text.ts';

export const RENDERERS: Record<Rendering, (answer: Answer) => string> = {
  json: renderJson,
  text: renderText,
  markdown: renderMarkdown,
};

export const formatOf = (rendering: Rendering): Format => (rendering === 'json' ? 'json' : 'text');
