// The images that GitHub workflows build, once for each entry of a job's matrix.
import { resolvePath } from '../../ops/repository/repository.ts';
import { get, listAt, Mapping, mappingAt, mappingOf, textAt, type Value } from '../../ops/values/value.ts';
import type { Evidence } from '../evidence/index.ts';
import type { DockerClue, Source } from './clue.ts';
import { buildOf, buildsIn, DOCKER_BUILD } from './commands.ts';

/** GitHub's own limit on the jobs of a matrix. */
const MAX_JOBS = 256;

function entriesOf(matrix: Mapping | undefined): Mapping[] {
  let entries = [new Mapping()];
  for (const [key, values] of matrix ?? []) {
    if (key === 'include' || key === 'exclude' || !Array.isArray(values)) continue;
    entries = entries.flatMap((entry) => values.map((value) => mappingOf([...entry, [key, value]]))).slice(0, MAX_JOBS);
  }
  const included = listAt(matrix, 'include').filter((each) => each instanceof Mapping);
  const fits = (entry: Mapping, more: Mapping): boolean =>
    entry.size > 0 && [...more].every(([key, value]) => !entry.has(key) || textAt(entry, key) === textAt(value));
  const extended = entries.map((entry) =>
    mappingOf([entry, ...included.filter((more) => fits(entry, more))].flatMap((each) => [...each])),
  );
  return [...extended, ...included.filter((more) => !entries.some((entry) => fits(entry, more)))].slice(0, MAX_JOBS);
}

/** Fills in `matrix` and `env` values. Any other expression becomes a variable that has no value. */
function expand(text: string, matrix: Mapping, scopes: readonly Value[], depth = 0): string {
  return text.replace(/\$\{\{\s*(.*?)\s*\}\}|\$\{?([A-Z_]+)\b\}?/g, (whole, expression = '', variable) => {
    const [root, ...path] = variable ? ['env', variable] : expression.split('.');
    if (expression === 'github.workspace') return '.';
    const holders = root === 'matrix' ? [matrix] : root === 'env' ? scopes.map((scope) => get(scope, 'env')) : [];
    const value = holders.map((holder) => textAt(holder, ...path)).find((each) => each !== undefined);
    if (value === undefined || depth > 3 || value.length > 500) return variable ? whole : '$unknown';
    return expand(value, matrix, scopes, depth + 1);
  });
}

function buildsOfJob({ repository }: Evidence, file: string, workflow: Value, job: Value): DockerClue[] {
  const steps = listAt(job, 'steps');
  // A job that checks out another repository may be building that one.
  if (steps.some((step) => textAt(step, 'uses')?.startsWith('actions/checkout') && get(step, 'with', 'repository')))
    return [];
  return entriesOf(mappingAt(job, 'strategy', 'matrix')).flatMap((matrix) =>
    [job, ...steps].flatMap((step) => {
      const scopes = [step, job, workflow];
      const fill = (text: string | undefined): string | undefined => text && expand(text, matrix, scopes);
      const script = textAt(step, 'run') ?? '';
      if (DOCKER_BUILD.test(script)) {
        const folders = [
          textAt(step, 'working-directory'),
          ...scopes.map((scope) => textAt(scope, 'defaults', 'run', 'working-directory')),
        ];
        const folder = resolvePath('', fill(folders.find(Boolean)) ?? '.');
        return folder === undefined ? [] : buildsIn(repository, file, fill(script) ?? '', [folder]);
      }
      // Reusable workflows and other actions take the same inputs as Docker's, under like names.
      const input = (name: RegExp): string | undefined =>
        fill(textAt([...(mappingAt(step, 'with') ?? [])].find(([key]) => name.test(key))?.[1]));
      const isDockers = textAt(step, 'uses')?.startsWith('docker/build-push-action');
      const context = input(/^(?:(?:docker|build)[-_])?context$/)?.replace(/^\{\{defaultContext\}\}:?/, './');
      const dockerfile = input(isDockers ? /^file$/ : /^docker[-_]?file(?:[-_]path)?$/);
      if (!isDockers && !context && !dockerfile) return [];
      const id = /steps\.([\w-]+)\.outputs\.tags/.exec(textAt(step, 'with', 'tags') ?? '')?.[1];
      const metadata = id && steps.find((other) => textAt(other, 'id') === id);
      const tags = metadata
        ? fill(textAt(metadata, 'with', 'images'))
        : input(isDockers ? /^tags$/ : /^image(?:[-_]name)?$/);
      return buildOf(repository, file, [''], {
        context,
        dockerfile,
        target: input(/^target$/),
        tags: tags?.replaceAll('name=', '').split(/[\n,]/) ?? [],
        args: input(/^build[-_]args$/)?.split('\n'),
      });
    }),
  );
}

export const workflows: Source = (evidence) =>
  evidence.repository.find(/^\.github\/workflows\/[^/]+\.ya?ml$/, /docker|podman|context/i).flatMap((file) => {
    const workflow = evidence.repository.mapping(file) ?? null;
    return [...(mappingAt(workflow, 'jobs')?.values() ?? [])].flatMap((job) =>
      buildsOfJob(evidence, file, workflow, job),
    );
  });
