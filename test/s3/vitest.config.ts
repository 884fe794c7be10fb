import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

// These need `minio` on the PATH, so `npm test` leaves them out.
export default defineConfig({ test: { ...usual.test, include: ['test/s3/*.s3.ts'], testTimeout: 300_000 } });
