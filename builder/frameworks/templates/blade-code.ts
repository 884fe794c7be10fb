// Turns a Blade template into the PHP that it holds. The template becomes a closure whose parameters are the variables
// that it names, and what it includes becomes a call of `INCLUDE`, so that blade.ts can tell what each variable is given.
import type { Translation } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { Code } from './razor-code.ts';

export const BLADE = /\.blade\.php$/i;
/** Its arguments are the offset of the directive, the variables at that place, the view's name and its data. */
export const INCLUDE = '__include';
export const COMPONENT = '__component';

const START = /\{\{--|@\{\{|\{\{|\{!!|<\?php\b|<\?=|<x-([\w.:-]+)|(?<![\w@])@(\w+)[ \t]*(\()?/g;
const CLOSERS: Readonly<Record<string, string>> = {
  '{{--': '--}}',
  '@{{': '}}',
  '{{': '}}',
  '{!!': '!!}',
  '<?php': '?>',
  '<?=': '?>',
};
const ATTRIBUTE = /\s+(:?)([^\s"'=<>]+)(?:=("[^"]*"|'[^']*'))?/dy;
/** Rules of CSS, which look like directives. */
const NOT_CODE = /^(?:media|supports|container|import|layer|scope|use|props|for)$/;

/** The offset of the bracket that closes the one before `from`. */
function closing(text: string, from: number): number {
  const token = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/gs;
  token.lastIndex = from;
  for (let depth = 1, found = token.exec(text); found; found = token.exec(text)) {
    depth += found[0] === '(' ? 1 : found[0] === ')' ? -1 : 0;
    if (depth === 0) return found.index;
  }
  return text.length;
}

function translated(path: string, text: string): Translation {
  const names = [...new Set(text.match(/\$(?!this\b)[a-z]\w*/gi))];
  const inScope = `[${names.slice(0, 64).map((name) => `'${name.slice(1)}'=>${name}`)}]`;
  const code = new Code(text).write('<?php ');
  for (const { 1: name } of text.matchAll(/@use\(\s*['"]([\w\\]+)['"]\s*\)/g)) if (name) code.write(`use ${name};`);
  code.write(`function (${names}) {\n`);
  const start = new RegExp(START);
  let loops = 0;
  const upTo = (closer: string): [number, number] => {
    const [from, at] = [start.lastIndex, text.indexOf(closer, start.lastIndex)];
    start.lastIndex = at < 0 ? text.length : at + closer.length;
    return [from, at < 0 ? text.length : at];
  };
  const put = (before: string, [from, to]: [number, number], after: string): Code =>
    code.write(before).copy(from, to).write(after);
  for (let found = start.exec(text); found; found = start.exec(text)) {
    const { 0: opener, 1: tag, 2: directive = '', 3: bracket, index } = found;
    const closer = CLOSERS[opener];
    if (closer) {
      const span = upTo(closer);
      if (opener !== '{{--' && opener !== '@{{') put(opener === '<?php' ? '' : 'echo ', span, '\n;\n');
    } else if (tag) {
      code.write(`${COMPONENT}(${index}, [], '${tag}', [`);
      ATTRIBUTE.lastIndex = start.lastIndex;
      for (let each = ATTRIBUTE.exec(text); each; each = ATTRIBUTE.exec(text)) {
        const [from = 0, to = 0] = each.indices?.[3] ?? [];
        const name = (each[2] ?? '').replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
        if (each[1] && to - from > 2 && /^\w+$/.test(name)) put(`'${name}'=>`, [from + 1, to - 1], ',');
      }
      code.write(']);\n');
    } else if (!bracket) {
      if (directive === 'php') put('', upTo('@endphp'), '\n;\n');
      else if (directive === 'verbatim') upTo('@endverbatim');
      else if (/^(?:endforeach|empty)$/.test(directive) && loops > 0) {
        loops--;
        code.write('}\n');
      }
    } else {
      const span: [number, number] = [start.lastIndex, closing(text, start.lastIndex)];
      start.lastIndex = span[1];
      if (/^(?:foreach|forelse)$/.test(directive)) {
        loops++;
        put('foreach (', span, ') {\n');
      } else if (/^(?:include(?:If)?|extends|component)$/.test(directive))
        put(`${INCLUDE}(${index}, ${inScope}, `, span, ');\n');
      else if (/^include(?:When|Unless)$/.test(directive)) put(`${INCLUDE}If(${index}, ${inScope}, `, span, ');\n');
      else if (directive === 'for') put('for (', span, ') {}\n');
      else if (!NOT_CODE.test(directive)) put('__directive(', span, ');\n');
    }
  }
  code.write(`${'}'.repeat(loops)}};`);
  return { path, code: code.text, origins: code.origins };
}

export const translate = (tree: Tree): Translation[] =>
  tree.paths.filter((path) => BLADE.test(path)).map((path) => translated(path, tree.text(path) ?? ''));
