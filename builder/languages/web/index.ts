import type { Language } from '../../link/api.ts';

export const html: Language = {
  name: 'html',
  family: 'typescript',
  version: '1',
  extensions: ['html', 'htm'],
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};

export const css: Language = { ...html, name: 'css', extensions: ['css'] };
