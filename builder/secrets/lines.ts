// For a manifest that does not parse, such as a Helm template. With only indentation to go by, it errs on the side of
// replacing too much.
import { isPlaceholder, type Span } from './spans.ts';

interface Block {
  indent: number;
  /** The indentation of its first line, where keys are. */
  inner?: number;
  list: boolean;
}

const OPENER =
  /(?:^|[\s{,])\\?["']?(data|stringData|binaryData|literals|[\w./-]{0,60}last-applied-configuration)\\?["']?[ \t]*:/;
/** An entry that is not indented may have been meant to be, unless it is one of the object's own. */
const ENTRY = /^["']?[\w./-]+["']?\s*[:=]/;
const SIBLING = /^["']?(apiVersion|kind|metadata|type|immutable|data|stringData|binaryData|spec)["']?\s*:/;
const KEY = /^(["']?[\w./-]+["']?[ \t]*:[ \t]|- +["']?[\w.-]+=|#)/;
const DIRECTIVE = /^(\{\{-?\s*(if|else|end|range|with|include|template|toYaml|tpl|\/\*)|\{%)/;
const NO_VALUE = /^([|>][-+\d]*|[{[]|\{\},?|\[\],?)?$/;

function continues({ indent, list }: Block, at: number, content: string): boolean {
  if (at > indent || content.startsWith('#') || content.startsWith('{{')) return true;
  if (list) return at === indent && content.startsWith('-');
  return at === indent && ENTRY.test(content) && !SIBLING.test(content);
}

/** Finds the values under `data`, `stringData`, `literals` and the last-applied annotation. */
export function spansByLine(text: string): Span[] {
  const spans: Span[] = [];
  const add = (start: number, value: string): void => {
    if (!NO_VALUE.test(value.trim()) && !isPlaceholder(value)) spans.push([start, start + value.length]);
  };
  let block: Block | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const content = line.trimStart();
    const at = line.length - content.length;
    if (!content || DIRECTIVE.test(content)) continue;
    if (block && continues(block, at, content)) {
      block.inner ??= at;
      const kept = at <= block.inner ? (KEY.exec(`${content} `)?.[0].length ?? 0) : 0;
      add(index + at + kept, content.slice(kept));
      continue;
    }
    const opener = OPENER.exec(line);
    block = opener ? { indent: line.search(/[^\s-]/), list: opener[1] === 'literals' } : undefined;
    if (opener) add(index + opener.index + opener[0].length, line.slice(opener.index + opener[0].length));
  }
  return spans;
}

/** The comments among the entries of a map, from the line of its key on: people write decoded and former values there. */
export function commentsAround(text: string, from: number, to: number): Span[] {
  let start = from;
  for (let above = ''; start > 0 && /^\s*(#|$)/.test(above); ) {
    const lineStart = text.lastIndexOf('\n', start - 2) + 1;
    above = text.slice(lineStart, start);
    start = start > 1 ? lineStart : 0;
  }
  const [below = ''] = /^.*\r?\n?(?:[ \t]+#.*\r?\n?)*/.exec(text.slice(to - 1)) ?? [];
  const comments = text.slice(start, to - 1 + below.length).matchAll(/(?<=[ \t]#).*/g);
  return [...comments].map(({ 0: comment, index }) => [start + index, start + index + comment.length]);
}
