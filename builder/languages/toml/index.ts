import type { Language } from '../../link/api.ts';

export const toml: Language = {
  name: 'toml',
  version: '1',
  extensions: ['toml'],
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
