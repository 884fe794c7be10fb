import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
} from 'yaml';
import { commentsAround, spansByLine } from './lines.ts';
import { blank, isPlaceholder, type Span, shift } from './spans.ts';

const MENTION =
  /kind\\?["']?\s*:\s*(?:[!&]\S+\s+)?\\?["']? ?Secret(?:List)?\b|secretGenerator\\?["']?\s*:|path["']?: *["']?\/stringData/i;
/** In a program, what follows `data:` is code, and replacing it would break the graph. */
const NO_MANIFEST = /\.([cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|html?|lock)$/i;
/** In Markdown, a document also begins on each side of a code fence. */
const MARKDOWN_PARTS = /^(?=---(?:\s|$))|^(?=```)|^(?<=^```\w{0,20}\r?\n)/m;
const VALUE_KEYS = ['data', 'stringData', 'binaryData'];
/** Tools keep a copy of the whole object, values included, in these annotations. */
const COPIES = /last-applied|\/original$|\/applied$/;

/** Undefined for a document with errors, whose tree may have lost values. */
function soundDocument(text: string): Document | undefined {
  const document = parseDocument(text, { uniqueKeys: false, merge: false, prettyErrors: false });
  return document.errors.length ? undefined : document;
}

const itemsOf = (node: unknown): unknown[] => (isSeq(node) ? node.items : []);

/** Finds the secret values of one document that parses. */
class Finder {
  readonly spans: Span[] = [];
  private readonly seen = new Set<unknown>();

  constructor(
    private readonly text: string,
    private readonly document: Document,
  ) {
    visit(document, { Map: (_, map) => this.map(map), Scalar: (_, scalar) => this.embedded(scalar) });
  }

  private resolve(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.document) : node;
  }

  /** Every value that a key has in a map or in those merged into it. */
  private get(node: unknown, key: string, outer: unknown[] = []): unknown[] {
    const map = this.resolve(node);
    if (!isMap(map) || outer.includes(map)) return [];
    outer.push(map);
    return map.items.flatMap(({ key: name, value }) => {
      if (String(name) === key) return [this.resolve(value)];
      return String(name) === '<<' ? [value, ...itemsOf(value)].flatMap((base) => this.get(base, key, outer)) : [];
    });
  }

  /** A cluster refuses `kind: secret`, and its values are secret all the same. */
  private isKind(node: unknown, kind: string): boolean {
    return this.get(node, 'kind').some(
      (value) => isScalar(value) && String(value).trim().toLowerCase() === kind.toLowerCase(),
    );
  }

  private map(map: YAMLMap): void {
    if (this.isKind(map, 'Secret')) this.secret(map);
    if (this.isKind(map, 'SecretList')) for (const item of this.get(map, 'items').flatMap(itemsOf)) this.secret(item);
    for (const generator of this.get(map, 'secretGenerator').flatMap(itemsOf)) {
      for (const literal of this.get(generator, 'literals').flatMap(itemsOf)) this.values(literal, /^[\w.-]+=/);
    }
    // Only a Secret has `stringData`, so a JSON patch of it needs no target.
    if (this.get(map, 'path').some((path) => String(path).startsWith('/stringData')))
      for (const value of this.get(map, 'value')) this.values(value);
    if (!this.get(map, 'target').some((target) => this.isKind(target, 'Secret'))) return;
    for (const patch of this.get(map, 'patch')) this.values(patch);
  }

  private secret(node: unknown): void {
    for (const data of VALUE_KEYS.flatMap((key) => this.get(node, key))) {
      this.values(data);
      if (isMap(data) && !data.flow && data.range)
        this.spans.push(...commentsAround(this.text, data.range[0], data.range[1]));
    }
    for (const annotations of this.get(node, 'metadata').flatMap((metadata) => this.get(metadata, 'annotations'))) {
      if (isMap(annotations))
        for (const { key, value } of annotations.items) if (COPIES.test(String(key))) this.values(value);
    }
  }

  /** Every scalar value under a node, but for the start that `kept` matches. */
  private values(aliased: unknown, kept?: RegExp): void {
    const node = this.resolve(aliased);
    if (!isNode(node) || !node.range || this.seen.has(node)) return;
    this.seen.add(node);
    const written = this.text.slice(node.range[0], node.range[1]);
    if (isPlaceholder(written)) return;
    if (written.startsWith('{{')) this.spans.push([node.range[0], node.range[1]]);
    else if (isMap(node)) for (const { key, value } of node.items) this.values(value ?? key);
    else if (isSeq(node)) for (const item of node.items) this.values(item);
    else if (isScalar(node) && node.value !== null) {
      const [start, end] = this.inside(node);
      this.spans.push([start + (kept?.exec(this.text.slice(start, end))?.[0].length ?? 0), end]);
    }
  }

  /** A scalar's text without its quotes or block header. */
  private inside({ range, type }: Scalar): Span {
    const [start, end] = range ?? [0, 0];
    if (type?.startsWith('QUOTE')) return [start + 1, end - 1];
    const body = type?.startsWith('BLOCK') ? this.text.indexOf('\n', start) + 1 || end : start;
    return [Math.min(body, end), end];
  }

  /** A manifest within a string: an inline patch, a chart's extra objects. */
  private embedded(scalar: Scalar): void {
    if (typeof scalar.value !== 'string' || !MENTION.test(scalar.value)) return;
    const [start, end] = this.inside(scalar);
    if (scalar.type === 'BLOCK_LITERAL') this.spans.push(...shift(spansByLine(this.text.slice(start, end)), start));
    else if (spansByLine(scalar.value).length) this.spans.push([start, end]);
  }
}

function spansOf(text: string): Span[] {
  try {
    const document = soundDocument(text);
    return document ? new Finder(text, document).spans : spansByLine(text);
  } catch {
    // Nesting too deep for the parser.
    return spansByLine(text);
  }
}

/** Replaces the values of each Secret and secretGenerator, in YAML or JSON. Names and keys stay. */
export function redactKubernetes(path: string, text: string): string {
  if (NO_MANIFEST.test(path) || !MENTION.test(text)) return text;
  const documents = text.split(/\.mdx?$/i.test(path) ? MARKDOWN_PARTS : /^(?=---(?:\s|$))/m);
  return documents.map((document) => (MENTION.test(document) ? blank(document, spansOf(document)) : document)).join('');
}
