import type { Language } from '../language.ts';

export const go: Language = {
  name: 'go',
  version: '1',
  extensions: ['go'],
  manifests: ['go.mod'],
  frontEnd: async () => (await import('./front/file.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/rules.ts')).rules,
};
