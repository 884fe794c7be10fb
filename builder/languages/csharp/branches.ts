// Which branch of an `#if` is the usual one: the first that a build for today's .NET does not rule out.
import type { Syntax } from '../syntax.ts';

const MODERN = /^(?:true|NET|NETCOREAPP|NET(?:COREAPP)?\d+_\d+_OR_GREATER)$/;
const OLD = /^(?:false|NETFRAMEWORK|NETSTANDARD\w*|NET[1-4]\d{1,2}(?:_OR_GREATER)?|NETCOREAPP\d_\d)$/;
const [NO, PERHAPS, YES] = [0, 0.5, 1];

/** Whether a condition is false on today's .NET, whichever of the project's own symbols are defined. */
function isRuledOut(condition: string): boolean {
  const tokens = (
    condition
      .slice(0, 1000)
      .split('//')[0]
      ?.match(/\w+|&&|\|\||[!=]=|[!()]/g) ?? []
  ).reverse();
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

/** The text with only the usual branch of each `#if`, and with every offset as it was. */
export function usualBranches(text: string): string {
  const open: { taken: boolean; kept: boolean }[] = [];
  let dropping = 0;
  const lines = text.split('\n').map((line) => {
    const [, directive, condition = ''] = /^\s*#\s*(\w+)(.*)/.exec(line) ?? [];
    if (directive === 'if') open.push({ taken: false, kept: true });
    const last = open.at(-1);
    if (last && /^(?:if|elif|else|endif)$/.test(directive ?? '')) {
      if (!last.kept) dropping--;
      last.kept = directive === 'endif' || (!last.taken && !isRuledOut(condition));
      last.taken ||= last.kept;
      if (!last.kept) dropping++;
      if (directive === 'endif') open.pop();
    }
    return directive || dropping ? ' '.repeat(line.length) : line;
  });
  return lines.join('\n');
}
