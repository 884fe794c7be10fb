// A lexer for the passes that run before the grammar does.
export interface Token {
  text: string;
  start: number;
  startsLine: boolean;
}

export interface Directive {
  name: string;
  args: Token[];
  start: number;
  end: number;
  /** How many tokens of code come before it. */
  index: number;
}

export interface Lexed {
  code: Token[];
  directives: Directive[];
}

const TOKEN = new RegExp(
  [
    /\/\/(?:\\\r?\n|[^\n])*|\/\*[\s\S]*?(?:\*\/|$)/,
    /(?:u8|[uUL])?R"([^(\s"]{0,16})\([\s\S]*?(?:\)\1"|$)/,
    /"(?:\\\r\n|\\[\s\S]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
    /\d(?:[\w.]|'\w)*|[\w$\u00c0-\uffff]+|\\\r?\n|\n|::|->|##|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export const isWord = (text = ''): boolean => /^[A-Za-z_$\u00c0-\uffff][^"]*$/.test(text);

/** Splits a file into its code and its directives. Comments are dropped. */
export function tokenize(source: string): Lexed {
  const code: Token[] = [];
  const directives: Directive[] = [];
  let directive: Directive | undefined;
  let startsLine = true;
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (text === '\n') {
      if (directive) directive.end = start;
      directive = undefined;
      startsLine = true;
    } else if (text.length < 2 || !/^(?:\/[/*]|\\)/.test(text)) {
      if (directive?.name === '') directive.name = text;
      else if (directive) directive.args.push({ text, start, startsLine });
      else if (startsLine && text === '#') {
        directive = { name: '', args: [], start, end: source.length, index: code.length };
        directives.push(directive);
      } else code.push({ text, start, startsLine });
      startsLine = false;
    }
  }
  return { code, directives };
}

/** For each opening bracket, the index of the one that closes it. Each kind is matched apart from the others. */
export function closers(tokens: readonly Token[]): Map<number, number> {
  const found = new Map<number, number>();
  const open: number[][] = [[], [], []];
  for (const [i, { text }] of tokens.entries()) {
    const place = text.length === 1 ? '([{)]}'.indexOf(text) : -1;
    open[place]?.push(i);
    const opener = open[place - 3]?.pop();
    if (opener !== undefined) found.set(opener, i);
  }
  return found;
}
