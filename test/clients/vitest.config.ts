import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

// These install the real coding agents, which take over a gigabyte, so `npm test` leaves them out.
export default defineConfig({
  test: {
    ...usual.test,
    include: ['test/clients/*.client.ts'],
    globalSetup: ['test/support/build.ts', 'test/clients/install.ts'],
    testTimeout: 300_000,
  },
});
