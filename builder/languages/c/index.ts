import type { Language } from '../../link/api.ts';

/** Qt's headers share no folder: `<QList>`, `<QtCore/QList>` and `<qlist.h>` all name it. */
const packageOf = (include: string): string => (/^[<"](?:Qt?[A-Z0-9]|q\w+\.h[>"])/.test(include) ? 'Qt' : include);

/** A `.h` file counts as C, and is read as C++ where its text says so. The two languages link as one. */
export const c: Language = {
  name: 'c',
  version: '3',
  extensions: ['c', 'h'],
  packageOf,
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};

export const cpp: Language = {
  ...c,
  name: 'cpp',
  family: 'c',
  builtOn: [c],
  extensions: ['cc', 'cpp', 'cxx', 'c++', 'hh', 'hpp', 'hxx', 'h++', 'inl', 'ipp', 'tpp', 'tcc'],
};
