// Qt adds words to C++ by macros that are not in capitals. Each is rewritten as the plain C++ that it stands for.
import { type Editor, isName } from './editor.ts';

const STATEMENT_END = /^(?:[;{}):]|else|do)$/;
const USES_QT = /\bQ[A-Z_]\w|connect\s*\(/;

/** `foreach (Item item, items)` becomes a loop over a range. */
function rangeLoop(editor: Editor, i: number): void {
  const [comma] = editor.commas(i + 1);
  if (comma === undefined || comma < i + 4 || !isName(editor.at(comma - 1))) return;
  if (/^(?:\.|->|<|::)$/.test(editor.at(comma - 2))) return;
  editor.replace(i, 'for');
  editor.replace(comma, ':');
}

/** `receiver, SLOT(name(int))` names a method without calling it, so it becomes `receiver->name`. */
function methodByName(editor: Editor, i: number, previousEnd: number): number {
  const end = editor.after(i);
  if (!isName(editor.at(i + 2)) || editor.closer(i + 3) !== end - 2) return previousEnd;
  editor.blank(i, i + 2);
  editor.blank(i + 3, end);
  // Straight after the signal, the receiver is `this`.
  if (editor.at(i - 1) === ',' && previousEnd !== i - 1 && (isName(editor.at(i - 2)) || editor.at(i - 2) === ')')) {
    editor.blank(i - 1);
    editor.replace(i, '->');
  }
  return end;
}

export function rewriteQt(editor: Editor): void {
  let usesQt: boolean | undefined;
  let methodEnd = -1;
  editor.code.forEach(({ text, startsLine }, i) => {
    const [previous, next] = [editor.at(i - 1), editor.at(i + 1)];
    if (text === 'slots' || text === 'Q_SLOTS') {
      if (next === ':' && /^(?:public|protected|private)$/.test(previous)) editor.blank(i);
    } else if (text === 'signals' || text === 'Q_SIGNALS') {
      if (next === ':' && (/^[;{}]$|^Q_/.test(previous) || (startsLine && previous !== '?')))
        editor.replace(i, 'public');
    } else if (text === 'emit' || text === 'Q_EMIT') {
      if (STATEMENT_END.test(previous) && (isName(next) || text !== 'emit') && !/^[=;]$/.test(editor.at(i + 2)))
        editor.blank(i);
    } else if (text === 'forever' || text === 'Q_FOREVER') {
      if (STATEMENT_END.test(previous) && next === '{') editor.replace(i, 'for(;;)');
    } else if (text === 'foreach' || text === 'Q_FOREACH' || text === 'BOOST_FOREACH') {
      if (STATEMENT_END.test(previous) && next === '(' && editor.at(editor.after(i)) !== ';') rangeLoop(editor, i);
    } else if (text === 'SIGNAL' || text === 'SLOT') {
      usesQt ??= USES_QT.test(editor.draft.original);
      if (usesQt) methodEnd = methodByName(editor, i, methodEnd);
    }
  });
}
