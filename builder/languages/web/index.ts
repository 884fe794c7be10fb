import type { Language } from '../../link/api.ts';

const frontEnd: Language['frontEnd'] = async () => (await import('./front/index.ts')).loadFrontEnd();
const rules: Language['rules'] = async () => (await import('./rules/index.ts')).rules;

export const html: Language = {
  name: 'html',
  family: 'typescript',
  version: '1',
  extensions: ['html', 'htm'],
  frontEnd,
  rules,
};

export const css: Language = {
  name: 'css',
  family: 'typescript',
  version: '1',
  extensions: ['css'],
  frontEnd,
  rules,
};
