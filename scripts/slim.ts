import { dirname } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';

/** zod's namespace object holds its messages in every language, which is more than all the rest of it. */
const englishOnly: Plugin = {
  name: 'zod in English',
  setup(build) {
    build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, ({ path }) => ({
      contents: "export { default as en } from './en.js';",
      resolveDir: dirname(path),
    }));
  },
};

/** Start-up is mostly the scanning of source. Names are kept, and lines are short, so that a stack trace still reads. */
export const SLIM = {
  plugins: [englishOnly],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
} satisfies BuildOptions;
