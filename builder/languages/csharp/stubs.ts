import { each } from '../stubs.ts';

/** Stubs of methods that give one type, whatever they are given. */
export const giving = (type: string, names: string): string =>
  each(names, (name) => `${type} ${name}(params object[] a);`);
