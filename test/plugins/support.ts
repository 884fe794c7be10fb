import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { componentEmbed, componentNew, parse } from '@bytecodealliance/jco-transpile/wasm-tools';
import { build } from '../../builder/plugins/author/build.ts';
import { scratch } from '../support/repository.ts';

// Spawned commands inherit it.
process.env.XDG_CACHE_HOME = scratch();

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Assembles guest.wat into a component, after an edit of its text. */
export async function watGuest(edit = (text) => text) {
  const binary = await parse(edit(readFileSync('test/plugins/guest.wat', 'utf8')));
  const witSource = ['wit/preprocess.wit', 'test/plugins/guest.wit'].map((file) => readFileSync(file)).join('\n');
  return componentNew(await componentEmbed({ binary, witSource, world: 'guest' }));
}

/** The files of a repository that has installed a component. */
export const installed = (name, bytes, settings = '') => ({
  [`${name}.wasm`]: bytes,
  'edgeplane.toml': `[pins.${name}]\nsource = "${name}.wasm"\nsha256 = "${sha256(bytes)}"\n${settings}`,
});

export const reasonsOf = ({ skipped }) => Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));

/** Builds a folder's plugin.ts as `plugin build` does. */
export async function built(dir) {
  const out = join(scratch(), 'plugin.wasm');
  await build(dir, out);
  return readFileSync(out);
}
