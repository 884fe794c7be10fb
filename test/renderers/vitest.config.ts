import { defineConfig } from 'vitest/config';
import { usual } from '../support/config.ts';

// These need helm, kustomize, docker-compose and tofu, so `npm test` leaves them out. They need no build.
export default defineConfig({
  test: { ...usual, include: ['test/renderers/*.real.ts'], globalSetup: ['test/support/scratch-root.ts'] },
});
