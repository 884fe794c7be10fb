import { declarative, type Rules } from '../../../link/api.ts';

export const rules: Rules = { library: {}, project: () => ({ semantics: declarative, manifests: [] }) };
