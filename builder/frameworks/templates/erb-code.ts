// Turns an ERB view into the Ruby that it holds. The code becomes the body of a method, as it does in Rails, so that
// `yield` parses and blocks keep the view as their `self`.
import type { Translation } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { Code } from './razor-code.ts';

const ERB_VIEW = /(?:^|\/)views\/.*\.erb$/;

function translated(path: string, text: string): Translation {
  const code = new Code(text).write('def __view\n');
  const opening = /<%(?:([%#])|={1,2}|-)?/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    if (found[1] === '%') continue;
    const [start, close] = [opening.lastIndex, text.indexOf('%>', opening.lastIndex)];
    if (close < 0) break;
    if (!found[1]) code.copy(start, close > start && text[close - 1] === '-' ? close - 1 : close).write('\n');
    opening.lastIndex = close + 2;
  }
  code.write('end\n');
  return { path, code: code.text, origins: code.origins };
}

export const translate = (tree: Tree): Translation[] =>
  tree.paths.filter((path) => ERB_VIEW.test(path)).map((path) => translated(path, tree.text(path) ?? ''));
