import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { sha256Of } from '../common/checksums.ts';
import { NOT_TEXT, readText } from '../common/encoding.ts';
import { remotesOf } from '../git/remote.ts';
import type { OpsInput, RenderedOps } from '../ops/index.ts';
import type { Listing } from '../ops/listing.ts';
import { revisionsOf } from '../ops/repository/revisions.ts';
import { functionsIn, type Stack } from '../ops/stacks/model.ts';
import { type OpsRows, writeOps } from '../ops/tables.ts';
import { redactText } from '../secrets/text.ts';
import type { Contents } from '../source/read.ts';
import type { CloudFunction } from '../wire/functions/model.ts';
import type { Database } from '../write/database/database.ts';
import { reused, watched } from './reuse.ts';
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

interface Rendered extends RenderedOps {
  /** What the manifests deploy when no withheld file is read. */
  openStacks: Stack[];
  /** The files whose texts were asked for. */
  read: ReadonlySet<string>;
}

export interface OpsPart extends Pick<OpsRows, 'problems' | 'listed'> {
  functions: CloudFunction[];
  /** A hash of all that rendering depends on, besides the texts of files. */
  inputs: string;
  /** Renders the manifests, unless this digest has done that already. */
  render(): Promise<Rendered>;
}

async function render(input: Omit<OpsInput, 'tree'>, { tree: open, treeWithSecrets }: Contents): Promise<Rendered> {
  const { renderOps } = await import('../ops/index.ts');
  const read = new Set<string>();
  const ops = await renderOps({ ...input, tree: watched(treeWithSecrets, read) });
  // Hosts and variables are stored from a rendering that cannot see a withheld file, so none of its values can be in them.
  const readsWithheld = [...read].some((path) => treeWithSecrets.has(path) && !open.has(path));
  const { stacks } = readsWithheld ? await renderOps({ ...input, tree: watched(open, read) }) : ops;
  return { ...ops, openStacks: stacks, read };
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
  const inputs = sha256Of(JSON.stringify([{ ...input, others }, tree.paths, contents.tree.paths]));
  let rendered: Promise<Rendered> | undefined;
  const once = (): Promise<Rendered> => (rendered ??= render(input, contents));
  const { rows, functions } = await reused(run.state, files, {
    name: 'ops',
    inputs,
    async run() {
      const { graph, builds, problems, openStacks, read } = await once();
      const { nodes, containers, edges } = graph;
      const listed = [...new Set(listings.map(({ environment }) => environment))].sort();
      const rows: OpsRows = { nodes, containers, edges, builds, problems, listed };
      return { read, result: { rows, functions: functionsIn(openStacks) } };
    },
  });
  await writeOps(db, rows);
  return { problems: rows.problems, listed: rows.listed, functions, inputs, render: once };
}
