import type { Language } from '../../link/api.ts';

const frontEnd: Language['frontEnd'] = async () => (await import('./front/index.ts')).loadFrontEnd();

/** A `.h` file counts as C, and is read as C++ where its text says so. The two languages link as one. */
export const c: Language = {
  name: 'c',
  version: '3',
  extensions: ['c', 'h'],
  frontEnd,
  // The stubs describe C++'s library, which a tree of plain C does not need.
  rules: async () => ({ ...(await import('./rules/index.ts')).rules, library: {} }),
};

export const cpp: Language = {
  name: 'cpp',
  family: 'c',
  builtOn: [c],
  version: '3',
  extensions: ['cc', 'cpp', 'cxx', 'c++', 'hh', 'hpp', 'hxx', 'h++', 'inl', 'ipp', 'tpp', 'tcc'],
  frontEnd,
  rules: async () => (await import('./rules/index.ts')).rules,
};
