import { defineConfig } from 'vitest/config';
import all from '../../vitest.config.ts';

// These tests commit and digest many repositories, which is too slow for `npm test`.
export default defineConfig({ test: { ...all.test, include: ['test/**/*.slow.ts'] } });
