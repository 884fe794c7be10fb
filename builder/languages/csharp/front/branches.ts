// Which branch of an `#if` is the usual one: the first that a build for today's .NET does not rule out.
import type { Syntax } from '../../../syntax/syntax.ts';

const MODERN = /^(?:true|NET|NETCOREAPP|NET(?:COREAPP)?\d+_\d+_OR_GREATER)$/;
const OLD = /^(?:false|NETFRAMEWORK|NETSTANDARD\w*|NET[1-4]\d{1,2}(?:_OR_GREATER)?|NETCOREAPP\d_\d)$/;
const [NO, PERHAPS, YES] = [0, 0.5, 1];

/** Whether a condition is false on today's .NET, whichever of the project's own symbols are defined. */
function isRuledOut(condition: string): boolean {
  const [code = ''] = condition.slice(0, 1000).split('//');
  const tokens = (code.match(/\w+|&&|\|\||[!=]=|[!()]/g) ?? []).reverse();
  const skips = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  const operand = (): number => {
    if (skips('!')) return YES - operand();
    if (skips('(')) {
      const inner = either();
      skips(')');
      return inner;
    }
    const symbol = tokens.pop() ?? '';
    return MODERN.test(symbol) ? YES : OLD.test(symbol) ? NO : PERHAPS;
  };
  const both = (): number => Math.min(operand(), skips('&&') ? both() : YES);
  const either = (): number => Math.max(both(), skips('||') ? either() : NO);
  return either() === NO && tokens.length === 0;
}

/** The `#if`, `#elif` and `#else` that a node stands in, from the innermost out. */
function branchesAround(node: Syntax): Syntax[] {
  const branches: Syntax[] = [];
  for (let above = node.parent; above; above = above.parent)
    if (/^preproc_(?:if|elif|else)/.test(above.type)) branches.push(above);
  return branches;
}

export const isConditional = (node: Syntax): boolean => branchesAround(node).length > 0;

/** Whether a node stands in a branch that is not the usual one. The grammar nests each later branch in the one before. */
export function isForOtherBuild(node: Syntax): boolean {
  return branchesAround(node).some((branch) => {
    const [condition, later] = [branch.field('condition'), branch.field('alternative')];
    const isOut = condition !== undefined && isRuledOut(condition.text);
    return later && node.start >= later.start ? !isOut : isOut;
  });
}

/** The text with some branches blanked out, and with every offset as it was. */
export interface Flattened {
  text: string;
  /** The first line that was blanked though it holds a call or a declaration. */
  lostLine?: number;
}

interface Group {
  /** The line of each directive from the `#if` to the `#endif`, with its condition. */
  directives: { line: number; condition: string }[];
  /** Whether each branch holds whole statements or declarations, as the grammar wants. */
  isWhole: boolean;
  /** How many brackets are open at the `#if`. */
  depth: number;
}

const NO_CODE = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/.*|\/\*.*?\*\//g;
const codeOf = (line: string): string => line.slice(0, 2000).replace(NO_CODE, '').trim();

function groupsOf(lines: readonly string[]): Group[] {
  const [groups, open]: [Group[], Group[]] = [[], []];
  let [depth, last] = [0, ';'];
  for (const [line, text] of lines.entries()) {
    const [, directive, condition = ''] = /^\s*#\s*(\w+)(.*)/.exec(text) ?? [];
    if (!directive) {
      const code = codeOf(text);
      depth += code.split(/[({]/).length - code.split(/[)}]/).length;
      last = code.at(-1) ?? last;
    } else if (directive === 'if') open.push({ directives: [], isWhole: true, depth });
    const group = open.at(-1);
    if (!group || !/^(?:if|elif|else|endif)$/.test(directive ?? '')) continue;
    group.directives.push({ line, condition });
    group.isWhole &&= depth === group.depth && ';{}'.includes(last);
    if (directive === 'endif') groups.push(...open.splice(-1));
    else depth = group.depth;
  }
  return groups;
}

/** Keeps only the usual branch of each `#if` that splits a declaration or an expression, or of `all` of them. */
export function usualBranches(text: string, all: boolean): Flattened {
  const lines = text.split('\n');
  /** For a line that starts a run to be blanked, the line after the run. */
  const ends = new Map<number, number>();
  for (const { directives } of groupsOf(lines).filter(({ isWhole }) => all || !isWhole)) {
    const usual = directives.find(({ condition }) => !isRuledOut(condition));
    for (const [i, { line }] of directives.entries())
      ends.set(line, (line !== usual?.line && directives[i + 1]?.line) || line + 1);
  }
  let until = 0;
  let lostLine: number | undefined;
  const kept = lines.map((line, i) => {
    until = Math.max(until, ends.get(i) ?? 0);
    if (i >= until) return line;
    if (/^[^#[].*?[\w>]\(|^\w\(/.test(codeOf(line))) lostLine ??= i + 1;
    return ' '.repeat(line.length);
  });
  return { text: kept.join('\n'), lostLine };
}
