// The base that the cache keeps for a plane: a copy of its last whole snapshot, which the next digest is written over.
// It lies in the cache and not in the store, since a CI job has a new store folder each time.
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { messageOf } from '../../src/common/errors.ts';
import { decodeGuide } from '../../src/format/guide.ts';
import { guideKey } from '../../src/format/layout.ts';
import type { StoredSnapshot } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import { isAncestor } from '../git/remote.ts';
import { ownedName } from '../store/files.ts';
import { checkBlocks } from '../store/folder-store.ts';
import { folderAt } from '../store/location.ts';
import type { OpenBase } from '../store/patch.ts';
import type { KeptGroups } from '../write/database/groups.ts';
import type { Making } from './making.ts';
import type { DigestRun } from './run.ts';

const RECORD = 'base.json';

interface BaseRecord extends Making {
  /** The name of the base's three files, without their endings. */
  name: string;
  entry: StoredSnapshot;
  /** The checksum of the file that holds the fingerprints of its rows. */
  printsChecksum: number;
}

const DIFFERENCES: Record<keyof Making, string> = {
  build: 'another build of Edgeplane made the base',
  settings: 'the base was made with other settings in edgeplane.toml',
  options: 'the base was made with another --history-text, --embed or --no-checker',
};

/** The base that the draft is now a copy of, or why the digest runs cold. */
export type Start =
  { base: OpenBase; kept: KeptGroups; cold?: undefined } | { base?: undefined; kept?: undefined; cold: string };

/** The folders of the default branch's base and of one other, so that a branch that is far behind costs the default nothing. */
function foldersOf({ options, store, plane }: DigestRun): { main: string; other: string } {
  const folder = resolve(options.cache ?? join(store, 'cache'), 'bases', sha256Of(plane).slice(0, 16));
  return { main: join(folder, 'main'), other: join(folder, 'other') };
}

export const isOnDefault = ({ refs, source }: DigestRun): boolean =>
  !refs?.defaultBranch || refs.defaultBranch.sha === source.commit;

function readRecord(folder: string): BaseRecord {
  const { kept, checksum } = JSON.parse(readFileSync(join(folder, RECORD), 'utf8')) as {
    kept: BaseRecord;
    checksum: string;
  };
  if (sha256Of(JSON.stringify(kept)) !== checksum) throw new Error('its record fails its checksum');
  return kept;
}

/** A branch starts from the default branch's base, unless the other base is of a commit that it contains. */
async function chooseFolder(run: DigestRun): Promise<string | undefined> {
  const { main, other } = foldersOf(run);
  const [first, second] = [main, other].filter((folder) => existsSync(join(folder, RECORD)));
  const { repository, commit } = run.source;
  if (!second || !repository || isOnDefault(run)) return first;
  return (await isAncestor(repository, readRecord(second).entry.commit, commit)) ? second : first;
}

/** A copy shares the original's blocks where the file system can do that. */
const copy = (from: string, to: string): void => copyFileSync(from, to, constants.COPYFILE_FICLONE);

async function copyToDraft(run: DigestRun, folder: string): Promise<Start> {
  const kept = readRecord(folder);
  const { making } = run;
  const differing = (Object.keys(DIFFERENCES) as (keyof Making)[]).find((field) => kept[field] !== making[field]);
  if (differing) return { cold: DIFFERENCES[differing] };
  const { entry } = kept;
  const file = join(folder, `${kept.name}.db`);
  const guideBytes = readFileSync(join(folder, `${kept.name}.guide`));
  const guide = sha256Of(guideBytes) === entry.guideSha256 && decodeGuide(guideBytes);
  if (!guide) throw new Error('its guide fails its checksum');
  const prints = readFileSync(join(folder, `${kept.name}.prints`));
  if (crc32(prints) !== kept.printsChecksum) throw new Error('its fingerprints fail their checksum');
  // The file never changes, so it is checked while another thread copies it.
  const copying = copyFile(file, run.draft, constants.COPYFILE_FICLONE);
  try {
    checkBlocks(file, entry, guide);
  } finally {
    await copying;
  }
  const { commit, size, sha256, guideSha256, format } = entry;
  const names = { commit, size, sha256, guideSha256, format };
  return { kept: deserialize(prints), base: { fd: openSync(file, 'r'), guide, guideBytes, names } };
}

/** Copies the kept base to the draft, if it is sound and was made as this digest is. Call `release` afterwards. */
export async function startFromBase(run: DigestRun): Promise<Start> {
  if (run.options.rebuild) return { cold: '--rebuild was given' };
  if (run.options.aside) return { cold: 'this digest stands aside from the base' };
  try {
    const folder = await chooseFolder(run);
    return folder ? await copyToDraft(run, folder) : { cold: 'the cache holds no base yet' };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return { cold: "a file of the cache's base is missing" };
    return { cold: code ? `the cache's base could not be copied (${code})` : "the cache's base is damaged" };
  }
}

export const release = ({ base }: Start): void => base && closeSync(base.fd);

/** Keeps a whole snapshot that has just been stored as the next base. The former one goes first, whatever happens. */
export function keepBase(run: DigestRun, entry: StoredSnapshot, groups: KeptGroups): void {
  if (run.options.aside) return;
  const { main, other } = foldersOf(run);
  const [folder, store, name] = [isOnDefault(run) ? main : other, folderAt(run.store), ownedName()];
  const prints = serialize(groups);
  const kept: BaseRecord = { ...run.making, name, entry, printsChecksum: crc32(prints) };
  const pathOf = (ending: string): string => join(folder, `${name}.${ending}`);
  try {
    for (const former of [folder, other]) rmSync(former, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    copy(store.pathOf(entry.key), pathOf('db'));
    copy(store.pathOf(guideKey(entry)), pathOf('guide'));
    writeFileSync(pathOf('prints'), prints);
    writeFileSync(pathOf('json'), JSON.stringify({ kept, checksum: sha256Of(JSON.stringify(kept)) }));
    renameSync(pathOf('json'), join(folder, RECORD));
  } catch (error) {
    if (existsSync(folder))
      for (const ending of ['db', 'guide', 'prints', 'json']) rmSync(pathOf(ending), { force: true });
    run.warnings.push(`the cache could not keep a base, so the next digest runs cold: ${messageOf(error)}`);
  }
}
