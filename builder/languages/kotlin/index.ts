import type { Language } from '../../link/api.ts';
import { java } from '../java/index.ts';

export const kotlin: Language = {
  name: 'kotlin',
  family: 'java',
  version: '1',
  extensions: ['kt'],
  builtOn: [java],
  qualifiesNames: true,
  frontEnd: async () => (await import('./front/index.ts')).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rules,
};
