import type { Language } from '../language.ts';

export const typescript: Language = {
  name: 'typescript',
  version: '1',
  extensions: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte', 'astro'],
  manifests: ['package.json'],
  frontEnd: async () => (await import('./front/front-end.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules.ts')).rules,
};
