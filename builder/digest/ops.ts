import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { NOT_TEXT, readText } from '../common/encoding.ts';
import { remotesOf } from '../git/remote.ts';
import type { OpsInput, RenderedOps } from '../ops/index.ts';
import type { Listing } from '../ops/listing.ts';
import { revisionsOf } from '../ops/repository/revisions.ts';
import { keptStacks, restoredStacks } from '../ops/stacks/kept.ts';
import { functionsIn, type Stack } from '../ops/stacks/model.ts';
import { type OpsRows, writeOps } from '../ops/tables.ts';
import { redactText } from '../secrets/text.ts';
import type { Contents } from '../source/read.ts';
import type { CloudFunction } from '../wire/functions/model.ts';
import type { Database } from '../write/database/database.ts';
import { reused, StepReads } from './reuse.ts';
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

/** What the manifests deploy, and what they deploy when no withheld file is read. */
type Stacks = Record<'stacks' | 'openStacks', Stack[]>;

export interface OpsPart extends Pick<OpsRows, 'builds' | 'problems' | 'listed'> {
  functions: CloudFunction[];
  /** It stays the same for as long as one rendering is reused. */
  id: string;
  /** This renders the manifests if the cache could not keep their stacks. */
  stacks(): Promise<Stacks>;
}

async function render(
  input: Omit<OpsInput, 'tree'>,
  contents: Contents,
  reads: StepReads,
): Promise<RenderedOps & Stacks> {
  const { tree: open, treeWithSecrets } = contents;
  const { renderOps } = await import('../ops/index.ts');
  const ops = await renderOps({ ...input, tree: reads.watch(treeWithSecrets) });
  // Hosts and variables are stored from a rendering that cannot see a withheld file, so none of its values can be in them.
  const readsWithheld = [...reads.texts].some((path) => treeWithSecrets.has(path) && !open.has(path));
  const { stacks } = readsWithheld ? await renderOps({ ...input, tree: reads.watch(open) }) : ops;
  return { ...ops, openStacks: stacks };
}

export async function writeOpsPart(
  run: DigestRun,
  db: Database,
  contents: Contents,
  listings: readonly Listing[],
): Promise<OpsPart> {
  const { treeWithSecrets: tree, links, files } = contents;
  const { repository } = run.source;
  run.progress('manifests');
  // Argo CD and Flux name a repository by its URL, which need not end in the plane's name.
  const origin = repository && (await remotesOf(repository)).findLast(({ name }) => name === 'origin')?.url;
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
  const others = { links: [...links], unreadable: [...unreadable] };
  let fresh: Stacks | undefined;
  const { rows, functions, id, kept } = await reused(run.state, contents, {
    name: 'ops',
    inputs: [{ ...input, others }, tree.paths, contents.tree.paths],
    async run(reads) {
      const { graph, builds, problems, stacks, openStacks } = await render(input, contents, reads);
      fresh = { stacks, openStacks };
      const { nodes, containers, edges } = graph;
      const listed = [...new Set(listings.map(({ environment }) => environment))].sort();
      const rows: OpsRows = { nodes, containers, edges, builds, problems, listed };
      // Stacks hold the values of variables, so those that rest on a withheld file or a listing are not kept.
      const kept = stacks === openStacks && listings.length === 0 ? keptStacks(stacks) : undefined;
      return { rows, functions: functionsIn(openStacks), id: randomUUID(), kept };
    },
  });
  await writeOps(db, rows);
  const stacks = async (): Promise<Stacks> => {
    if (fresh || !kept) return fresh ?? render(input, contents, new StepReads(contents.tree));
    const restored = restoredStacks(kept);
    return { stacks: restored, openStacks: restored };
  };
  return { builds: rows.builds, problems: rows.problems, listed: rows.listed, functions, id, stacks };
}
