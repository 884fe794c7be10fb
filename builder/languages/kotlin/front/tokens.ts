export interface Token {
  kind: 'word' | 'mark' | 'literal' | 'comment';
  start: number;
  end: number;
}

const TOKEN =
  /([\p{L}_][\p{L}\p{Nd}_]*|`[^`\n]+`)|(\d\w*|'(?:\\.[^'\n]{0,4}|[^'\\\n])')|(\/\/.*|\/\*)|(\$*"(?:"")?)|\S/gu;
const COMMENT_EDGE = /\/\*|\*\//g;
const STRING_STOP = /\\[\s\S]|\$\{|"|\n/g;
const RAW_STRING_STOP = /\$\{|"{3,}/g;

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
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  /** For each open brace: what ends the string that it interrupts, if it does. */
  const braces: (RegExp | undefined)[] = [];
  const stringEnd = (stops: RegExp, from: number): number => {
    stops.lastIndex = from;
    for (let stop = stops.exec(text); stop; stop = stops.exec(text)) {
      if (stop[0] === '${') braces.push(stops);
      if (!stop[0].startsWith('\\')) return stops.lastIndex;
    }
    return text.length;
  };
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const [whole, word, literal, comment, quote] = found;
    const resumed = whole === '}' ? braces.pop() : undefined;
    const stops = quote ? (quote.endsWith('"""') ? RAW_STRING_STOP : STRING_STOP) : resumed;
    if (whole === '{') braces.push(undefined);
    if (comment === '/*') TOKEN.lastIndex = commentEnd(text, TOKEN.lastIndex);
    else if (stops) TOKEN.lastIndex = stringEnd(stops, TOKEN.lastIndex);
    const kind = word ? 'word' : comment ? 'comment' : literal || stops ? 'literal' : 'mark';
    tokens.push({ kind, start: found.index, end: TOKEN.lastIndex });
  }
  return tokens;
}
