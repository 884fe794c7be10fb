import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { NOT_TEXT, readText } from '../common/encoding.ts';
import { renderOps, writeOps } from '../ops/index.ts';
import type { Listing } from '../ops/listing.ts';
import { revisionsOf } from '../ops/repository/revisions.ts';
import type { Stack } from '../ops/stacks/model.ts';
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
  { treeWithSecrets: tree, tree: open, links, files }: Contents,
  listings: readonly Listing[],
): Promise<Awaited<ReturnType<typeof writeOps>> & { openStacks: Stack[] }> {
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
  const input = {
    others: { links, unreadable },
    names,
    revisions: await revisionsOf(run.source, run.refs),
    largestParsed: digest.max_parse_size,
    images: images.builds,
    settings: run.settings,
    listings,
  };
  let readsWithheld = false;
  const text = (path: string): string | undefined => {
    readsWithheld ||= tree.has(path) && !open.has(path);
    return tree.text(path);
  };
  const ops = await writeOps(db, { ...input, tree: { paths: tree.paths, has: (path) => tree.has(path), text } });
  // Hosts and variables are stored from a rendering that cannot see a withheld file, so none of its values can be in them.
  return { ...ops, openStacks: readsWithheld ? (await renderOps({ ...input, tree: open })).stacks : ops.stacks };
}
