// Cuts the C# out of a Razor file, much as Razor's compiler does, and keeps where each character came from:
//
//     @foreach (var loaf in Model.Loaves) { <li>@loaf.Name</li> }
//
// becomes `foreach (var loaf in Model.Loaves) { _ = loaf.Name; }`.
import { words } from '../../syntax/words.ts';

/** C# text, with each character's offset in the template, or -1. */
export class Code {
  text = '';
  readonly origins: number[] = [];

  constructor(private readonly source: string) {}

  write(text: string): this {
    this.text += text;
    for (let i = 0; i < text.length; i++) this.origins.push(-1);
    return this;
  }

  copy(start: number, end: number): this {
    this.text += this.source.slice(start, end);
    for (let at = start; at < Math.min(end, this.source.length); at++) this.origins.push(at);
    return this;
  }
}

/** A line such as `@model Cart`, with the span of what follows its name. */
export interface Directive {
  name: string;
  start: number;
  end: number;
}

/** Finds a component of the tree by its tag, and gives the declared type of each of its parameters. */
export type Components = (tag: string) => ((parameter: string) => string | undefined) | undefined;

const DIRECTIVES = words(`page model using inject inherits implements namespace layout attribute typeparam rendermode
  addTagHelper removeTagHelper tagHelperPrefix preservewhitespace`);
