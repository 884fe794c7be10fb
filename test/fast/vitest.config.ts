import { defineConfig } from 'vitest/config';
import all from '../../vitest.config.ts';

// The part of `npm test` that is about languages, routes and manifests. Nearly all of it runs in memory.
export default defineConfig({
  test: {
    ...all.test,
    include: [
      'test/cases/linked.test.ts',
      'test/folders.test.ts',
      'test/{languages,wire,ops}/**/*.test.ts',
      'test/digest/{credentials,settings,tokens}.test.ts',
      'test/history/deltas.test.ts',
    ],
    exclude: ['test/ops/{deployed,reading,running}.test.ts', 'test/wire/verb.test.ts'],
  },
});
