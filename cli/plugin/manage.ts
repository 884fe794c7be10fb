import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { formatSize } from '../../builder/common/size.ts';
import { languages } from '../../builder/languages/index.ts';
import { build } from '../../builder/plugins/author/build.ts';
import { scaffold } from '../../builder/plugins/author/scaffold.ts';
import { isUrl } from '../../builder/plugins/fetch.ts';
import { install, installedIn } from '../../builder/plugins/install/install.ts';
import { settingsIn, writePin } from '../../builder/plugins/install/pins.ts';
import { type Listing, readIndex } from '../../builder/plugins/install/plugin-index.ts';
import { PLUGIN_NAME, SETTINGS_FILE } from '../../builder/settings/settings.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { rootOf } from '../common/options.ts';

const print = (lines: readonly string[]): void => void process.stdout.write(`${lines.join('\n')}\n`);
const dotted = (extensions: readonly string[]): string => extensions.map((extension) => `.${extension}`).join(' ');
const namesOf = (all: readonly { name: string }[]): string => all.map(({ name }) => name).join(', ') || 'none';

async function choose(listings: readonly Listing[]): Promise<string> {
  if (listings.length === 0) throw new EdgeplaneError('not-found', 'the index lists no plugins');
  const rows = listings.map(({ name, description }, i) => `${i + 1}. ${name}  ${description}`.trimEnd());
  process.stderr.write(`${rows.join('\n')}\nInstall which? `);
  const { value: line } = await createInterface({ input: process.stdin })[Symbol.asyncIterator]().next();
  // A terminal's input never ends, and would keep the process alive.
  process.stdin.destroy();
  const choice = (line as string | undefined)?.trim();
  if (choice) return listings[Number(choice) - 1]?.name ?? choice;
  throw new EdgeplaneError('usage', 'nothing was chosen: give a number or a name');
}

async function locate(root: string, source: string | undefined): Promise<Parameters<typeof install>[1]> {
  if (source !== undefined && isUrl(source)) return { url: source };
  const settings = settingsIn(root);
  if (source !== undefined) {
    const isFolder = statSync(source, { throwIfNoEntry: false })?.isDirectory();
    const url = resolve(isFolder ? join(source, 'plugin.wasm') : source);
    if (existsSync(url) || !PLUGIN_NAME.test(source) || (isFolder && !settings.plugin_host.index)) return { url };
  }
  const listings = await readIndex(root, settings);
  const name = source ?? (await choose(listings));
  const listing = listings.find((each) => each.name === name);
  if (!listing) throw new EdgeplaneError('not-found', `the index has no plugin ${name} (it has ${namesOf(listings)})`);
  return listing;
}

export async function installPlugin(source: string | undefined): Promise<void> {
  const root = rootOf(process.cwd());
  const { manifest, pin, replaced } = await install(root, await locate(root, source));
  const { name, version, extensions } = manifest;
  const displaced = languages.flatMap((language) => {
    const shared = language.extensions.filter((extension) => extensions.includes(extension));
    return shared.length ? `it replaces the built-in ${language.name} for ${dotted(shared)}` : [];
  });
  const verb = replaced && replaced.sha256 !== pin.sha256 ? 'upgraded to' : 'installed';
  let next = `commit ${isUrl(pin.source) ? '' : `${pin.source} and `}${SETTINGS_FILE}, and CI runs the same bytes`;
  if (isAbsolute(pin.source))
    next = 'it lies outside this repository, where CI will not find it: install a copy from within, or a URL';
  print([`${verb} ${name} ${version} for ${dotted(extensions)}`, ...displaced, `sha256 ${pin.sha256}`, next]);
}

export async function listPlugins(json: boolean | undefined): Promise<void> {
  const root = rootOf(process.cwd());
  const plugins = await installedIn(root, settingsIn(root));
  const claimed = new Set(plugins.flatMap(({ extensions }) => extensions));
  const builtIn = languages.map(({ name, version, extensions }) => ({
    name,
    version,
    extensions: extensions.filter((extension) => !claimed.has(extension)),
    replaced: extensions.filter((extension) => claimed.has(extension)),
  }));
  const installed = plugins.map(({ name, version, extensions, sha256, source, problem }) =>
    problem
      ? `  ${name}  ${problem}`
      : `  ${name} ${version}  ${dotted(extensions)}  sha256 ${sha256.slice(0, 12)}  ${source}`,
  );
  const own = builtIn.map(({ name, extensions, replaced }) => {
    const note = replaced.length && `(a plugin replaces ${dotted(replaced)})`;
    return `  ${[name, dotted(extensions), note].filter(Boolean).join('  ')}`;
  });
  if (json) print([JSON.stringify({ plugins, builtIn })]);
  else print([installed.length ? 'plugins' : 'no plugins', ...installed, 'built in', ...own]);
  if (plugins.some(({ problem }) => problem)) process.exitCode = 1;
}

export function removePlugin(name: string): void {
  const root = rootOf(process.cwd());
  const { pins, plugins } = settingsIn(root);
  if (!Object.hasOwn(pins, name))
    throw new EdgeplaneError(
      'not-found',
      `no plugin ${name} is installed (installed: ${Object.keys(pins).join(', ') || 'none'})`,
    );
  writePin(root, name, undefined);
  print([`removed ${name}${Object.hasOwn(plugins, name) ? `; its options stay under [plugins.${name}]` : ''}`]);
}

export function newPlugin(dir: string, extension: string | undefined): void {
  const files = scaffold(dir, extension);
  process.stdout.write(`wrote ${files.join(', ')} in ${dir}\nnext: edgeplane plugin build ${dir}\n`);
}

export async function buildPlugin(dir: string, out = join(dir, 'plugin.wasm')): Promise<void> {
  const { manifest, size } = await build(dir, out);
  process.stdout.write(
    `built ${manifest.name} ${manifest.version}: ${out} (${formatSize(size)})\nnext: edgeplane plugin install ${out}\n`,
  );
}
