// Spring gives a field or a parameter the bean of its type, and among several the one of its name.
import { NONE } from '../../../facts/facts.ts';
import { type Chain, literals, only, type Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';

const SPRING = ['org.springframework', ''];

export interface Bean {
  name: string;
  method: Sym;
}

/** The folder of the Maven or Gradle module that a file lies in. */
export const moduleOf = ({ path }: Unit): string => /^(.*?\/)??src\/(main|test)\//.exec(path)?.[1] ?? '';

const known = new WeakMap<Reader, Bean[]>();

export function allBeans(reader: Reader): Bean[] {
  const beanOf = (method: Sym): Bean | [] => {
    const bean = reader.annotations(method, SPRING).find(({ name }) => name === 'Bean');
    return bean ? { name: literals(bean.call.arg(0, 'name', 'value'))[0] ?? method.decl.name, method } : [];
  };
  const beans = known.get(reader) ?? reader.meanwhile(() => reader.annotated().flatMap(beanOf));
  known.set(reader, beans);
  return beans;
}

export const valueOfBean = ({ flow }: Reader, { method: { unit, decl } }: Bean): Val =>
  flow.value({ unit, id: decl.value ?? NONE, env: flow.world.root });

/** The beans of a file's module, or else of the modules that it may share, that pass a test. */
export function beansNear(reader: Reader, unit: Unit, test: (bean: Bean) => boolean): Bean[] {
  const all = allBeans(reader).filter((bean) => !reader.flow.program.isTest(bean.method) && test(bean));
  const own = all.filter(({ method }) => moduleOf(method.unit) === moduleOf(unit));
  return own.length ? own : all.length === 1 ? all : [];
}

/** The value of the bean that is injected where only a type of Spring's is declared. */
export function beansFor(reader: Reader, { origin, steps: [made] }: Chain): Val {
  const id = /\0#(\d+)$/.exec(made?.call?.siteKey ?? '')?.[1];
  if (!made?.call || id === undefined || !origin.startsWith('org.springframework.')) return [];
  const variable = made.call.unit.symbol(Number(id));
  const qualifier = reader
    .meanwhile(() => reader.annotations(variable, SPRING))
    .find(({ name }) => name === 'Qualifier');
  const wanted = literals(qualifier?.call.arg(0, 'value') ?? [])[0] ?? variable.decl.name;
  const type = new RegExp(`${made.name.replace(/\W/g, '')}\\b`);
  const typed = beansNear(reader, variable.unit, ({ method }) =>
    type.test((method.decl.signature ?? '').replace(`${method.decl.name}(`, '(').replace(/\([^)]*\)/g, '')),
  );
  const bean = typed.length === 1 ? typed[0] : typed.find(({ name }) => name === wanted);
  return bean ? only('chain', valueOfBean(reader, bean)).filter(({ declared }) => !declared) : [];
}
