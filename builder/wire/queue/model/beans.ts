// Spring gives a field or a parameter the bean of its type, and among several the one of its name.
import { folderOf } from '../../../../src/common/paths.ts';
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

function beansIn(reader: Reader): Bean[] {
  const beanOf = (method: Sym): Bean | [] => {
    const bean = reader.annotations(method, SPRING).find(({ name }) => name === 'Bean');
    return bean ? { name: literals(bean.call.arg(0, 'name', 'value'))[0] ?? method.decl.name, method } : [];
  };
  return reader.meanwhile(() => reader.annotated().flatMap(beanOf));
}

export const allBeans = (reader: Reader): Bean[] => reader.once(beansIn);

export const valueOfBean = ({ flow }: Reader, { method: { unit, decl } }: Bean): Val =>
  flow.value({ unit, id: decl.value ?? NONE, env: flow.world.root });

/** The beans of a file's folder, its module, or else of the modules that it may share, that pass a test. */
export function beansNear(reader: Reader, unit: Unit, test: (bean: Bean) => boolean): Bean[] {
  const all = allBeans(reader).filter((bean) => !reader.flow.program.isTest(bean.method) && test(bean));
  const own = all.filter(({ method }) => moduleOf(method.unit) === moduleOf(unit));
  const beside = own.filter(({ method }) => folderOf(method.unit.path) === folderOf(unit.path));
  if (beside.length) return beside;
  return own.length ? own : all.length === 1 ? all : [];
}

/** The value of the bean that is injected where only a type of Spring's is declared. */
export function beansFor(reader: Reader, { origin, steps: [made] }: Chain): Val {
  const id = /\0#(\d+)$/.exec(made?.call?.siteKey ?? '')?.[1];
  if (!made?.call || id === undefined || !/^org\.(springframework|apache\.kafka)\./.test(origin)) return [];
  const variable = made.call.unit.symbol(Number(id));
  const qualifier = reader
    .meanwhile(() => reader.annotations(variable, SPRING))
    .find(({ name }) => name === 'Qualifier');
  const wanted = literals(qualifier?.call.arg(0, 'value') ?? [])[0] ?? variable.decl.name;
  const type = new RegExp(`${made.name.replace(/\W/g, '')}\\b`);
  const isTyped = ({ method: { decl } }: Bean): boolean =>
    type.test((decl.signature ?? '').replace(`${decl.name}(`, '(').replace(/\([^)]*\)/g, ''));
  const named = beansNear(reader, variable.unit, (each) => each.name === wanted && isTyped(each));
  const [bean, other] = named.length ? named : beansNear(reader, variable.unit, isTyped);
  return bean && !other ? only('chain', valueOfBean(reader, bean)).filter(({ declared }) => !declared) : [];
}
