import type { Language } from '../../link/api.ts';
import type { ClassReader } from './front/place.ts';

export const java: Language = {
  name: 'java',
  version: '1',
  extensions: ['java'],
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
  qualifiesNames: true,
  frontEnd: async (readers: readonly ClassReader[]) => (await import('./front/index.ts')).loadFrontEnd(readers),
  rules: async () => (await import('./rules/index.ts')).rules,
};
