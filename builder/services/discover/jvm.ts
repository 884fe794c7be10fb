// Maven and Gradle modules that are applications: Spring Boot's, and those that Jib, Quarkus, Micronaut or Ktor package.
import { upFrom } from '../../../src/common/paths.ts';
import { parseProperties } from '../../manifests/gradle-script.ts';
import { nameOf, type Repository, within } from '../../ops/repository/repository.ts';
import type { Clue, Source } from './clue.ts';
import { imagesIn } from './names.ts';
import { withValues } from './values.ts';

const BUILD_FILE = /(?:pom\.xml|build\.gradle(?:\.kts)?)$/;
const PACKAGER =
  /<artifactId>(?:jib|quarkus|micronaut)-maven-plugin<|["'](?:com\.google\.cloud\.tools\.jib|io\.quarkus|io\.micronaut\.application|io\.ktor\.plugin)["'](?!.*apply\W+false)/;
const IMAGE =
  /<to>\s*<image>([^<]+)<|<image>\s*<name>([^<]+)<|<(?:jib\.to\.image|spring-boot\.build-image\.imageName)>([^<]+)<|\b(?:to\s*\{\s*image|to\.image|imageName)\s*(?:=|\.set\()?\s*["']([^"']+)/;

/** The image that a module's build file names, or else that of a build around it. */
function imageOf(repository: Repository, builds: readonly string[], folder: string): string[] {
  const texts = builds.map((file) => repository.tree.text(file) ?? '');
  const values = new Map<string, string>();
  for (const text of texts.toReversed())
    for (const [, name = '', value = ''] of text.matchAll(/<([\w.-]+)>([^<>]+)<\/\1>/g)) values.set(name, value.trim());
  const artifact = /<artifactId>([^<]+)/.exec(texts[0]?.replace(/<parent>.*?<\/parent>/s, '') ?? '')?.[1];
  const name = artifact ?? (nameOf(folder) || repository.names[0] || '');
  for (const key of ['project.artifactId', 'project.name']) values.set(key, name);
  const properties = new Map(
    parseProperties(repository.tree.text(within(folder, 'src/main/resources/application.properties')) ?? ''),
  );
  const [image, registry, group, own] = ['image', 'registry', 'group', 'name'].map((key) =>
    properties.get(`quarkus.container-image.${key}`),
  );
  const quarkus = image ?? (group && [registry, group, own ?? name].filter(Boolean).join('/'));
  const written = texts.map((text) => IMAGE.exec(text)?.slice(1).find(Boolean)).find(Boolean) ?? quarkus;
  return imagesIn(written && withValues(withValues(written, values), values).replace(/:\$.*/, ''));
}

export const jvm: Source = ({ repository }, packages) => {
  const buildsOf = (folder: string): string[] =>
    packages.files.get(folder)?.filter((file) => BUILD_FILE.test(file)) ?? [];
  const modules = [...packages.files.keys()].filter((folder) => buildsOf(folder).length);
  return modules.flatMap((folder): Clue[] => {
    const [file = ''] = buildsOf(folder);
    const code = repository.tree.under(within(folder, 'src/main')).filter((path) => /\.(?:java|kt)$/.test(path));
    const starts = (path: string): boolean =>
      /^@SpringBootApplication\b|\bSpringApplication\.run\(/m.test(repository.tree.text(path) ?? '');
    if (!code.length || !(PACKAGER.test(repository.tree.text(file) ?? '') || code.some(starts))) return [];
    return [{ folder, file, images: imageOf(repository, upFrom(folder).flatMap(buildsOf), folder) }];
  });
};
