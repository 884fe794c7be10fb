import { defineConfig } from 'vitest/config';
import { usual } from '../support/config.ts';

// These build components with jco and start many commands, so `npm test` leaves them out.
export default defineConfig({
  test: { ...usual, include: ['test/plugins/*.built.ts'], testTimeout: 300_000, hookTimeout: 300_000 },
});
