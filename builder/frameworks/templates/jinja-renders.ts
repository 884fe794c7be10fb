// Finds the calls that render a Django or Jinja template, and the context that each gives. A call inside a wrapper is
// read again for each caller, which may state the rest:
//
//     def mail(name, context): return render_to_string(f"mail/{name}.txt", context)
//     mail("welcome", {"baker": baker})      # renders mail/welcome.txt
import { groupBy } from '../../../src/common/collections.ts';
import { type Linker, parameterFor, Sym, type Unit, unionOf } from '../../link/api.ts';
import type { Context } from './template.ts';
import {
  argumentOf,
  type CallSite,
  type Expr,
  entriesOf,
  itemsOf,
  outsideKeyOf,
  receiverOf,
  spellingsOf,
  termOf,
  writtenAt,
} from './written.ts';

/** A place that names a template. `isJinja` is undefined where the call does not show its engine. */
export interface Render {
  from: Sym;
  line: number;
  name: string;
  context: Context;
  isJinja?: boolean;
}

type Entry = [key: string, value: Expr];

/** A render that may still wait on the parameters of the function around it. */
interface Pending extends Omit<Render, 'name' | 'context'> {
  name: (string | Sym)[];
  /** The context's entries, and the parameters that hold more of them. */
  context: (Entry | Sym)[];
}

const ENGINES = /^(?:(django|rest_framework)|flask|quart|jinja2|starlette|fastapi)\b/;
const RENDERS = /^(?:render(?:_to_string|_to_response|_template)?|stream_template|\w*TemplateResponse)$/;
const LOADS = /^(?:get|select)_template$/;
const MAX_WRAPPERS = 4;
/** Wrappers that call each other in many places would otherwise multiply without a bound. */
const MAX_FOLLOWED = 2_000;

/** A file's assignments of the form `holder['key'] = value`. */
export function itemsSetIn(unit: Unit): [holder: Expr, ...Entry][] {
  const { terms } = unit.facts;
  return terms.flatMap((term): [Expr, ...Entry][] => {
    if (term[0] !== 'op' || term[1] !== 'setitem') return [];
    const [target = -1, value = -1] = term[2];
    const index = terms[target];
    const [holder = -1, key = -1] = index?.[0] === 'op' ? index[2] : [];
    const name = terms[key];
    return name?.[0] === 'string' ? [[{ unit, id: holder }, name[1], { unit, id: value }]] : [];
  });
}

function parameterAt(linker: Linker, { unit, id }: Expr): Sym | undefined {
  const value = linker.denote(unit, id);
  return value.kind === 'variable' && value.symbol.decl.kind === 'parameter' ? value.symbol : undefined;
}

/** What a dictionary holds: the entries of its literal or of `dict(a=1)`, and those assigned to its variable. */
export function contentsOf(linker: Linker, expr: Expr): (Entry | Sym)[] {
  const { unit } = expr;
  const term = termOf(expr);
  if (term?.[0] === 'spread') return contentsOf(linker, { unit, id: term[1] });
  const made = spellingsOf(linker, expr).flatMap((each) => {
    const { name, call } = writtenAt(each);
    return (name === 'dict' && call ? call.args : []).flatMap((arg): Entry[] =>
      arg.name ? [[arg.name, { unit: each.unit, id: arg.term }]] : [],
    );
  });
  const holders = term?.[0] === 'union' ? term[1] : [expr.id];
  const assigned = itemsSetIn(unit).flatMap(([{ id }, ...entry]) => (holders.includes(id) ? [entry] : []));
  const parameter = parameterAt(linker, expr);
  return [...entriesOf(linker, expr), ...made, ...assigned, ...(parameter ? [parameter] : [])];
}

export function contextOf(linker: Linker, contents: (Entry | Sym)[]): Context {
  const context: Context = new Map();
  for (const [key, { unit, id }] of contents.filter((each) => Array.isArray(each))) {
    const value = linker.evaluate(unit, id);
    context.set(key, unionOf([context.get(key) ?? value, value]));
  }
  return context;
}

/** The names that an expression may spell, each as its texts and the parameters between them. */
function namesOf(linker: Linker, expr: Expr | undefined, isPart = false): Pending['name'][] {
  return itemsOf(linker, expr).flatMap((item): Pending['name'][] => {
    const term = termOf(item);
    const whole = term?.[0] === 'string' ? term[1] : parameterAt(linker, item);
    if (whole !== undefined) return [[whole]];
    const ids = term?.[0] === 'template' ? term[1] : term?.[0] === 'op' && term[1] === '+' ? term[2] : [];
    const parts = isPart ? [] : ids.map((id) => namesOf(linker, { ...item, id }, true));
    return parts.length && parts.every(({ length }) => length === 1) ? [parts.flat(2)] : [];
  });
}

