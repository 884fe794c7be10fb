// The grammar knows Go up to 1.25. A file that it refuses is parsed again, respelled with every offset as it was.
import { loadParser, type Parsed } from '../../../syntax/syntax.ts';

type Parse = (text: string, shown?: string) => Parsed;

const NEW = /(?<![\w.])new(?=[ \t]*\()/g;
/** Up to the type parameters of a method, which Go 1.27 allows. */
const GENERIC_METHOD = /^(func\s*)(\([^()]{1,200}\))\s*[\p{L}\p{N}_]{1,200}\s*(?=\[)/gmu;
const BRACKET = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'|\/\/.*|[()[\]]/g;
/** What is longer than this in `new(…)` is taken for an expression. */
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

/** Go 1.26's `new(expr)` parses as a call of any other function would. */
function withPlainNew(parse: Parse, text: string): string {
  return text.replace(NEW, (word, start: number) => {
    const call = bracketed(text, start);
    return call && !parse(`package p\nvar _ = ${call}\n`).error ? word : 'New';
  });
}

function blanked(text: string, spans: readonly [start: number, length: number][]): string {
  let [result, done] = ['', 0];
  for (const [start, length] of spans) {
    if (start < done) continue;
    result += text.slice(done, start) + ' '.repeat(length);
    done = start + length;
  }
  return result + text.slice(done);
}

/** A generic method is a method without its type parameters, and a function without its receiver. This joins the two. */
function withGenericMethods(parse: Parse, text: string, shown: string): Parsed {
  const heads = [...text.matchAll(GENERIC_METHOD)];
  if (heads.length === 0) return parse(text, shown);
  const lists = heads.map(({ 0: head, index }): [number, number] => [
    index + head.length,
    bracketed(text, index + head.length).length,
  ]);
  const receivers = heads.map(({ 1: word = '', 2: receiver = '', index }): [number, number] => [
    index + word.length,
    receiver.length,
  ]);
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
