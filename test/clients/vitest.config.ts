import { defineConfig } from 'vitest/config';
import { usual } from '../support/config.ts';

// These install the real coding agents, which take over a gigabyte, so `npm test` leaves them out.
export default defineConfig({
  test: {
    ...usual,
    include: ['test/clients/*.client.ts'],
    globalSetup: [...usual.globalSetup, 'test/clients/install.ts'],
    testTimeout: 300_000,
  },
});
