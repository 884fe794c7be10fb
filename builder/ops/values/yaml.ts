import { Composer, type CST, isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, Parser, type YAMLMap } from 'yaml';
import { parseJson } from './json.ts';
import { type FileLine, Mapping, mappingOf, Scalar, type Value } from './value.ts';

/** How many values aliases may add to one file. */
const MAX_ALIASED = 200_000;
/** How many values one file may hold: about 300 MB of memory at worst. */
const MAX_VALUES = 1_500_000;
/** The YAML parser holds a whole document at once, at several hundred bytes for each word, sign and space. */
const MAX_TOKENS = 600_000;
const BOOLEAN = /^(?:true|True|TRUE|false|False|FALSE|y|Y|yes|Yes|YES|n|N|no|No|NO|on|On|ON|off|Off|OFF)$/;
/** A number as the YAML 1.1 parser of Helm and Kustomize reads one, once underscores are dropped. */
const NUMBER = /^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;
const NULL = /^(?:|~|null|Null|NULL)$/;

/** Mistakes that pasting leaves in a file, each with a message, since the parser's own would not name the cause. */
const PASTED: readonly [RegExp, string][] = [
  [/^```/m, 'it has a Markdown code fence'],
  [/^ *[\u00A0\u3000]|^[\w ./"-]*:[\u00A0\u3000]/m, 'it has a no-break space where a plain one must be'],
  [/^[ \t]*\/\//m, 'it has a // comment'],
];

/** Says where a line of the text came from. */
export type Locate = (line: number) => { at: FileLine | undefined; from?: readonly Scalar[] };

/** The type that a text has where YAML holds it with no quotes. */
export function typeOfPlain(text: string): Scalar['type'] {
  if (BOOLEAN.test(text)) return 'boolean';
  const digits = /^[-+.\d]/.test(text) ? text.replaceAll('_', '') : '';
  return NUMBER.test(digits) && Math.abs(Number(digits)) !== Infinity ? 'number' : 'string';
}

class Converter {
  private readonly anchors = new Map<string, { value: Value; size: number }>();
  private size = 0;
  private aliased = 0;

  constructor(
    private readonly lines: LineCounter,
    private readonly locate: Locate,
    private readonly count: () => void,
  ) {}

  convert(node: unknown): Value {
    if (isAlias(node)) return this.follow(node.source);
    if (!isScalar(node) && !isMap(node) && !isSeq(node)) return null;
    const before = this.size++;
    this.count();
    const { line } = this.lines.linePos(node.range?.[0] ?? 0);
    let value: Value;
    if (isMap(node)) value = this.mapping(node, this.locate(line).at);
    else if (isSeq(node)) value = node.items.map((item) => this.convert(item));
    else {
      const text = node.source ?? String(node.value ?? '');
      const isPlain = node.type === 'PLAIN' && !node.tag?.endsWith(':str');
      const type = isPlain ? typeOfPlain(text) : 'string';
      const { at, from } = this.locate(node.type?.startsWith('BLOCK') ? line + 1 : line);
      value = isPlain && NULL.test(text) ? null : new Scalar(text, type, at, from);
    }
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - before });
    return value;
  }

  private follow(name: string): Value {
    const anchor = this.anchors.get(name);
    if (!anchor) throw new Error('an alias names no earlier anchor');
    this.size += anchor.size;
    this.aliased += anchor.size;
    if (this.aliased > MAX_ALIASED) throw new Error(`its aliases expand to more than ${MAX_ALIASED} values`);
    return anchor.value;
  }

  private mapping(node: YAMLMap, at: FileLine | undefined): Mapping {
    const mapping = mappingOf([], at);
    for (const pair of node.items) {
      const key = this.convert(pair.key);
      const name = key instanceof Scalar ? key.text : isScalar(pair.key) ? (pair.key.source ?? '') : undefined;
      const value = this.convert(pair.value);
      if (name === '<<') {
        for (const source of [value].flat()) {
          if (source instanceof Mapping) for (const [k, item] of source) if (!mapping.has(k)) mapping.set(k, item);
        }
      } else if (name !== undefined) {
        const tag = (pair.value as { tag?: string } | null)?.tag;
        if (tag === '!reset' || tag === '!override') mapping.replaces = (mapping.replaces ?? new Set()).add(name);
        if (value instanceof Mapping && key instanceof Scalar && !isAlias(pair.value)) value.at = key.at;
        mapping.set(name, tag === '!reset' ? null : value);
      }
    }
    return mapping;
  }
}

/** Custom resource definitions run nothing, and are often most of a repository's YAML. Their lines stay, empty. */
function withoutSchemas(text: string): string {
  if (!text.includes('kind: CustomResourceDefinition')) return text;
  const isSchema = (document: string): boolean => /^kind: CustomResourceDefinition$/m.test(document);
  return text
    .split(/^(---.*)$/m)
    .map((part) => (isSchema(part) ? part.replace(/.+/g, '') : part))
    .join('');
}

/** The syntax of each document in turn, so that only one is held at a time. */
function* syntaxOf(text: string, lines: LineCounter, most: number): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const token of new Lexer().lex(text)) {
    if (++count > most) throw new Error(`a document in it is too large: it has more than ${most} words and signs`);
    for (const whole of parser.next(token)) {
      count = 0;
      yield whole;
    }
  }
  yield* parser.end();
}

function counterUpTo(most: number): () => void {
  let count = 0;
  return () => {
    if (++count > most) throw new Error(`it is too large: it holds more than ${most} values`);
  };
}

/** The documents of a YAML or JSON text. An error never quotes the text, which may hold a secret. */
export function parseYaml(text: string, locate: Locate, { isLimited = true } = {}): Value[] {
  const [mostValues, mostTokens] = isLimited ? [MAX_VALUES, MAX_TOKENS] : [Infinity, Infinity];
  const isBracketed = /^\s*[{[]/.test(text);
  const json = isBracketed && parseJson(text, locate, counterUpTo(mostValues));
  if (json) return json;
  // JSON may be indented with tabs, and old Mac editors end lines with a bare CR.
  const lines = withoutSchemas(text.replace(/\r\n?/g, '\n'));
  const lineCounter = new LineCounter();
  const syntax = syntaxOf(isBracketed ? lines.replaceAll('\t', ' ') : lines, lineCounter, mostTokens);
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, logLevel: 'silent' });
  const converter = new Converter(lineCounter, locate, counterUpTo(mostValues));
  return Array.from(composer.compose(syntax), (document) => {
    const [error] = document.errors;
    if (!error) return converter.convert(document.contents);
    const { line } = lineCounter.linePos(error.pos[0]);
    const cause = PASTED.find(([sign]) => sign.test(lines))?.[1] ?? error.code.toLowerCase().replaceAll('_', ' ');
    throw new Error(`not valid YAML at line ${locate(line).at?.line ?? line} (${cause})`);
  });
}

/** The values of one line share their place. */
export function inFile(file: string): Locate {
  let last = { at: { file, line: 0 } };
  return (line) => {
    if (line !== last.at.line) last = { at: { file, line } };
    return last;
  };
}

/** YAML or JSON that is written inside a string. */
export function parseEmbedded({ text, at, from }: Scalar): Value[] {
  return parseYaml(text, (line) => ({ at: at && { file: at.file, line: at.line + line - 1 }, from }));
}
