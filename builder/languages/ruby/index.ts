import type { Language } from '../../link/api.ts';
import type { Reader } from './front/place.ts';

export const ruby: Language = {
  name: 'ruby',
  version: '1',
  extensions: ['rb', 'rake', 'ru', 'gemspec', 'jbuilder'],
  fileNames: ['Gemfile', 'Rakefile', 'Guardfile', 'Capfile'],
  qualifiesNames: true,
  frontEnd: async (readers: readonly Reader[]) => (await import('./front/index.ts')).loadFrontEnd(readers),
  rules: async () => (await import('./rules/index.ts')).rules,
};
