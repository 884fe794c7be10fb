// Cuts the inline scripts out of an HTML page that sends requests from them, so that they are linked as JavaScript.
// A template engine's placeholder becomes a value that nothing declares:
//
//     <script>fetch("/orders/{{ order.id }}")</script>
//
// gives `fetch("/orders/"+__value+"")`. Other pages' scripts are not read, since generated sites repeat them by the thousand.
import { PAGE_FILE } from '../../languages/typescript/front/vocabulary.ts';
import type { Translation } from '../../link/api.ts';
import { isMinified } from '../../source/minified.ts';
import type { Tree } from '../../source/tree.ts';
import { Code } from './razor-code.ts';

const SCRIPT = /<!--[\s\S]*?(?:-->|$)|<script(?=[\s>])([^>]*)(?:>|$)([\s\S]*?)(?:<\/script|$)/dgi;
const NOT_INLINE_CODE = /\ssrc\s*=|\stype\s*=\s*(?!["']?(?:module|\w+\/(?:x-)?(?:java|ecma)script)\b|\s|""|'')/i;
const SENDS =
  /\b(?:fetch|EventSource|WebSocket)\s*\(|\b(?:axios|XMLHttpRequest)\b|\$http\b|\bdojo\.(?:xhr|rawXhr)|\bAjax\.request\b|(?:\$|\bjQuery)\.(?:ajax|get|getJSON|post)\b/;

const PLACEHOLDER = /\{\{.{0,300}?\}\}\}?|\{%.{0,300}?%\}|\{#.{0,300}?#\}|<%.{0,300}?%>|<\?.{0,300}?\?>/g;
/** A placeholder that steers the template, and most often prints nothing. */
const STEERS = /^(?:\{[%#]|<%(?![=-])|<\?(?!=|php\s+echo)|\{\{-?\s*(?:[#/!^]|(?:if|else|end|range|with)\b))/;
const VALUE = '__value';
/** A comment, a string or a placeholder, in a script whose placeholders are blanked with NUL. */
const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'])(?:\\.|(?!\1)[^\\\n])*\1?|`(?:\\[\s\S]|[^\\`])*`?|\0+/g;

function standIn(placeholder: string, quote: string | undefined): string {
  if (quote === '`') return `\${${VALUE}}`;
  if (quote === '"' || quote === "'") return `${quote}+${VALUE}+${quote}`;
  return STEERS.test(placeholder) ? ' ' : VALUE;
}

/** Appends the script that starts at the offset `start` of its page. */
function copyScript(code: Code, script: string, start: number): void {
  // A placeholder may hold quotes of its own, so it is blanked before strings are looked for.
  const blanked = script.replace(PLACEHOLDER, ({ length }) => '\0'.repeat(length));
  let copied = 0;
  for (const token of blanked.matchAll(TOKEN)) {
    for (const { 0: blank, index } of token[0].matchAll(/\0+/g)) {
      const at = token.index + index;
      code.copy(start + copied, start + at);
      copied = at + blank.length;
      code.write(standIn(script.slice(at, copied), token[0][0]));
    }
  }
  code.copy(start + copied, start + script.length).write('\n;\n');
}

function translated(path: string, text: string): Translation[] {
  if (!SENDS.test(text)) return [];
  const scripts = [...text.matchAll(SCRIPT)].flatMap(({ 1: attributes = '', 2: script, indices }) =>
    script && !NOT_INLINE_CODE.test(attributes) && !isMinified('inline.js', Buffer.from(script))
      ? { script, start: indices?.[2]?.[0] ?? 0 }
      : [],
  );
  if (!scripts.some(({ script }) => SENDS.test(script))) return [];
  const code = new Code(text);
  for (const { script, start } of scripts) copyScript(code, script, start);
  return [{ path, extension: 'js', code: code.text, origins: code.origins }];
}

export const translate = (tree: Tree): Translation[] =>
  tree.paths.filter((path) => PAGE_FILE.test(path)).flatMap((path) => translated(path, tree.text(path) ?? ''));
