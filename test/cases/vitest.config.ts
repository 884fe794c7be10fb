import { defineConfig } from 'vitest/config';
import all from '../../vitest.config.ts';

// Each of these cases is committed and digested, which is too slow for `npm test`.
export default defineConfig({ test: { ...all.test, include: ['test/cases/*.slow.ts'] } });
