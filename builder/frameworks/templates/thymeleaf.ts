// Thymeleaf's templates, with the model that a Spring controller gives them. `${owner.city}` calls `getCity()`.
import { groupBy } from '../../../src/common/collections.ts';
import { capitalized } from '../../common/capitalized.ts';
import { Space } from '../../facts/facts.ts';
import {
  external,
  type Linker,
  type StartFramework,
  type Sym,
  symbolValue,
  type TemplateUse,
  UNTYPED,
  unionOf,
  type Value,
} from '../../link/api.ts';
import { loadParser, type Syntax } from '../../syntax/syntax.ts';
import { type Dialect, readExpression } from './expressions.ts';
import { memberOf } from './spring-expressions.ts';
import { type Context, Readings, Template } from './template.ts';
import {
  argumentOf,
  type CallSite,
  callsIn,
  decoratorsOf,
  NO_TEMPLATE,
  onlyFor,
  receiverOf,
  stringsOf,
  symbolsOf,
} from './written.ts';

const parse = await loadParser('html');

const TEMPLATE = /(?:^|\/)templates\/(.+)\.html$/;
const EXPRESSION = /([$*])\{((?:'[^']*'|\{[^{}]*\}|[^'{}])*)\}/g;
const FRAGMENT = /^(?:~\{\s*)?(?!this\b)([\w/-]+)(?:\.html)?\s*(::|\}|\(|$)/d;
const KEYWORD = /^(?:and|or|not|eq|ne|gt|ge|lt|le|div|mod|null|true|false|new|instanceof|matches)$/;
/** Stands for one of Thymeleaf's own objects, such as `#strings`. */
const UTILITY = external('org.thymeleaf.expression');
/** The key in a context of what `th:object` selects. */
const SELECTED = '*';
/** Thymeleaf runs these attributes first, in this order, whatever the tag's own. */
const DECLARING = ['each', 'object', 'with'];

/** Reads each `${…}` and `*{…}` in a span, and returns the value of one that fills it. */
function valueIn(template: Template, start: number, text: string, context: Context): Value {
  let value: Value = UNTYPED;
  for (const { 0: whole, 1: sign, 2: inner = '', index } of text.matchAll(EXPRESSION)) {
    const selected = sign === '*' ? context.get(SELECTED) : undefined;
    const dialect: Dialect = {
      member: (of, name, at, isCalled) => (of === UTILITY ? UNTYPED : memberOf(template, of, name, at, isCalled)),
      root(name, at, isCalled) {
        if (name.startsWith('#')) return UTILITY;
        // Inside a selection, as in `list.?[age > 1]`, a name is a member of the item.
        if (/^[@.]/.test(name) || KEYWORD.test(name) || /\.[?!^$]\[/.test(inner.slice(0, at - start - index)))
          return UNTYPED;
        if (selected) return dialect.member(selected, name, at, isCalled);
        return context.get(name) ?? UNTYPED;
      },
    };
    const found = readExpression(template, start + index + 2, start + index + whole.length - 1, dialect);
    if (whole === text.trim()) value = found;
  }
  return value;
}

type Include = (name: string, at: number, context: Context) => void;

/** Reads a start tag, and returns the context of the element's content. */
function readTag(template: Template, tag: Syntax, outer: Context, include: Include): Context {
  const context = new Map(outer);
  const attributes = tag.children.flatMap((node) => {
    const name = /^(?:data-)?(?:th|layout)[:-](.+)/.exec(node.child('attribute_name')?.text ?? '')?.[1];
    const value = (node.child('quoted_attribute_value') ?? node).child('attribute_value');
    return name && value ? [{ name, start: value.start, text: value.text }] : [];
  });
  const rank = (name: string): number => (DECLARING.includes(name) ? DECLARING.indexOf(name) : DECLARING.length);
  for (const { name, start, text } of attributes.sort((a, b) => rank(a.name) - rank(b.name))) {
    if (name === 'each') {
      const [head = '', item = '', status = `${item}Stat`] = /^\s*(\w+)\s*(?:,\s*(\w+)\s*)?:/.exec(text) ?? [];
      const list = valueIn(template, start + head.length, text.slice(head.length), context);
      context.set(item, template.elementOf(list)).set(status, UNTYPED);
    } else if (name === 'with') {
      for (const { 0: whole, 1: local = '', 2: value = '', index } of text.matchAll(
        /(\w+)\s*=((?:\{[^{}]*\}|'[^']*'|[^,])*)/g,
      ))
        context.set(local, valueIn(template, start + index + whole.length - value.length, value, context));
    } else if (name === 'fragment') {
      for (const parameter of /\(.*/s.exec(text)?.[0].match(/\w+/g) ?? []) context.set(parameter, UNTYPED);
    } else {
      const value = valueIn(template, start, text, context);
      // A form's field is also set when the form comes back.
      const field = name === 'field' ? /^\*\{(\w+)\}$/.exec(text)?.[1] : undefined;
      const setter = field && template.find(context.get(SELECTED) ?? UNTYPED, `set${capitalized(field)}`, Space.method);
      if (setter) template.use('REFERENCES', `set${capitalized(field)}`, start + 2, setter);
      if (name === 'object') context.set(SELECTED, value);
      const [, file, after] = (/^(?:replace|insert|include|decorate)$/.test(name) && FRAGMENT.exec(text)) || [];
      // The other fragments of a file may be meant for other models, so only a whole file is read with this one.
      if (file) include(file, start + text.indexOf(file), after === '::' || after === '(' ? new Map() : context);
    }
  }
  return context;
}

/** The attributes that a controller's method puts in the model, with those of the class's `@ModelAttribute` methods. */
function modelOf(linker: Linker, method: Sym, calls: readonly CallSite[]): Context {
  const context: Context = new Map();
  const add = (name: string | undefined, value: Value): void => {
    const type = value.kind === 'instance' && !value.symbol.unit.library ? value.symbol.decl.name : undefined;
    const key = name ?? type?.replace(/^.(?![A-Z])/, (first) => first.toLowerCase());
    if (key) context.set(key, unionOf([context.get(key) ?? value, value]));
  };
  for (const symbol of [...(method.parent?.members ?? []), ...method.params]) {
    const decorators = decoratorsOf(symbol);
    const stated = decorators.find(({ name }) => name === 'ModelAttribute');
    const isHandler = decoratorsOf(method).some(({ name }) => name.endsWith('Mapping'));
    const isImplied =
      isHandler && symbol.decl.kind === 'parameter' && decorators.every(({ name }) => /^Valid/.test(name));
    if (!stated && !isImplied) continue;
    const named = stated?.call && (argumentOf(stated.call, 0, 'value') ?? argumentOf(stated.call, 0, 'name'));
    const value = symbolValue(linker, symbol);
    const [own] = value.kind === 'function' ? value.options : [];
    add(stringsOf(linker, named)[0], own ? linker.calls.returnOf(own) : linker.settle(value));
  }
  for (const site of calls) {
    const { name, call } = site;
    const on = name === 'put' ? receiverOf(site) : undefined;
    const receiver = on && linker.denote(on.unit, on.id);
    const isModel = receiver?.kind === 'variable' && receiver.symbol.decl.kind === 'parameter';
    const [value, key] = call.args.map(({ term }) => ({ unit: call.unit, id: term })).reverse();
    const [text] = stringsOf(linker, key);
    if (value && (text || !key) && (isModel || /^add(?:Attribute|Object)$/.test(name)))
      add(text, linker.evaluate(call.unit, value.id));
  }
  return context;
}

export const start: StartFramework = (linker, tree) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const paths = tree.paths.filter(
      (path) => TEMPLATE.test(path) && /\s(?:th:|data-th-)\w/.test(tree.text(path) ?? ''),
    );
    const units = linker.units.filter(({ library }) => !library);
    const [first] = units;
    if (!first || paths.length === 0) return uses;
    const byName = groupBy(tree.paths, (path) => TEMPLATE.exec(path)?.[1]);
    const find = (name: string, from: string): string | undefined =>
      onlyFor(tree, from, byName.get(name.replace(/^\/|(?:\.html)?(?:\s*::.*)?$/g, '')) ?? []);
    const readings = new Readings();

    function read(path: string, given: Context, unit = first): void {
      if (!unit || !readings.isNew(path, given)) return;
      const template = new Template(linker, unit, path, tree.text(path) ?? '', uses);
      const include: Include = (name, at, context) => {
        const found = find(name, path);
        template.add('RENDERS', name, at, found ?? NO_TEMPLATE);
        if (found) read(found, context, unit);
      };
      const pending: [Syntax, Context][] = [[parse(template.text).root, given]];
      for (const [node, outer] of pending) {
        const tag = node.child('start_tag') ?? node.child('self_closing_tag');
        const context = tag ? readTag(template, tag, outer, include) : outer;
        for (const { 0: inlined, index } of node.type.endsWith('text') ? node.text.matchAll(/\[[[(].*?[\])]\]/g) : [])
          valueIn(template, node.start + index, inlined, context);
        for (const child of node.children) if (child !== tag) pending.push([child, context]);
      }
    }

    for (const unit of linker.inTurn(units)) {
      const has = (symbol: Sym | undefined, name: string): boolean =>
        !!symbol && decoratorsOf(symbol).some((each) => each.name === name);
      const methods = symbolsOf(unit).filter(
        (symbol) => symbol.decl.label === 'Method' && has(symbol.parent, 'Controller'),
      );
      const calls = groupBy(methods.length ? callsIn(unit) : [], ({ owner }) => owner);
      for (const method of methods.filter((each) => !has(each, 'ResponseBody') && !has(each, 'ModelAttribute'))) {
        const own = calls.get(method) ?? [];
        const shared = methods.flatMap(
          (each) => (each.parent === method.parent && has(each, 'ModelAttribute') && calls.get(each)) || [],
        );
        const stated = own.filter(({ name }) => /^(?:ModelAndView|setViewName)$/.test(name));
        const views = [
          ...stringsOf(linker, { unit, id: method.decl.value ?? -1 }).map((name) => ({
            name,
            line: method.decl.line ?? 1,
          })),
          ...stated.flatMap(({ call, line }) => stringsOf(linker, argumentOf(call, 0)).map((name) => ({ name, line }))),
        ];
        for (const { name, line } of views) {
          const path = find(name, unit.path);
          if (path) uses.push({ kind: 'RENDERS', from: method, to: path, line, name });
          if (path) read(path, modelOf(linker, method, [...shared, ...own]), unit);
        }
      }
    }
    for (const path of paths) if (!readings.has(path)) read(path, new Map());
    return uses;
  },
});
