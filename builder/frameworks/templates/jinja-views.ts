// Finds the Python that Django's and Jinja's templates meet: the code that renders one, and the registered functions.
import { remembered } from '../../../src/common/collections.ts';
import { Space } from '../../facts/facts.ts';
import { instanceOf, type Linker, type Sym, type Unit, type Value } from '../../link/api.ts';
import { contentsOf, contextOf, itemsSetIn, type Render, rendersAmong } from './jinja-renders.ts';
import type { Library } from './jinja-tags.ts';
import type { Context } from './template.ts';
import {
  argumentOf,
  type CallSite,
  callsIn,
  decoratorsOf,
  type Expr,
  itemsOf,
  nameOf,
  stringsOf,
  symbolsOf,
  type Written,
} from './written.ts';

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
    const calls: CallSite[] = [];
    for (const unit of linker.inTurn(linker.units.filter(({ library }) => !library))) {
      for (const site of callsIn(unit)) {
        calls.push(site);
        this.call(site);
      }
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
    for (const render of rendersAmong(linker, calls)) this.renders.push(render);
  }

  private strings(expr: Expr | undefined): string[] {
    return itemsOf(this.linker, expr).flatMap((item) => stringsOf(this.linker, item));
  }

  private functionAt({ unit, id }: Expr): Sym | undefined {
    const value = this.linker.denote(unit, id);
    return value.kind === 'function' ? value.options[0]?.symbol : undefined;
  }

  private call(site: CallSite): void {
    const { call, name, owner: from, line } = site;
    const args = call.args.map(({ term }) => ({ unit: call.unit, id: term }));
    const registered = REGISTERS.test(name) && args.map((arg) => this.functionAt(arg)).find(Boolean);
    if (registered) this.register(site, registered);
    // A view may be given its template, as in `TemplateView.as_view(template_name='a.html')`.
    const named = name === 'as_view' ? argumentOf(call, -1, 'template_name') : undefined;
    for (const each of this.strings(named)) this.renders.push({ from, line, name: each, context: new Map() });
  }

  private declaration(symbol: Sym): void {
    const { unit, decl, parent } = symbol;
    const [value, line] = [{ unit, id: decl.value ?? -1 }, decl.line ?? 1];
    for (const decorator of decoratorsOf(symbol)) {
      this.register(decorator, symbol);
      if (decorator.name !== 'inclusion_tag' || !decorator.call) continue;
      const context = contextOf(this.linker, contentsOf(this.linker, value));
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
    return new Map([...context, ...contextOf(linker, added ? contentsOf(linker, added) : [])]);
  }
}
