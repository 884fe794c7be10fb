// The grammar knows Go up to 1.25. A file that it refuses is parsed again with newer syntax rewritten, in ways that
// keep every offset.
import { loadParser, type Parsed } from '../../../syntax/syntax.ts';

type Parse = (text: string, shown?: string) => Parsed;
type Span = [start: number, text: string];

const NEW = /(?<![\w.])new(?=[ \t]*\()/g;
/** Matches a method's head up to its type parameters, which Go 1.27 allows. */
const GENERIC_METHOD = /^(func\s*)(\([^()]{1,200}\))\s*[\p{L}\p{N}_]{1,200}\s*(?=\[)/gmu;
const BRACKET = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'|\/\/.*|[()[\]]/g;
/** An argument of `new(…)` that is longer than this is taken for an expression. */
const MAX_TYPE = 2000;

/** The text from `start` to the bracket that closes the first one after it. Empty if that is too far away. */
function bracketed(text: string, start: number): string {
  const near = text.slice(start, start + MAX_TYPE);
  let depth = 0;
  for (const { 0: token, index } of near.matchAll(BRACKET)) {
    if (token === '(' || token === '[') depth++;
    else if ((token === ')' || token === ']') && --depth === 0) return near.slice(0, index + 1);
  }
  return '';
}

/** Rewrites Go 1.26's `new(expr)` as `New(expr)`, which the grammar reads as an ordinary call. */
function withPlainNew(parse: Parse, text: string): string {
  return text.replace(NEW, (word, start: number) => {
    const call = bracketed(text, start);
    return call && !parse(`package p\nvar _ = ${call}\n`).error ? word : 'New';
  });
}

function blanked(text: string, spans: readonly Span[]): string {
  let [result, done] = ['', 0];
  for (const [start, { length }] of spans) {
    if (start < done) continue;
    result += text.slice(done, start) + ' '.repeat(length);
    done = start + length;
  }
  return result + text.slice(done);
}

/**
 * Parses generic methods, which the grammar refuses. The text is parsed once without their type parameters, and once
 * without their receivers. The type parameters from the second tree are then added to the first.
 */
function withGenericMethods(parse: Parse, text: string, shown: string): Parsed {
  const heads = [...text.matchAll(GENERIC_METHOD)];
  if (heads.length === 0) return parse(text, shown);
  const lists = heads.map(({ 0: head, index }) => index + head.length).map((at): Span => [at, bracketed(text, at)]);
  const receivers = heads.map(({ 1: word = '', 2: receiver = '', index }): Span => [index + word.length, receiver]);
  const parsed = parse(blanked(text, lists), shown);
  const functions = new Map(parse(blanked(text, receivers), shown).root.children.map((node) => [node.start, node]));
  for (const node of parsed.root.children) {
    const list = node.type === 'method_declaration' && functions.get(node.start)?.field('type_parameters');
    if (list) node.children.push(list);
  }
  return parsed;
}

export async function loadGoParser(): Promise<(text: string) => Parsed> {
  const parse = await loadParser('go');
  return (written) => {
    // The grammar wants a line break after the last declaration.
    const text = written.endsWith('\n') ? written : `${written}\n`;
    const parsed = parse(text);
    return parsed.error ? withGenericMethods(parse, withPlainNew(parse, text), text) : parsed;
  };
}
