// Reads one template of Django or Jinja, whose tags are nearly the same. Django calls any method that a path names, and
// knows only the filters that the template loads.
import { instanceOf, operate, type Sym, symbolValue, UNTYPED, unionOf, type Value } from '../../link/api.ts';
import { words } from '../../syntax/words.ts';
import { type Dialect, readExpression } from './expressions.ts';
import type { Context, Template } from './template.ts';

/** Registered functions, by `filter NAME`, `tag NAME` or `global NAME`. */
export type Library = Map<string, Sym>;

export interface Engine {
  isJinja: boolean;
  /** What every template can use. */
  builtIn: Library;
  load(name: string): Library | undefined;
  /** Reads the template that a tag names, at an offset of this one. */
  include(name: string, at: number, context: Context): void;
}

/** The last branch takes all after a mark that is never closed, so that no later mark is searched from again. */
const DELIMITED = /\{#.*?#\}|\{\{[-+]?(?<value>.*?)-?\}\}|\{%[-+]?\s*(?<tag>\w+)\b(?<rest>.*?)[-+]?%\}|\{[{%#].*/dgs;
/** Django's tags end on the line where they start. */
const ON_ONE_LINE = new RegExp(DELIMITED.source, 'dg');
const UNREAD = words('comment verbatim raw');
const SCOPED = words('for with macro call block blocktrans blocktranslate');
const NO_EXPRESSION = words('block endblock autoescape templatetag');
const KEYWORDS = words('and or not in is if else as with only true false none True False None');
const KEEPS_ITEMS = words('slice dictsort dictsortreversed sort reverse list selectattr rejectattr unique');
const ASSIGNMENT = /(\w+)\s*=\s*((?:"[^"]*"|'[^']*'|\([^()]*\)|[^\s,"'(])+)/dg;

export class Tags implements Dialect {
  private readonly library: Library;
  private readonly outer: Context[] = [];

  constructor(
    private readonly template: Template,
    private readonly engine: Engine,
    private context: Context,
  ) {
    this.library = new Map(engine.builtIn);
  }

  read(): void {
    let awaited: string | undefined;
    for (const { groups = {}, indices } of this.template.text.matchAll(this.engine.isJinja ? DELIMITED : ON_ONE_LINE)) {
      const { tag = '', rest = '' } = groups;
      const spans = indices?.groups ?? {};
      if (awaited) awaited = tag === awaited ? undefined : awaited;
      else if (UNREAD.has(tag)) awaited = `end${tag}`;
      else if (spans.value) this.value(...spans.value);
      else if (spans.rest) this.tag(tag, rest, spans.rest[0]);
    }
  }

  root(name: string, at: number, isCalled: boolean): Value {
    const own = KEYWORDS.has(name) ? undefined : this.context.get(name);
    const global = this.library.get(`global ${name}`);
    if (!own) return global ? this.run(isCalled ? 'CALLS' : 'REFERENCES', name, at, global) : UNTYPED;
    const runs = own.kind === 'function' && (isCalled || !this.engine.isJinja);
    if (runs) return this.template.use('CALLS', name, at, own);
    return isCalled ? UNTYPED : own;
  }

  member(of: Value, name: string, at: number, isCalled: boolean): Value {
    const { template } = this;
    const found = template.find(of, name);
    const runs = isCalled || (!this.engine.isJinja && found.kind === 'function');
    const value = template.use(runs ? 'CALLS' : 'REFERENCES', name, at, found);
    if (value.kind !== 'unknown' || of.kind !== 'external') return value;
    // These are a query's methods, whose rows are the query's own.
    return name === 'all' ? of : name === 'first' || name === 'last' ? template.elementOf(of) : value;
  }

  filter(input: Value, name: string, at: number): Value {
    const filter = this.library.get(`filter ${name}`);
    if (filter) return this.run('CALLS', name, at, filter);
    if (name === 'first' || name === 'last') return this.template.elementOf(input);
    return KEEPS_ITEMS.has(name) && !(this.engine.isJinja && /slice|dictsort/.test(name)) ? input : UNTYPED;
  }

  private run(kind: 'CALLS' | 'REFERENCES', name: string, at: number, symbol: Sym): Value {
    const value = this.template.use(kind, name, at, symbolValue(this.template.linker, symbol));
    return symbol.decl.kind === 'type' && kind === 'CALLS' ? instanceOf(symbol) : value;
  }

  private value(start: number, end: number): Value {
    return readExpression(this.template, start, end, this);
  }

  private tag(tag: string, rest: string, at: number): void {
    const end = at + rest.length;
    if (SCOPED.has(tag)) {
      this.outer.push(this.context);
      this.context = new Map(this.context);
    } else if (SCOPED.has(tag.replace(/^end/, ''))) this.context = this.outer.pop() ?? this.context;
    const custom = this.library.get(`tag ${tag}`);
    const result = custom && this.run('CALLS', tag, at - tag.length, custom);
    const declared = (tag === 'for' ? /^(.*?)\sin\s/s : tag === 'set' ? /^([^=]*)=?/ : undefined)?.exec(rest);
    if (declared) {
      const clause = tag === 'for' ? rest.search(/\s(?:if\s|reversed\s*$|recursive\s*$)/) : -1;
      const value = this.value(at + declared[0].length, clause < 0 ? end : at + clause);
      this.declare(declared[1] ?? '', tag === 'for' ? this.template.elementOf(value) : value, tag === 'for');
      if (clause >= 0) this.value(at + clause, end);
    } else if (tag === 'load') this.load(rest.trim().split(/\s+/));
    else if (tag === 'macro' || tag === 'call') {
      const parameters = (tag === 'macro' ? /\(.*/s : /^\s*\([^)]*\)/).exec(rest)?.[0] ?? '';
      if (tag === 'call') this.value(at + parameters.length, end);
      for (const name of parameters.match(/\w+/g) ?? []) this.context.set(name, UNTYPED);
    } else if (tag === 'filter') this.filter(UNTYPED, /\w*/.exec(rest.trim())?.[0] ?? '', at + rest.search(/\S|$/));
    else if (!NO_EXPRESSION.has(tag)) this.other(tag, rest, at, result);
  }

  /** Reads a tag whose arguments are expressions, `name=value` pairs, and perhaps a last `as name`. */
  private other(tag: string, rest: string, at: number, result: Value | undefined): void {
    const named = /\sas\s+(\w+)(?:\s+silent)?\s*$/.exec(rest);
    const value = this.value(at, at + (named?.index ?? rest.length));
    const assigns = SCOPED.has(tag) || tag === 'include';
    const given = [...(assigns ? rest.matchAll(ASSIGNMENT) : [])].map(({ 1: name = '', indices }): [string, Value] => {
      const [start = 0, end = 0] = indices?.[2] ?? [];
      return [name, this.value(at + start, at + end)];
    });
    if (SCOPED.has(tag)) for (const [name, held] of given) this.context.set(name, held);
    // A tag that `register.tag` names returns a node of the template, and not the value.
    const held = tag === 'with' ? value : result?.kind === 'instance' && result.symbol.unit.library ? result : UNTYPED;
    if (named?.[1]) this.declare(named[1], held, tag === 'with');
    const file = /^(?:include|extends|import|from)$/.test(tag) ? /^\s*(["'])(.+?)\1(?:\s|$)/.exec(rest) : undefined;
    if (!file?.[2] || /^\s*[+~%|]/.test(rest.slice(file[0].length))) return;
    const isApart = tag === 'import' || tag === 'from' || /\s(?:only|without context)\s*$/.test(rest);
    this.engine.include(file[2], at + rest.indexOf(file[2]), new Map([...(isApart ? [] : this.context), ...given]));
  }

  /** An assignment may lie in a branch, so unless it `hides`, the name may also hold what it did before. */
  private declare(written: string, value: Value, hides: boolean): void {
    const names = written.includes('.') ? [] : [...written.matchAll(/\w+/g)];
    for (const [i, [name]] of names.entries()) {
      const part = value.kind === 'tuple' ? value.items[i] : operate('element', [value], String(i), this.template.unit);
      const held = names.length === 1 ? value : (part ?? UNTYPED);
      const before = hides ? undefined : this.context.get(name);
      this.context.set(name, before ? unionOf([before, held]) : held);
    }
  }

  private load(names: string[]): void {
    const chosen = names.at(-2) === 'from' ? names.slice(0, -2) : undefined;
    for (const name of chosen ? names.slice(-1) : names) {
      for (const [key, symbol] of this.engine.load(name) ?? [])
        if (chosen?.includes(key.replace(/^\w+ /, '')) ?? true) this.library.set(key, symbol);
    }
  }
}
