// Every hook imports this, so it loads nothing but Node's own modules.
import { mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { STORE_FOLDER } from '../../builder/git/locate.ts';

export const HOOKS = ['session', 'guard', 'prompt'] as const;
export type Hook = (typeof HOOKS)[number];

/** The server that `init` started, or last started. */
export interface LocalServer {
  pid: number;
  store: string;
  /** A hash of what it was started with. Where that differs now, it is started again. */
  recipe: string;
}

/** What `init` did to one file beyond adding its entry, so that `--remove` can undo it. */
export interface Touched {
  path: string;
  created?: boolean;
  /** The outermost folder that was made for it. */
  folder?: string;
  /** The file's mode before it was given a token. */
  mode?: number;
  /** The lists that were given an item, each as its keys with dots between. An item that the user put there is not ours. */
  granted?: string[];
}

/** How one repository was set up. */
export interface Setup {
  root: string;
  plane: string;
  /** The service's address, with no path of its own routes. */
  url: string;
  token?: string;
  /** The local server; absent for a hosted service. */
  server?: LocalServer;
  /** The verbs that agents are offered; absent for all. */
  tools?: string[];
  hooks: Hook[];
  touched: Touched[];
  /** The repository had no store before `init`. */
  madeStore?: boolean;
}

/** Where `init`, its server and the hooks keep their files, whichever store is served. */
export const stateFolder = (root: string): string => join(root, STORE_FOLDER, 'agents');

const stateFile = (root: string): string => join(stateFolder(root), 'setup.json');

/** Replaces a file whole. It never has a wider mode than `mode`, even for a moment. */
export function replaceFile(path: string, text: string, mode = 0o600): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, text, { mode, flag: 'wx' });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

/** The record in this folder. In a copied or moved repository it names the old root. */
export function readRecord(root: string): Setup | undefined {
  const setup = readJson(stateFile(root)) as Setup | undefined;
  const texts = [setup?.root, setup?.plane, setup?.url].every((field) => typeof field === 'string');
  return texts && URL.canParse(setup?.url ?? '') && [setup?.hooks, setup?.touched].every(Array.isArray)
    ? setup
    : undefined;
}

/**
 * The set-up that `init` made here, for this user. Git keeps neither an absolute path nor a private mode, so a record that
 * came with a clone, and might name anybody's address, is none.
 */
export function readSetup(root: string): Setup | undefined {
  const setup = readRecord(root);
  if (!setup || setup.root !== realpathSync(root)) return undefined;
  return process.platform === 'win32' || (statSync(stateFile(root)).mode & 0o077) === 0 ? setup : undefined;
}

export const writeSetup = (setup: Setup): void =>
  replaceFile(stateFile(setup.root), `${JSON.stringify(setup, null, 2)}\n`);

export const mcpUrl = ({ url, plane, tools }: Pick<Setup, 'url' | 'plane' | 'tools'>): string =>
  `${url}/mcp/${encodeURIComponent(plane)}${tools ? `?tools=${tools.join()}` : ''}`;

export const offers = ({ tools }: Setup, verb: string): boolean => tools?.includes(verb) ?? true;
