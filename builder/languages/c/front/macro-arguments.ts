// A macro takes any tokens as its arguments, and may stand for a piece of a string. The grammar wants expressions, so
// what is no expression is blanked, and the calls among the rest are kept.

import { words } from '../../../syntax/words.ts';
import { type Editor, isName, MACRO } from './editor.ts';
import type { Token } from './tokens.ts';
import { BUILT_IN_TYPES } from './vocabulary.ts';

/** Wrappers of a parameter list from before prototypes were standard: `int f OF((int))`. */
const PARAMETER_WRAPPERS = words('OF __P _P PARAMS PROTO _ANSI_ARGS_ __ARGS');
const JUMPS = words('throw return goto break continue');

const isString = (text: string): boolean => text.length > 1 && text.endsWith('"');

/** Blanks the macros among the pieces of a string, as in `"%" PRId64 "\n"` and `STR(n) " items"`. */
function stringPiece(editor: Editor, i: number, isCpp: boolean): void {
  const end = editor.after(i);
  if (!isString(editor.at(i - 1))) {
    if (end > i + 1 && MACRO.test(editor.at(i))) for (let j = end; isString(editor.at(j)); j++) editor.blank(j);
    return;
  }
  const [before, token] = [editor.code[i - 1] as Token, editor.code[i] as Token];
  const isSuffix = before.start + before.text.length === token.start && !MACRO.test(token.text);
  if (isSuffix || /^(?:extern|operator)$/.test(editor.at(i - 2))) return;
  if (isCpp || (end > i + 1 && MACRO.test(token.text))) {
    let last = end;
    while (MACRO.test(editor.at(last))) last = editor.after(last);
    if (last > i + 1 || isString(editor.at(last))) editor.blank(i, last);
  }
}

/** Blanks `.field[2].inner =`. Returns the index of the value after it. */
function designator(editor: Editor, first: number): number {
  let i = first;
  while (editor.at(i) === '[' || (editor.at(i) === '.' && isName(editor.at(i + 1))))
    i = (editor.closer(i) ?? i + 1) + 1;
  return i > first && editor.at(i) === '=' ? editor.blank(first, i + 1) : first;
}

/** The ranges of the arguments within the bracket at `open`. */
function argumentsAt(editor: Editor, open: number): [from: number, to: number][] {
  const ends = [...editor.commas(open), editor.closer(open) ?? open + 1];
  return ends.map((end, i) => [(ends[i - 1] ?? open) + 1, end]);
}

/** Empty arguments, designators and C's lists in braces, which no call of a function has. */
function initialisers(editor: Editor, open: number, isCpp: boolean): void {
  const lists = [open];
  for (const list of lists) {
    const all = argumentsAt(editor, list);
    for (const [from, to] of all) {
      if (from === to && all.length > 1) editor.blank(editor.at(from - 1) === ',' ? from - 1 : to);
      const value = designator(editor, from);
      if (isCpp || editor.at(value) !== '{' || editor.closer(value) !== to - 1) continue;
      if (/^[;}]$/.test(editor.at(to - 2)) && editor.commas(value).length === 0 && editor.at(value + 1) !== '{')
        continue;
      editor.replace(value, value === to - 2 ? '0' : '(');
      editor.replace(to - 1, value === to - 2 ? '' : ')');
      lists.push(value);
    }
  }
}

export function rewriteArguments(editor: Editor, isCpp: boolean): void {
  editor.code.forEach(({ text }, i) => {
    const opens = editor.at(i + 1) === '(';
    if ((!opens && !isString(editor.at(i - 1))) || !isName(text)) return;
    stringPiece(editor, i, isCpp);
    if (!opens) return;
    const end = editor.after(i);
    if (PARAMETER_WRAPPERS.has(text) && editor.closer(i + 2) === end - 2 && editor.at(i + 2) === '(') {
      editor.blank(i, i + 2);
      editor.blank(end - 1);
    } else initialisers(editor, i + 1, isCpp);
  });
}

/** In a body, a macro's argument may also be a built-in type, an operator, a jump or a few words. */
export function rewriteOperands(editor: Editor, open: number): void {
  for (const [from, to] of argumentsAt(editor, open)) {
    const texts = editor.code.slice(from, Math.min(to, from + 8)).map(({ text }) => text);
    const isType =
      texts.some((text) => BUILT_IN_TYPES.has(text)) &&
      texts.every((text) => BUILT_IN_TYPES.has(text) || /^(?:const|[*&])$/.test(text));
    const isOperator = texts.length > 0 && texts.every((text) => /^[-+*/%<>=!&|^.]$/.test(text));
    const jumps = JUMPS.has(editor.at(from));
    const isPhrase =
      texts.length > 1 && isName(texts[0]) && (isName(texts[1]) || texts[1] === ':') && !texts.includes('(');
    if (isType || isOperator || isPhrase || (to > from && editor.at(to - 1) === '&') || (jumps && to === from + 1)) {
      editor.blank(from, to);
      editor.replace(from, '0');
    } else if (jumps) editor.blank(from);
  }
}
