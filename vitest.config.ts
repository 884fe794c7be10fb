import { defineConfig } from 'vitest/config';
import { usual } from './test/support/config.ts';

export default defineConfig({
  test: {
    ...usual,
    include: ['test/**/*.test.ts'],
    // Files share a process, so that modules, grammars and parse processes are loaded once. A support module therefore
    // runs only once: it cleans up with `closeAfterFile`, since an `afterAll` at its top would serve just one file.
    isolate: false,
    unstubGlobals: true,
    unstubEnvs: true,
    // These tests talk to loopback only, and reading extra certificates can double the time that Node takes to start.
    env: { ...usual.env, NODE_EXTRA_CA_CERTS: '' },
  },
});
