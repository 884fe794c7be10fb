// Finds the images that this repository builds, in GitHub workflows and Skaffold's configuration.
import { repositoryOf } from '../../src/format/ops/image.ts';
import type { BuildRow } from '../../src/format/ops/schema.ts';
import type { Repository } from './repository/repository.ts';
import { artifactsOf, skaffoldConfigs } from './skaffold.ts';
import type { Found } from './stacks/model.ts';
import { get, listAt, mappingAt, type Scalar, scalarAt, textAt, type Value } from './values/value.ts';

function rows(names: readonly string[], written: Scalar | undefined, evidence: BuildRow['evidence']): BuildRow[] {
  const at = written?.at;
  if (!at) return [];
  const images = names.map((name) => repositoryOf(name.trim())).filter((name) => /^[a-z0-9][\w./:-]*$/.test(name));
  return images.map((image) => ({ image, evidence, ...at }));
}

export function skaffold(repository: Repository): Found {
  const images = skaffoldConfigs(repository).flatMap(({ parts }) => artifactsOf(parts));
  return { builds: images.flatMap((image) => rows([image.text], image, 'skaffold')) };
}

const EXPRESSION = /\$\{\{\s*(.*?)\s*\}\}/g;
const DOCKER_BUILD = /\bdocker\s+(?:buildx\s+|image\s+)?build\s.*/g;

/** Fills in `env` values. Any other expression becomes `?`, which no image's name holds. */
function expand(text: string, scopes: readonly Value[], depth = 0): string {
  const variable = (name: string): string => {
    const value = scopes.map((scope) => textAt(scope, 'env', name)).find((found) => found !== undefined);
    return value === undefined || depth > 3 || value.length > 500 ? '?' : expand(value, scopes, depth + 1);
  };
  return text
    .replace(EXPRESSION, (_, expression: string) =>
      expression.startsWith('env.') ? variable(expression.slice(4)) : '?',
    )
    .replace(/\$\{?(\w+)\}?/g, (_, name: string) => variable(name));
}

function buildsOfJob(job: Value, workflow: Value): BuildRow[] {
  const steps = listAt(job, 'steps');
  // A job that checks out another repository may be building that one.
  if (steps.some((step) => textAt(step, 'uses')?.startsWith('actions/checkout') && get(step, 'with', 'repository')))
    return [];
  return steps.flatMap((step) => {
    const scopes = [step, job, workflow];
    if (textAt(step, 'uses')?.startsWith('docker/build-push-action')) {
      const tags = scalarAt(step, 'with', 'tags');
      const id = /steps\.([\w-]+)\.outputs\.tags/.exec(tags?.text ?? '')?.[1];
      const metadata = steps.find((other) => textAt(other, 'id') === id);
      const named = id ? scalarAt(metadata, 'with', 'images') : tags;
      const names = expand(named?.text ?? '', scopes).replaceAll('name=', '');
      return rows(names.split(/[\n,]/), named, 'workflow');
    }
    const script = scalarAt(step, 'run');
    const commands =
      expand(script?.text ?? '', scopes)
        .replace(/\\\r?\n/g, ' ')
        .replace(/^\s*#.*/gm, '')
        .match(DOCKER_BUILD) ?? [];
    const tags = commands.flatMap((command) => [
      ...command.replace(/[;&|].*/, '').matchAll(/\s(?:-t|--tag)[ =]+["']?([^\s"']+)/g),
    ]);
    return tags.flatMap(([, tag = '']) => rows([tag], script, 'workflow'));
  });
}

/** GitHub workflows that build an image whose whole name they state. */
export function workflows(repository: Repository): Found {
  const files = repository.find(
    /^\.github\/workflows\/[^/]+\.ya?ml$/,
    /docker\/build-push-action|docker\s+(?:image\s+)?build/,
  );
  const builds = files.flatMap((file) => {
    const workflow = repository.mapping(file) ?? null;
    return [...(mappingAt(workflow, 'jobs')?.values() ?? [])].flatMap((job) => buildsOfJob(job, workflow));
  });
  return { builds };
}
