// Reads strings, heredocs and `sprintf` as `string` and `template` terms.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import type { Place } from './place.ts';

const ESCAPES: Readonly<Record<string, string | undefined>> = { n: '\n', r: '\r', t: '\t' };

const isText = ({ type }: Syntax): boolean =>
  type === 'string_content' || type === 'escape_sequence' || type === 'nowdoc_string';

const unescaped = (text: string): string =>
  text.replace(/\\([\\$"nrt])/g, (_, letter: string) => ESCAPES[letter] ?? letter);

/** The text of a quoted string that interpolates nothing. */
export function stringValue(node: Syntax | undefined): string | undefined {
  if (node?.type !== 'string' && (node?.type !== 'encapsed_string' || !node.children.every(isText))) return undefined;
  const inner = node.text.replace(/^b/i, '').slice(1, -1);
  return node.type === 'string' ? inner.replace(/\\([\\'])/g, '$1') : unescaped(inner);
}

/** Records a use of `name`, which ends a quoted string. */
export function useInString(term: TermId, string: Syntax, name: string, { file, owner }: Place): void {
  file.b.site('REFERENCES', term, owner, string.line, string.end - 1 - name.length, name);
}

export function stringTerm(node: Syntax, at: Place): TermId {
  const { b, text } = at.file;
  const plain = stringValue(node);
  if (plain !== undefined) return b.string(plain);
  const closing = node.field('end_tag');
  const body = closing ? node.field('value') : node;
  if (!body) return b.string('');
  // A heredoc's lines lose the indentation of its closing word.
  const indent = closing ? (/[ \t]*$/.exec(text.slice(body.end, closing.start))?.[0] ?? '') : '';
  const parts: TermId[] = [];
  let from = closing ? body.start : body.start + 1;
  const addText = (to: number): void => {
    const raw = text.slice(from, to).replaceAll(`\n${indent}`, '\n').replaceAll('\r\n', '\n');
    const piece = closing && from === body.start ? raw.replace(/^\n/, '') : raw;
    if (piece) parts.push(b.string(node.type === 'nowdoc' ? piece : unescaped(piece)));
  };
  const holes = partsOf(body).filter((part) => !isText(part));
  for (const hole of holes) {
    const braces = text[hole.start - 1] === '{' && text[hole.end] === '}' ? 1 : 0;
    addText(hole.start - braces);
    parts.push(expression(hole, at));
    from = hole.end + braces;
  }
  addText(closing ? body.end : body.end - 1);
  return holes.length ? b.term(['template', parts]) : (parts[0] ?? b.string(''));
}

/** `sprintf('/users/%d', $id)` as a template, where the format is a literal. */
export function formatted([format = NONE, ...args]: readonly TermId[], { file: { b } }: Place): TermId | undefined {
  const { terms } = b.facts;
  const literal = terms[format];
  if (literal?.[0] !== 'string' || args.some((id) => terms[id]?.[0] === 'spread')) return undefined;
  let next = 0;
  const parts = literal[1].split(/(%%|%(?:\d+\$)?[-+ 0]*\d*(?:\.\d+)?[a-zA-Z])/).map((piece, i) => {
    if (i % 2 === 0 || piece === '%%') return b.string(i % 2 ? '%' : piece);
    const position = /^%(\d+)\$/.exec(piece)?.[1];
    return args[position ? Number(position) - 1 : next++] ?? NONE;
  });
  return b.term(['template', parts.filter((part) => part !== b.string(''))]);
}
