import type { Language } from '../language.ts';

export const rust: Language = {
  name: 'rust',
  version: '1',
  extensions: ['rs'],
  manifests: ['Cargo.toml'],
  frontEnd: async () => (await import('./front-end.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules.ts')).rules,
};
