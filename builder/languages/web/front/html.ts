// Reads a page into its elements that have ids, the classes that it uses, and its links, scripts and style sheets.
import { FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import type { DeclId, FileFacts, SiteKind, TermId } from '../../../facts/facts.ts';
import { type Parsed, SourceText, type Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { Sheet } from './css.ts';
import { MARK } from './vocabulary.ts';

/** Matches the placeholders of template engines, whose values the source does not state. */
const PLACEHOLDER = /\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|<\?.*?\?>|\$\{.*?\}/gs;
const UNSTATED = /[{}<>\0]/;
const ID_ATTRIBUTES = words('for form list headers popovertarget aria-labelledby aria-describedby aria-controls');

function attributesOf(tag: Syntax): Map<string, Syntax> {
  const attributes = new Map<string, Syntax>();
  for (const attribute of tag.children.toReversed()) {
    const value = (attribute.child('quoted_attribute_value') ?? attribute).child('attribute_value');
    if (value) attributes.set(attribute.child('attribute_name')?.text.toLowerCase() ?? '', value);
  }
  return attributes;
}

function linkOf(tag: string, attributes: Map<string, Syntax>): [SiteKind, Syntax | undefined] {
  if (tag === 'script') return ['IMPORTS', attributes.get('src')];
  if (tag === 'link' && /\b(?:stylesheet|modulepreload)\b/i.test(attributes.get('rel')?.text ?? ''))
    return ['IMPORTS', attributes.get('href')];
  return ['REFERENCES', attributes.get(tag === 'iframe' ? 'src' : tag === 'form' ? 'action' : 'href')];
}

export class Page extends FactsBuilder {
  private readonly source: SourceText;

  constructor(
    text: string,
    private readonly parseCss: (text: string) => Parsed,
  ) {
    super(text);
    this.source = new SourceText(text);
  }

  read(root: Syntax): FileFacts {
    const pending: [Syntax, DeclId][] = [[root, this.module]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, outer] = next;
      const tag = node.child('start_tag') ?? node.child('self_closing_tag');
      const owner = tag ? this.element(node, tag, outer) : outer;
      const style = node.type === 'style_element' ? node.child('raw_text') : undefined;
      if (style) new Sheet(this, this.source, style.start).read(this.parseCss(style.text).root);
      for (const child of node.children.toReversed()) if (child !== tag) pending.push([child, owner]);
    }
    return this.facts;
  }

  /**
   * Reads a start tag. Returns the declaration that owns the element's content: the element itself, if it has an id.
   */
  private element(node: Syntax, tag: Syntax, outer: DeclId): DeclId {
    const [name, attributes] = [tag.child('tag_name')?.text.toLowerCase() ?? '', attributesOf(tag)];
    const id = attributes.get('id') ?? (name === 'a' ? attributes.get('name') : undefined);
    let owner = outer;
    if (id && !UNSTATED.test(id.text)) {
      // The parser gives an element with no end tag all the space up to the next.
      const endLine = (node.children.at(-1) ?? node).endLine;
      const span = { at: id.start, line: id.line, startLine: node.line, endLine, signature: signatureOf(tag.text) };
      owner = this.define(this.top, { kind: 'variable', name: id.text, parent: outer, label: 'Element', ...span });
    }
    for (const [attribute, value] of attributes) {
      if (attribute === 'class' || attribute === 'id') {
        const sign = attribute === 'id' ? '#' : '.';
        this.eachWord(value, owner, sign, (word) => this.term(['op', MARK, [], sign + word]));
      } else if (ID_ATTRIBUTES.has(attribute)) this.eachWord(value, owner, '#', (word) => this.name(this.top, word));
    }
    const [kind, address] = linkOf(name, attributes);
    if (name === 'base' && address) this.decl(this.module).extra = { base: address.text };
    else if (address && !UNSTATED.test(address.text) && address.text !== '#') {
      this.site(kind, this.import(address.text.trim()), owner, address.line, address.start, address.text);
    }
    return owner;
  }

  private eachWord({ text, start }: Syntax, owner: DeclId, sign: string, termOf: (word: string) => TermId): void {
    const stated = text.replace(PLACEHOLDER, (filled) => '\0'.repeat(filled.length));
    for (const { 0: word, index } of stated.matchAll(/\S+/g)) {
      if (!UNSTATED.test(word))
        this.site('REFERENCES', termOf(word), owner, this.source.lineAt(start + index), start + index, sign + word);
    }
  }
}
