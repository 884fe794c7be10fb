// Spring's expression language, where `owner.city` calls `getCity()`. Thymeleaf's templates are written in it, and so are
// the rules of Spring Security's annotations: `@PreAuthorize("@access.mayEdit(#owner.id)")`.
import { groupBy } from '../../../src/common/collections.ts';
import { capitalized } from '../../common/capitalized.ts';
import { Space } from '../../facts/facts.ts';
import { passingSites } from '../../facts/packed.ts';
import {
  instanceOf,
  type Linker,
  NO_MEMBER,
  type StartFramework,
  type Sym,
  symbolValue,
  type TemplateUse,
  UNTYPED,
  type Value,
} from '../../link/api.ts';
import { readExpression } from './expressions.ts';
import { Template } from './template.ts';
import { argumentOf, decoratorsOf, onlyFor, stringsOf, symbolsOf } from './written.ts';

const RULE = /(?:Pre|Post)(?:Authorize|Filter)\(\s*(?:value\s*=\s*)?"((?:[^"\\\n]|\\.)*)"\s*\)/dy;
const STEREOTYPE = /^(?:Component|Service|Repository|(?:Rest)?Controller)$/;

function propertyOf(template: Template, of: Value, name: string, at: number): Value {
  for (const method of [`get${capitalized(name)}`, `is${capitalized(name)}`, name]) {
    const found = template.find(of, method, Space.method);
    const options = found.kind === 'function' ? found.options.filter(({ symbol }) => symbol.params.length === 0) : [];
    if (options.length) return template.use('CALLS', name, at, { kind: 'function', options: options.slice(0, 1) });
  }
  const field = template.find(of, name, Space.value);
  const isHidden = field.kind === 'variable' && field.symbol.decl.visibility === 'private';
  if (field.kind === 'unknown') template.add('REFERENCES', `get${capitalized(name)}`, at, field);
  return template.use('REFERENCES', name, at, isHidden ? NO_MEMBER : field);
}

/** Records the use that `of.name` or `of.name()` makes, and returns its value. */
export const memberOf = (template: Template, of: Value, name: string, at: number, isCalled: boolean): Value =>
  isCalled
    ? template.use('CALLS', name, at, template.find(of, name, Space.method))
    : propertyOf(template, of, name, at);

/** The name under which Spring knows a class: the one that its annotation states, or its own in lower camel case. */
function beanName(linker: Linker, symbol: Sym): string | undefined {
  const mark = symbol.decl.kind === 'type' && decoratorsOf(symbol).find(({ name }) => STEREOTYPE.test(name));
  if (!mark) return undefined;
  const stated = mark.call && argumentOf(mark.call, 0, 'value');
  return stated ? stringsOf(linker, stated)[0] : symbol.decl.name.replace(/^.(?![A-Z])/, (c) => c.toLowerCase());
}

export const start: StartFramework = (linker, tree) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const holding = (pattern: RegExp) =>
      linker.units.filter(({ library, path }) => !library && pattern.test(tree.text(path) ?? ''));
    const units = holding(/@(?:Pre|Post)(?:Authorize|Filter)\b/);
    const classes = units.length ? holding(/@(?:Component|Service|Repository|\w*Controller)\b/).flatMap(symbolsOf) : [];
    const beans = groupBy(classes, (symbol) => beanName(linker, symbol));
    for (const unit of linker.inTurn(units)) {
      const text = tree.text(unit.path) ?? '';
      for (const [kind, , id, , at] of passingSites(unit.facts)) {
        RULE.lastIndex = at;
        const span = kind === 'ANNOTATED_BY' ? RULE.exec(text)?.indices?.[1] : undefined;
        if (!span) continue;
        const owner = unit.symbol(id).node;
        const template = new Template(linker, unit, owner, text, uses);
        const root = (written: string, start: number): Value => {
          const name = written.slice(1);
          const parameter = written.startsWith('#') && owner.params.find(({ decl }) => decl.name === name);
          if (parameter) return linker.settle(symbolValue(linker, parameter));
          const named = (written.startsWith('@') && beans.get(name)) || [];
          const paths = named.map((each) => each.unit.path);
          const bean = named.find((each) => each.unit.path === onlyFor(tree, unit.path, paths));
          // A bean's name is an alias of its class, and so explains no word.
          if (bean) template.registered('REFERENCES', bean.decl.name, start, bean);
          return bean ? instanceOf(bean) : UNTYPED;
        };
        readExpression(template, ...span, { root, member: (...args) => memberOf(template, ...args) });
      }
    }
    return uses;
  },
});
