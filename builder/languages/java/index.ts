import type { Language } from '../language.ts';

export const java: Language = {
  name: 'java',
  version: '1',
  extensions: ['java'],
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
  frontEnd: async () => (await import('./front-end.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules.ts')).rules,
};
