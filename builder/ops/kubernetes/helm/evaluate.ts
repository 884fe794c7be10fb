// Evaluates Go templates as Helm does. Where a condition is unknown, both branches run, and their images are marked.
import { boundedScalars } from '../../values/size.ts';
import { hole, isUnknown, reasonIn, taintedBy, unknown } from '../../values/unknown.ts';
import { get, joined, Mapping, mapScalars, Scalar, toValue, type Value } from '../../values/value.ts';
import { sortedKeys, textOf, truthOf } from './convert.ts';
import { callFunction, type Site } from './functions.ts';
import { type Node, type Pipeline, parseTemplate, type Term } from './parse.ts';

const MAX_STEPS = 1_000_000;
const MAX_TEXT = 64_000_000;
const DEEPEST = 100;
const IMAGE_VALUE = /^[ \t-]*["']?(?:image|tag)["']?:[ \t]*(?:[>|]-?\s+|["'])?(?=[\w\uE000])/gm;

/** A method of `.Files` or the like; undefined if the receiver has none of that name. */
export type Methods = (receiver: Mapping, name: string, args: Value[]) => Value | undefined;

interface Scope {
  dot: Value;
  variables: Map<string, Value>;
  outer?: Scope;
}

type Signal = 'break' | 'continue' | undefined;
type Block = Extract<Node, { body: Node[] }>;

const inner = (outer: Scope, dot = outer.dot): Scope => ({ dot, variables: new Map(), outer });

function holder(scope: Scope | undefined, name: string): Scope | undefined {
  return !scope || scope.variables.has(name) ? scope : holder(scope.outer, name);
}

/** Output that may or may not be there is kept for its structure, and every image in it is marked. */
function withDoubtedImages(pieces: readonly Scalar[], reason: string): Scalar[] {
  const offsets = Array.from(joined(pieces).text.matchAll(IMAGE_VALUE), (match) => match.index + match[0].length);
  let end = 0;
  return pieces.map((piece) => {
    const start = end;
    end += piece.text.length;
    const cuts = offsets.filter((offset) => offset >= start && offset < end).map((offset) => offset - start);
    const text = cuts.reduceRight((all, cut) => all.slice(0, cut) + hole('', reason) + all.slice(cut), piece.text);
    return cuts.length > 0 ? new Scalar(text, 'string', piece.at, [piece]) : piece;
  });
}

/** Runs the templates of one release. */
export class Evaluator {
  /** Where a template called `fail`, as Helm would have. */
  readonly failures: Site[] = [];
  private steps = 0;
  private printed = 0;
  private depth = 0;
  /** Set inside a branch that may not be taken: what it assigns is unknown afterwards. */
  private doubt: string | undefined;

  constructor(
    private readonly defined: Map<string, Node[]>,
    private readonly methods: Methods,
  ) {}

  render(nodes: readonly Node[], dot: Value): Scalar[] {
    if (this.depth >= DEEPEST) throw new Error(`its templates include each other more than ${DEEPEST} deep`);
    const out: Scalar[] = [];
    this.depth++;
    try {
      this.run(nodes, { dot, variables: new Map([['$', dot]]) }, out);
    } finally {
      this.depth--;
    }
    return out;
  }

  private run(nodes: readonly Node[], scope: Scope, out: Scalar[]): Signal {
    this.steps += 1 + nodes.length;
    if (this.steps > MAX_STEPS || this.printed > MAX_TEXT) throw new Error('its templates do too much work');
    for (const node of nodes) {
      if (node.type === 'text') for (const line of node.lines) this.emit(line, out);
      else if (node.type === 'print') {
        const value = this.pipeline(node.pipeline, scope);
        if (node.pipeline.variables.length > 0) continue;
        const from = boundedScalars([value]);
        this.emit(new Scalar(textOf(value), 'string', node.pipeline.at, from), out);
      } else {
        const signal = 'body' in node ? this.block(node, inner(scope), out) : node.type;
        if (signal) return signal;
      }
    }
    return undefined;
  }

  private emit(piece: Scalar, out: Scalar[]): void {
    this.printed += piece.text.length;
    out.push(piece);
  }

  private block(node: Block, scope: Scope, out: Scalar[]): Signal {
    const value = this.pipeline(node.pipeline, scope);
    const truth = truthOf(value);
    if (truth === undefined) return this.both(node, value, scope, out);
    if (!truth) return this.run(node.otherwise, scope, out);
    if (node.type !== 'range') return this.run(node.body, node.type === 'with' ? inner(scope, value) : scope, out);
    const items = value instanceof Scalar ? callFunction('until', [value], node.pipeline) : value;
    const keys = Array.isArray(items) ? [...items.keys()] : sortedKeys(items);
    for (const key of keys) {
      const turn = inner(scope, get(items, String(key)));
      const [last, first] = node.pipeline.variables.toReversed();
      if (last) turn.variables.set(last, turn.dot);
      if (first) turn.variables.set(first, toValue(key));
      if (this.run(node.body, turn, out) === 'break') break;
    }
    return undefined;
  }

