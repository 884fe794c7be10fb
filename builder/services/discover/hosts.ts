// The names that a service's own configuration gives it in a registry such as Eureka or Consul.
import { parseProperties } from '../../manifests/gradle-script.ts';
import { type Repository, relativeTo } from '../../ops/repository/repository.ts';
import { textAt } from '../../ops/values/value.ts';

const CONFIGURATION = /^(?:src\/main\/resources\/)?(?:config\/)?(?:application|bootstrap)\.(?:properties|ya?ml)$/;
const KEYS = ['spring', 'quarkus', 'micronaut'].map((framework) => [framework, 'application', 'name']);

export function hostsOf(repository: Repository, folder: string): string[] {
  const files = repository.tree.under(folder).filter((file) => CONFIGURATION.test(relativeTo(folder, file)));
  const names = files.flatMap((file) => {
    if (file.endsWith('.properties')) {
      const properties = new Map(parseProperties(repository.tree.text(file) ?? ''));
      return KEYS.map((key) => properties.get(key.join('.')));
    }
    const [document] = /application(?:\.name)?\s*:/.test(repository.tree.text(file) ?? '')
      ? (repository.documents(file) ?? [])
      : [];
    return KEYS.map(
      ([framework = '', ...rest]) =>
        textAt(document, framework, ...rest) ??
        textAt(document, framework, rest.join('.')) ??
        textAt(document, [framework, ...rest].join('.')),
    );
  });
  return names.flatMap(
    (name) =>
      name
        ?.replace(/^\$\{[\w.-]+:(.*)\}$/, '$1')
        .toLowerCase()
        .match(/^[\w.-]+$/) ?? [],
  );
}
