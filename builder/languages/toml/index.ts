import type { Language } from '../../link/api.ts';

export const toml: Language = {
  name: 'toml',
  version: '1',
  extensions: ['toml'],
  frontEnd: async () => (await import('./front/index.ts')).frontEnd,
  async rules() {
    const { declarative } = await import('../../link/declarative.ts');
    return { library: {}, project: () => ({ semantics: declarative, manifests: [] }) };
  },
};