/** What a call of an engine renders. In `get_template(name).render(context)`, the name is the receiver's. */
function renderedBy(linker: Linker, site: CallSite): Pending[] {
  if (!RENDERS.test(site.name) && !LOADS.test(site.name)) return [];
  const made = site.name === 'render' ? spellingsOf(linker, receiverOf(site)).map(writtenAt) : [];
  const { name: written, callee, call = site.call } = made.find((each) => each.call && LOADS.test(each.name)) ?? site;
  const key = outsideKeyOf(linker, callee);
  const engine = ENGINES.exec(key);
  // An import may have renamed the function.
  const name = engine ? key.slice(key.lastIndexOf('.') + 1) : written;
  const isOwn = linker.denote(callee.unit, callee.id).kind === 'function' && !key;
  if (!engine && (isOwn || !(LOADS.test(name) || name === 'TemplateResponse'))) return [];
  const isJinja = engine ? !engine[1] : undefined;
  // Only these take the request first, and Starlette's may also leave it out.
  const positions = name === 'render' ? [1] : name === 'TemplateResponse' ? [1, 0] : [0];
  const keywords = ['template_name', 'template', 'name', 'template_name_or_list'];
  const given = [...positions.map((at) => argumentOf(call, at)), ...keywords.map((key) => argumentOf(call, -1, key))];
  const named = given.find((arg) => namesOf(linker, arg).length);
  const context = site.call.args.flatMap(({ term, name: key, position = 9 }): Pending['context'] => {
    const arg = { unit: site.call.unit, id: term };
    if (key && key !== 'context') return isJinja === false ? [] : [[key, arg]];
    return term === named?.id || (position === 0 && call === site.call) ? [] : contentsOf(linker, arg);
  });
  return namesOf(linker, named).map((each) => ({ from: site.owner, line: site.line, name: each, context, isJinja }));
}

/** A render with what one call of the wrapper around it states. */
function passedBy(linker: Linker, render: Pending, wrapper: Sym, { call, owner, line }: CallSite): Pending[] {
  const args = call.args.map((arg) => ({ ...arg, unit: call.unit, id: arg.term, param: parameterFor(wrapper, arg) }));
  const context = render.context.flatMap((part): Pending['context'] => {
    if (Array.isArray(part)) return [part];
    if (!part.decl.extra?.keywords) return args.flatMap((arg) => (arg.param === part ? contentsOf(linker, arg) : []));
    return args.flatMap((arg): Pending['context'] => {
      if (arg.name) return wrapper.params.some(({ decl }) => decl.name === arg.name) ? [] : [[arg.name, arg]];
      return termOf(arg)?.[0] === 'spread' ? contentsOf(linker, arg) : [];
    });
  });
  const open = render.name.find((part) => typeof part !== 'string');
  if (!open) return [{ ...render, context }];
  const given = args.find(({ param }) => param === open);
  return namesOf(linker, given).map((stated) => {
    const name = render.name.flatMap((part) => (part === open ? stated : [part]));
    return { ...render, from: owner, line, name, context };
  });
}

export function rendersAmong(linker: Linker, calls: readonly CallSite[]): Render[] {
  const byName = groupBy(calls, ({ name }) => name);
  const callersOf = (wrapper: Sym): CallSite[] =>
    (byName.get(wrapper.decl.name) ?? []).filter(({ callee }) => {
      const value = linker.denote(callee.unit, callee.id);
      return value.kind === 'function' && value.options.some(({ symbol }) => symbol === wrapper);
    });
  const renders: Render[] = [];
  for (const first of calls.flatMap((site) => renderedBy(linker, site))) {
    const pending: [Pending, number][] = [[first, 0]];
    for (const [render, depth] of pending) {
      const open = [...render.name, ...render.context].find((part) => part instanceof Sym);
      const wrapper = depth < MAX_WRAPPERS && pending.length < MAX_FOLLOWED ? open?.parent : undefined;
      const passed = wrapper ? callersOf(wrapper).flatMap((site) => passedBy(linker, render, wrapper, site)) : [];
      for (const each of passed) pending.push([each, depth + 1]);
      if (passed.length === 0 && render.name.every((part) => typeof part === 'string'))
        renders.push({ ...render, name: render.name.join(''), context: contextOf(linker, render.context) });
    }
  }
  return renders;
}
