import type { Language } from '../language.ts';

export const toml: Language = {
  name: 'toml',
  version: '1',
  extensions: ['toml'],
  frontEnd: async () => (await import('./front-end.ts')).frontEnd,
  async rules() {
    const { declarative } = await import('../declarative.ts');
    return { library: {}, project: () => ({ semantics: declarative, manifests: [] }) };
  },
};
