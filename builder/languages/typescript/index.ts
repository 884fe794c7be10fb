import type { Language } from '../../link/api.ts';
import { WHOLE_EXPORT } from './front/vocabulary.ts';

export const typescript: Language = {
  name: 'typescript',
  version: '1',
  extensions: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte', 'astro'],
  manifests: ['package.json'],
  traits: { wholeExport: WHOLE_EXPORT },
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
