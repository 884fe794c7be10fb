// The names and variables that Compose gives a service.
import { folderOf } from '../../src/common/paths.ts';
import { type Repository, resolvePath } from './repository/repository.ts';
import { interpolate, readDotenv, type Variables } from './repository/variables.ts';
import type { Resource, Variable } from './stacks/model.ts';
import { flagsIn } from './stacks/variables.ts';
import { get, listAt, Mapping, mappingAt, mappingOf, Scalar, scalarAt, type Value } from './values/value.ts';

/** Compose merges `environment` by name, also where it is written as a list. */
export function withEnvironmentByName(definition: Mapping | null): Mapping | null {
  const list = get(definition, 'environment');
  if (!definition || !Array.isArray(list)) return definition;
  const entries = list.flatMap((item): [string, Value][] => {
    const [name, value] = scalarAt(item)?.text.split(/=(.*)/s) ?? [];
    return name ? [[name, value === undefined ? null : new Scalar(value, 'string', scalarAt(item)?.at)]] : [];
  });
  const copy = Object.assign(mappingOf(definition, definition.at), { replaces: definition.replaces });
  return copy.set('environment', mappingOf(entries));
}

const textsOf = (values: readonly Value[], variables: Variables): string[] =>
  values.flatMap((value) => (value instanceof Scalar ? interpolate(value, variables).text : []));

export function variablesOfService(repository: Repository, definition: Mapping, variables: Variables): Variable[] {
  const files = listAt(definition, 'env_file').flatMap((entry) => {
    const written = scalarAt(entry) ?? scalarAt(entry, 'path');
    const path = written && resolvePath(folderOf(written.at?.file ?? ''), interpolate(written, variables).text);
    // A file that is broken costs no image, so it is not reported with the manifests.
    const values =
      path && repository.tree.text(path) !== undefined ? readDotenv(repository.quiet(), path, variables) : undefined;
    return [...(values ?? [])].map(([name, { text }]) => ({ name, value: text }));
  });
  const stated = [...(mappingAt(definition, 'environment') ?? [])].flatMap(([name, written]) => {
    const value = written instanceof Scalar ? interpolate(written, variables) : variables(name);
    return value ? [{ name, value: value.text }] : [];
  });
  const words = textsOf(listAt(definition, 'command'), variables).flatMap((each) => each.split(/\s+/));
  return [...files, ...stated, ...flagsIn(words)];
}

export function networkOfService(name: string, definition: Mapping, variables: Variables): Resource['network'] {
  const networks = [...(mappingAt(definition, 'networks')?.values() ?? [])];
  const names = [
    get(definition, 'container_name'),
    get(definition, 'hostname'),
    ...networks.flatMap((each) => listAt(each, 'aliases')),
  ];
  const links = textsOf(listAt(definition, 'links'), variables).map((link) => link.split(':'));
  const published = listAt(definition, 'ports').flatMap((port) =>
    port instanceof Mapping
      ? textsOf([get(port, 'published')], variables)
      : textsOf([port], variables).flatMap((text) => text.split(':').at(-2) ?? []),
  );
  return {
    hosts: [name, ...textsOf(names, variables)],
    aliases: links.flatMap(([service = '', alias]) => (alias ? [[alias, service] as const] : [])),
    ports: published,
  };
}
