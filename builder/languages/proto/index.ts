import type { Language } from '../../link/api.ts';

export const proto: Language = {
  name: 'proto',
  version: '1',
  extensions: ['proto'],
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
