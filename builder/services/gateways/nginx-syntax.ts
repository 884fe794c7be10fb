// Splits an nginx configuration into directives. It is often a template, whose `${NAME}` and `{{ … }}` stay in their words.
export interface Directive {
  name: string;
  words: string[];
  line: number;
  block: Directive[];
}

const TOKEN = /\n|#.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\$\{[^{}\n]*\}|\{\{[^{}\n]*\}\}|[^\s;{}])+|[;{}]/g;
/** A line that holds only a template's control, such as `{{- if .Values.api }}` or `{% endif %}`. */
const CONTROL = /^[ \t]*(?:\{\{[^{}\n]*\}\}|\{%.*%\})[ \t\r]*$/gm;
const MAX_DEPTH = 32;

export function parseNginx(text: string): Directive[] {
  const open: Directive[][] = [[]];
  let [line, start] = [1, 1];
  let words: string[] = [];
  for (const [token] of text.replace(CONTROL, '').matchAll(TOKEN)) {
    if (token === ';' || token === '{') {
      const directive = { name: words[0] ?? '', words: words.slice(1), line: start, block: [] };
      open.at(-1)?.push(directive);
      if (token === '{' && open.push(directive.block) > MAX_DEPTH) throw new Error('its blocks nest too deeply');
      words = [];
    } else if (token === '}') {
      if (open.length === 1) throw new Error(`the } at line ${line} closes no block`);
      open.pop();
      words = [];
    } else if (token !== '\n' && !token.startsWith('#')) {
      if (words.length === 0) start = line;
      words.push(token.replace(/^(["'])(.*)\1$/s, '$2'));
    }
    line += token.split('\n').length - 1;
  }
  if (open.length > 1) throw new Error('a block in it is never closed');
  return open[0] ?? [];
}

/** The directives of a name, at any depth. */
export const everyNamed = (name: string, block: readonly Directive[]): Directive[] =>
  block.flatMap((each) => [...(each.name === name ? [each] : []), ...everyNamed(name, each.block)]);

export const named = (name: string, block: readonly Directive[]): Directive[] =>
  block.filter((each) => each.name === name);
