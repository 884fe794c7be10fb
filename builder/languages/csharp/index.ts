import type { Language } from '../../link/api.ts';

export const csharp: Language = {
  name: 'csharp',
  version: '1',
  extensions: ['cs'],
  traits: { receiverIsParameter: true },
  qualifiesNames: true,
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
