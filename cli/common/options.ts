import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { findUp, repositoryName, STORE_FOLDER } from '../../builder/git/locate.ts';

export interface StoreOptions {
  store?: string;
  plane?: string;
}

/** An empty variable counts as unset, since CI systems spell a missing secret so. */
const variable = (name: string): string | undefined => process.env[name] || undefined;

export const environmentStore = (): string | undefined => variable('EDGEPLANE_STORE');
export const environmentUrl = (): string | undefined => variable('EDGEPLANE_URL');
export const environmentToken = (): string | undefined => variable('EDGEPLANE_TOKEN');

/** Gathers the values of an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const STORE_HELP = `a folder or s3://bucket/prefix (default: $EDGEPLANE_STORE, else ${STORE_FOLDER}/ at the repository's root)`;

export const storeOption = (help = STORE_HELP): Option => new Option('--store <store>', help);

export function withStoreOptions(
  command: Command,
  plane = "the plane (default: this repository's)",
  store = STORE_HELP,
): Command {
  return command.addOption(storeOption(store)).addOption(new Option('--plane <name>', plane));
}

/** The repository around `dir`, or the plain folder that was digested there. */
export const rootOf = (dir: string): string => findUp(dir, '.git', STORE_FOLDER) ?? dir;

export const localStore = (dir: string): string => join(rootOf(dir), STORE_FOLDER);

export function storeLocation({ store }: StoreOptions, dir: string = process.cwd()): string {
  return store || environmentStore() || localStore(dir);
}

/** The plane that a digest of the repository around `dir` makes by default. */
export const repositoryPlane = (dir: string = process.cwd()): string => repositoryName(rootOf(dir));

export const urlOption = (): Option =>
  new Option('--url <url>', 'ask a hosted service, with $EDGEPLANE_TOKEN (default: $EDGEPLANE_URL)').conflicts('store');

/** The service to ask, if any. A flag outranks the environment, whichever of the two kinds of source each names. */
export const serviceOf = ({ url, store }: StoreOptions & { url?: string }): string | undefined =>
  url ?? (store ? undefined : environmentUrl());
