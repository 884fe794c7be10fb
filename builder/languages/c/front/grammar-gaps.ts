// Valid C++ that the newest grammar cannot read. Each form is rewritten as a near one that has the same calls.
import { type Editor, isName, MACRO } from './editor.ts';
import { isWord, type Token } from './tokens.ts';

const MAX_LOOKAROUND = 60;

/** `int (Shape::*method)()` becomes a plain pointer. */
function memberPointer(editor: Editor, i: number): void {
  let first = i;
  while (editor.at(first) === '::' && isName(editor.at(first - 1))) first -= 2;
  if (first < i) editor.blank(first + 1, i + 1);
}

/** `new Node*[n]` loses its stars, and the unnamed parameter of `void* = 0` gets a name. */
function pointerMark(editor: Editor, i: number): void {
  const [token, next] = [editor.code[i] as Token, editor.code[i + 1]];
  if (next?.text === '=' && editor.draft.original[token.start + 1] === ' ' && editor.at(i - 1) !== 'operator')
    editor.draft.overwrite(token.start + 1, '_');
  if (token.text !== '*') return;
  if (editor.at(i - 1) === '->' || editor.at(i - 1) === '.') {
    // `(object->*method)(…)` calls whatever `method` holds.
    editor.replace(i - 1, ',');
    editor.blank(i);
  } else if (next?.text === '[') {
    const before = editor.code.slice(Math.max(0, i - 12), i);
    if (before.findLast(({ text }) => /^(?:new|[;(=])$/.test(text))?.text !== 'new') return;
    for (let star = i; editor.at(star) === '*'; star--) editor.blank(star);
  }
}

/** Rewrites a parameter's default of `{…}`, which the grammar refuses. */
function bracedDefault(editor: Editor, open: number): void {
  const close = editor.closer(open);
  if (close === undefined || !/^[,)]$/.test(editor.at(close + 1))) return;
  editor.replace(open, close === open + 1 ? '0' : '(');
  if (close === open + 1) editor.blank(close);
  else editor.replace(close, ')');
}

/** In `template <…>`, blanks the macros that write a parameter, and reduces a default type to its name. */
function templateParameters(editor: Editor, open: number): void {
  let [depth, inDefaultType, first] = [0, false, open + 1];
  for (let i = open; i < open + 5 * MAX_LOOKAROUND; i = (editor.closer(i) ?? i) + 1) {
    const text = editor.at(i);
    if (text === '<') depth++;
    else if ((text === '>' && --depth === 0) || /^[;{]?$/.test(text)) return;
    else if (depth > 1) continue;
    else if (text === ',') [inDefaultType, first] = [false, i + 1];
    else if (text === '=') inDefaultType = i <= first + 2 && /^(?:class|typename)$/.test(editor.at(first));
    else if (inDefaultType && /^(?:const|[*&])$/.test(text)) editor.blank(i);
    else if (i === first && MACRO.test(text) && editor.at(i + 1) === '(' && /^[,>]$/.test(editor.at(editor.after(i))))
      if (i > open + 1) editor.blank(i - 1, editor.after(i));
      else editor.replace(editor.blank(i, editor.after(i)) - 1, 'T');
  }
}

/** `function<shared_ptr<T>(void)>` loses its `void`, which makes the grammar give up on the declaration around it. */
function functionType(editor: Editor, open: number): void {
  if (editor.at(open + 1) === 'void' && editor.at(open + 2) === ')') editor.blank(open + 1);
}

/** `template class Box<int>;` declares nothing new. */
function instantiation(editor: Editor, i: number): void {
  const length = editor.code.slice(i, i + MAX_LOOKAROUND).findIndex(({ text }) => text === ';');
  if (length > 0) editor.blank(editor.at(i - 1) === 'extern' ? i - 1 : i, i + length + 1);
}

/** `enum : int {` loses its underlying type, before which the grammar wants a name. */
function underlyingType(editor: Editor, i: number): void {
  const brace = editor.code.slice(i, i + 8).findIndex(({ text }) => text === '{');
  editor.blank(i + 1, i + Math.max(1, brace));
}

/** `(a = b, c)` is taken for the start of a fold, so its `=` becomes a comma. */
function assignmentInBrackets(editor: Editor, open: number): void {
  if (editor.at(open + 2) !== '=' || editor.at(open + 3) === '=' || !isName(editor.at(open + 1))) return;
  if (!isWord(editor.at(open - 1)) && editor.commas(open).length) editor.replace(open + 2, ',');
}

/** `decltype(a, b)` loses `a`: only the last operand gives the type, and none of them runs. */
function lastOperand(editor: Editor, open: number): void {
  const last = editor.commas(open).findLast((comma) => !isInAngles(editor, open + 1, comma));
  if (last !== undefined) editor.blank(open + 1, last + 1);
}

export function rewriteGaps(editor: Editor): void {
  const brackets: string[] = [];
  editor.code.forEach(({ text }, i) => {
    const [previous, next] = [editor.at(i - 1), editor.at(i + 1)];
    if (text === '(') assignmentInBrackets(editor, i);
    else if (text === '{' && previous === '=' && brackets.at(-1) === '(' && editor.at(i - 3) !== '.')
      bracedDefault(editor, i);
    else if (text === '::' && next === '*') memberPointer(editor, i);
    else if (text === '*' || text === '&') pointerMark(editor, i);
    else if (text === 'enum' && next === ':') underlyingType(editor, i);
    else if (text === '>' && next === '(') functionType(editor, i + 1);
    else if (text === 'typename' && /^(?:[=(]|->|using|return)$/.test(previous) && isName(next)) editor.blank(i);
    else if (text === 'unsigned' && next === '(' && /^(?:[=(<+?-]|return)$/.test(previous) && editor.at(i + 2) !== '*')
      editor.replace(i, 'uint32_t');
    else if (text === 'decltype') lastOperand(editor, i + 1);
    else if (text === 'template' && next === '<') templateParameters(editor, i + 1);
    else if (text === 'template' && (previous === 'extern' || next === 'class' || next === 'struct'))
      instantiation(editor, i);
    if (text === '(' || text === '{') brackets.push(text);
    else if (text === ')' || text === '}') brackets.pop();
  });
}

/** Whether a comma separates a template's arguments, going by a `>` after it that closes nothing since. */
function isInAngles(editor: Editor, first: number, comma: number): boolean {
  let depth = 0;
  for (let i = comma; i < (editor.closer(first - 1) ?? 0) && depth >= 0; i = (editor.closer(i) ?? i) + 1)
    depth += editor.at(i) === '<' ? 1 : editor.at(i) === '>' ? -1 : 0;
  return depth < 0;
}
