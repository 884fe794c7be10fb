// Splits text into tokens for macro expansion, and prints tokens back as text that can be parsed.

/** A token, or a group of them in brackets, whose `text` is the opening one. */
export interface Token {
  text: string;
  /** The token's offset in the file. Undefined for a token that comes from a macro's definition. */
  origin?: number;
  inner?: Token[];
  /** The offset of a group's closing bracket. */
  close?: number;
}

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|b?r(#*)"[\s\S]*?"\1|[bc]?"(?:[^"\\]|\\[\s\S])*"|b?'(?:\\.[^']*|[^'\\])'|(?:r#|')?[\p{ID_Start}_]\p{ID_Continue}*|\d\w*(?:\.\d\w*)?|::|[-=]>|\.\.[.=]?|&&|\|\||[-+*/%^!=&|]=|\S/gu;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const MAX_DEPTH = 64;

/** Splits text into tokens, nested by their brackets. Undefined if the brackets nest too deeply. */
export function tokensOf(text: string, originOf: (offset: number) => number | undefined): Token[] | undefined {
  const root: Token = { text: '', inner: [] };
  const open = [root];
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    const group = open.at(-1) ?? root;
    // A macro sees a doc comment as an attribute.
    if (/^\/\/\/(?!\/)/.test(written))
      group.inner?.push({ text: '#' }, { text: '[', inner: [{ text: 'doc' }, { text: '=' }, { text: '""' }] });
    if (/^\/[/*]/.test(written)) continue;
    if (written === CLOSERS[group.text]) {
      group.close = originOf(index);
      open.pop();
      continue;
    }
    const token: Token = { text: written, origin: originOf(index) };
    group.inner?.push(token);
    if (written.length > 1 || !CLOSERS[written]) continue;
    token.inner = [];
    if (open.push(token) > MAX_DEPTH) return undefined;
  }
  return root.inner;
}

export interface Printed {
  text: string;
  /** Where in the file each character came from. */
  origins: (number | undefined)[];
}

/** Whether two tokens are printed with no space between: to keep signatures readable, and to rejoin `>>` and `<=`. */
const touches = (left: string, right: string): boolean =>
  /^(?:[([#$.]|::)$/.test(left) ||
  (left === '&' && right !== '&') ||
  /^[)\],;.?]$/.test(right) ||
  (/^[<>]$/.test(left) && /^[<>=]$/.test(right)) ||
  (/^\w+$/.test(left) && /^(?:[(!:]|::)$/.test(right));

export function print(tokens: readonly Token[]): Printed {
  const printed: Printed = { text: '', origins: [] };
  let last = '';
  const write = (text: string, origin: number | undefined): void => {
    const gap = touches(last, text) ? '' : ' ';
    printed.text += gap + text;
    for (let i = -gap.length; i < text.length; i++)
      printed.origins.push(origin === undefined ? undefined : origin + Math.max(i, 0));
    last = text;
  };
  const walk = (list: readonly Token[]): void => {
    for (const { text, origin, inner, close } of list) {
      write(text, origin);
      if (!inner) continue;
      walk(inner);
      write(CLOSERS[text] ?? '', close);
    }
  };
  walk(tokens);
  return printed;
}
