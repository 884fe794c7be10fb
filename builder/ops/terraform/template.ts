import type { Syntax } from '../../syntax/syntax.ts';
import { boundedScalars } from '../values/size.ts';
import { taintedBy, unknown } from '../values/unknown.ts';
import { isTrue, joined, Scalar } from '../values/value.ts';
import { evaluate, placeOf, type Scope, turnsOf } from './expression.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** The grammar's literals leave out the spaces around them, so text is cut from the source between the other parts. */
class Template {
  private readonly source: string;

  constructor(private readonly root: Syntax) {
    this.source = root.text;
  }

  /** The parts of `parent` between two offsets of the file. */
  span(parent: Syntax, from: number, to: number, scope: Scope): Scalar[] {
    const parts: Scalar[] = [];
    let done = from;
    for (const child of parent.children) {
      if (child.start < from || child.end > to || !/^template_(?:interpolation|directive)$/.test(child.type)) continue;
      parts.push(...this.literal(done, this.opening(child), scope), this.part(child, scope));
      done = child.end;
    }
    return boundedScalars([...parts, ...this.literal(done, to, scope)]);
  }

  private opening(node: Syntax): number {
    return node.start + node.text.search(/[$%]/);
  }

  private literal(from: number, to: number, scope: Scope): Scalar[] {
    const [start, end] = [from - this.root.start, to - this.root.start];
    const at = placeOf(this.root, scope);
    const line = at.line + this.source.slice(0, start).split('\n').length - 1;
    let text = this.source.slice(start, end).replace(/([$%])\1\{/g, '$1{');
    if (this.root.type !== 'heredoc_template')
      text = text.replace(/\\(.)/g, (_, char: string) => ESCAPES[char] ?? char);
    const lines: string[] = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    // `~` strips the spaces beside it, within the line.
    if (this.source.endsWith('~}', start)) lines[0] = lines[0]?.trimStart() ?? '';
    if (this.source.startsWith('{~', end + 1)) lines.push(lines.pop()?.trimEnd() ?? '');
    return lines.map((one, i) => new Scalar(one, 'string', { ...at, line: line + i }));
  }

  private part(node: Syntax, scope: Scope): Scalar {
    const at = placeOf(node, scope);
    const directive = node.child('template_if') ?? node.child('template_for');
    const [intro, end] = [directive?.children[0], directive?.children.at(-1)];
    const value = evaluate((intro ?? node).child('expression'), scope);
    if (!directive || !intro || !end)
      return value instanceof Scalar ? value : unknown('${…}', 'a value in it is not set', at);
    const between = (first: Syntax, last: Syntax, inner = scope): Scalar[] =>
      this.span(directive, first.end, this.opening(last), inner);
    const tainted = taintedBy([value], '%{…}', at);
    if (tainted) return tainted;
    if (directive.type === 'template_for') {
      const parts = turnsOf(intro, value, scope).flatMap((turn) => between(intro, end, turn));
      return joined(parts, at);
    }
    const otherwise = directive.child('template_else_intro');
    return joined(isTrue(value) ? between(intro, otherwise ?? end) : otherwise ? between(otherwise, end) : [], at);
  }
}

/** A quoted string or a heredoc. */
export function evaluateTemplate(node: Syntax, scope: Scope): Scalar {
  const { text, start, end } = node;
  const at = placeOf(node, scope);
  const parts = (from: number, to: number): Scalar[] => new Template(node).span(node, from, to, scope);
  if (node.type !== 'heredoc_template') return joined(parts(start + text.indexOf('"') + 1, end - 1), at);
  const body = parts(start + text.indexOf('\n') + 1, start + text.lastIndexOf('\n') + 1);
  return joined(body, { ...at, line: at.line + 1 });
}
