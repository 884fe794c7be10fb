// Finds the Python that Django's and Jinja's templates meet: the code that renders one, and the registered functions.
import { remembered } from '../../../src/common/collections.ts';
import { Space } from '../../facts/facts.ts';
import { instanceOf, type Linker, type Sym, type Unit, unionOf, type Value } from '../../link/api.ts';
import type { Library } from './jinja-tags.ts';
import type { Context } from './template.ts';
import {
  argumentOf,
  type CallSite,
  callsIn,
  decoratorsOf,
  type Expr,
  entriesOf,
  itemsOf,
  nameOf,
  outsideKeyOf,
  spellingsOf,
  stringsOf,
  symbolsOf,
  termOf,
  type Written,
  writtenAt,
} from './written.ts';

/** A place that names a template. With no `context`, it only hands the name to a function of the tree. */
export interface Render {
  from: Sym;
  line: number;
  name: string;
  context?: Context;
  isJinja?: boolean;
}

const ENGINES = /^(?:django|rest_framework|flask|quart|jinja2|starlette|fastapi)\b/;
const RENDERS =
  /^(?:render(?:_to_string|_to_response|_template)?|stream_template|\w*TemplateResponse|(?:get|select)_template)$/;
const REGISTERS =
  /^(?:(filter)|(?:simple_|simple_block_|inclusion_)?(tag)|(?:add_)?(?:app_)?template_(filter|global))$/;
const NAMES_TEMPLATE = /(?:^|_)template(?:_name)?$/;

export class Views {
  readonly renders: Render[] = [];
  /** Django's libraries, by the file that registers them. */
  readonly libraries = new Map<Unit, Library>();
  /** What each file registers with Jinja. */
  readonly globals = new Map<Unit, Library>();
  /** The modules that a setting loads into every Django template. */
  readonly builtIns: string[] = [];

  constructor(private readonly linker: Linker) {
    for (const unit of linker.inTurn(linker.units.filter(({ library }) => !library))) {
      for (const site of callsIn(unit)) this.call(site);
      for (const symbol of symbolsOf(unit)) this.declaration(symbol);
      for (const term of unit.facts.terms) {
        if (term[0] === 'named' && term[1] === 'builtins') this.builtIns.push(...this.strings({ unit, id: term[2] }));
      }
      for (const [holder, key, value] of itemsSetIn(unit)) {
        const kind = /^(filter|global)s$/.exec(nameOf(holder))?.[1];
        const symbol = kind && this.functionAt(value);
        if (symbol) remembered(this.globals, unit, () => new Map()).set(`${kind} ${key}`, symbol);
      }
    }
  }

  private strings(expr: Expr | undefined): string[] {
    return itemsOf(this.linker, expr).flatMap((item) => stringsOf(this.linker, item));
  }

  private functionAt({ unit, id }: Expr): Sym | undefined {
    const value = this.linker.denote(unit, id);
    return value.kind === 'function' ? value.options[0]?.symbol : undefined;
  }

  private call(site: CallSite): void {
    const { call, callee, name, owner: from, line } = site;
    const args = call.args.map(({ term, name }) => ({ unit: call.unit, id: term, name }));
    const registered = REGISTERS.test(name) && args.map((arg) => this.functionAt(arg)).find(Boolean);
    if (registered) this.register(site, registered);
    // In `get_template(name).render(context)`, the name is the receiver's.
    const term = termOf(callee);
    const loaded = (
      name === 'render' && term?.[0] === 'member' ? spellingsOf(this.linker, { ...callee, id: term[1] }) : []
    )
      .map(writtenAt)
      .find((each) => each.call && /^(?:get|select)_template$/.test(each.name));
    const key = RENDERS.test(name) ? outsideKeyOf(this.linker, (loaded ?? site).callee) : '';
    const isEngine = ENGINES.test(key) || !!loaded || /^(?:get_template|TemplateResponse)$/.test(name);
    const first = (loaded?.call ? [argumentOf(loaded.call, 0)] : isEngine ? args : []).find(
      (arg) => this.strings(arg).length,
    );
    if (first) {
      const isJinja = key && ENGINES.test(key) ? !/^(?:django|rest_framework)/.test(key) : undefined;
      const context = this.contextOf(
        args.flatMap((arg): [string, Expr][] =>
          arg.name && arg.name !== 'context' ? (isJinja === false ? [] : [[arg.name, arg]]) : this.entries(arg),
        ),
      );
      for (const named of this.strings(first)) this.renders.push({ from, line, name: named, context, isJinja });
      return;
    }
    for (const arg of args) {
      const given = termOf(arg);
      if (given?.[0] !== 'string' || !/\.\w+$/.test(given[1])) continue;
      if (NAMES_TEMPLATE.test(arg.name ?? '')) this.renders.push({ from, line, name: given[1], context: new Map() });
      else if (this.functionAt(callee)?.unit.library === false) this.renders.push({ from, line, name: given[1] });
    }
  }

