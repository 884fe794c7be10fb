// Finds the expressions in a Vue, Svelte or Astro template, and the names that its loops and slots declare.

import type { Span } from 'oxc-parser';
import type { Attribute, Markup } from './markup.ts';

export interface Template {
  expressions: Span[];
  /**
   * The names that the template declares. Each hides the script's name in the whole template, which at worst loses an
   * edge.
   */
  locals: Set<string>;
}

export const namesIn = (code: string): string[] => code.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu) ?? [];

/** Svelte's block tags. The groups `use` and `key` capture expressions, and `own` the names that are declared. */
const BLOCKS = [
  /^#each\s(?<use>.*)\sas\s(?<own>.*?)(?:\((?<key>.*)\)\s*)?$/ds,
  /^#each\s(?<use>.*?)(?:,(?<own>\s*\w+\s*))?$/ds,
  /^#await\s(?<use>.*?)(?:\s(?:then|catch)\b(?<own>.*))?$/ds,
  /^(?::then|:catch|#snippet)\b(?<own>.*)$/ds,
  /^(?:@const|const|let)\s(?<own>.*?)=(?![=>])(?<use>.*)$/ds,
  /^(?:#if|:else\s+if|#key|@html|@render|@attach|@debug)\b(?<use>.*)$/ds,
  /^(?::else|\/\w+)\s*$/ds,
];
const PLAIN = /^\s*(?:\.\.\.)?(?<use>.*)$/ds;
const LOOP = /^(?<own>.*?)\s(?:in|of)\s(?<use>.*)$/ds;
const PATTERN = /^(?<own>.*)$/ds;

function read(template: Template, text: string, { start, end }: Span, forms: readonly RegExp[]): void {
  const code = text.slice(start, end);
  const match = forms.find((form) => form.test(code))?.exec(code);
  for (const name of namesIn(match?.groups?.own ?? '')) template.locals.add(name);
  for (const span of [match?.indices?.groups?.use, match?.indices?.groups?.key]) {
    if (span) template.expressions.push({ start: start + span[0], end: start + span[1] });
  }
}

function vueAttribute(template: Template, text: string, { name, value }: Attribute): void {
  if (!value) return;
  if (name === 'v-for') read(template, text, value, [LOOP]);
  else if (/^(?:#|v-slot|slot-scope$)/.test(name)) read(template, text, value, [PATTERN]);
  else if (/^(?:[:@.]|v-)/.test(name)) template.expressions.push(value);
}

function svelteAttribute(template: Template, text: string, { name, at }: Attribute): void {
  const [, directive = '', own = ''] = /^(use|transition|in|out|animate|let):([\w$.]+)/.exec(name) ?? [];
  const start = at + directive.length + 1;
  if (directive === 'let') {
    const renamed = /^="?\{(.*?)\}+/s.exec(text.slice(at + name.length, at + name.length + 300))?.[1];
    for (const local of namesIn(renamed ?? own)) template.locals.add(local);
  } else if (directive) template.expressions.push({ start, end: start + own.length });
}

export function templateOf(text: string, extension: string, { tags, braced }: Markup): Template {
  const template: Template = { expressions: [], locals: new Set() };
  for (const part of braced) read(template, text, part, extension === 'svelte' ? [...BLOCKS, PLAIN] : [PLAIN]);
  for (const attribute of tags.flatMap(({ attributes }) => attributes)) {
    if (extension === 'vue') vueAttribute(template, text, attribute);
    else if (extension === 'svelte') svelteAttribute(template, text, attribute);
  }
  return template;
}
