// Reads a style sheet into its rules, custom properties and imports.
import { docOf, FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import { type DeclId, type Extra, type FileFacts, NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import { type Parsed, SourceText, type Syntax } from '../../../syntax/syntax.ts';
import type { Selector } from './vocabulary.ts';

const MARKS = /[.#](?:\\[\da-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+/gi;
const IMPORT = /^@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s);]+))/i;
const MAX_SELECTORS = 200;

const unescaped = (mark: string): string =>
  mark.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, hex?: string, char = '') =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : char,
  );

/**
 * Reduces a selector to its classes and ids. Those in brackets, as in `:not(.a)`, need not be in the page, and are
 * dropped.
 */
function selectorOf(written: string, outer: Selector): Selector {
  let text = written;
  for (let last = ''; last !== text; )
    [last, text] = [text, text.replace(/(?<!\\)(?:\([^()]*\)|\[[^[\]]*\])|\/\*.*?\*\//gs, '')];
  const compounds = text.split(/(?<!\\[\da-f]{0,6})[\s>+~]+/i).map((compound) => {
    return [...(compound.includes('&') ? outer[1] : []), ...(compound.match(MARKS) ?? []).map(unescaped)];
  });
  return [[...new Set([...outer[0], ...compounds.flat()])], compounds.findLast((marks) => marks.length) ?? outer[1]];
}

/** Adds a style sheet to a file: the whole of it, or a `style` element that starts at `offset`. */
export class Sheet {
  constructor(
    private readonly file: FactsBuilder,
    private readonly source: SourceText,
    private readonly offset = 0,
  ) {}

  /** For each class, the first rule whose selector is that class alone. A CSS module exports these. */
  readonly classes = new Map<string, DeclId>();
  private properties: ScopeId = NONE;

  read(root: Syntax): void {
    this.properties = this.file.scope(NONE);
    const pending: [Syntax, DeclId, Selector[]][] = [[root, this.file.module, [[[], []]]]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      let [node, owner, selectors] = next;
      if (node.type === 'rule_set') [owner, selectors] = this.rule(node, owner, selectors);
      else if (node.type === 'import_statement') this.imports(node);
      else if (node.type === 'declaration') this.property(node, owner);
      else if (node.type === 'call_expression') this.variable(node, owner);
      for (const child of node.children.toReversed())
        if (child.type !== 'selectors') pending.push([child, owner, selectors]);
    }
  }

  private span({ start, end }: Syntax): { at: number; line: number; endLine: number } {
    const at = start + this.offset;
    return { at, line: this.source.lineAt(at), endLine: this.source.lineAt(Math.max(at, end + this.offset - 1)) };
  }

  private rule(node: Syntax, parent: DeclId, outer: readonly Selector[]): [DeclId, Selector[]] {
    const parts = node.child('selectors')?.children ?? [];
    const written = parts.filter(({ type }) => type !== 'comment').map(({ text }) => text);
    const selectors = outer.flatMap((above) => written.map((text) => selectorOf(text, above))).slice(0, MAX_SELECTORS);
    const name = signatureOf(written.join(', '));
    if (!name) return [parent, [...outer]];
    const { previous } = node;
    const doc = previous?.type === 'comment' && previous.endLine >= node.line - 1 ? docOf(previous.text) : undefined;
    const extra: Extra = { selectors: selectors.filter(([, subject]) => subject.length) };
    const id = this.file.declare({ kind: 'variable', name, parent, label: 'Rule', doc, extra, ...this.span(node) });
    for (const text of written) {
      if (parent === this.file.module && /^\.[\w-]+$/.test(text) && !this.classes.has(text.slice(1)))
        this.classes.set(text.slice(1), id);
    }
    return [id, selectors];
  }

  private imports(node: Syntax): void {
    const address = IMPORT.exec(node.text)?.slice(1).find(Boolean);
    const { line, at } = this.span(node);
    if (address) this.file.site('IMPORTS', this.file.import(address), this.file.module, line, at, address);
  }

  private property(node: Syntax, parent: DeclId): void {
    const name = node.child('property_name')?.text;
    if (!name?.startsWith('--')) return;
    const head = { label: 'CustomProperty', signature: signatureOf(node.text), ...this.span(node) };
    this.file.define(this.properties, { kind: 'variable', name, parent, ...head });
  }

  private variable(node: Syntax, owner: DeclId): void {
    const name = /^var\(\s*(--[\w-]+)/.exec(node.text.slice(0, 200))?.[1];
    const { line, at } = this.span(node);
    if (name) this.file.site('REFERENCES', this.file.name(this.properties, name), owner, line, at, name);
  }
}

/** Blanks media queries, which add nothing to the graph, since the grammar fails on ranges such as `(width < 40em)`. */
const withoutQueries = (text: string): string =>
  text.replace(/(?<=@media\s)[^{};]{1,500}(?=\{)/g, (query) => 'a'.padEnd(query.length));

export function sheetFacts(text: string, parse: (text: string, original: string) => Parsed): FileFacts {
  const [file, { root, error }] = [new FactsBuilder(text), parse(withoutQueries(text), text)];
  const sheet = new Sheet(file, new SourceText(text));
  sheet.read(root);
  file.bind(file.top, 'default', file.ref(file.module), Space.value);
  for (const [name, id] of sheet.classes) if (name !== 'default') file.bind(file.top, name, file.ref(id), Space.value);
  return { ...file.facts, partial: error };
}
