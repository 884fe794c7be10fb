// The grammar misreads much valid Kotlin without an error: `@A("x") fun f() {}` as an expression, `data object X` as an
// infix call, `f<T>(x)` as two comparisons. So it is given a text of the same length that can be read in one way only.
import type { Parsed, Syntax } from '../../syntax.ts';
import { type Token, tokensOf } from './tokens.ts';

type Parse = (text: string, shown?: string) => Parsed;
type Edit = [at: number, text: string];

/** What stands before a token: its doc comment, and its annotations, each as the name or call after the `@`. */
export interface Preamble {
  doc?: string;
  annotations: Syntax[];
  start?: number;
}

/** The modifiers that the grammar also takes for names, each with one of its length that it does not. */
const STAND_INS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    data: 'open',
    enum: 'open',
    inner: 'final',
    value: 'final',
    const: 'final',
    expect: 'public',
    actual: 'public',
    operator: 'abstract',
    annotation: 'protected ',
  }),
);
const MODIFIERS = new Set([
  ...STAND_INS.keys(),
  ...'public private protected internal abstract final open sealed override lateinit'.split(' '),
  ...'tailrec infix inline external'.split(' '),
]);
const DECLARES = new Set(
  'class interface object fun val var typealias constructor companion suspend vararg get set @'.split(' '),
);
const ACCESSOR = /^(?:get\s*\(\s*\)|set\s*\([^()]*\))\s*(?:[:{]|=(?!=))/;
const PRIMARY_CONSTRUCTOR =
  /\bclass\s+\w+(?:<[^(){}]{0,300}>)?\s+(?:(?:public|private|protected|internal)\s+)*constructor\b/g;
const TYPE_ARGUMENTS = /<[\w., ]{1,200}(?=> ?[({])/y;

const blank = (start: number, end: number): Edit => [start, ' '.repeat(end - start)];

function edited(text: string, edits: Edit[]): string {
  let [result, done] = ['', 0];
  for (const [at, part] of edits.sort((a, b) => a[0] - b[0])) {
    if (at < done) continue;
    result += text.slice(done, at) + part;
    done = at + part.length;
  }
  return result + text.slice(done);
}

class Simplifier {
  readonly edits: Edit[] = [];
  /** By the offset of the token that follows. */
  readonly preambles = new Map<number, Preamble>();
  /** By the offset of each annotation's name. */
  readonly annotations = new Map<number, { end: number; preamble: Preamble }>();
  private readonly tokens: Token[];

  constructor(private readonly text: string) {
    this.tokens = tokensOf(text);
    let preamble: Preamble | undefined;
    for (let i = 0; i < this.tokens.length; i++) {
      const { kind, start, end } = this.tokens[i] as Token;
      if (kind === 'comment') {
        if (text.startsWith('/**', start))
          preamble = Object.assign(preamble ?? { annotations: [] }, { doc: this.at(i) });
        this.edits.push(blank(start, end));
      } else if (this.opensAnnotation(i)) {
        preamble ??= { annotations: [] };
        preamble.start ??= start;
        i = this.liftAnnotation(i, preamble);
      } else {
        if (preamble) this.preambles.set(start, preamble);
        preamble = undefined;
        this.respell(i);
      }
    }
  }

  private at(index: number): string {
    const token = this.tokens[index];
    return token ? this.text.slice(token.start, token.end) : '';
  }

  /** An `@` that touches a word is part of a label. */
  private opensAnnotation(index: number): boolean {
    const [before, { start }] = [this.tokens[index - 1], this.tokens[index] as Token];
    return this.text[start] === '@' && !(before?.kind === 'word' && before.end === start);
  }

  /** The index of the bracket that closes one which touches the token at `index`; that index if there is none. */
  private closing(index: number, open: string, close: string): number {
    if (this.at(index + 1) !== open || this.tokens[index + 1]?.start !== this.tokens[index]?.end) return index;
    for (let i = index + 1, depth = 0; i < Math.min(this.tokens.length, index + 5_000); i++) {
      depth += this.at(i) === open ? 1 : this.at(i) === close ? -1 : 0;
      if (depth === 0) return i;
    }
    return index;
  }

  /** Gives the index of its last token. */
  private liftAnnotation(sign: number, preamble: Preamble): number {
    const isTargeted = this.at(sign + 2) === ':' && this.tokens[sign + 2]?.start === this.tokens[sign + 1]?.end;
    const first = sign + (isTargeted ? 3 : 1);
    let last = this.tokens[first]?.kind === 'word' ? first : this.closing(first - 1, '[', ']');
    while (this.at(last + 1) === '.' && this.tokens[last + 2]?.kind === 'word') last += 2;
    last = this.closing(this.closing(last, '<', '>'), '(', ')');
    const { end } = this.tokens[last] as Token;
    if (this.tokens[first]?.kind === 'word')
      this.annotations.set((this.tokens[first] as Token).start, { end, preamble });
    this.edits.push(blank((this.tokens[sign] as Token).start, end));
    return last;
  }

  private respell(index: number): void {
    const { text } = this;
    const { kind, start } = this.tokens[index] as Token;
    // A class's last member must end its line.
    if (kind === 'mark' && text[start] === '}' && text[start - 1] === ' ') this.edits.push([start - 1, '\n']);
    if (kind === 'literal' && text[start] === '$') this.edits.push(blank(start, text.indexOf('"', start)));
    if (kind !== 'word') return;
    const word = this.at(index);
    const standIn = STAND_INS.get(word);
    if (this.isName(word, index)) this.edits.push([start, 'X']);
    else if (standIn) this.edits.push([start, standIn]);
  }

  /** Whether it is a name that the grammar might take for a keyword. */
  private isName(word: string, index: number): boolean {
    const { start, end } = this.tokens[index] as Token;
    const gap = this.text.slice(end, this.tokens[index + 1]?.start);
    if (word === 'get' || word === 'set') {
      const isBare = /^(?:private|protected|internal|public)$/.test(this.at(index - 1));
      return /^(?:\.|fun)$/.test(this.at(index - 1)) || !(isBare || ACCESSOR.test(this.text.slice(start, start + 200)));
    }
    if (!MODIFIERS.has(word)) return /^(?:in|is|as)[\d_]/.test(word);
    const next = this.at(index + 1);
    return !(DECLARES.has(next) || MODIFIERS.has(next)) || (gap.includes('\n') && !/^p|^override/.test(word));
  }
}

/** What only a first reading shows. Type arguments go into square brackets, and a delegate lets go of the class body. */
function misreadings(root: Syntax, text: string): Edit[] {
  const edits: Edit[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    for (const child of node.children) stack.push(child);
    const operator = node.type === 'binary_expression' ? node.field('operator') : undefined;
    if (operator?.type === '<' && /\w/.test(text[operator.start - 1] ?? '')) {
      TYPE_ARGUMENTS.lastIndex = operator.start;
      if (TYPE_ARGUMENTS.test(text)) edits.push([operator.start, '['], [TYPE_ARGUMENTS.lastIndex, ']']);
    }
    const body = node.type === 'explicit_delegation' && node.children.at(-1)?.child('annotated_lambda');
    if (body) edits.push(blank(node.children[0]?.end ?? body.start, body.start));
  }
  return edits;
}

/** The tree has no comments and no annotations, and its nodes show the text as it was written. */
export function parseKotlin(parse: Parse, text: string): Parsed & { preambles: ReadonlyMap<number, Preamble> } {
  const { edits, preambles, annotations } = new Simplifier(text);
  const simple = `${edited(text, edits).replace(PRIMARY_CONSTRUCTOR, (head) => head.replace(/\s/g, ' '))}\n`;
  const first = parse(simple, text);
  const mended = misreadings(first.root, text);
  if (annotations.size) {
    const kept = [...annotations].map(([start, { end }]): Edit => [start - 1, `\n${text.slice(start, end)}`]);
    const alone = `${edited(' '.repeat(text.length), kept).trimEnd()}\n`;
    for (const node of parse(alone, text).root.children) annotations.get(node.start)?.preamble.annotations.push(node);
  }
  return { ...(mended.length ? parse(edited(simple, mended), text) : first), preambles };
}
