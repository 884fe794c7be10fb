import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = dirname(fileURLToPath(import.meta.url));
// Bundled, this module lies in dist/ itself; run from source, it lies two folders below the root.
const dist = existsSync(join(here, 'grammars')) ? here : join(here, '../../dist');

/** The path of something that the build put in dist/. */
export const assetPath = (name: string): string => join(dist, name);
