// Finds and parses the scripts and expressions inside a Vue, Svelte or Astro file.

import type { Span } from 'oxc-parser';
import { attributeOf, type Markup } from './markup.ts';
import { type Parse, parse } from './parse.ts';

/** Parses a script, and keeps what it can of a broken one. */
export type ReadScript = (code: string, extension: string) => Parse;

export interface Script extends Parse {
  typed: boolean;
  /** Whether the template can use the script's top-level names. */
  exposed: boolean;
  /** Whether the script runs in the browser as a module of its own, as Astro's `<script>` does. */
  apart: boolean;
}

/** Moves every offset of a parsed fragment to where the fragment stands in the file. */
function shifted(parsed: Parse, by: number): Parse {
  const nodes = new Set<object>([parsed.program, ...parsed.comments]);
  for (const node of nodes) {
    if ('start' in node && 'end' in node)
      Object.assign(node, { start: Number(node.start) + by, end: Number(node.end) + by });
    for (const inner of Object.values(node)) if (typeof inner === 'object' && inner) nodes.add(inner);
  }
  return { ...parsed, errorAt: parsed.errorAt === undefined ? undefined : parsed.errorAt + by };
}

/** Parses an expression of a template. An event handler may instead be a list of statements. */
export function parseExpression(text: string, { start, end }: Span, extension: string): Parse | undefined {
  const code = text.slice(start, end);
  const whole = parse(`(${code}\n)`, extension);
  if (whole.errorAt === undefined) return shifted(whole, start - 1);
  const several = parse(code, extension);
  return several.errorAt === undefined ? shifted(several, start) : undefined;
}

/** Finds Astro's front matter: the script between two `---` lines at the top. */
export function frontMatterOf(text: string): Span | undefined {
  const start = /^\s*(?:<!--[\s\S]*?-->\s*)?---/.exec(text)?.[0].length;
  const length = start === undefined ? -1 : text.slice(start).search(/^[ \t]*---/m);
  return start === undefined || length < 0 ? undefined : { start, end: start + length };
}

/**
 * Front matter may `return` at its top level, which the parser refuses in a module. Each such `return` is replaced by a
 * word of the same length, and the text is parsed again.
 */
function readFrontMatter(written: string, read: ReadScript): Parse {
  for (let code = written; ; ) {
    const parsed = read(code, 'ts');
    const at = parsed.errorAt ?? code.length;
    if (!code.startsWith('return', at)) return parsed;
    const word = /^return[ \t]*(?:[;}\r\n]|$)/.test(code.slice(at)) ? 'null  ' : 'throw ';
    code = code.slice(0, at) + word + code.slice(at + word.length);
  }
}

export function scriptsOf(text: string, extension: string, { tags }: Markup, read: ReadScript): Script[] {
  const scripts: Script[] = [];
  const matter = extension === 'astro' ? frontMatterOf(text) : undefined;
  if (matter) {
    const parsed = readFrontMatter(text.slice(matter.start, matter.end), read);
    scripts.push({ ...shifted(parsed, matter.start), typed: true, exposed: true, apart: false });
  }
  for (const tag of tags) {
    const [type = 'module', lang = extension === 'astro' ? 'ts' : type] = ['type', 'lang'].map((name) =>
      attributeOf(text, tag, name),
    );
    if (tag.name !== 'script' || !tag.raw) continue;
    if (!/module|script$/.test(type) || !/^[jt]sx?$|^module$|(?:java|type)script$/.test(lang)) continue;
    const dialect = lang === 'tsx' ? 'tsx' : /^ts$|typescript/.test(lang) ? 'ts' : 'js';
    const parsed = shifted(read(text.slice(tag.raw.start, tag.raw.end), dialect), tag.raw.start);
    const exposed = extension === 'svelte' || attributeOf(text, tag, 'setup') !== undefined;
    scripts.push({ ...parsed, typed: dialect !== 'js', exposed, apart: extension === 'astro' });
  }
  return scripts;
}
