/** The settings that every suite shares. */
export const usual = {
  globalSetup: ['test/support/scratch-root.ts', 'test/support/build.ts'],
  setupFiles: ['test/support/each-file.ts'],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  maxWorkers: 2,
  // V8 would optimise each grammar on other threads, which costs more than the tests' small files earn back.
  execArgv: ['--liftoff-only'],
  env: {
    CLOUDFLARE_CF_FETCH_ENABLED: 'false',
    WRANGLER_SEND_METRICS: 'false',
    WRANGLER_SEND_ERROR_REPORTS: 'false',
    WRANGLER_HIDE_BANNER: 'true',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
  },
};
