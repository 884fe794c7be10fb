import type { Language } from '../../link/api.ts';

const rules: Language['rules'] = async () => (await import('./rules/index.ts')).rules;

export const html: Language = {
  name: 'html',
  family: 'typescript',
  version: '1',
  extensions: ['html', 'htm'],
  frontEnd: async () => (await import('./front/html.ts')).loadFrontEnd(),
  rules,
};

export const css: Language = {
  name: 'css',
  family: 'typescript',
  version: '1',
  extensions: ['css'],
  frontEnd: async () => (await import('./front/css.ts')).loadFrontEnd(),
  rules,
};
