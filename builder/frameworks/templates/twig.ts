// Twig's templates. Each is read once for every context that reaches it, from a controller or through an `include`.
import { groupBy } from '../../../src/common/collections.ts';
import { capitalized } from '../../common/capitalized.ts';
import { Sought } from '../../languages/php/front/vocabulary.ts';
import { classOf, memberOf, methodOf } from '../../languages/php/rules/classes.ts';
import { mapOptions, type StartFramework, type TemplateUse, UNTYPED, type Value } from '../../link/api.ts';
import { type Dialect, readExpression } from './expressions.ts';
import { type Context, Readings, Template } from './template.ts';
import { argumentOf, callsIn, entriesOf, NO_TEMPLATE, onlyFor, stringsOf } from './written.ts';

const TAG = /\{#.*?(?:#\}|$)|\{\{[-~]?(?<value>.*?)(?:\}\}|$)|\{%[-~]?\s*(?<tag>\w+)(?<rest>.*?)(?:[-~]?%\}|$)/dgs;
const NAMED = /(?:^\s*|\b(?:include|source)\(\s*)['"]([^'"]+\.twig)['"](?!\s*~)/dg;

export const start: StartFramework = (linker, tree) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const units = linker.units.filter(({ library }) => !library);
    const paths = tree.paths.filter((path) => path.endsWith('.twig'));
    const byName = groupBy(paths, (path) => path.replace(/^(?:.*?\/)??(?:templates|views)\//, ''));
    const find = (name: string, from: string): string | undefined =>
      onlyFor(tree, from, byName.get(name.replace(/^\//, '')) ?? []);
    const readings = new Readings();

    function read(path: string, given: Context): void {
      if (!units[0] || !readings.isNew(path, given)) return;
      const template = new Template(linker, units[0], path, tree.text(path) ?? '', uses);
      const outer: Context[] = [];
      let context = new Map(given);
      const dialect: Dialect = {
        root: (name, _, isCalled) => (!isCalled && context.get(name)) || UNTYPED,
        filter: (input, name) => (/^(?:slice|sort|reverse|filter)$/.test(name) ? input : UNTYPED),
        // `post.title` is a public property, or else the method `title`, `getTitle`, `isTitle` or `hasTitle`.
        member: (of, name, at, isCalled) =>
          mapOptions(of, (each): Value => {
            const type = classOf(each);
            const field = isCalled ? undefined : memberOf(linker, type, name, Sought.property);
            if (field?.decl.visibility === 'public')
              return template.use('REFERENCES', name, at, template.find(each, name, Sought.property));
            const method = [name, ...['get', 'is', 'has'].map((verb) => verb + capitalized(name))].find((one) =>
              methodOf(linker, type, one),
            );
            if (method) return template.use('CALLS', name, at, template.find(each, method, Sought.function));
            return template.use(isCalled ? 'CALLS' : 'REFERENCES', name, at, UNTYPED);
          }),
      };
      for (const { groups: { tag = '', value, rest } = {}, indices } of template.text.matchAll(TAG)) {
        const [code, [from, to] = [0, 0]] = [value ?? rest ?? '', indices?.groups?.value ?? indices?.groups?.rest];
        const [head = '', first = '', second] =
          /^\s*(\w+)(?:\s*,\s*(\w+))?\s*(?:in\b|=)/.exec(/^(?:for|set)$/.test(tag) ? code : '') ?? [];
        const held = readExpression(template, from + head.length, to, dialect);
        if (tag === 'for' || tag === 'macro' || tag === 'with') {
          outer.push(context);
          context = new Map(tag === 'for' ? context : []);
        } else if (/^end(?:for|macro|with)$/.test(tag)) context = outer.pop() ?? context;
        if (first) context.set(second ?? first, tag === 'for' ? template.elementOf(held) : held);
        for (const { 1: name = '', indices: at } of code.matchAll(NAMED)) {
          const found = find(name, path);
          template.add('RENDERS', name, from + (at?.[1]?.[0] ?? 0), found ?? NO_TEMPLATE);
          const passed = new Map(/\bonly\s*$|with_context/.test(code) ? [] : context);
          for (const { 1: key = '', 2: plain = '' } of code.matchAll(
            /[{,]\s*['"]?(\w+)['"]?\s*:\s*(?:(\w+)\s*(?=[,}]))?/g,
          ))
            passed.set(key, context.get(plain) ?? UNTYPED);
          if (found) read(found, passed);
        }
      }
    }

    for (const unit of linker.inTurn(units.filter(({ path }) => tree.text(path)?.includes('.twig')))) {
      for (const { name: callee, call, owner, line } of callsIn(unit)) {
        if (!/^(?:render\w*|display|stream|(?:html|text)Template)$/.test(callee)) continue;
        for (const name of stringsOf(linker, argumentOf(call, 0, 'view')).filter((each) => each.endsWith('.twig'))) {
          const path = find(name, unit.path);
          uses.push({ kind: 'RENDERS', from: owner, to: path ?? NO_TEMPLATE, line, name });
          const entries = entriesOf(linker, argumentOf(call, 1, 'parameters'));
          if (path) read(path, new Map(entries.map(([key, each]) => [key, linker.evaluate(each.unit, each.id)])));
        }
      }
    }
    for (const path of paths) if (!readings.has(path)) read(path, new Map());
    return uses;
  },
});
