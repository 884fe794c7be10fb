// Works out what a commit's manifests would deploy, without running their tools, and which images the commit builds.
import { repositoryOf } from '../../src/format/ops/image.ts';
import type { BuildRow } from '../../src/format/ops/schema.ts';
import { skaffold, workflows } from './builds.ts';
import { compose } from './compose.ts';
import { ecs } from './ecs.ts';
import { OpsGraph } from './graph.ts';
import { kubernetes } from './kubernetes/index.ts';
import { type Listing, stackOfListing } from './listing.ts';
import { type Commit, Repository } from './repository/repository.ts';
import { serverless } from './serverless/framework.ts';
import { sam } from './serverless/sam.ts';
import { markSkaffoldImages } from './skaffold.ts';
import type { Found, ManifestKind, Stack } from './stacks/model.ts';
import { terraform } from './terraform/index.ts';
import { shown } from './values/unknown.ts';

const KINDS: readonly ManifestKind[] = [compose, kubernetes, terraform, ecs, sam, serverless, skaffold, workflows];

export interface OpsInput extends Commit {
  /** The images that edgeplane.toml says are built here. */
  images?: readonly string[] | undefined;
  listings?: readonly Listing[] | undefined;
}

export interface RenderedOps {
  graph: OpsGraph;
  stacks: Stack[];
  builds: BuildRow[];
  problems: { path: string; reason: string }[];
}

function declaredBuilds({ tree, images = [] }: OpsInput): BuildRow[] {
  const file = 'edgeplane.toml';
  const lines = tree.text(file)?.split('\n') ?? [];
  const lineOf = (image: string): number => lines.findIndex((line) => line.includes(image)) + 1 || 1;
  return images.map((image) => ({ image: repositoryOf(image), evidence: 'settings', file, line: lineOf(image) }));
}

export async function renderOps(input: OpsInput): Promise<RenderedOps> {
  const repository = new Repository(input);
  const listed = input.listings?.map(stackOfListing) ?? [];
  const found: Found[] = [];
  for (const kind of KINDS) found.push(await kind(repository));
  const stated = found
    .flatMap((one) => one.stacks ?? [])
    .filter(({ source }) => !repository.ignores(source))
    .map((stack) => ({ ...stack, environment: repository.namedEnvironment(stack.source) ?? stack.environment }));
  for (const name of Object.keys(input.settings?.environments ?? {})) {
    if (!stated.some(({ source }) => repository.namedEnvironment(source) === name))
      repository.report('edgeplane.toml', `environments.${name} fits no file that a deployment starts from`);
  }
  markSkaffoldImages(repository, stated);
  found.push({ builds: declaredBuilds(input) });
  const builds = new Map(found.flatMap((one) => one.builds ?? []).map((b) => [`${b.image}\0${b.file}\0${b.line}`, b]));
  const problems = new Map(
    repository.problems.map(({ path, reason }) => [path + shown(reason), { path, reason: shown(reason) }]),
  );
  const stacks = [...stated, ...listed];
  const once = stacks.map((stack) => ({ ...stack, resources: stack.resources.filter(({ repeats }) => !repeats) }));
  return { graph: new OpsGraph(once), stacks, builds: [...builds.values()], problems: [...problems.values()] };
}
