import type { Language } from '../../link/api.ts';

export const python: Language = {
  name: 'python',
  version: '1',
  extensions: ['py', 'pyi'],
  manifests: ['pyproject.toml', 'requirements.txt', 'setup.cfg'],
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
