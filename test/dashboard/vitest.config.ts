import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

// These need Chromium, prometheus and promtool on the PATH, so `npm test` leaves them out.
export default defineConfig({
  test: { ...usual.test, include: ['test/dashboard/*.check.ts'], expect: { poll: { timeout: 30_000 } } },
});
