// Some macros write a name from their arguments: after `#define API(name) lib_##name`, `API(open)` is `lib_open`.
// Such a macro's pattern is its body with each parameter as its position: `lib_{0}`.
import { isWord, type Token } from './tokens.ts';

/** A macro's pattern, or undefined where its body is anything but words pasted together. */
export function patternOf(params: readonly string[], body: readonly Token[]): string | undefined {
  const texts = body.map(({ text }) => text);
  const words = texts[0] === '(' && texts.at(-1) === ')' ? texts.slice(1, -1) : texts;
  const isPasted = words.every((text, i) => (i % 2 ? text === '##' : isWord(text) || /^\d+$/.test(text)));
  if (!isPasted || !words.some((text) => params.includes(text))) return undefined;
  return words
    .map((text) => (params.includes(text) ? `{${params.indexOf(text)}}` : text === '##' ? '' : text))
    .join('');
}

/** What `API(open)` comes to, where every definition of the macro has one pattern. Otherwise it stays as it is. */
export function spell(wrapped: string, patternsOf: (macro: string) => readonly unknown[]): string {
  if (!wrapped.endsWith(')') || wrapped.endsWith('()')) return wrapped;
  const [macro = '', ...args] = wrapped.slice(0, -1).split(/[(,]/);
  const [pattern, ...others] = new Set(patternsOf(macro));
  if (typeof pattern !== 'string' || others.length) return wrapped;
  return pattern.replace(/\{(\d+)\}/g, (_, position) => args[Number(position)] ?? '');
}
