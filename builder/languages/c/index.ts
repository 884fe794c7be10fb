import type { Language } from '../../link/api.ts';

const frontEnd: Language['frontEnd'] = async () => (await import('./front/index.ts')).loadFrontEnd();
const rules: Language['rules'] = async () => (await import('./rules/index.ts')).rules;

/** Qt's headers share no folder: `<QList>`, `<QtCore/QList>` and `<qlist.h>` all name it. */
const packageOf = (include: string): string => (/^[<"](?:Qt?[A-Z0-9]|q\w+\.h[>"])/.test(include) ? 'Qt' : include);

/** A `.h` file counts as C, and is read as C++ where its text says so. The two languages link as one. */
export const c: Language = {
  name: 'c',
  version: '3',
  extensions: ['c', 'h'],
  frontEnd,
  packageOf,
  rules,
};

export const cpp: Language = {
  name: 'cpp',
  family: 'c',
  builtOn: [c],
  version: '3',
  extensions: ['cc', 'cpp', 'cxx', 'c++', 'hh', 'hpp', 'hxx', 'h++', 'inl', 'ipp', 'tpp', 'tcc'],
  frontEnd,
  packageOf,
  rules,
};
