import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { compareText } from '../../src/common/collections.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { sha256Of } from '../common/checksums.ts';
import { SETTINGS_FILE, type Settings } from '../settings/settings.ts';
import type { Source } from '../source/source.ts';
import { bytesAt, isUrl } from './fetch.ts';
import { componentCache, Guest } from './guest.ts';
import type { Loaded } from './plugin.ts';
import type { Options } from './sandbox/protocol.ts';

export type Pin = Settings['pins'][string];

/** Where a pin's path is looked for: the work tree, and then the commit, for a checkout that has no files. */
export type Home = Pick<Source, 'root'> & Partial<Pick<Source, 'entries' | 'read'>>;

export const downloadKey = (sha256: string): string => `component ${sha256}`;

async function bytesOf({ source, sha256 }: Pin, home: Home): Promise<Uint8Array> {
  if (!isUrl(source)) {
    const path = resolve(home.root, source);
    const committed = existsSync(path) ? [] : (home.entries?.filter((entry) => entry.path === source) ?? []);
    if (committed.length) for await (const [, bytes] of home.read?.(committed) ?? []) if (bytes) return bytes;
    return bytesAt(path);
  }
  const cache = componentCache();
  const cached = cache.get(downloadKey(sha256));
  if (cached) return cached;
  const bytes = await bytesAt(source);
  if (sha256Of(bytes) === sha256) cache.set(downloadKey(sha256), bytes);
  return bytes;
}

const optionsOf = (table: Settings['plugins'][string] = {}): Options =>
  Object.entries(table).sort(([a], [b]) => compareText(a, b));

/** Loads the very bytes that were pinned, or refuses. */
export async function loadPinned(name: string, pin: Pin, settings: Settings, home: Home): Promise<Loaded> {
  const what = `the plugin ${name}`;
  const bytes = await bytesOf(pin, home).catch((error: Error) => {
    throw new EdgeplaneError('failure', `${what} is pinned in ${SETTINGS_FILE}, but ${error.message}`);
  });
  const sha256 = sha256Of(bytes);
  if (sha256 !== pin.sha256) {
    throw new EdgeplaneError(
      'failure',
      `${what} was refused: ${pin.source} has changed. Its SHA-256 is ${sha256}, and ${SETTINGS_FILE} pins ${pin.sha256}. If you trust the new bytes, install it again.`,
    );
  }
  const limits = settings.plugin_host;
  const { guest, manifest } = await Guest.load(bytes, limits, what);
  if (manifest.name === name) return { guest, manifest, sha256, limits, options: optionsOf(settings.plugins[name]) };
  guest.close();
  throw new EdgeplaneError('failure', `${what} was refused: it calls itself ${manifest.name}`);
}