  private declaration(symbol: Sym): void {
    const { unit, decl, parent } = symbol;
    const [value, line] = [{ unit, id: decl.value ?? -1 }, decl.line ?? 1];
    for (const decorator of decoratorsOf(symbol)) {
      this.register(decorator, symbol);
      if (decorator.name !== 'inclusion_tag' || !decorator.call) continue;
      const context = this.contextOf(this.entries(value));
      for (const name of this.strings(argumentOf(decorator.call, 0, 'filename')))
        this.renders.push({ from: symbol, line: decl.startLine ?? line, name, context, isJinja: false });
    }
    if (decl.label !== 'Field' || !parent || !NAMES_TEMPLATE.test(decl.name)) return;
    for (const name of this.strings(value))
      this.renders.push({
        from: parent,
        line,
        name,
        context: decl.name === 'template_name' ? this.contextOfView(parent) : new Map(),
      });
  }

  private register({ name, call, callee }: Written, symbol: Sym): void {
    const [, filter, tag, ofJinja] = REGISTERS.exec(name) ?? [];
    const { unit } = callee;
    const kind = ofJinja ?? (/(?:^|\/)templatetags\//.test(unit.path) ? (filter ?? tag) : undefined);
    if (!kind) return;
    const named = call?.args.filter((arg) => arg.name === 'name' || (!arg.name && name !== 'inclusion_tag')) ?? [];
    const [alias = symbol.decl.name] = named.flatMap(({ term }) => stringsOf(this.linker, { unit, id: term }));
    remembered(ofJinja ? this.globals : this.libraries, unit, () => new Map()).set(`${kind} ${alias}`, symbol);
  }

  /** The entries of a dictionary: those of its literal or of `dict(a=1)`, and those assigned to its variable. */
  private entries(expr: Expr): [string, Expr][] {
    const { unit } = expr;
    const term = termOf(expr);
    if (term?.[0] === 'spread') return this.entries({ unit, id: term[1] });
    const made = spellingsOf(this.linker, expr).flatMap((each) => {
      const { name, call } = writtenAt(each);
      return (name === 'dict' && call ? call.args : []).flatMap((arg): [string, Expr][] =>
        arg.name ? [[arg.name, { unit: each.unit, id: arg.term }]] : [],
      );
    });
    const holders = term?.[0] === 'union' ? term[1] : [expr.id];
    const assigned = itemsSetIn(unit).flatMap(([{ id }, key, value]): [string, Expr][] =>
      holders.includes(id) ? [[key, value]] : [],
    );
    return [...entriesOf(this.linker, expr), ...made, ...assigned];
  }

  private contextOf(entries: [string, Expr][]): Context {
    const context: Context = new Map();
    for (const [key, { unit, id }] of entries) {
      const [before, value] = [context.get(key), this.linker.evaluate(unit, id)];
      context.set(key, before ? unionOf([before, value]) : value);
    }
    return context;
  }

  /** What one of Django's generic views gives its template. */
  private contextOfView(view: Sym): Context {
    const { linker } = this;
    const memberOf = (name: string): Value | undefined =>
      linker.members.find(instanceOf(view), name, Space.any, view.unit);
    const stated = (name: string): Expr | undefined => {
      const found = memberOf(name);
      const symbol = found?.kind === 'function' ? found.options[0]?.symbol : found?.kind === 'variable' && found.symbol;
      return symbol && !symbol.unit.library ? { unit: symbol.unit, id: symbol.decl.value ?? -1 } : undefined;
    };
    const typeAt = (expr: Expr | undefined): Sym | undefined => {
      const value = expr && linker.evaluate(expr.unit, expr.id);
      return value?.kind === 'type' ? value.symbol : undefined;
    };
    const bases = linker.types
      .ancestry(view)
      .map((base) =>
        base.kind === 'external' ? base.key : base.kind === 'instance' ? linker.keys.base(base.symbol) : '',
      );
    const isA = (names: string): boolean =>
      bases.some((key) => new RegExp(`^django\\..*\\.(?:${names})View$`).test(key));
    const context: Context = new Map(isA('\\w*') ? [['view', instanceOf(view)]] : []);
    const [model, form] = [typeAt(stated('model')), typeAt(stated('form_class'))];
    if (form && isA('Form|Create|Update')) context.set('form', instanceOf(form));
    const isList = isA('List');
    if (model && (isList ? !stated('get_queryset') : isA('Detail|Update|Delete'))) {
      const value = isList ? linker.literal('list', view.unit, [instanceOf(model)]) : instanceOf(model);
      const suffix = isList ? '_list' : '';
      const [name = model.decl.name.toLowerCase() + suffix] = stringsOf(linker, stated('context_object_name'));
      context.set(name, value).set(`object${suffix}`, value);
    }
    const added = stated('get_context_data');
    return new Map([...context, ...this.contextOf(added ? this.entries(added) : [])]);
  }
}

/** A file's assignments of the form `holder['key'] = value`. */
function itemsSetIn(unit: Unit): [holder: Expr, key: string, value: Expr][] {
  const { terms } = unit.facts;
  return terms.flatMap((term): [Expr, string, Expr][] => {
    if (term[0] !== 'op' || term[1] !== 'setitem') return [];
    const [target = -1, value = -1] = term[2];
    const index = terms[target];
    const [holder = -1, key = -1] = index?.[0] === 'op' ? index[2] : [];
    const name = terms[key];
    return name?.[0] === 'string' ? [[{ unit, id: holder }, name[1], { unit, id: value }]] : [];
  });
}
