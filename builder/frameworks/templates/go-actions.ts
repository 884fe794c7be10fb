// Reads the actions of Go's templates: what stands between `{{` and `}}`.
import { type Sym, symbolValue, UNTYPED, unionOf, unknown, type Value } from '../../link/api.ts';
import { type Dialect, readExpression } from './expressions.ts';
import type { Context, Template } from './template.ts';

export interface Action {
  keyword: string;
  /** The template that a `template`, `block` or `define` names. */
  name?: string;
  /** The span of the pipeline. */
  start: number;
  end: number;
}

/** Stands for a map literal. The context has its entries, each under its key with a dot before it. */
export const MAP = unknown('a key that the template is not known to be given');

const ACTION =
  /\{\{(?:- )?\s*(?:\/\*.*?\*\/\s*-?|(?<keyword>(?:else\s+)?(?:if|with|range)\b|else\b|end\b|(?:define|block|template)(?=\s))?\s*(?<rest>(?:"(?:\\.|[^"\\\n])*"|`[^`]*`|'"'|[^"`])*?)(?: -)?)\}\}|\{\{.*/dgs;
const OPENS = /^(?:if|with|range|define|block)$/;

/** A file's actions, by the template that it defines. Those outside every `define` have the empty name. */
export function definitionsIn(text: string): Map<string, Action[]> {
  let current: Action[] = [];
  const definitions = new Map([['', current]]);
  const open: Action[][] = [];
  for (const { groups: { keyword = '', rest = '' } = {}, indices } of text.matchAll(ACTION)) {
    const [start = 0, end = 0] = indices?.groups?.rest ?? [];
    const named = /^(?:define|block|template)$/.test(keyword) ? /^"([^"]*)"/.exec(rest) : undefined;
    const action = { keyword, name: named?.[1], start: start + (named?.[0].length ?? 0), end };
    if (keyword !== 'define') current.push(action);
    if (keyword === 'end') current = open.pop() ?? current;
    else if (OPENS.test(keyword)) open.push(current);
    if (action.name !== undefined && keyword !== 'template') {
      current = [];
      definitions.set(action.name, current);
    }
  }
  return definitions;
}

/** Reads one defined template. In the context, `.` is the dot. `invoke` reads another, with the dot that it is given. */
export function readActions(
  template: Template,
  actions: readonly Action[],
  given: Context,
  functions: ReadonlyMap<string, Sym | undefined>,
  invoke: (name: string, at: number, context: Context) => void,
): void {
  let context = new Map(given).set('$', given.get('.') ?? UNTYPED);
  const outer: Context[] = [];
  const call = (name: string, at: number): Value => {
    const symbol = functions.get(name);
    if (!symbol) return UNTYPED;
    const value = symbolValue(template.linker, symbol);
    if (symbol.decl.label) return template.use('CALLS', name, at, value);
    // A function literal is no node, so the use is of the declaration that holds it.
    template.registered('REFERENCES', name, at, symbol.node);
    return template.resultOf(value);
  };
  const dialect: Dialect = {
    root: (name, at) => (/^[.$]/.test(name) ? (context.get(name) ?? UNTYPED) : call(name, at)),
    filter: (_input, name, at) => call(name, at),
    member(of, name, at) {
      const entry = of === MAP ? context.get(`.${name}`) : undefined;
      if (entry) return entry;
      const found = template.find(of, name);
      const value = template.use(found.kind === 'function' ? 'CALLS' : 'REFERENCES', name, at, found);
      // A method may also return an error.
      return value.kind === 'tuple' ? (value.items[0] ?? UNTYPED) : value === MAP ? UNTYPED : value;
    },
  };
  for (const { keyword, name, start, end } of actions) {
    if (keyword === 'end') context = outer.pop() ?? context;
    else if (keyword.startsWith('else')) context.set('.', outer.at(-1)?.get('.') ?? UNTYPED);
    else if (/^(?:if|with|range)$/.test(keyword)) {
      outer.push(context);
      context = new Map(context);
    }
    const [head = '', first, last, sign] =
      /^(?:(\$\w+)\s*,\s*)?(\$\w+)\s*(:?=)/.exec(template.text.slice(start, end)) ?? [];
    const result = readExpression(template, start + head.length, end, dialect);
    const value = keyword.endsWith('range') ? template.elementOf(result) : result;
    if (first) context.set(first, UNTYPED);
    if (last && sign === ':=') context.set(last, value);
    for (const each of last && sign === '=' ? [...outer, context] : [])
      each.set(last ?? '', unionOf([each.get(last ?? '') ?? value, value]));
    if (/(?:with|range)$/.test(keyword)) context.set('.', value);
    const entries = value === MAP ? [...context].filter(([key]) => key.startsWith('.')) : [];
    if (name !== undefined) invoke(name, start - name.length - 1, new Map(entries).set('.', value));
  }
}
