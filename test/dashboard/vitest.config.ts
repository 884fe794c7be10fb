import { defineConfig } from 'vitest/config';
import { usual } from '../support/config.ts';

// These need Chromium, prometheus and promtool on the PATH, so `npm test` leaves them out.
export default defineConfig({
  test: { ...usual, include: ['test/dashboard/*.check.ts'], expect: { poll: { timeout: 30_000 } } },
});
