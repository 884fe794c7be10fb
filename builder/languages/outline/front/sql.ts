// Finds the CREATE statements of an SQL file. Dialects differ too much for one grammar, and a dump's rows would be costly
// to parse, so this only cuts the text into statements: in one pass, past comments, strings and the rows of a COPY.
import type { FrontEnd } from '../../../link/api.ts';
import { type Found, factsOf, type Range } from './outline.ts';

const LABELS: Record<string, string> = {
  table: 'Table',
  view: 'View',
  index: 'Index',
  sequence: 'Sequence',
  trigger: 'Trigger',
  type: 'Type',
  domain: 'Type',
  function: 'Function',
  procedure: 'Function',
  proc: 'Function',
};

const PART = '"[^"\\n]+"|`[^`\\n]+`|\\[[^\\]\\n]+\\]|[\\p{L}_][\\p{L}\\p{N}_$]*';
const MODIFIER =
  'or|replace|alter|global|local|temp|temporary|unlogged|virtual|foreign|external|transient|materialized|recursive|' +
  'unique|fulltext|spatial|clustered|nonclustered|constraint|force|sql|security|invoker|(?:definer|algorithm)(?:\\s*=\\s*\\S+)?';
const CREATE = new RegExp(
  `^create\\s+(?:(?:${MODIFIER})\\s+)*(${Object.keys(LABELS).join('|')})\\s+(?:concurrently\\s+)?` +
    `(?:if\\s+not\\s+exists\\s+)?(?!(?:on|if|concurrently)\\s)((?:(?:${PART})\\.)*(?:${PART}))(?![\\w$.{])`,
  'iu',
);
/** A statement's name and signature lie within this many characters of its start. */
const HEAD = 1_200;

