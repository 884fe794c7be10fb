import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { readText } from '../common/encoding.ts';
import { Repository } from '../git/repository.ts';
import { matcher } from '../settings/patterns.ts';
import { parseSettings, SETTINGS_FILE, type Settings, secretsIn } from '../settings/settings.ts';
import { commitSource } from './commit.ts';
import { Decoder } from './decode.ts';
import { folderSource } from './folder.ts';
import { markRenamed, readInheritance } from './inherited.ts';
import type { Source } from './source.ts';

export interface SourceOptions {
  /** Default: the repository around the working directory, else that directory. */
  dir?: string;
  rev?: string;
}

function folderAt(dir: string): string {
  const found = statSync(dir, { throwIfNoEntry: false });
  if (!found?.isDirectory())
    throw new EdgeplaneError('failure', `${dir} ${found ? 'is not a folder' : 'does not exist'}`);
  return realpathSync(dir);
}

/** `own` are the folders that the digest writes to. `warn` is for the person who runs it. */
export async function openSource(
  { dir, rev }: SourceOptions,
  own: readonly string[],
  warn: (warning: string) => void,
): Promise<Source> {
  const folder = folderAt(dir ?? '.');
  const repository = await Repository.open(folder);
  let outer: Source['outer'];
  if (repository) {
    const inner = dir === undefined ? '' : relative(repository.root, folder).replaceAll(sep, '/');
    if (!inner) return commitSource(repository, rev ?? 'HEAD');
    if (rev || (await repository.resolve(`HEAD:${inner}`))) {
      warn(`${inner} lies in the repository at ${repository.root}, which was digested whole`);
      return commitSource(repository, rev ?? 'HEAD');
    }
    warn(`the repository at ${repository.root} has not committed ${inner}, so it was read as a plain folder`);
    outer = { repository, prefix: `${inner}/` };
  }
  if (rev) throw new EdgeplaneError('usage', `--rev needs a git repository, and ${folder} is a plain folder`);
  const skipped = own.filter(existsSync).map((path) => realpathSync(path));
  return folderSource(folder, skipped, outer);
}

/** The work tree's file outranks the commit's, so that today's list of secrets also guards an old revision. */
export async function readSettings(source: Source, warn: (warning: string) => void): Promise<Settings> {
  let committed: Uint8Array | undefined;
  const entries = source.entries.filter(({ path, type }) => path === SETTINGS_FILE && type === 'file');
  for await (const [, bytes] of source.read(entries)) committed = bytes;
  const file = join(source.root, SETTINGS_FILE);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const misnamed =
      !committed && source.entries.find(({ path, type }) => type === 'file' && path.toLowerCase() === SETTINGS_FILE);
    if (misnamed && misnamed.path !== SETTINGS_FILE)
      throw new EdgeplaneError('failure', `${misnamed.path} would not be read: rename it to ${SETTINGS_FILE}`);
    return parseSettings(committed);
  }
  const current = readFileSync(file);
  const lines = (bytes?: Uint8Array): string | undefined => bytes && readText(bytes)?.replaceAll('\r', '');
  if (lines(current) !== lines(committed)) warn(`the work tree's ${SETTINGS_FILE} was used; the commit's differs`);
  const settings = parseSettings(current);
  // What one branch allows must not lay open the files of a commit that it knows nothing of.
  if (source.repository && settings.secrets.allow.length) {
    const isKnown = await source.repository.tryText(['merge-base', '--is-ancestor', source.commit, 'HEAD']);
    if (isKnown === undefined) settings.secrets.allow = secretsIn(committed).allow;
  }
  return settings;
}

/** Decides what may be stored, by the settings and by what the default branch or the repository around a folder withholds. */
export async function openDecoder(
  source: Source,
  settings: Settings,
  warn: (warning: string) => void,
): Promise<Decoder> {
  const inheritance = await readInheritance(source);
  const decoder = new Decoder(settings, inheritance);
  await markRenamed(source, decoder, inheritance);
  for (const pattern of settings.secrets.withhold.filter((each) => !each.startsWith('!'))) {
    const fits = matcher([pattern], { ignoreCase: true });
    if (!source.entries.some(({ path }) => fits(path)))
      warn(`secrets.withhold has ${JSON.stringify(pattern)}, which fits no file of this commit`);
  }
  return decoder;
}
