// Renders Docker Compose files as `docker compose config` would, with their overrides, includes and `.env`.
import { folderOf } from '../../src/common/paths.ts';
import { repositoryOf } from '../../src/format/ops/image.ts';
import type { BuildRow } from '../../src/format/ops/schema.ts';
import { networkOfService, variablesOfService, withEnvironmentByName } from './compose-network.ts';
import { nameOf, type Repository, resolvePath, within } from './repository/repository.ts';
import { interpolate, readDotenv, type Variables } from './repository/variables.ts';
import { DEFAULT_ENVIRONMENT, environmentOfFile, environmentOfFolder } from './stacks/environment.ts';
import type { Found, ImageBuild, Link, Resource, Stack } from './stacks/model.ts';
import { outermost } from './stacks/outermost.ts';
import { placeVariant } from './stacks/variants.ts';
import { doubted, hasHole, shown, unknown } from './values/unknown.ts';
import {
  get,
  listAt,
  Mapping,
  mappingAt,
  mappingOf,
  merged,
  Scalar,
  scalarAt,
  textAt,
  textsAt,
  type Value,
} from './values/value.ts';

const BASE_NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];
/** Compose merges the first of these that is there, whichever name the base has. */
const OVERRIDE_NAMES = [
  'compose.override.yml',
  'compose.override.yaml',
  'docker-compose.override.yml',
  'docker-compose.override.yaml',
];
const COMPOSE_NAME = /(?:^|\/)(?:docker-)?compose(?:[._-]([^/]+))?\.ya?ml$/;
const HAS_SERVICES = /^["']?services["']?[ \t]*:/m;

/** The note on a container whose image has no name but the one that Compose makes up. */
export const BUILT_IN_PLACE = 'built where it runs';

interface Service {
  definition: Mapping;
  variables: Variables;
  /** A file that could not be read, and that may have changed the service. */
  unread?: string | undefined;
}

/** One run of Compose over a list of files. */
class Project {
  /** Files that `include` and `extends` brought in. */
  readonly used = new Set<string>();
  private readonly open = new Set<string>();

  constructor(private readonly repository: Repository) {}

  variables(files: readonly string[], outer: Variables = () => undefined): Variables {
    const layers = files
      .filter((file) => this.repository.tree.has(file))
      .map((file) => ({ file, values: readDotenv(this.repository, file, outer) }));
    return (name) => {
      const layer = layers.findLast(({ values }) => !values || values.has(name));
      if (!layer) return outer(name);
      return outer(name) ?? layer.values?.get(name) ?? unknown(`\${${name}}`, `${layer.file} could not be read`);
    };
  }

  load(files: readonly string[], variables: Variables): Map<string, Service> {
    const services = new Map<string, Service>();
    for (const file of files) {
      const document = this.repository.mapping(file);
      this.open.add(file);
      for (const entry of listAt(document, 'include')) {
        for (const [name, service] of this.include(file, entry, variables)) services.set(name, service);
      }
      const written = mappingAt(document, 'services') ?? new Mapping();
      for (const name of written.keys()) {
        if (written.replaces?.has(name)) services.delete(name);
        const own = this.extended(file, name, variables, []);
        const earlier = services.get(name);
        const definition = merged(earlier?.definition ?? null, own);
        if (definition instanceof Mapping) services.set(name, { variables, ...earlier, definition });
        if (scalarAt(written, name))
          this.repository.report(file, `the service ${name} is bare text: each key needs a colon and a plain space`);
      }
    }
    const unread = files.find((file) => !this.repository.mapping(file));
    for (const service of services.values()) service.unread ??= unread;
    return services;
  }

  private locate(from: string, written: Value, variables: Variables): string[] {
    return listAt(written).flatMap((item) => {
      const text = item instanceof Scalar ? interpolate(item, variables).text : '';
      const path = resolvePath(folderOf(from), text);
      if (path !== undefined && this.repository.tree.has(path)) return [path];
      this.repository.report(from, `line ${scalarAt(item)?.at?.line} names a file that is not in the commit`);
      return [];
    });
  }

  private include(from: string, entry: Value, outer: Variables): Map<string, Service> {
    const files = this.locate(from, get(entry, 'path') ?? entry, outer).filter((file) => !this.open.has(file));
    for (const file of files) this.used.add(file);
    const folder = resolvePath(folderOf(from), textAt(entry, 'project_directory') ?? '/') ?? folderOf(files[0] ?? '');
    const named = get(entry, 'env_file');
    return this.load(files, this.variables(named ? this.locate(from, named, outer) : [within(folder, '.env')], outer));
  }

  private extended(file: string, name: string, variables: Variables, trail: readonly string[]): Value {
    const own = withEnvironmentByName(mappingAt(this.repository.mapping(file), 'services', name) ?? null);
    const parent = textAt(own, 'extends', 'service') ?? textAt(own, 'extends');
    if (!own || parent === undefined) return own;
    const other = get(own, 'extends', 'file');
    const [parentFile] = other ? this.locate(file, other, variables) : [file];
    const step = `${parentFile}\0${parent}`;
    if (parentFile && parentFile !== file) this.used.add(parentFile);
    const base = parentFile && !trail.includes(step) && this.extended(parentFile, parent, variables, [...trail, step]);
    if (base) return Object.assign(merged(base, own) as Mapping, { at: own.at });
    const reason = `${name} extends ${parent}, which ${trail.includes(step) ? 'extends it in turn' : 'is not in the commit'}`;
    this.repository.report(file, reason);
    return merged(mappingOf([['image', unknown('', reason, own.at)]], own.at), own);
  }
}

function mountsOf(definition: Mapping, source: string): string[] {
  const working = `${textAt(definition, 'working_dir')}/`;
  const mounts = listAt(definition, 'volumes').flatMap((volume) => {
    const [from = '', to = ''] = textAt(volume)?.split(':') ?? [textAt(volume, 'source'), textAt(volume, 'target')];
    const inside = working.startsWith(`${to.replace(/\/$/, '')}/`) ? working.slice(to.length) : undefined;
    const path = from.startsWith('.') ? resolvePath(folderOf(source), `${from}/${inside ?? ''}`) : undefined;
    return path === undefined ? [] : [{ path, isWorking: inside !== undefined }];
  });
  return mounts
    .filter(({ isWorking }) => isWorking || !mounts.some((other) => other.isWorking))
    .map(({ path }) => path);
}

function buildOf({ definition, variables }: Service, source: string): ImageBuild | undefined {
  const build = get(definition, 'build');
  if (!build) return undefined;
  const read = (scalar: Scalar | undefined): string | undefined => scalar && interpolate(scalar, variables).text;
  const written = scalarAt(build) ?? scalarAt(build, 'context');
  const context = resolvePath(folderOf((written ?? definition).at?.file ?? source), read(written) ?? '.');
  const dockerfile = resolvePath(context ?? '', read(scalarAt(build, 'dockerfile')) ?? 'Dockerfile');
  if (context === undefined || dockerfile === undefined) return undefined;
  const pairs = mappingAt(build, 'args')
    ? [...(mappingAt(build, 'args') ?? [])].map(([key, value]) => [key, read(scalarAt(value))])
    : listAt(build, 'args').map((pair) => read(scalarAt(pair))?.split(/=(.*)/s) ?? []);
  const args = Object.fromEntries(pairs.filter(([, value]) => value && !hasHole(value)));
  const command = [...textsAt(definition, 'entrypoint'), ...textsAt(definition, 'command')].join(' ') || undefined;
  return {
    dockerfile,
    context,
    target: read(scalarAt(build, 'target')),
    args,
    command,
    mounted: mountsOf(definition, source),
  };
}

function toResource(name: string, { definition, variables }: Service, project: string, source: string): Resource[] {
  const at = definition.at ?? { file: source, line: 1 };
  const written = scalarAt(definition, 'image');
  if (!written && !get(definition, 'build')) return [];
  const profiles = textsAt(definition, 'profiles');
  const notes = profiles.length > 0 ? [`runs only under the profile ${profiles.join(' or ')}`] : [];
  if (!written) notes.push(BUILT_IN_PLACE);
  const onDefault = (variable: string): number =>
    notes.push(`uses the default of ${variable}, which a pipeline may set`);
  const image = written ? interpolate(written, variables, onDefault) : new Scalar(`${project}-${name}`, 'string', at);
  const needs = mappingAt(definition, 'depends_on')?.keys() ?? textsAt(definition, 'depends_on');
  const links = [...needs].map((other): Link => ({ type: 'DEPENDS_ON', kind: 'ComposeService', name: other }));
  const ports = listAt(definition, 'ports').map(
    (port) => textAt(port) ?? [textAt(port, 'published'), textAt(port, 'target')].filter(Boolean).join(':'),
  );
  const containers = [
    { name, image, note: notes.join('; ') || undefined, build: buildOf({ definition, variables }, source) },
  ];
  return [
    {
      label: 'Workload',
      kind: 'ComposeService',
      name,
      at,
      containers,
      links,
      properties: { ports },
      network: networkOfService(name, definition, variables),
    },
  ];
}

/** The files of the run that a file stands for, and the run's environment. */
function runOf(repository: Repository, file: string): { files: string[]; environment: string } | undefined {
  const folder = folderOf(file);
  const firstOf = (names: readonly string[]): string | undefined =>
    names.map((name) => within(folder, name)).find((path) => repository.tree.has(path));
  const base = firstOf(BASE_NAMES);
  const variant = COMPOSE_NAME.exec(file)?.[1];
  const fallback = environmentOfFile(file) ?? DEFAULT_ENVIRONMENT;
  if (OVERRIDE_NAMES.includes(nameOf(file)) && base) return undefined;
  if (variant) return { files: base ? [base, file] : [file], environment: variant };
  if (!BASE_NAMES.includes(nameOf(file))) return { files: [file], environment: fallback };
  if (file !== base) return undefined;
  const settings = readDotenv(repository, within(folder, '.env'));
  const chosen = settings?.get('COMPOSE_FILE')?.text;
  const files = chosen
    ? chosen
        .split(settings?.get('COMPOSE_PATH_SEPARATOR')?.text || /[:;]/)
        .map((path) => resolvePath(folder, path) ?? shown(path))
    : [file, firstOf(OVERRIDE_NAMES) ?? []].flat();
  return { files, environment: environmentOfFolder(folder) ?? DEFAULT_ENVIRONMENT };
}

/**
 * `compose.prod.yaml` is usually run with `--env-file .env.prod`, which Compose does not read by itself. Where that file
 * and `.env` disagree, nothing in the commit says which value is used.
 */
function withVariantDoubts(repository: Repository, source: string, variables: Variables): Variables {
  const variant = COMPOSE_NAME.exec(source)?.[1];
  const file = (variant ? [`.env.${variant}`, `${variant}.env`, `.${variant}.env`] : [])
    .map((name) => within(folderOf(source), name))
    .find((path) => repository.tree.has(path));
  if (!file) return variables;
  const others = readDotenv(repository, file);
  return (name) => {
    const [own, other] = [variables(name), others?.get(name)];
    if (name === 'COMPOSE_PROJECT_NAME' && !other) return own;
    if (!others) return unknown(`\${${name}}`, `${file} could not be read`);
    if (!other || other.text === own?.text) return own;
    return doubted(other, `${name} has this value only if Compose is run with --env-file ${file}`);
  };
}

function render(
  repository: Repository,
  source: string,
  builds: BuildRow[],
): (Stack & { used: Set<string> }) | undefined {
  const run = runOf(repository, source);
  if (!run) return undefined;
  const project = new Project(repository);
  const folder = folderOf(source);
  const written = withVariantDoubts(repository, source, project.variables([within(folder, '.env')]));
  const stated = run.files.map((file) => scalarAt(repository.mapping(file), 'name')).findLast(Boolean);
  const fromFolder = (nameOf(folder) || (repository.names[0] ?? '')).toLowerCase().replace(/[^a-z0-9_-]/g, '');
  const name = written('COMPOSE_PROJECT_NAME')?.text ?? (stated ? interpolate(stated, written).text : fromFolder);
  const variables: Variables = (key) => written(key) ?? (key === 'COMPOSE_PROJECT_NAME' ? new Scalar(name) : undefined);
  for (const file of run.files)
    if (!repository.tree.has(file))
      repository.report(within(folder, '.env'), 'COMPOSE_FILE names a file that is not in the commit');
  const isBorrowed = (service: string): boolean =>
    run.files[0] !== source && !get(repository.mapping(source), 'services', service);
  const resources = [...project.load(run.files, variables)].flatMap(([service, loaded]) => {
    const found = toResource(service, loaded, name, source);
    // A variant may be meant to follow files that are not known here, but a base must be whole.
    const mustBeWhole = BASE_NAMES.includes(nameOf(source)) && !loaded.unread;
    if (mustBeWhole && found.length === 0 && !get(loaded.definition, 'provider'))
      repository.report(source, `the service ${service} has neither an image nor a build`);
    for (const container of found[0]?.containers ?? []) {
      container.variables = variablesOfService(repository, loaded.definition, loaded.variables);
      const image = repositoryOf(container.image.text);
      const isBuilt = get(loaded.definition, 'build') && get(loaded.definition, 'image') && !hasHole(image);
      if (isBuilt && container.image.at) builds.push({ image, evidence: 'compose', ...container.image.at });
      if (isBorrowed(service))
        container.note = [container.note, `if run together with ${run.files[0]}`].filter(Boolean).join('; ');
      if (loaded.unread) container.image = doubted(container.image, `${loaded.unread} could not be read`);
    }
    return found;
  });
  for (const file of run.files.slice(1)) if (file !== source) project.used.add(file);
  return { environment: run.environment, tool: 'compose', source, resources, used: project.used };
}

/** Under another name, a Compose file is one whose services all look like Compose's. GitLab's and Helm's do not. */
function looksLikeCompose(repository: Repository, file: string): boolean {
  if (/(?:^|\/)(?:\.[^/]*|[^/]*values[^/]*)$/.test(file)) return false;
  const document = repository.documents(file)?.find((one) => one instanceof Mapping);
  const services = [...(mappingAt(document, 'services')?.values() ?? [])];
  const isKnown = (key: string): boolean =>
    /^(?:x-.*|version|name|include|services|networks|volumes|secrets|configs)$/.test(key);
  const runs = (service: Value): boolean => Boolean(scalarAt(service, 'image') ?? get(service, 'build'));
  return [...(document?.keys() ?? [])].every(isKnown) && services.length > 0 && services.every(runs);
}

export function compose(repository: Repository): Found {
  const others = repository.find(/\.ya?ml$/, HAS_SERVICES, /^[ \t]+["']?(?:image|build)["']?\s*:/m, /^(?![\s\S]*\{\{)/);
  const files = new Set([
    ...repository.find(COMPOSE_NAME),
    ...others.filter((file) => looksLikeCompose(repository, file)),
  ]);
  const builds: BuildRow[] = [];
  const runs = [...files].flatMap((file) => repository.attempt(file, () => render(repository, file, builds)) ?? []);
  const stacks = outermost(runs).map((stack) => {
    const { source } = stack;
    if (stack.environment !== COMPOSE_NAME.exec(source)?.[1] || repository.namedEnvironment(source)) return stack;
    const folder = folderOf(source);
    const base = runs.find((run) => folderOf(run.source) === folder && BASE_NAMES.includes(nameOf(run.source)));
    const environment =
      (base && repository.namedEnvironment(base.source)) ?? environmentOfFolder(folder) ?? DEFAULT_ENVIRONMENT;
    return placeVariant(stack, { ...base, environment }, !mappingAt(repository.mapping(source), 'services')?.size);
  });
  return { stacks, builds };
}
