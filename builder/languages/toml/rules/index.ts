import { declarative, type Rules } from '../../../link/api.ts';

export const rules: Rules = { project: () => ({ semantics: declarative, manifests: [] }) };
