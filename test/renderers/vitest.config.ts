import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

// These need helm, kustomize, docker-compose and tofu, so `npm test` leaves them out. They need no build.
export default defineConfig({ test: { ...usual.test, include: ['test/renderers/*.real.ts'], globalSetup: [] } });
