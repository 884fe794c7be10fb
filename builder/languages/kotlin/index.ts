import { java } from '../java/index.ts';
import type { Language } from '../language.ts';

export const kotlin: Language = {
  name: 'kotlin',
  family: 'java',
  version: '1',
  extensions: ['kt'],
  builtOn: [java],
  frontEnd: async () => (await import('./front/front-end.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/rules.ts')).rules,
};
