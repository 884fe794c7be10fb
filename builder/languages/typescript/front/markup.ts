import type { Span } from 'oxc-parser';

export interface Attribute {
  name: string;
  at: number;
  /** The value, without its quotes or braces. */
  value?: Span;
}

export interface Tag {
  name: string;
  at: number;
  attributes: Attribute[];
  /** The content of an element that holds no markup, such as a script. */
  raw?: Span;
}

export interface Markup {
  tags: Tag[];
  /** The expressions between braces, in text or in attributes. */
  braced: Span[];
}

const STRING_OR_BRACE = /"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|\/\*[\s\S]{0,2000}?\*\/|[{}]/g;

export const attributeOf = (text: string, { attributes }: Tag, name: string): string | undefined => {
  const found = attributes.find((each) => each.name === name);
  return found && (found.value ? text.slice(found.value.start, found.value.end) : '');
};

/**
 * Reads the tags and expressions of a Vue, Svelte or Astro file. An HTML parser cannot: an expression may hold `<`, `>`
 * and quotes anywhere. It builds no tree, and no text is an error to it.
 */
export class Scanner {
  readonly markup: Markup = { tags: [], braced: [] };
  /** How many `template` elements are open. In Vue, an element outside them is a block in some other language. */
  private templates = 0;

  constructor(
    private readonly text: string,
    private readonly isVue: boolean,
    private at = 0,
  ) {}

  scan(): Markup {
    const next = this.isVue ? /<!--|<\/template\b|<(?=[A-Za-z])|\{\{/g : /<!--|<(?=[A-Za-z])|\{/g;
    for (next.lastIndex = this.at; ; next.lastIndex = this.at) {
      const found = next.exec(this.text)?.[0];
      if (!found) return this.markup;
      this.at = next.lastIndex;
      if (found === '<') this.tag();
      else if (found === '{') this.braces();
      else if (found === '{{') this.markup.braced.push(this.upTo('}}'));
      else if (found === '<!--') this.upTo('-->');
      else this.templates--;
    }
  }

  private upTo(mark: string): Span {
    const [start, found] = [this.at, this.text.indexOf(mark, this.at)];
    const end = found < 0 ? this.text.length : found;
    this.at = end + mark.length;
    return { start, end };
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0] ?? '';
    this.at += taken.length;
    return taken;
  }

  /** Records an expression in braces. The scanner stands just after the opening brace. */
  private braces(): void {
    const start = this.at;
    STRING_OR_BRACE.lastIndex = start;
    for (let depth = 1; depth > 0; this.at = STRING_OR_BRACE.lastIndex) {
      const found = STRING_OR_BRACE.exec(this.text)?.[0];
      if (!found) STRING_OR_BRACE.lastIndex = this.text.length + 1;
      depth = found ? depth + Number(found === '{') - Number(found === '}') : 0;
    }
    this.markup.braced.push({ start, end: this.at - 1 });
  }

  private value(plain: boolean): Span | undefined {
    const quote = this.take(/["']/y);
    const start = this.at;
    if (quote && plain) return this.upTo(quote);
    if (!quote && !plain && this.take(/\{/y)) return void this.braces();
    if (!quote) return { start, end: start + this.take(/[^\s>]*/y).length };
    while (this.take(quote === '"' ? /[^"{]*\{/y : /[^'{]*\{/y)) this.braces();
    return { start, end: this.upTo(quote).end };
  }

  private tag(): void {
    const tag: Tag = { at: this.at, name: this.take(/[^\s/>]+/y), attributes: [] };
    const holdsCode = /^(?:script|style)$/.test(tag.name);
    let closed = false;
    for (;;) {
      closed = this.take(/[\s/]*/y).endsWith('/');
      if (this.at >= this.text.length || this.take(/>/y)) break;
      if (!this.isVue && this.take(/\{/y)) this.braces();
      else {
        const [at, name] = [this.at, this.take(/[^\s>][^\s=/>]*/y)];
        const value = this.take(/\s*=\s*/y) ? this.value(this.isVue || holdsCode) : undefined;
        tag.attributes.push({ name, at, value });
      }
    }
    this.markup.tags.push(tag);
    if (closed) return;
    const isTemplate = tag.name === 'template' && (attributeOf(this.text, tag, 'lang') ?? 'html') === 'html';
    const verbatim = tag.attributes.some(({ name }) => name === 'v-pre' || name === 'is:raw');
    if (holdsCode || verbatim || (this.isVue && this.templates <= 0 && !isTemplate))
      tag.raw = this.upTo(`</${tag.name}`);
    else if (isTemplate) this.templates++;
  }
}
