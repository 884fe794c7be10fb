// Rewrites syntax that the grammar lacks as older syntax. Each edit keeps the length, the calls and the names.
import { isAccessor, isNameLikeKeyword, SAFE_MODIFIERS } from './keywords.ts';
import type { Tokens } from './tokens.ts';

export type Edit = [at: number, text: string];

export const blank = (start: number, end: number): Edit => [start, ' '.repeat(end - start)];

/** The head of a property with a type and no value, which a backing field may follow. */
const BARE_PROPERTY = /\bval\s+\w+\s*:[^=\n{};:]+$/;
const MAX_HEAD = 300;

/** Rewrites a guard in `when`: `is A if a.ready ->` becomes two conditions, and `else if ready ->` becomes one. */
function guard(tokens: Tokens, index: number): Edit[] {
  const after = tokens.partner(index + 1) + 1;
  if (tokens.at(index + 1) === '(' && !['->', '&&', '||'].some((mark) => tokens.spells(after, mark))) return [];
  const isOtherwise = tokens.at(index - 1) === 'else';
  return [isOtherwise ? blank(tokens.start(index - 1), tokens.end(index)) : [tokens.start(index), ', ']];
}

/** Rewrites an explicit backing field, so that its initial value becomes the property's own. */
function backingField(tokens: Tokens, index: number): Edit[] {
  const { text } = tokens;
  const start = tokens.start(index);
  const [head] = /^field\s*(?::[^=\n]+)?(?==|\r?\n)/.exec(text.slice(start, start + MAX_HEAD)) ?? [];
  const isField = head && /^[:=]$/.test(tokens.at(index + 1)) && !/^[,(]$/.test(tokens.at(index - 1));
  if (!isField || !BARE_PROPERTY.test(text.slice(Math.max(0, start - MAX_HEAD), tokens.end(index - 1)))) return [];
  return [blank(tokens.end(index - 1), start + head.length)];
}

function word(tokens: Tokens, index: number): Edit[] {
  const [text, start] = [tokens.at(index), tokens.start(index)];
  if (isNameLikeKeyword(tokens, index)) return [[start, 'X']];
  if (text === 'if') return guard(tokens, index);
  if (text === 'field') return backingField(tokens, index);
  if (text === 'suspend' && tokens.at(index + 1) === 'fun' && /^[=(,]$/.test(tokens.at(index - 1)))
    return [blank(start, tokens.end(index))];
  const safe = SAFE_MODIFIERS.get(text);
  if (safe) return [[start, safe]];
  // A callable reference needs only the name of its type.
  const last = tokens.pastTypeArguments(index);
  return last > index && tokens.spells(last + 1, '::') ? [blank(tokens.end(index), tokens.end(last))] : [];
}

function mark(tokens: Tokens, index: number): Edit[] {
  const [start, next] = [tokens.start(index), tokens.at(index + 1)];
  const droppedIf = (isNeedless: boolean): Edit[] => (isNeedless ? [[start, ' ']] : []);
  const bracketsAs = (open: string, close: string): Edit[] => [
    [start, open],
    [tokens.start(tokens.partner(index)), close],
  ];
  switch (tokens.at(index)) {
    // The grammar needs a line break after a class's last member.
    case '}':
      return tokens.text[start - 1] === ' ' ? [[start - 1, '\n']] : [];
    case ',':
      return droppedIf(next === ')' || next === '>');
    case '?':
      return droppedIf(tokens.spells(index + 1, '::'));
    case ';':
      if (next === 'else') return droppedIf(!tokens.spells(index + 2, '->'));
      return droppedIf(isAccessor(tokens, index + 1) || (tokens.isWord(index + 1) && isAccessor(tokens, index + 2)));
    case '[': {
      // The grammar has no empty list, which an annotation's parameter often defaults to.
      if (next === ']') return bracketsAs('0', ' ');
      const destructures =
        /^va[lr]$/.test(tokens.at(index - 1)) || (tokens.at(index - 2) === 'for' && tokens.at(index - 1) === '(');
      return destructures ? bracketsAs('(', ')') : [];
    }
    default:
      return [];
  }
}

/** Blanks each `${` that is plain text, as in a string that starts with `$$`. One that opens code ends its token. */
function literal(tokens: Tokens, index: number): Edit[] {
  const [text, start] = [tokens.at(index), tokens.start(index)];
  const plain = [...text.matchAll(/\$\{(?!$)/g)].map((found): Edit => [start + found.index + 1, ' ']);
  return text.startsWith('$') ? [blank(start, start + text.indexOf('"')), ...plain] : plain;
}

/** The edits that one token needs. */
export function respelled(tokens: Tokens, index: number): Edit[] {
  const kind = tokens.list[index]?.kind;
  return (kind === 'word' ? word : kind === 'mark' ? mark : literal)(tokens, index);
}
