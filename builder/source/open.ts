import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { EdgeplaneError } from '../../src/errors.ts';
import { Repository } from '../git/repository.ts';
import { parseSettings, SETTINGS_FILE, type Settings } from '../settings.ts';
import { commitSource } from './commit.ts';
import { readText } from './encoding.ts';
import { folderSource } from './folder.ts';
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
  if (repository) {
    const inner = dir === undefined ? '' : relative(repository.root, folder).replaceAll(sep, '/');
    if (!inner) return commitSource(repository, rev ?? 'HEAD');
    if (rev || (await repository.tryText(['rev-parse', '--verify', '--quiet', `HEAD:${inner}`]))) {
      warn(`${inner} lies in the repository at ${repository.root}, which was digested whole`);
      return commitSource(repository, rev ?? 'HEAD');
    }
    warn(`the repository at ${repository.root} has not committed ${inner}, so it was read as a plain folder`);
  }
  if (rev) throw new EdgeplaneError('usage', `--rev needs a git repository, and ${folder} is a plain folder`);
  return folderSource(
    folder,
    own.filter(existsSync).map((path) => realpathSync(path)),
  );
}

/** The work tree's file outranks the commit's, so that today's list of secrets also guards an old revision. */
export async function readSettings(source: Source, warn: (warning: string) => void): Promise<Settings> {
  let committed: Uint8Array | undefined;
  const entries = source.entries.filter(({ path, type }) => path === SETTINGS_FILE && type === 'file');
  for await (const [, bytes] of source.read(entries)) committed = bytes;
  const file = join(source.root, SETTINGS_FILE);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return parseSettings(committed);
  const current = readFileSync(file);
  const lines = (bytes?: Uint8Array): string | undefined => bytes && readText(bytes)?.replaceAll('\r', '');
  if (lines(current) !== lines(committed)) warn(`the work tree's ${SETTINGS_FILE} was used; the commit's differs`);
  return parseSettings(current);
}
