import { defineConfig } from 'vitest/config';
import { usual } from '../support/config.ts';

// These start MinIO, which must be on the PATH, and wrangler, so `npm test` leaves them out.
export default defineConfig({ test: { ...usual, include: ['test/hosting/*.hosted.ts'], testTimeout: 300_000 } });
