// Reads what stands before an item: attributes, derives and doc comments.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import { type Decl, NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { readCases } from './macros.ts';
import { lineAt, nameOf, offsetAt, originAt, PATH, type Place, partsOf, standard, textBetween, use } from './place.ts';
import { usePath } from './types.ts';

const BUILT_IN =
  /^(?:cfg|cfg_attr|allow|warn|deny|forbid|expect|doc|inline|cold|must_use|repr|path|derive|test|non_exhaustive|deprecated|macro_use|macro_export|track_caller|proc_macro\w*|pin|should_panic|ignore)$/;
const TEST = /^(?:(?:\w+::)*(?:test|rstest|test_case|bench)\b|cfg\(\s*(?:all\((?:[^()]*,\s*)?)?test\b)/;
const CASES = /^(?:case(?:::\w+)?|values|test_case)$/;
const DERIVED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Clone: 'clone',
    Copy: 'marker',
    Debug: 'fmt',
    Default: 'default',
    PartialEq: 'cmp',
    Eq: 'cmp',
    PartialOrd: 'cmp',
    Ord: 'cmp',
    Hash: 'hash',
  }),
);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

/** The attributes and comments before an item, in order. */
function preamble(node: Syntax): Syntax[] {
  const found: Syntax[] = [];
  for (let before = node.previous; before && /^attribute_item|_comment$/.test(before.type); before = before.previous)
    found.push(before);
  return found.reverse();
}

const attributesIn = (nodes: readonly Syntax[]): Syntax[] => nodes.flatMap((item) => item.child('attribute') ?? []);

export const attributesNamed = (node: Syntax, name: string): Syntax[] =>
  attributesIn(preamble(node)).filter(({ children }) => children[0]?.text === name);

export const attributeNamed = (node: Syntax, name: string): Syntax | undefined => attributesNamed(node, name)[0];

export function stringOf(literal: Syntax): string {
  if (literal.type === 'raw_string_literal') return literal.child('string_content')?.text ?? '';
  const inner = literal.text.slice(literal.text.indexOf('"') + 1, -1);
  return inner.replace(/\\(?:\r?\n\s*|([ntr"'\\]))/g, (_, letter = '') => ESCAPES[letter] ?? letter);
}

function docIn(comments: readonly Syntax[], marker: string): string | undefined {
  const lines = comments.filter((comment) => comment.field(marker)).slice(0, 100);
  return docOf(lines.map(({ text }) => text.trimEnd()).join('\n'));
}

/** The doc comment and test flag that a module states inside its body, with `//!` and `#![…]`. */
export function innerHead({ children }: Syntax): Pick<Decl, 'doc' | 'test'> {
  const attributes = attributesIn(children.filter(({ type }) => type === 'inner_attribute_item'));
  return { doc: docIn(children, 'inner'), test: attributes.some(({ text }) => TEST.test(text)) || undefined };
}

/** The name, position, doc comment and visibility of an item's node. Its signature is the text before `end`. */
export function headOf(node: Syntax, name: Syntax, end: number, at: Place): Omit<Decl, 'kind'> {
  const before = preamble(node);
  const attributes = attributesIn(before);
  const holder = at.file.b.decl(at.owner);
  const written = node.child('visibility_modifier')?.text.replace(/\s+/g, ' ');
  const isOpen = /^(?:Trait|Enum|Variant)$/.test(holder.label ?? '') || (holder.kind === 'extension' && holder.bases);
  const line = lineAt(name.start, at);
  const endLine = originAt(node.end - 1, at) === undefined ? at.file.expansion?.endLine : undefined;
  return {
    name: nameOf(name),
    parent: at.owner,
    at: offsetAt(name.start, at),
    line,
    startLine: Math.min(line, lineAt((attributes[0] ?? node).start, at)),
    endLine: Math.max(line, endLine ?? lineAt(node.end - 1, at)),
    signature: signatureOf(textBetween(node.start, end, at).replace(/[\s;=,]{1,80}$|,(?=\s*\n\s*\))/g, '')),
    doc: docIn(before, 'outer'),
    visibility: written === 'pub' || isOpen ? 'public' : (written ?? 'private'),
    test: attributes.some(({ text }) => TEST.test(text)) || undefined,
  };
}

/** The strings and names in an attribute's brackets, with `key = value` as a keyword argument. */
function argumentsOf(tree: Syntax, at: Place): TermId[] {
  const { b } = at.file;
  const parts = partsOf(tree);
  const joins = (left: Syntax | undefined, right: Syntax | undefined): boolean =>
    left !== undefined && right !== undefined && textBetween(left.end, right.start, at).trim() === '=';
  return parts.flatMap((part, i) => {
    if (joins(part, parts[i + 1])) return [];
    let value = part.type === 'identifier' ? b.name(at.scope, part.text, PATH) : NONE;
    if (part.type.endsWith('string_literal')) value = b.string(stringOf(part));
    return [joins(parts[i - 1], part) ? b.term(['named', parts[i - 1]?.text ?? '', value]) : value];
  });
}

export function decoratorsOf(node: Syntax, at: Place): TermId[] | undefined {
  const decorators = attributesIn(preamble(node)).flatMap((attribute) => {
    const [path] = attribute.children;
    if (!path || BUILT_IN.test(path.text)) return [];
    const name = usePath('ANNOTATED_BY', path, Space.macro, at);
    const tree = attribute.field('arguments');
    if (tree && CASES.test(path.text)) readCases(tree, at);
    return [tree ? at.file.b.term(['call', name, argumentsOf(tree, at)]) : name];
  });
  return decorators.length ? decorators : undefined;
}

/** Returns the standard traits that a type derives. Any other derive is recorded as an annotation. */
export function derivedBy(node: Syntax, at: Place): TermId[] {
  const { b } = at.file;
  return attributesNamed(node, 'derive').flatMap((list) => {
    let path: TermId | undefined;
    return partsOf(list.field('arguments')).flatMap((name) => {
      const continues = textBetween(name.end, name.end + 2, at) === '::';
      const space = continues ? Space.type : Space.macro;
      const home = path === undefined ? DERIVED.get(name.text) : undefined;
      const term = path === undefined ? b.name(at.scope, name.text, space) : b.member(path, name.text, space);
      path = continues ? term : undefined;
      if (home) use('IMPLEMENTS', b.import(`std::${home}::${name.text}`), name, name, at);
      else if (!continues) use('ANNOTATED_BY', term, name, name, at);
      return home ? [standard(`${home}::${name.text}`, [], at)] : [];
    });
  });
}
