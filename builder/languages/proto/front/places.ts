// protobufjs says what a file declares, but not where. Its tokens are grouped into statements here, to give the places.
import protobuf from 'protobufjs';
import type { SourceText } from '../../../syntax/syntax.ts';

export interface Token {
  text: string;
  at: number;
}

export interface Statement {
  /** The tokens before its `;` or `{`. A string is its opening quote. */
  head: Token[];
  name: Token;
  /** The offsets of the mark that ends its head, and of the one that ends it all. */
  headEnd: number;
  end: number;
}

const NAMED_SECOND = new Set(['package', 'message', 'enum', 'service', 'rpc', 'import']);
/** The fields within these belong to what lies around them. */
const TRANSPARENT = new Set(['oneof', 'extend']);

function* tokensOf(source: SourceText): Iterable<Token> {
  const tokens = protobuf.tokenize(source.text, false);
  let [from, line] = [0, 1];
  for (let text = tokens.next(); text !== null; text = tokens.next()) {
    for (; line < tokens.line; line++) from = source.text.indexOf('\n', from) + 1 || from;
    const at = Math.max(from, source.text.indexOf(text, from));
    line = source.lineAt(at);
    from = at + text.length;
    yield { text, at };
    if (text === '"' || text === "'") {
      tokens.next();
      tokens.next();
    }
  }
}

function nameIn(head: readonly Token[]): Token | undefined {
  const [first, second] = head;
  const equals = head.findIndex(({ text }) => text === '=');
  if (first?.text === 'option' && equals !== 1) return undefined;
  if (equals > 0) return head[equals - 1];
  const skipped = first?.text === 'export' || first?.text === 'local' ? 1 : 0;
  return NAMED_SECOND.has(head[skipped]?.text ?? '') ? (skipped ? head[2] : second) : undefined;
}

/** The statements that declare something, by their dotted names within the file, and the `package` and `import`s. */
export function statementsOf(source: SourceText): { named: Map<string, Statement>; top: Statement[] } {
  const [named, top] = [new Map<string, Statement>(), [] as Statement[]];
  const open: { prefix: string; statement?: Statement }[] = [];
  let head: Token[] = [];
  let brackets = 0;
  for (const token of tokensOf(source)) {
    const { text, at } = token;
    brackets += text === '[' ? 1 : text === ']' ? -1 : 0;
    if (brackets > 0 || !';{}'.includes(text)) {
      head.push(token);
      continue;
    }
    const prefix = open.at(-1)?.prefix ?? '';
    const [keyword, name] = [head[0]?.text ?? '', nameIn(head)];
    const statement = name && { head, name, headEnd: at, end: at };
    if (statement && open.length === 0 && (keyword === 'package' || keyword === 'import')) top.push(statement);
    else if (statement && !named.has(prefix + name.text)) named.set(prefix + name.text, statement);
    if (text === '{') open.push({ prefix: TRANSPARENT.has(keyword) ? prefix : `${prefix}${name?.text}.`, statement });
    const closed = text === '}' ? open.pop()?.statement : undefined;
    if (closed) closed.end = at;
    head = [];
  }
  return { named, top };
}
