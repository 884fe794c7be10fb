// Parses Go's text/template syntax.
import { type FileLine, Scalar } from '../../values/value.ts';

export type Term =
  | { type: 'literal'; value: Scalar | null }
  | { type: 'function'; name: string }
  | { type: 'chain'; start: string | Pipeline; fields: string[] };

export interface Pipeline {
  variables: string[];
  assigns: boolean;
  commands: Term[][];
  at: FileLine;
  written: string;
}

export type Node =
  | { type: 'text'; lines: Scalar[] }
  | { type: 'print'; pipeline: Pipeline }
  | { type: 'if' | 'with' | 'range'; pipeline: Pipeline; body: Node[]; otherwise: Node[] }
  | { type: 'break' | 'continue' };

interface Action {
  tokens: string[];
  at: FileLine;
  written: string;
}

const FIELDS = String.raw`(?:\.[\p{L}_][\p{L}\d_]*)`;
const TOKEN = new RegExp(
  String.raw`\s+-\}\}|\s*(?:\}\}|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|\x60[^\x60]*\x60|'(?:\\.|[^'\\])+'|:=|[=|,(]|\)${FIELDS}*|[-+]?\.?\d[\w.]*|\$\w*${FIELDS}*|${FIELDS}+|\.|[A-Za-z_]\w*)`,
  'uy',
);

function* scan(text: string, start: FileLine): Generator<Node | Action> {
  let [offset, line] = [0, start.line];
  const advance = (to: number): FileLine => {
    for (; offset < to; offset++) if (text[offset] === '\n') line++;
    return { file: start.file, line };
  };
  for (let trims = false; offset < text.length; ) {
    const found = text.indexOf('{{', offset);
    const open = found < 0 ? text.length : found;
    const trimsBefore = /^\{\{-\s/.test(text.slice(open, open + 4));
    const raw = text.slice(offset, open);
    const kept = trims ? raw.trimStart() : raw;
    const first = advance(open - kept.length);
    const lines = (trimsBefore ? kept.trimEnd() : kept).match(/[^\n]*\n|[^\n]+/g);
    const located = (one: string, i: number): Scalar => new Scalar(one, 'string', { ...first, line: first.line + i });
    if (lines) yield { type: 'text', lines: lines.map(located) };
    if (found < 0) return;
    const at = advance(open);
    const tokens: string[] = [];
    let end = open + (trimsBefore ? 3 : 2);
    for (let isOpen = true; isOpen; ) {
      TOKEN.lastIndex = end;
      const token = TOKEN.exec(text)?.[0].trim();
      if (token === undefined) throw new Error(`not a valid template at line ${at.line}`);
      end = TOKEN.lastIndex;
      trims = token === '-}}';
      isOpen = !trims && token !== '}}';
      if (isOpen && !token.startsWith('/*')) tokens.push(token);
    }
    advance(end);
    if (tokens.length > 0) yield { tokens, at, written: text.slice(open, end).replace(/\s+/g, ' ') };
  }
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

function unquote(token: string): string {
  const inner = token.slice(1, -1);
  if (token.startsWith('`')) return inner;
  return inner.replace(/\\(?:[ux]((?<=u)[\da-f]{4}|[\da-f]{2})|(.))/gi, (_, hex: string | undefined, char: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[char] ?? char),
  );
}

function termOf(token: string, at: FileLine): Term {
  if (/^["'`]/.test(token)) return { type: 'literal', value: new Scalar(unquote(token), 'string', at) };
  if (/^[-+]?\.?\d/.test(token)) return { type: 'literal', value: new Scalar(token, 'number', at) };
  if (token === 'true' || token === 'false') return { type: 'literal', value: new Scalar(token, 'boolean') };
  if (token === 'nil') return { type: 'literal', value: null };
  if (/^\w/.test(token)) return { type: 'function', name: token };
  if (!/^[$.]/.test(token)) throw new Error(`not a valid template at line ${at.line}`);
  const [start, ...fields] = token.split('.');
  return { type: 'chain', start: start || '.', fields: fields.filter(Boolean) };
}

/** Takes tokens up to the end of the action, or a closing bracket. */
function pipelineOf(action: Action): Pipeline {
  const { tokens, at, written } = action;
  const sign = tokens[1] === ',' ? 3 : 1;
  const declares = tokens[sign] === ':=' || tokens[sign] === '=';
  const assigns = declares && tokens[sign] === '=';
  const variables = declares ? tokens.splice(0, sign + 1).filter((token) => token.startsWith('$')) : [];
  const commands: Term[][] = [[]];
  while (tokens.length > 0 && !tokens[0]?.startsWith(')')) {
    const token = tokens.shift() ?? '';
    if (token === '|') commands.push([]);
    else if (token !== '(') commands.at(-1)?.push(termOf(token, at));
    else
      commands
        .at(-1)
        ?.push({ type: 'chain', start: pipelineOf(action), fields: tokens.shift()?.split('.').slice(1) ?? [] });
  }
  return { variables, assigns, commands: commands.filter((command) => command.length > 0), at, written };
}

class Parser {
  constructor(
    private readonly items: Iterator<Node | Action>,
    private readonly defined: Map<string, Node[]>,
  ) {}

  /** Nodes up to an `else` or `end`, which comes back with them. */
  list(): { nodes: Node[]; closer?: Action } {
    const nodes: Node[] = [];
    for (let next = this.items.next(); !next.done; next = this.items.next()) {
      const item = next.value;
      if ('type' in item) nodes.push(item);
      else if (item.tokens[0] === 'end' || item.tokens[0] === 'else') return { nodes, closer: item };
      else nodes.push(...this.action(item));
    }
    return { nodes };
  }

  private closed(opener: Action): { nodes: Node[]; closer: Action } {
    const { nodes, closer } = this.list();
    if (!closer) throw new Error(`the block at line ${opener.at.line} has no end`);
    return { nodes, closer };
  }

  private action(action: Action): Node[] {
    const [word, ...rest] = action.tokens;
    if (word === 'break' || word === 'continue') return [{ type: word }];
    if (word === 'define' || word === 'block') this.defined.set(unquote(rest[0] ?? ''), this.closed(action).nodes);
    if (word === 'define') return [];
    if (word === 'template' || word === 'block') {
      const tokens = ['include', rest[0] ?? '""', '(', ...rest.slice(1), ')'];
      return [{ type: 'print', pipeline: pipelineOf({ ...action, tokens }) }];
    }
    if (word !== 'if' && word !== 'with' && word !== 'range') return [{ type: 'print', pipeline: pipelineOf(action) }];
    const pipeline = pipelineOf({ ...action, tokens: rest });
    const { nodes: body, closer } = this.closed(action);
    const [ending, ...chained] = closer.tokens;
    if (ending === 'end') return [{ type: word, pipeline, body, otherwise: [] }];
    const otherwise = chained.length > 0 ? this.action({ ...closer, tokens: chained }) : this.closed(action).nodes;
    return [{ type: word, pipeline, body, otherwise }];
  }
}

export interface Template {
  nodes: Node[];
  defined: Map<string, Node[]>;
}

export function parseTemplate(text: string, start: FileLine): Template {
  const defined = new Map<string, Node[]>();
  const { nodes, closer } = new Parser(scan(text.replaceAll('\r\n', '\n'), start), defined).list();
  if (closer) throw new Error(`line ${closer.at.line} closes no block`);
  return { nodes, defined };
}
