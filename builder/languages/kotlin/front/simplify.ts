// The grammar misreads much valid Kotlin without an error: `@A("x") fun f() {}` as an expression, `data object X` as an
// infix call, `f<T>(x)` as two comparisons. So it is given a text of the same length that can be read in one way only.
import type { Parsed, Syntax } from '../../../syntax/syntax.ts';
import { startsDeclaration } from './keywords.ts';
import { blank, type Edit, respelled } from './respell.ts';
import { Tokens } from './tokens.ts';

type Parse = (text: string, shown?: string) => Parsed;

/** What stands before a token: its doc comment, and its annotations, each as the name or call after the `@`. */
export interface Preamble {
  doc?: string;
  annotations: Syntax[];
  /** The `context(…)`, parsed as a function if it has named parameters, or else as a class with supertypes. */
  context?: Syntax;
  start?: number;
}

const PRIMARY_CONSTRUCTOR =
  /\bclass\s+\w+(?:<[^(){}]{0,300}>)?\s+(?:(?:public|private|protected|internal)\s+)*constructor\b/g;
const TYPE_ARGUMENTS = /<[\w., ]{1,200}(?=> ?[({])/y;

function edited(text: string, edits: Edit[]): string {
  let [result, done] = ['', 0];
  for (const [at, part] of edits.sort((a, b) => a[0] - b[0])) {
    if (at < done) continue;
    result += text.slice(done, at) + part;
    done = at + part.length;
  }
  return result + text.slice(done);
}

/** Takes comments, annotations and contexts out of the text, and respells the rest. */
class Simplifier {
  readonly edits: Edit[];
  /** Preambles, indexed by the offset of the token that follows each. */
  readonly preambles = new Map<number, Preamble>();
  /** The annotations and contexts, which are parsed apart, by the offset at which each one's text stands. */
  readonly extracted = new Map<number, { text: string; preamble: Preamble }>();
  private readonly tokens: Tokens;

  constructor(private readonly text: string) {
    const tokens = new Tokens(text);
    this.tokens = tokens;
    this.edits = tokens.comments.map(({ start, end }) => blank(start, end));
    const docs = tokens.comments.filter(({ start }) => text.startsWith('/**', start)).reverse();
    let preamble: Preamble | undefined;
    for (let i = 0; i < tokens.list.length; i++) {
      const start = tokens.start(i);
      for (let doc = docs.at(-1); doc && doc.start < start; docs.pop(), doc = docs.at(-1))
        if (doc.start >= tokens.end(i - 1))
          preamble = Object.assign(preamble ?? { annotations: [] }, { doc: text.slice(doc.start, doc.end) });
      const isAnnotation = this.opensAnnotation(i);
      if (isAnnotation || this.opensContext(i)) {
        preamble ??= { annotations: [] };
        preamble.start ??= start;
        i = isAnnotation ? this.extractAnnotation(i, preamble) : this.extractContext(i, preamble);
        this.edits.push(blank(start, tokens.end(i)));
      } else {
        if (preamble) this.preambles.set(start, preamble);
        preamble = undefined;
        for (const edit of respelled(tokens, i)) this.edits.push(edit);
      }
    }
  }

  /** An `@` that touches a word is part of a label. */
  private opensAnnotation(index: number): boolean {
    const { tokens } = this;
    return tokens.at(index) === '@' && !(tokens.isWord(index - 1) && tokens.touchesNext(index - 1));
  }

  /** Tells a `context(…)` from a call of a function so named: it holds `name: Type`, or types before a declaration. */
  private opensContext(index: number): boolean {
    const { tokens } = this;
    if (tokens.at(index) !== 'context' || tokens.at(index + 1) !== '(') return false;
    const last = tokens.partner(index + 1);
    if (/^(?:\.|fun|>)$/.test(tokens.at(index - 1)) && !tokens.endsLine(index - 1)) return false;
    if (tokens.at(index + 3) === ':' && !tokens.spells(index + 3, '::')) return last > index + 1;
    const isOfType = !tokens.endsLine(last) && (tokens.at(last + 1) === '(' || /^\p{Lu}/u.test(tokens.at(last + 1)));
    const inside = this.text.slice(tokens.end(index + 1), tokens.start(last));
    return /^\s*\p{Lu}[\w\s.,<>*?]*$/u.test(inside) && (isOfType || startsDeclaration(tokens.at(last + 1)));
  }

  /** Sets a `context(…)` aside to be parsed apart, and gives the index of its last token. */
  private extractContext(word: number, preamble: Preamble): number {
    const { tokens } = this;
    const last = tokens.partner(word + 1);
    const inside = this.text.slice(tokens.start(word) + 'context('.length, tokens.start(last));
    const text = tokens.at(word + 3) === ':' ? `fun c  (${inside})` : `class c:${inside}`;
    if (tokens.touchesNext(word)) this.extracted.set(tokens.start(word), { text, preamble });
    return last;
  }

  /** Sets an annotation aside to be parsed apart, and gives the index of its last token. */
  private extractAnnotation(sign: number, preamble: Preamble): number {
    const { tokens } = this;
    const past = (index: number, open: string): number =>
      tokens.at(index + 1) === open && tokens.touchesNext(index) ? tokens.partner(index + 1) : index;
    const first = sign + (tokens.at(sign + 2) === ':' && tokens.touchesNext(sign + 1) ? 3 : 1);
    let last = tokens.isWord(first) ? first : past(first - 1, '[');
    while (tokens.at(last + 1) === '.' && tokens.isWord(last + 2)) last += 2;
    last = tokens.pastTypeArguments(last);
    // In `@Composable() -> Unit` the brackets are those of a function type.
    if (!tokens.spells(past(last, '(') + 1, '->')) last = past(last, '(');
    const start = tokens.start(first);
    const inStrings = tokens.list
      .slice(first, last)
      .flatMap(({ kind }, i) => (kind === 'literal' ? respelled(tokens, first + i) : []))
      .map(([at, part]): Edit => [at - start, part]);
    const text = edited(this.text.slice(start, tokens.end(last)), inStrings);
    if (tokens.isWord(first)) this.extracted.set(start, { text, preamble });
    return last;
  }
}

/**
 * Edits for mistakes that show only in a first parse. Type arguments that were read as comparisons get square brackets,
 * and a delegate is blanked where the class body was read as its lambda.
 */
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

/** Parses a file. The tree has no comments and no annotations, and its nodes show the text as it was written. */
export function parseKotlin(parse: Parse, text: string): Parsed & { preambles: ReadonlyMap<number, Preamble> } {
  const { edits, preambles, extracted } = new Simplifier(text);
  const simple = `${edited(text, edits).replace(PRIMARY_CONSTRUCTOR, (head) => head.replace(/\s/g, ' '))}\n`;
  const first = parse(simple, text);
  const mended = misreadings(first.root, text);
  if (extracted.size) {
    const kept = [...extracted].map(([start, part]): Edit => (start ? [start - 1, `\n${part.text}`] : [0, part.text]));
    const alone = `${edited(' '.repeat(text.length), kept).trimEnd()}\n`;
    for (const node of parse(alone, text).root.children) {
      const preamble = extracted.get(node.start)?.preamble;
      if (preamble && node.type.endsWith('_declaration')) preamble.context = node;
      else preamble?.annotations.push(node);
    }
  }
  return { ...(mended.length ? parse(edited(simple, mended), text) : first), preambles };
}
