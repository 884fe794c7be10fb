import type { Language } from '../../link/api.ts';
import type { Reader } from './front/walk.ts';

export const python: Language = {
  name: 'python',
  version: '1',
  extensions: ['py', 'pyi'],
  manifests: ['pyproject.toml', 'requirements.txt', 'setup.cfg'],
  frontEnd: async (readers: readonly Reader[]) => (await import('./front/index.ts')).loadFrontEnd(readers),
  rules: async () => (await import('./rules/index.ts')).rules,
};
