import type { Language } from '../language.ts';

export const csharp: Language = {
  name: 'csharp',
  version: '1',
  extensions: ['cs'],
  frontEnd: async () => (await import('./front-end.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules.ts')).rules,
};
