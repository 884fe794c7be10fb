// The half of pytest that reads one file: which functions are fixtures, and which fixtures each function asks for.
import type { TermId } from '../../facts/facts.ts';
import { type Decorator, decoratorsOf, keywordOf } from '../../languages/python/front/decorators.ts';
import { stringValue } from '../../languages/python/front/strings.ts';
import type { Reader } from '../../languages/python/front/walk.ts';
import type { Syntax } from '../../syntax/syntax.ts';

declare module '../../facts/facts.ts' {
  interface Operations {
    fixture: true;
  }

  interface Extra {
    /** On a fixture: the name that tests ask for it by. */
    fixture?: string;
    autouse?: boolean;
  }
}

const FIXTURE = /^pytest(?:_asyncio)?\.(?:yield_)?fixture$/;

/** The arguments that `parametrize` fills, which are therefore no fixtures. */
function parametrized(marks: Decorator[]): Set<string> {
  const direct = marks.filter((mark) => mark.name === 'parametrize' && !keywordOf(mark, 'indirect'));
  return new Set(direct.flatMap((mark) => (keywordOf(mark, 'argnames') ?? mark.args[0])?.text.match(/\w+/g) ?? []));
}

/** How many of the first parameters `mock.patch` fills. One that is given its replacement fills none. */
function mocksOf(decorators: Decorator[]): number {
  return decorators.filter((decorator) => {
    const patch = /mock\.patch(\.object)?$/.exec(decorator.origin);
    const replacement = decorator.args[patch?.[1] ? 2 : 1];
    return patch && !keywordOf(decorator, 'new') && (!replacement || replacement.type === 'keyword_argument');
  }).length;
}

/** Marks a fixture, and gives a test or a fixture a site for each fixture that it asks for. */
const readFunction: Reader['function'] = (walk, id, whole, names) => {
  const { facts, frame } = walk;
  const decl = facts.decl(id);
  const own = decoratorsOf(walk, whole);
  const fixture = own.find(({ origin }) => FIXTURE.test(origin));
  if (fixture) {
    const autouse = keywordOf(fixture, 'autouse')?.type === 'true';
    decl.extra = { ...decl.extra, fixture: stringValue(keywordOf(fixture, 'name')) ?? decl.name, autouse };
    decl.test = true;
  } else if (!decl.name.startsWith('test') || frame.kind === 'function') return;

  const request = (name: string, node: Syntax): TermId => {
    const term = facts.term(['op', 'fixture', [facts.ref(id)], name]);
    walk.site('REFERENCES', term, node, name);
    return term;
  };
  const classHead = frame.kind === 'class' ? whole.parent?.parent?.parent : undefined;
  const marks = [...own, ...(classHead ? decoratorsOf(walk, classHead) : [])];
  const filled = parametrized(marks);
  for (const [param, node] of [...names].slice(mocksOf(own))) {
    const parameter = facts.decl(param);
    if (!parameter.optional && !parameter.rest && !filled.has(parameter.name))
      parameter.extra = { injected: request(parameter.name, node) };
  }
  for (const arg of marks.flatMap(({ name, args }) => (name === 'usefixtures' ? args : []))) {
    const name = stringValue(arg);
    if (name) request(name, arg.child('string_content') ?? arg);
  }
};

export const read: Reader = { function: readFunction };
