import type { Language } from '../../link/api.ts';

export const go: Language = {
  name: 'go',
  version: '1',
  extensions: ['go'],
  manifests: ['go.mod'],
  traits: { receiverIsVariable: true },
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
