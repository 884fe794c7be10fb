import { each } from '../../../syntax/stubs.ts';

/** Stubs of methods that give one type, whatever they are given. */
export const giving = (type: string, names: string): string =>
  each(names, (name) => `${type} ${name}(params object[] a);`);

/** Stubs of extension methods that give their receiver back, so that a chain of them keeps its type. */
export const chaining = (type: string, names: string): string =>
  each(names, (name) => `static ${type} ${name}(this ${type} self, params object[] a);`);

/** LINQ's methods that pick one item of a sequence. */
export const PICKS = 'First FirstOrDefault Single SingleOrDefault Last LastOrDefault';

/** The stub of an extension method of a sequence of `T`. */
export const over = (result: string, head: string, params = '', of = 'IEnumerable'): string =>
  `static ${result} ${head}(this ${of}<T> s${params && `, ${params}`});`;
