import type { Language } from '../../link/api.ts';
import type { Reader } from './front/place.ts';

export const php: Language = {
  name: 'php',
  version: '1',
  extensions: ['php', 'phtml'],
  except: /\.blade\.php$/i,
  manifests: ['composer.json'],
  traits: { loopsOverValues: true },
  frontEnd: async (readers: readonly Reader[]) => (await import('./front/index.ts')).loadFrontEnd(readers),
  rules: async () => (await import('./rules/index.ts')).rules,
};
