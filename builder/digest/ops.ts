import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { NOT_TEXT, readText } from '../common/encoding.ts';
import { writeOps } from '../ops/index.ts';
import type { Listing } from '../ops/listing.ts';
import { revisionsOf } from '../ops/repository/revisions.ts';
import { redactText } from '../secrets/text.ts';
import type { Contents } from '../source/read.ts';
import type { Database } from '../write/database/database.ts';
import type { DigestRun } from './run.ts';

/** Reads one `--ops [ENV=]FILE`. `-` is standard input. */
export async function readListing(argument: string): Promise<Listing> {
  const named = existsSync(argument) ? null : /^([^=]+)=(.+)$/.exec(argument);
  const [, environment = 'default', file = argument] = named ?? [];
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((cause) => {
    throw new EdgeplaneError('failure', `cannot read --ops ${file}: ${messageOf(cause)}`, { cause });
  });
  const text = readText(bytes);
  if (text === undefined) throw new EdgeplaneError('failure', `--ops ${file} is ${NOT_TEXT}; it must be YAML or JSON`);
  return { environment, name: file === '-' ? 'stdin' : basename(file), text: redactText(text) };
}

export async function writeOpsPart(
  run: DigestRun,
  db: Database,
  { treeWithSecrets: tree, links, files }: Contents,
  listings: readonly Listing[],
): ReturnType<typeof writeOps> {
  const { repository } = run.source;
  run.progress('manifests');
  // Argo CD and Flux name a repository by its URL, which need not end in the plane's name.
  const origin = await repository?.tryText(['config', '--get', 'remote.origin.url']);
  const remote = /([^/:@]+?)(?:\.git)?\/*$/.exec(origin ?? '')?.[1];
  const names = [...new Set([run.plane, remote ?? run.plane])];
  const unreadable = new Map(
    files
      .filter(({ path, kind }) => !tree.has(path) && !links.has(path) && kind !== 'submodule')
      .map(({ path, kind, reason }) => [path, reason ?? kind]),
  );
  const { images, digest } = run.settings;
  return writeOps(db, {
    tree,
    others: { links, unreadable },
    names,
    revisions: await revisionsOf(run.source, run.refs),
    largestParsed: digest.max_parse_size,
    images: images.builds,
    listings,
  });
}
