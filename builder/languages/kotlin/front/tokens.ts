// A small tokeniser, which `simplify.ts` uses to rewrite a file before the grammar parses it.
export interface Token {
  kind: 'word' | 'mark' | 'literal' | 'comment';
  start: number;
  end: number;
}

const TOKEN =
  /([\p{L}_][\p{L}\p{Nd}_]*|`[^`\n]+`)|(\d\w*|'(?:\\.[^'\n]{0,4}|[^'\\\n])')|(\/\/.*|\/\*)|(\$*"(?:"")?)|\S/gu;
const MAX_TYPE_TOKENS = 100;
const COMMENT_EDGE = /\/\*|\*\//g;
const STRING_STOP = /\\[\s\S]|\$+\{?|"|\n/g;
const RAW_STRING_STOP = /\$+\{?|"{3,}/g;

/** How a string ends, and how many dollar signs start code in it. */
interface Quoting {
  stops: RegExp;
  dollars: number;
}

function commentEnd(text: string, from: number): number {
  COMMENT_EDGE.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const edge = COMMENT_EDGE.exec(text);
    if (!edge) return text.length;
    depth += edge[0] === '/*' ? 1 : -1;
  }
  return COMMENT_EDGE.lastIndex;
}

/** Splits source into tokens. A string is one literal up to each `${`, and the code within is tokens again. */
function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  /** One entry for each open brace: the quoting of the string that the brace interrupts, or undefined in plain code. */
  const braces: (Quoting | undefined)[] = [];
  const stringEnd = (quoting: Quoting, from: number): number => {
    const { stops, dollars } = quoting;
    stops.lastIndex = from;
    for (let stop = stops.exec(text); stop; stop = stops.exec(text)) {
      const opensCode = stop[0].startsWith('$') && stop[0].endsWith('{') && stop[0].length > dollars;
      if (opensCode) braces.push(quoting);
      if (opensCode || /^["\n]/.test(stop[0])) return stops.lastIndex;
    }
    return text.length;
  };
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const [whole, word, literal, comment, quote] = found;
    const resumed = whole === '}' ? braces.pop() : undefined;
    const quoting = quote
      ? { stops: quote.endsWith('"""') ? RAW_STRING_STOP : STRING_STOP, dollars: quote.indexOf('"') || 1 }
      : resumed;
    if (whole === '{') braces.push(undefined);
    if (comment === '/*') TOKEN.lastIndex = commentEnd(text, TOKEN.lastIndex);
    else if (quoting) TOKEN.lastIndex = stringEnd(quoting, TOKEN.lastIndex);
    const kind = word ? 'word' : comment ? 'comment' : literal || quoting ? 'literal' : 'mark';
    tokens.push({ kind, start: found.index, end: TOKEN.lastIndex });
  }
  return tokens;
}

/** A file's tokens without its comments, with the ways to look around one of them. */
export class Tokens {
  readonly list: Token[] = [];
  readonly comments: Token[] = [];
  /** The index of the partner of each round or square bracket. */
  private readonly partners = new Map<number, number>();

  constructor(readonly text: string) {
    const open: number[] = [];
    for (const token of tokensOf(text)) {
      const mark = token.kind === 'mark' ? text[token.start] : '';
      if (mark === '(' || mark === '[') open.push(this.list.length);
      const opener = mark === ')' || mark === ']' ? open.pop() : undefined;
      if (opener !== undefined) this.partners.set(opener, this.list.length).set(this.list.length, opener);
      (token.kind === 'comment' ? this.comments : this.list).push(token);
    }
  }

  /** The text of a token, or nothing beyond the ends. */
  at(index: number): string {
    const token = this.list[index];
    return token ? this.text.slice(token.start, token.end) : '';
  }

  start(index: number): number {
    return this.list[index]?.start ?? this.text.length;
  }

  end(index: number): number {
    return this.list[index]?.end ?? 0;
  }

  isWord(index: number): boolean {
    return this.list[index]?.kind === 'word';
  }

  /** Whether the source from this token on starts with `text`, which may be an operator of several tokens. */
  spells(index: number, text: string): boolean {
    return this.text.startsWith(text, this.start(index));
  }

  touchesNext(index: number): boolean {
    return this.end(index) === this.start(index + 1);
  }

  endsLine(index: number): boolean {
    return this.text.slice(this.end(index), this.start(index + 1)).includes('\n');
  }

  /** The index of the bracket that pairs with the one at `index`; that index if there is none. */
  partner(index: number): number {
    return this.partners.get(index) ?? index;
  }

  /** The index of the `>` that closes type arguments which touch the token at `index`; that index if there are none. */
  pastTypeArguments(index: number): number {
    if (this.at(index + 1) !== '<' || !this.touchesNext(index)) return index;
    for (let i = index + 1, depth = 0; i < index + MAX_TYPE_TOKENS; i++) {
      const text = this.at(i);
      if (!this.isWord(i) && !/^[-<>,.?*():@&]$/.test(text)) break;
      depth += text === '<' ? 1 : text === '>' && this.at(i - 1) !== '-' ? -1 : 0;
      if (depth === 0) return i;
    }
    return index;
  }
}
