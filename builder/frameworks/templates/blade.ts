// Which code renders each of Blade's views, which views include others, and so what a view's variables hold. The PHP
// inside them is linked as any other is, from what blade-code.ts makes of it.
import { append, groupBy } from '../../../src/common/collections.ts';
import { capitalized } from '../../common/capitalized.ts';
import { classesIn, classOf } from '../../languages/php/rules/classes.ts';
import {
  type Call,
  callAt,
  type StartFramework,
  type Sym,
  type TemplateUse,
  type Unit,
  unionOf,
  type Value,
} from '../../link/api.ts';
import { BLADE, COMPONENT, INCLUDE } from './blade-code.ts';
import { Template } from './template.ts';
import {
  argumentOf,
  callsIn,
  type Expr,
  entriesOf,
  NO_TEMPLATE,
  nameOf,
  onlyFor,
  receiverOf,
  spellingsOf,
  stringsOf,
  termOf,
  writtenAt,
} from './written.ts';

interface Render {
  call: Call;
  name: string;
  path: string | undefined;
  /** The arrays of data, of which a later one outranks an earlier one. */
  data: (Expr | undefined)[];
  /** The code that renders, or else the offset of the directive. */
  at: { owner: Sym; line: number } | number;
  inherits?: boolean;
}

export const start: StartFramework = (linker, tree) => {
  const views = groupBy(
    tree.paths.filter((path) => BLADE.test(path)),
    (path) => path.replace(/^(?:.*?\/)??views\/|\.blade\.php$/gi, ''),
  );
  const find = (name: string, from: Unit): string | undefined =>
    onlyFor(tree, from.path, views.get(name.replaceAll('.', '/')) ?? []);
  const written = (expr: Expr | undefined): string[] => {
    const term = expr && termOf(expr);
    return term?.[0] === 'string' ? [term[1]] : term?.[0] === 'member' ? [] : stringsOf(linker, expr);
  };

  function* inTemplate(unit: Unit): Iterable<Render> {
    for (const id of unit.facts.terms.keys()) {
      const { name: callee, call } = writtenAt({ unit, id });
      if (!call || (!callee.startsWith(INCLUDE) && callee !== COMPONENT)) continue;
      const [offset, first] = [unit.facts.terms[call.args[0]?.term ?? -1], callee.endsWith('If') ? 3 : 2];
      const given = { call, at: Number(offset?.[2]), data: [argumentOf(call, 1), argumentOf(call, first + 1)] };
      for (const name of written(argumentOf(call, first))) {
        if (callee !== COMPONENT) yield { ...given, name, path: find(name, unit), inherits: true };
        else if (!/^(?:slot\b|dynamic-component)/.test(name))
          yield { ...given, name, path: find(`components.${name}`, unit) ?? find(`components.${name}.index`, unit) };
      }
    }
  }

  function* inCode(unit: Unit): Iterable<Render> {
    if (!/view|markdown/i.test(tree.text(unit.path) ?? '')) return;
    const sites = callsIn(unit);
    for (const site of sites) {
      const { call, name: callee } = site;
      const on = receiverOf(site);
      const holder = on ? nameOf(writtenAt(on).callee) : '';
      const isView = /^(?:view|loadView)$/.test(callee) || (callee === 'make' && /^view$/i.test(holder));
      const isMail = callee === 'Content' || (callee === 'markdown' && holder !== 'Str');
      if (!isView && !isMail) continue;
      const first = holder === 'Route' ? 1 : 0;
      const chained = sites.filter((next) => next.name === 'with' && receiverOf(next)?.id === call.id);
      const data = [argumentOf(call, first + 1, 'with'), ...chained.map((next) => argumentOf(next.call, 0))];
      for (const name of written(argumentOf(call, first, 'view') ?? argumentOf(call, -1, 'markdown'))) {
        const path = find(name, unit);
        if (path || (callee === 'view' && !on)) yield { call, name, path, data, at: site };
      }
    }
  }

  let all: Render[] | undefined;
  const byPath = new Map<string | undefined, Render[]>();
  function renders(): Render[] {
    if (all) return all;
    all = linker.units.flatMap((unit) =>
      unit.library ? [] : [...inCode(unit), ...(BLADE.test(unit.path) ? inTemplate(unit) : [])],
    );
    for (const render of all) append(byPath, render.path, render);
    return all;
  }

  /** An entry of an array, or of what `compact` makes, which its call has as its last argument. */
  const entryOf = (data: Expr | undefined, name: string): Expr | undefined =>
    spellingsOf(linker, data)
      .flatMap((each) =>
        entriesOf(
          linker,
          writtenAt(each).name === 'compact'
            ? { ...each, id: callAt(each.unit, each.id)?.args.at(-1)?.term ?? -1 }
            : each,
        ),
      )
      .findLast(([key]) => key === name)?.[1];

  function given(path: string, name: string, seen: Set<string>): Value[] {
    if (seen.size === seen.add(path).size) return [];
    renders();
    return (byPath.get(path) ?? []).flatMap(({ call, data, inherits }) => {
      const entry = data.map((each) => entryOf(each, name)).findLast(Boolean);
      return entry ? linker.evaluate(entry.unit, entry.id) : inherits ? given(call.unit.path, name, seen) : [];
    });
  }

  return {
    holds({ unit, decl, parent }) {
      const isOuter = decl.kind === 'parameter' && BLADE.test(unit.path) && parent?.parent === unit.module;
      return isOuter ? unionOf(given(unit.path, decl.name, new Set())) : undefined;
    },
    templates() {
      const uses: TemplateUse[] = [];
      const components = new Map(
        classesIn(linker.units.filter(({ path }) => path.includes('/Components/'))).map((type) => [
          linker.keys.base(type).replace(/^.*?\.View\.Components\./, ''),
          type,
        ]),
      );
      for (const [unit, own] of groupBy(renders(), ({ call }) => call.unit)) {
        const template = new Template(
          linker,
          unit,
          unit.path,
          BLADE.test(unit.path) ? (tree.text(unit.path) ?? '') : '',
          uses,
        );
        for (const { call, name, path, at, inherits } of own) {
          const type = inherits
            ? undefined
            : components.get(
                name
                  .split('.')
                  .map((part) => part.split('-').map(capitalized).join(''))
                  .join('.'),
              );
          if (typeof at === 'number' && type) template.registered('RENDERS', name, at, type);
          else if (typeof at === 'number') template.add('RENDERS', name, at, path ?? NO_TEMPLATE);
          else if (
            call.isNew ? !classOf(linker.evaluate(unit, call.callee)) : linker.calls.callee(call).options.length === 0
          )
            uses.push({ kind: 'RENDERS', from: at.owner, to: path ?? NO_TEMPLATE, line: at.line, name });
        }
      }
      return uses;
    },
  };
};
