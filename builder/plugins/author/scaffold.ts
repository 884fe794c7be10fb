import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { assetPath } from '../../common/assets.ts';
import { PLUGIN_NAME } from '../../settings/settings.ts';

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'Preserve',
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    paths: { 'edgeplane/sdk': ['./sdk.ts'] },
  },
};

/** Writes a plugin that works as it stands, and gives the names of its files. */
export function scaffold(dir: string, written?: string): string[] {
  const name = basename(resolve(dir));
  const extension = (written ?? name).replace(/^\./, '').toLowerCase();
  if (!PLUGIN_NAME.test(name))
    throw new EdgeplaneError('usage', `${name} cannot name a plugin: use lower-case letters, digits, "-" and "_"`);
  if (!/^[a-z0-9_+-]{1,32}$/.test(extension))
    throw new EdgeplaneError('usage', `--extension ${extension} is not one extension of a file`);
  const template = readFileSync(assetPath('../sdk/template.ts'), 'utf8');
  const files = {
    'plugin.ts': template
      .replace("'./index.ts'", "'edgeplane/sdk'")
      .replace("'NAME'", `'${name}'`)
      .replace("'EXTENSION'", `'${extension}'`),
    // For the editor and for unit tests, since this package may be installed globally. A build takes the package's own.
    'sdk.ts': readFileSync(assetPath('../sdk/index.ts'), 'utf8'),
    'tsconfig.json': `${JSON.stringify(TSCONFIG, null, 2)}\n`,
    [`sample.${extension}`]: 'def greet\n\ndef main\n  call greet\n',
  };
  const taken = Object.keys(files).find((file) => existsSync(join(dir, file)));
  if (taken) throw new EdgeplaneError('failure', `${join(dir, taken)} exists already, so nothing was written`);
  mkdirSync(dir, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(dir, file), text);
  return Object.keys(files);
}