const STATEMENTS = words('if for foreach while switch using lock try do');
const VOID = words('area base br col embed hr img input link meta source track wbr');
/** Attributes whose value is C# even with no `@`, and those that ASP.NET's own components take as C#. */
const CODE_ATTRIBUTE = /^@(?:on\w+|ref|key|attributes|bind(?:-\w+)?(?::(?:get|set|after))?)$/;
const CODE_PARAMETER = /^(?:Model|EditContext|For|Items|ItemsProvider|On[A-Z]\w+)$/;
const LITERAL =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|(?:\$?@|@\$)"(?:[^"]|"")*"|\$"(?:\\.|\{[^{}\n]*\}|[^"\\\n])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^']{0,8}|[^'\\\n])'/y;
const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/uy;
const MAX_NESTING = 200;

export class RazorFile {
  readonly body: Code;
  readonly members: Code;
  readonly directives: Directive[] = [];
  private out: Code;
  private at = 0;
  private depth = 0;
  private model = '';

  constructor(
    private readonly text: string,
    private readonly components: Components,
  ) {
    this.body = this.out = new Code(text);
    this.members = new Code(text);
    this.markup();
  }

  private ahead(pattern: RegExp, at = this.at): string {
    pattern.lastIndex = at;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  private skipPast(mark: string): void {
    const found = this.text.indexOf(mark, this.at);
    this.at = found < 0 ? this.text.length : found + mark.length;
  }

  private copy(length: number): void {
    this.out.copy(this.at, this.at + length);
    this.at += length;
  }

  /** The offset after the bracket that closes the one at `start`. */
  private closed(start: number): number {
    let [at, depth] = [start, 0];
    do {
      const char = this.text.charAt(at);
      depth += '([{'.includes(char) ? 1 : ')]}'.includes(char) ? -1 : 0;
      at += this.ahead(LITERAL, at).length || 1;
    } while (depth > 0 && at < this.text.length);
    return at;
  }

  /** Reads markup to the end of the file or, given `single`, of the element that starts here. */
  private markup(single?: string): void {
    for (let open = 0; this.at < this.text.length; ) {
      const tag = this.ahead(/<\/?!?[A-Za-z][\w.:-]*/y);
      const name = tag.replace(/^<\/?/, '');
      if (tag.startsWith('</')) {
        this.skipPast('>');
        if (name === single) open--;
      } else if (tag) {
        if (this.startTag(name) && name === single) open++;
      } else if (this.text[this.at] === '@') this.transition();
      else this.at += this.ahead(/.[^@<]*/sy).length;
      if (single && open <= 0) return;
    }
  }

  /** Reads a start tag, and returns whether an end tag must follow. */
  private startTag(tag: string): boolean {
    const parameters = this.components(tag.slice(tag.lastIndexOf('.') + 1));
    const start = this.at + 1;
    const given: [number, number][] = [];
    this.at = start + tag.length;
    while (this.at < this.text.length && !this.ahead(/\s*(?:\/?>|<)/y)) {
      this.at += this.ahead(/\s*/y).length;
      const written = this.ahead(/@?[\w:.-]+\s*=\s*/y);
      const name = written.replace(/\s*=\s*$/, '');
      const parameter = name.replace(/^@bind-/, '');
      const type = /^\w+$/.test(parameter) ? parameters?.(parameter) : undefined;
      if (type) given.push([this.at + name.length - parameter.length, this.at + name.length]);
      const takesCode = type ? !/^(?:string|object)\??$/i.test(type) : /^[A-Z]/.test(tag) && CODE_PARAMETER.test(name);
      this.at += written.length;
      if (written) this.attribute(name, takesCode || CODE_ATTRIBUTE.test(name));
      else if (this.ahead(/@(?!\w+:)/y)) this.transition();
      else this.at += this.ahead(/.[\w:-]*/sy).length;
    }
    if (parameters) {
      this.out
        .write('_ = new ')
        .copy(start, start + tag.length)
        .write('() {');
      for (const span of given) this.out.copy(...span).write(' = default, ');
      this.out.write('};\n');
    }
    const end = this.ahead(/\s*\/?>/y);
    this.at += end.length;
    return !end.endsWith('/>') && !VOID.has(tag);
  }

  private attribute(name: string, isCode: boolean): void {
    const quote = this.ahead(/["']/y);
    const ends = (at: number): boolean =>
      at >= this.text.length || (quote ? this.text[at] === quote : /[\s>]/.test(this.text.charAt(at)));
    this.at += quote.length;
    const isPath = /^asp-(?:validation-)?for$/.test(name);
    if (name === 'Context') this.out.write(`dynamic ${this.ahead(NAME) || '_'};\n`);
    else if ((isCode || isPath) && !ends(this.at) && !(isPath && this.ahead(/@/y))) {
      const start = this.at + this.ahead(/@/y).length;
      for (this.at = start; !ends(this.at); ) this.at = this.ahead(/[([{]/y) ? this.closed(this.at) : this.at + 1;
      if (/^@(?:ref|bind(?:-\w+)?)$/.test(name)) this.out.copy(start, this.at).write(' = default;\n');
      if (name !== '@ref')
        this.out
          .write(isPath ? '_ = Model.' : '_ = ')
          .copy(start, this.at)
          .write(';\n');
    }
    while (!ends(this.at)) {
      if (this.text[this.at] === '@') this.transition();
      else this.at++;
    }
    this.at += quote.length;
  }

  /** Reads what follows an `@` in markup. */
  private transition(): void {
    const isAddress = /[\p{L}\d]/u.test(this.text.charAt(this.at - 1));
    const next = this.text[++this.at];
    const word = this.ahead(NAME);
    if (next === '*') this.skipPast('*@');
    else if (next === '@') this.at++;
    else if (next === '(') this.expression(this.closed(this.at));
    else if (next === '{') this.block();
    else if (isAddress || !word) return;
    else if (this.ahead(/(?:code|functions)\s*\{/y)) {
      const outer = this.out;
      this.out = this.members;
      this.at = this.text.indexOf('{', this.at);
      this.block();
      this.out = outer;
    } else if (DIRECTIVES.has(word) && this.ahead(/\w+(?![ \t]*\()(?=\s|$)/y) && this.startsLine()) {
      const start = this.at + this.ahead(/\w+[ \t]*/y).length;
      this.at = start + this.ahead(/[^\r\n;]*/y, start).trimEnd().length;
      this.directives.push({ name: word, start, end: this.at });
      if (word === 'model') this.model = this.text.slice(start, this.at);
    } else if (STATEMENTS.has(word)) this.statement();
    else if (this.ahead(/section\s+\w+\s*\{/y)) this.skipPast('{');
    else {
      let end = this.at + this.ahead(/await\s+(?=\w)/y).length;
      for (end += this.ahead(NAME, end).length; ; ) {
        const member = this.ahead(/[?!]?\.[\p{ID_Start}_]\p{ID_Continue}*/uy, end);
        const bracket = this.ahead(/[?!]?[([]/y, end);
        if (!member && !bracket) break;
        end = member ? end + member.length : this.closed(end + bracket.length - 1);
      }
      this.expression(end);
    }
  }

  private startsLine(): boolean {
    return !!this.ahead(/(?<=^[ \t]*@)\w/my);
  }

  private expression(end: number): void {
    this.out.write('_ = ');
    // The HTML helpers give their lambda the model, which the lambda is here made to declare.
    const head = this.ahead(/Html\.\w+For\(\s*(?=\w+\s*=>)/y);
    if (head && this.model) {
      this.copy(head.length);
      this.out.write(`(${this.model} `);
      this.copy(this.ahead(/\w+/y).length);
      this.out.write(')');
    }
    this.copy(end - this.at);
    this.out.write(';\n');
  }

  private statement(): void {
    const isLoop = !!this.ahead(/do\b/y);
    for (let head = this.ahead(/\w+\s*/y); head; head = this.ahead(/\s*(?:else\s+if|else|catch|finally)\s*(?=[({])/y)) {
      this.copy(head.length);
      if (this.text[this.at] === '(') this.copy(this.closed(this.at) - this.at);
      this.at += this.ahead(/\s*/y).length;
      this.out.write(' {\n');
      if (this.text[this.at] === '{') this.block();
      this.out.write('}\n');
    }
    const last = isLoop ? this.ahead(/\s*while\s*(?=\()/y) : '';
    if (last) this.copy(this.closed(this.at + last.length) - this.at);
    if (last) this.out.write(';\n');
  }

  /** Reads the C# between two braces, in which a statement may be markup. The braces are left out. */
  private block(): void {
    this.at++;
    if (++this.depth > MAX_NESTING) this.at = this.text.length;
    for (let [open, last] = [1, '{']; this.at < this.text.length; ) {
      const char = this.text.charAt(this.at);
      const tag = char === '@' || '{};:'.includes(last) ? this.ahead(/@?<[A-Za-z][\w.:-]*/y) : '';
      const literal = this.ahead(LITERAL);
      if (char === '}' && --open === 0) break;
      if (char === '{') open++;
      if (literal) {
        this.copy(literal.length);
        if (char !== '/') last = '"';
      } else if (tag) {
        this.at += char === '@' ? 1 : 0;
        this.out.write(char === '@' ? '() => {' : '{');
        this.markup(tag.replace(/^@?</, ''));
        this.out.write('}\n');
      } else if (this.ahead(/<!--/y)) this.skipPast('-->');
      else if (this.ahead(/@:/y)) {
        for (this.at += 2; this.ahead(/./y); ) {
          if (this.text[this.at] === '@') this.transition();
          else this.at++;
        }
      } else if (char === '@' && ('{};:'.includes(last) || this.ahead(/@\*/y))) this.transition();
      else {
        this.copy(1);
        if (/\S/.test(char)) last = char;
      }
    }
    this.at++;
    this.depth--;
    this.out.write('\n');
  }
}
