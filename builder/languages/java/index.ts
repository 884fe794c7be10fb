import type { Language } from '../../link/api.ts';

export const java: Language = {
  name: 'java',
  version: '1',
  extensions: ['java'],
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
