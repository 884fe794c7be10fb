import type { Language } from '../../link/api.ts';

export const rust: Language = {
  name: 'rust',
  version: '1',
  extensions: ['rs'],
  manifests: ['Cargo.toml'],
  qualifiesNames: true,
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
