import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { EdgeplaneError, messageOf } from '../../../src/common/errors.ts';
import { sha256Of } from '../../common/checksums.ts';
import type { Settings } from '../../settings/settings.ts';
import { bytesAt, isUrl } from '../fetch.ts';
import { componentCache, Guest } from '../guest.ts';
import { downloadKey, loadPinned, type Pin } from '../load.ts';
import type { Manifest } from '../sandbox/protocol.ts';
import { settingsIn, writePin } from './pins.ts';
import type { Listing } from './plugin-index.ts';

/** A pin, with what its plugin says of itself or why it cannot be loaded. */
export type Installed = Pin & { name: string; version?: string; extensions: string[]; problem?: string };

export async function installedIn(root: string, settings: Settings, except?: string): Promise<Installed[]> {
  const found: Installed[] = [];
  for (const [name, pin] of Object.entries(settings.pins)) {
    if (name === except) continue;
    try {
      const { guest, manifest } = await loadPinned(name, pin, settings, { root });
      guest.close();
      found.push({ ...manifest, ...pin });
    } catch (error) {
      found.push({ name, extensions: [], ...pin, problem: messageOf(error) });
    }
  }
  return found;
}

/** A path within the repository is kept relative to it, so that every checkout finds it. */
function sourceOf(root: string, url: string): string {
  if (isUrl(url)) return url;
  const within = relative(realpathSync(root), realpathSync(url));
  return within.startsWith(`..${sep}`) || isAbsolute(within) ? url : within.replaceAll(sep, '/');
}

/** Checks a component and pins it. An index's `name` and `sha256` have to hold. */
export async function install(
  root: string,
  wanted: Pick<Listing, 'url'> & Partial<Listing>,
): Promise<{ manifest: Manifest; pin: Pin; replaced: Pin | undefined }> {
  const { url } = wanted;
  const refuse = (reason: string): EdgeplaneError => new EdgeplaneError('failure', `${url} was refused: ${reason}`);
  const settings = settingsIn(root);
  const bytes = await bytesAt(url);
  const sha256 = sha256Of(bytes);
  if (wanted.sha256 && wanted.sha256 !== sha256)
    throw refuse(`its SHA-256 is ${sha256}, and the index says ${wanted.sha256}`);
  const { guest, manifest } = await Guest.load(bytes, settings.plugin_host, url);
  guest.close();
  if (wanted.name && wanted.name !== manifest.name)
    throw refuse(`it calls itself ${manifest.name}, and not ${wanted.name}`);
  for (const { name, extensions } of await installedIn(root, settings, manifest.name)) {
    const shared = extensions.find((extension) => manifest.extensions.includes(extension));
    if (shared) throw refuse(`the plugin ${name} already claims .${shared} files. Remove it first.`);
  }
  if (isUrl(url)) componentCache().set(downloadKey(sha256), bytes);
  const pin = { source: sourceOf(root, url), sha256 };
  writePin(root, manifest.name, pin);
  const replaced = Object.hasOwn(settings.pins, manifest.name) ? settings.pins[manifest.name] : undefined;
  return { manifest, pin, replaced };
}