  /** Takes both branches of a condition that is unknown. */
  private both(node: Block, condition: Value, scope: Scope, out: Scalar[]): undefined {
    const reason = reasonIn(textOf(condition)) ?? '';
    const before = this.doubt;
    const [yes, no]: [Scalar[], Scalar[]] = [[], []];
    this.doubt = reason;
    try {
      this.run(node.body, inner(scope, node.type === 'if' ? scope.dot : condition), yes);
      this.run(node.otherwise, inner(scope), no);
    } finally {
      this.doubt = before;
    }
    const [a, b] = [joined(yes).text, joined(no).text];
    const prefersNo = !a.trim() || (b.includes('image:') && !a.includes('image:'));
    const [pieces, text] = prefersNo ? [no, b] : [yes, a];
    if (a.trim() === b.trim()) out.push(...yes);
    else if (/:\s|^\s*- /m.test(text)) out.push(...withDoubtedImages(pieces, reason));
    else
      out.push(new Scalar(text.replace(text.trim(), hole(node.pipeline.written, reason)), 'string', node.pipeline.at));
    return undefined;
  }

  private pipeline(pipeline: Pipeline, scope: Scope): Value {
    let piped: Value[] = [];
    for (const command of pipeline.commands) piped = [this.command(command, piped, scope, pipeline)];
    const [value = null] = piped;
    for (const name of pipeline.variables) {
      const target = pipeline.assigns ? holder(scope, name) : scope;
      const doubt = pipeline.assigns && this.doubt;
      target?.variables.set(name, doubt ? unknown(pipeline.written, doubt, pipeline.at) : value);
    }
    return value;
  }

  private command([head, ...rest]: readonly Term[], piped: Value[], scope: Scope, site: Site): Value {
    if (!head) return null;
    if (head.type === 'literal') return head.value;
    const argument = (term: Term): Value => this.command([term], [], scope, site);
    if (head.type === 'function' && (head.name === 'and' || head.name === 'or')) {
      const operands = [...rest.map((term) => () => argument(term)), ...piped.map((value) => () => value)];
      return this.logic(head.name === 'or', operands);
    }
    const args = [...rest.map(argument), ...piped];
    if (head.type === 'function') return this.call(head.name, args, site);
    const { start, fields } = head;
    let value =
      typeof start !== 'string'
        ? this.pipeline(start, scope)
        : start === '.'
          ? scope.dot
          : (holder(scope, start)?.variables.get(start) ?? null);
    for (const [i, field] of fields.entries()) {
      if (isUnknown(value)) return taintedBy([value], site.written, site.at) ?? null;
      // Helm refuses a field of anything but a map, so whoever installs the chart must supply one.
      if (i > 1 && fields[0] === 'Values' && !(value instanceof Mapping)) {
        const fault = value === null ? 'is not set in the repository' : 'holds no keys and values';
        return unknown(site.written, `.${fields.slice(0, i).join('.')} ${fault}`, site.at);
      }
      value = value instanceof Mapping ? (value.get(field) ?? this.methods(value, field, args) ?? null) : null;
    }
    return value;
  }

  /** Stops at the first operand that settles it, even after one that is unknown. */
  private logic(stopsAt: boolean, operands: readonly (() => Value)[]): Value {
    let open: Value = null;
    let last: Value = null;
    for (const operand of operands) {
      last = operand();
      const truth = truthOf(last);
      const isFlag = !(last instanceof Scalar) || last.type === 'boolean';
      if (truth === stopsAt) return open && stopsAt && !isFlag ? open : last;
      if (truth === undefined) open ??= last;
    }
    return open ?? last;
  }

  private call(name: string, args: Value[], site: Site): Value {
    const [first = null, second = null] = args;
    if (name === 'include' || name === 'tpl') {
      const nodes = name === 'tpl' ? this.parse(first, site) : this.defined.get(textOf(first));
      if (nodes) return joined(this.render(nodes, second), site.at);
      return unknown(site.written, `the template ${textOf(first)} is not defined in the commit`, site.at);
    }
    if (name === 'fail') {
      if (!this.doubt) this.failures.push(site);
      return null;
    }
    const { doubt } = this;
    if (!doubt || !/^(?:set|(?:mustM|m)erge.*)$/.test(name)) return callFunction(name, args, site);
    const kept = name === 'set' ? 2 : 1;
    boundedScalars(args.slice(kept));
    const unsure = args.slice(kept).map((arg) => mapScalars(arg, (scalar) => unknown(site.written, doubt, scalar.at)));
    return callFunction(name, [...args.slice(0, kept), ...unsure], site);
  }

  private parse(source: Value, site: Site): Node[] {
    const text = textOf(source);
    this.steps += text.length >> 6;
    // Text with no action in it keeps what it was made from.
    if (!text.includes('{{')) return [{ type: 'text', lines: source instanceof Scalar ? [source] : [] }];
    const { nodes, defined } = parseTemplate(text, (source instanceof Scalar && source.at) || site.at);
    for (const [name, body] of defined) this.defined.set(name, body);
    return nodes;
  }
}
