import type { Language } from '../language.ts';

export const python: Language = {
  name: 'python',
  version: '1',
  extensions: ['py', 'pyi'],
  manifests: ['pyproject.toml', 'requirements.txt', 'setup.cfg'],
  frontEnd: async () => (await import('./front/file.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/rules.ts')).rules,
};
