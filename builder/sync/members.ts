// The repositories that a sync covers: those of a list, and those of organisations.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { inTurns } from '../../src/common/collections.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { addressesOf } from '../../src/format/changes/claim.ts';
import type { Owner } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import { NOT_TEXT, readText } from '../common/encoding.ts';
import { type Organisation, repositoriesOf } from '../git/hosts.ts';
import { repositoryName } from '../git/locate.ts';
import { Repository } from '../git/repository.ts';
import { diskAddress, identityOf, remoteAddress } from '../publish/identity.ts';

const PATHS_AT_ONCE = 4;

export interface Member {
  /** How a report names it. It holds no credentials. */
  label: string;
  /** A URL to clone, or a folder to digest where it lies. */
  source: string;
  isUrl: boolean;
  /** Such as `acme/api`, which its plane is named after. */
  path: string;
  owner: Owner;
  /** Why it is left out, if it is. */
  skipped?: string;
}

/** `https://host/acme/api.git` and `git@host:acme/api`, but not `C:\api`. */
const URL_START = /^(?:[a-z][\w+.-]*:\/\/[^/]*\/|[^/\\:]{2,}:)/i;

export const withoutCredentials = (text: string): string => text.replace(/(?<=:\/\/)[^/\s]*@/g, '');

function atUrl(url: string, id?: string, hosted?: string): Member {
  const written = url.replace(URL_START, '').replace(/^\/+|(?:\/?\.git)?\/*$/g, '');
  const path = hosted ?? (url.startsWith('file:') ? written.split('/').slice(-2).join('/') : written);
  const owner = { id, remotes: [remoteAddress({ root: '.' }, { url })], folders: [] };
  return { label: hosted ?? withoutCredentials(url), source: url, isUrl: true, path, owner };
}

/** The repository whose top is this folder. A folder inside a repository is none. */
export async function repositoryAt(dir: string): Promise<Repository | undefined> {
  const repository = existsSync(dir) ? await Repository.open(dir) : undefined;
  return repository && realpathSync(repository.root) === realpathSync(dir) ? repository : undefined;
}

/** A folder that is missing or that git cannot read fails later, when its turn comes. */
async function atPath(written: string, from: string): Promise<Member> {
  const dir = resolve(from, written.replace(/^~(?=[\\/])/, homedir())).replace(/[\\/]\.git$/, '');
  const repository = await repositoryAt(dir).catch(() => undefined);
  const owner = repository ? await identityOf(repository, {}) : { remotes: [], folders: [diskAddress(dir)] };
  return { label: written, source: dir, isUrl: false, path: `${basename(dirname(dir))}/${repositoryName(dir)}`, owner };
}

function linesOf(file: string): string[] {
  let text: string | undefined;
  try {
    text = readText(readFileSync(file === '-' ? 0 : file));
  } catch (error) {
    throw new EdgeplaneError('usage', `The list ${file} could not be read: ${messageOf(error)}`);
  }
  if (text === undefined) throw new EdgeplaneError('usage', `The list ${file} is ${NOT_TEXT}. Save it as UTF-8.`);
  // A `#` begins a comment, and a file manager puts quotes around a path that it copies.
  const lines = text.split(/[\r\n]/).map((line) =>
    line
      .replace(/(^|\s)#.*/, '')
      .trim()
      .replace(/^"(.*)"$/, '$1'),
  );
  if (lines.some(Boolean)) return lines.filter(Boolean);
  throw new EdgeplaneError('usage', `The list ${file} names no repository. Give it one clone URL or path a line.`);
}

/** A relative path starts from the list's own folder. */
const listed = (file: string): Promise<Member[]> =>
  inTurns(linesOf(file), PATHS_AT_ONCE, async (line) =>
    URL_START.test(line) ? atUrl(line) : atPath(line, dirname(file)),
  );

/** Each repository once. One that a list names is covered even if its organisation would leave it out. */
export async function membersOf(list: string | undefined, organisations: readonly Organisation[]): Promise<Member[]> {
  const named = list === undefined ? [] : await listed(list);
  const members = new Map<string, Member>();
  const addressOf = ({ owner }: Member): string => addressesOf(owner).join();
  for (const organisation of organisations) {
    for (const { url, id, path, aside } of await repositoriesOf(organisation)) {
      const member = { ...atUrl(url, id, path), skipped: aside && `it is ${aside}` };
      members.set(addressOf(member), member);
    }
  }
  const repeated: Member[] = [];
  for (const member of named) {
    const first = members.get(addressOf(member));
    if (!first) members.set(addressOf(member), member);
    else if (first.skipped) first.skipped = undefined;
    else repeated.push({ ...member, skipped: `it is the same repository as ${first.label}` });
  }
  return [...members.values(), ...repeated];
}

export interface Shard {
  /** From 1. */
  number: number;
  of: number;
}

/** A hash decides, so jobs agree even if a repository is made between their listings, and each keeps its own cache. */
export const isInShard = ({ owner, label }: Member, { number, of }: Shard): boolean =>
  Number.parseInt(sha256Of(owner.id ?? label).slice(0, 8), 16) % of === number - 1;
