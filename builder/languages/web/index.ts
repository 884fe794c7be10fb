import type { Language } from '../language.ts';

const rules: Language['rules'] = async () => (await import('./rules.ts')).rules;

export const html: Language = {
  name: 'html',
  family: 'typescript',
  version: '1',
  extensions: ['html', 'htm'],
  frontEnd: async () => (await import('./html.ts')).loadFrontEnd(),
  rules,
};

export const css: Language = {
  name: 'css',
  family: 'typescript',
  version: '1',
  extensions: ['css'],
  frontEnd: async () => (await import('./css.ts')).loadFrontEnd(),
  rules,
};