/** What opens a comment or a quotation, ends a statement, or opens or closes a block. */
const MARKS =
  /--|\/\*|['"`;]|(?<![\w$])\$\w*\$|^[ \t]*(?:#|(?:go|\/)[ \t]*\r?$|delimiter[ \t]+\S+|create\b)|\b(?:begin|case|end)\b/gim;
/** MySQL's strings may hold `\'`. In the other dialects a backslash is a character like any other. */
const MYSQL = /\bengine\s*=|\bauto_increment\b|\binto\s+`|\/\*!\d/i;
const NO_BLOCK = /^(?:begin\s*(?:;|tran|work\b)|end\s+(?:if|loop|while|repeat)\b)/i;

type Statement = Range & { doc: string };

class Statements {
  readonly all: Statement[] = [];
  private readonly hasEscapes: boolean;
  /** The offset up to which the text is read. */
  private at = 0;
  /** Where the open statement starts, if one is open. */
  private start: number | undefined;
  private comments: string[] = [];
  /** How many blocks are open in a routine, whose own statements end with semicolons too. */
  private depth = 0;
  private isRoutine = false;
  /** What MySQL's DELIMITER put in place of the semicolon. */
  private delimiter = ';';

  constructor(private readonly text: string) {
    this.hasEscapes = MYSQL.test(text);
    const marks = new RegExp(MARKS);
    for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
      this.pass(mark.index);
      if (this.at <= mark.index)
        this.read(mark[0].trim().toLowerCase(), mark.index + mark[0].search(/\S/), marks.lastIndex);
      marks.lastIndex = this.at;
    }
    this.pass(text.length);
    this.close(text.length);
  }

  /** Reads the plain text up to an offset. */
  private pass(to: number): void {
    const plain = this.text.slice(this.at, to);
    if (this.start === undefined && /\n\s*\n/.test(plain)) this.comments = [];
    if (this.start === undefined && /\S/.test(plain)) this.start = this.at + plain.search(/\S/);
    const found = this.delimiter === ';' ? -1 : plain.indexOf(this.delimiter);
    if (found >= 0) this.close(this.at + found);
    this.at = to;
  }

  private read(mark: string, from: number, to: number): void {
    const { text } = this;
    this.at = to;
    if (mark === '--' || mark === '/*' || mark === '#') {
      this.at = this.after(mark === '/*' ? '*/' : '\n', to);
      const endsLine = /\S[ \t]*$/.test(text.slice(Math.max(0, from - 80), from));
      if (this.start === undefined && !endsLine)
        this.comments.push(
          text
            .slice(to, this.at)
            .replace(/^[-*]+|\*\/$/g, '')
            .trim(),
        );
      if (mark !== '/*' && text[this.at - 1] === '\n') this.at--;
    } else if (mark === 'go' || mark === '/' || mark === this.delimiter.replace(';', '')) this.close(from);
    else if (mark.startsWith('delimiter')) {
      if (this.start === undefined) this.delimiter = mark.replace(/^delimiter\s+/, '');
    } else if (mark === ';') {
      if (this.depth === 0 && this.delimiter === ';') this.endStatement(to);
    } else if (mark === 'create') {
      // A statement needs no semicolon in T-SQL.
      if (this.depth > 0) return;
      if (this.start !== undefined) this.close(from);
      this.start = from;
      this.isRoutine = /^(?:function|proc|trigger)/i.test(CREATE.exec(text.slice(from, from + HEAD))?.[1] ?? '');
    } else {
      this.start ??= from;
      if (/^[a-z]/.test(mark)) this.block(mark, from);
      else this.at = mark === "'" ? this.afterString(from) : this.after(text.slice(from, to), to);
    }
  }

  private block(word: string, from: number): void {
    const ahead = this.text.slice(from, from + 40);
    if (!this.isRoutine || NO_BLOCK.test(ahead)) return;
    this.depth = Math.max(0, this.depth + (word === 'end' ? -1 : 1));
    this.at = from + (/^end\s+case\b/i.exec(ahead)?.[0] ?? word).length;
  }

  private endStatement(end: number): void {
    const isCopy = /^copy\s[^;]*\sfrom\s+stdin\b/i.test(this.text.slice(this.start ?? end, end));
    this.close(end);
    if (isCopy) this.at = this.after('\n\\.', end);
  }

  private after(closer: string, from: number): number {
    const found = this.text.indexOf(closer, from);
    return found < 0 ? this.text.length : found + closer.length;
  }

  private afterString(quote: number): number {
    const { text } = this;
    if (!this.hasEscapes && !/\We$/i.test(text.slice(quote - 2, quote))) return this.after("'", quote + 1);
    let at = quote + 1;
    while (at < text.length && text[at] !== "'") at += text[at] === '\\' ? 2 : 1;
    return Math.min(at + 1, text.length);
  }

  private close(end: number): void {
    const { start, text } = this;
    if (start !== undefined && text.slice(start, start + 6).toLowerCase() === 'create')
      this.all.push({ start, end: start + text.slice(start, end).trimEnd().length, doc: this.comments.join('\n') });
    [this.start, this.comments, this.depth, this.isRoutine] = [undefined, [], 0, false];
  }
}

function foundIn(text: string, statement: Statement): Found[] {
  const first = text.slice(statement.start, Math.min(statement.end, statement.start + HEAD));
  const [written, kind = '', qualified = ''] = CREATE.exec(first) ?? [];
  if (!written) return [];
  const names = (qualified.match(new RegExp(PART, 'gu')) ?? []).map((part) => part.replace(/^["`[]|["`\]]$/g, ''));
  const label = LABELS[kind.toLowerCase()];
  const body = label === 'Table' || label === 'Type' ? /;\s*$/ : /\s(?:as|is|begin)\s[\s\S]*|;\s*$/i;
  const head = written + first.slice(written.length).replace(/--.*/g, '').replace(body, '');
  return [{ ...statement, label, names, at: statement.start + written.lastIndexOf(names.at(-1) ?? ''), head }];
}

const frontEnd: FrontEnd = (text) =>
  factsOf(
    text,
    new Statements(text).all.flatMap((statement) => foundIn(text, statement)),
  );

export const loadFrontEnd = async (): Promise<FrontEnd> => frontEnd;
