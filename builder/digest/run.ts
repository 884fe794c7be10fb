// Opens all that a digest needs before its first step: the source, the settings, the store, the cache and the parsers.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { firstFew } from '../../src/common/counted.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { checkPlaneName } from '../../src/format/layout.ts';
import type { Catalog } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import type { Progress } from '../common/progress.ts';
import type { Embedding } from '../embed/embedding.ts';
import { repositoryName, STORE_FOLDER } from '../git/locate.ts';
import { type Refs, readRefs } from '../git/refs.ts';
import { Cache } from '../parse/cache.ts';
import { Parser, parserFingerprint } from '../parse/parser.ts';
import type { Pool } from '../parse/pool.ts';
import type { Plugins } from '../plugins/plugins.ts';
import type { Settings } from '../settings/settings.ts';
import type { Decoder } from '../source/decode.ts';
import { openDecoder, openSource, readSettings, type SourceOptions } from '../source/open.ts';
import type { Source } from '../source/source.ts';
import { ownedName } from '../store/files.ts';
import { folderAt, openStore } from '../store/location.ts';
import { admission } from './admission.ts';
import { type Making, makingOf } from './making.ts';

export interface DigestOptions extends SourceOptions {
  /** The store's folder. Default: `.edgeplane/` at the repository's root. */
  store?: string;
  /** The plane to write to. Default: the repository's name. */
  plane?: string;
  /** The folder of the facts cache. Default: `cache/` in the store. */
  cache?: string;
  /** Write to the plane even if it is another repository's. */
  force?: boolean;
  /** Read nothing from the cache. */
  rebuild?: boolean;
  /** Neither start from the base in the cache nor replace it: for a digest that the next one will not follow. */
  aside?: boolean;
  /** False leaves out each language's compiler. */
  checker?: boolean;
  /** How many bytes of past text to store; `Infinity` for all. */
  historyText?: number;
  /** Listings that a pipeline rendered or a cluster gave, each as `[ENV=]FILE`. */
  ops?: readonly string[];
  /** Files of SCIP indexes of this commit. */
  scip?: readonly string[];
  /** What makes vectors for search. Without it there are none. */
  embedding?: Embedding;
  progress?: Progress;
  /** Parse processes to share among digests. They are the caller's to close. */
  pool?: Pool;
}

/** What the steps of one digest share. */
export interface DigestRun {
  options: DigestOptions;
  source: Source;
  settings: Settings;
  decoder: Decoder;
  pool: Pool;
  /** Frees the memory of the parse processes before a step that needs none, unless they are shared. */
  rest(): void;
  parser: Parser;
  making: Making;
  /**
   * What the steps of the plane's last digest kept for the next, each under a fixed name. It holds nothing of another
   * `making`. The last digest may be of any commit, so a step must check that what it kept still applies.
   */
  state: Cache;
  /** The loaded plugins; undefined where the settings pin none. */
  plugins: Plugins | undefined;
  plane: string;
  store: string;
  /** The branches and tags to record. Undefined for a folder that is no repository. */
  refs: Refs | undefined;
  /** Readies the plane's catalog for this digest's snapshot, or throws if the plane is another repository's. */
  admit(catalog: Catalog): Promise<Catalog>;
  /** Where the snapshot is written until it is whole. The store sweeps up what a killed digest leaves there. */
  draft: string;
  progress: Progress;
  /** Warnings for the person who runs the digest. They depend on more than the commit, so no snapshot holds them. */
  warnings: string[];
}

/** Makes a store's folder, and gives a path in it for a draft. */
export function prepareStore(store: string): string {
  const staging = folderAt(store).pathOf('staging');
  try {
    mkdirSync(staging, { recursive: true });
    const ignore = join(store, '.gitignore');
    if (basename(store) === STORE_FOLDER && !existsSync(ignore)) writeFileSync(ignore, '*\n');
  } catch (cause) {
    throw new EdgeplaneError('failure', `cannot write to the store ${store}: ${messageOf(cause)}`, { cause });
  }
  return join(staging, ownedName());
}

export async function begin(options: DigestOptions, pool: Pool): Promise<DigestRun> {
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const source = await openSource(options, [options.store ?? [], options.cache ?? []].flat(), warn);
  const plane = options.plane ?? repositoryName(source.root);
  checkPlaneName(plane);
  const settings = await readSettings(source, warn);
  const store = options.store ?? join(source.root, STORE_FOLDER);
  const draft = prepareStore(store);
  const refs = source.repository && (await readRefs(source.repository, source.commit));
  const unpushed = refs?.unpushed.filter(({ kind }) => kind !== 'remote').map(({ name }) => name) ?? [];
  if (unpushed.length) warn(`history leaves out what is not pushed: ${firstFew(unpushed, 5)}`);
  const admit = await admission(source, refs, store, options.force);
  // Another repository's plane is refused before the work, not after it.
  const present = await openStore(store).catalog(plane);
  if (present) await admit(present);
  const cache = new Cache(resolve(options.cache ?? join(store, 'cache')), parserFingerprint(pool.entry), {
    maxBytes: settings.digest.max_cache_size,
    rebuild: options.rebuild ?? false,
  });
  // A digest without plugins loads none of their code.
  const host = Object.keys(settings.pins).length ? await import('../plugins/plugins.ts') : undefined;
  const plugins = await host?.Plugins.load({ source, settings, cache, plane });
  const parser = new Parser(pool, cache, settings.digest, plugins);
  const { progress = () => {} } = options;
  const decoder = await openDecoder(source, settings, warn);
  const making = makingOf(settings, decoder, options);
  const stateFolder = resolve(options.cache ?? join(store, 'cache'), 'state', sha256Of(plane).slice(0, 16));
  const state = new Cache(stateFolder, sha256Of(JSON.stringify(making)).slice(0, 16), {
    maxBytes: Infinity,
    readOnly: options.aside,
    rebuild: options.rebuild ?? false,
  });
  return {
    options,
    source,
    settings,
    decoder,
    pool,
    rest: () => (options.pool ? undefined : pool.rest()),
    parser,
    making,
    state,
    plugins,
    plane,
    store,
    refs,
    admit,
    draft,
    progress,
    warnings,
  };
}
