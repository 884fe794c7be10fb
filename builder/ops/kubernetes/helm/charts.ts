import { folderOf } from '../../../../src/common/paths.ts';
import { nameOf, type Repository, relativeTo, resolvePath } from '../../repository/repository.ts';
import { DEFAULT_ENVIRONMENT, environmentInName, environmentOfFolder } from '../../stacks/environment.ts';
import { textAt } from '../../values/value.ts';
import { doubtObjects } from '../objects/doubt.ts';
import type { Root } from '../objects/rendering.ts';
import { renderRelease } from './release.ts';

/** The environment that a file in a chart's folder gives values for, if it does. */
function environmentOfValues(relative: string): string | undefined {
  const stem = /^(?!(?:templates|charts|crds|ci|tests?|files|examples?)\/)(.*)\.ya?ml$/.exec(relative)?.[1] ?? '';
  if (/(?:^|[./_-])(?:example|sample|schema|secrets?|template|enc)(?:$|[._-])/.test(stem)) return undefined;
  const named = /(?:^|\/)values[._/-]([^/]+)$|([^/]+)[._/-]values$|^(?:envs?|environments?)\/([^/]+)$/.exec(stem);
  return named?.slice(1).find(Boolean) ?? (environmentInName(stem) === stem ? stem || undefined : undefined);
}

/** Each chart with its own values, and once more for each environment's. */
export function chartRoots(repository: Repository): Root[] {
  const files = repository.find(/(?:^|\/)Chart\.yaml$/);
  const folders = new Set(files.map(folderOf));
  const helmfiles = repository.find(/(?:^|\/)helmfile(?:\.d\/[^/]+)?\.ya?ml(?:\.gotmpl)?$/);
  const helmfileOf = new Map<string | undefined, string>();
  for (const file of helmfiles) {
    const charts = repository.tree.text(file)?.matchAll(/\bchart:[ \t]*["']?([^\s"',}]+)/g) ?? [];
    for (const [, path = ''] of charts) helmfileOf.set(resolvePath(folderOf(file), path), file);
    repository.report(file, "Helmfile's releases are not rendered");
  }
  return files.flatMap((file) => {
    const folder = folderOf(file);
    const metadata = repository.mapping(file);
    const name = metadata ? textAt(metadata, 'name') : nameOf(folder) || 'chart';
    const isVendored = /(?:^|\/)charts$/.test(folderOf(folder)) && folders.has(folderOf(folderOf(folder)));
    if (!name || isVendored || textAt(metadata, 'type') === 'library') return [];
    const root = (source: string, environment: string, values: string[]): Root => ({
      tool: 'helm',
      source,
      environment,
      render: (rendering) => {
        const at = metadata?.at ?? { file, line: 1 };
        const objects = renderRelease(rendering, { chart: name, folder, name, values, at });
        const helmfile = helmfileOf.get(folder);
        doubtObjects(objects, helmfile && `${helmfile} installs it, with values that are not read`);
        // An environment's values do not stand in for the chart's own.
        rendering.used.delete(file);
        // Nor does one environment stand in for another whose values it links to.
        rendering.used.delete(repository.real(source));
        return objects;
      },
    });
    const isOwn = (path: string): boolean => path === folder || (!folders.has(path) && isOwn(folderOf(path)));
    const variants = repository.tree.under(folder).flatMap((path) => {
      const environment = environmentOfValues(relativeTo(folder, path));
      return environment && isOwn(folderOf(path)) ? [root(path, environment, [path])] : [];
    });
    return [root(file, environmentOfFolder(folder) ?? DEFAULT_ENVIRONMENT, []), ...variants];
  });
}
