import { DEFAULT_ENVIRONMENT, environmentInName, environmentOfFolder } from '../environment.ts';
import type { Root } from '../kubernetes/run.ts';
import { folderOf, nameOf, type Repository } from '../repository.ts';
import { textAt } from '../value.ts';
import { renderRelease } from './release.ts';

/** The environment that a file in a chart's folder gives values for, if it does. */
export function environmentOfValues(relative: string): string | undefined {
  const stem = /^(?!(?:templates|charts|crds|ci|tests?|files|examples?)\/)(.*)\.ya?ml$/.exec(relative)?.[1] ?? '';
  if (/(?:^|[./_-])(?:example|sample|schema|secrets?|template|enc)(?:$|[._-])/.test(stem)) return undefined;
  const named = /(?:^|\/)values[._/-]([^/]+)$|([^/]+)[._/-]values$|^(?:envs?|environments?)\/([^/]+)$/.exec(stem);
  return named?.slice(1).find(Boolean) ?? (environmentInName(stem) === stem ? stem || undefined : undefined);
}

/** Each chart with its own values, and once more for each environment's. */
export function chartRoots(repository: Repository): Root[] {
  const files = repository.find(/(?:^|\/)Chart\.yaml$/);
  const folders = new Set(files.map(folderOf));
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
      render: (run) => {
        const objects = renderRelease(run, {
          chart: name,
          folder,
          name,
          values,
          at: metadata?.at ?? { file, line: 1 },
        });
        // An environment's values do not stand in for the chart's own.
        run.used.delete(file);
        // Nor does one environment stand in for another whose values it links to.
        run.used.delete(repository.real(source));
        return objects;
      },
    });
    const isOwn = (path: string): boolean => path === folder || (!folders.has(path) && isOwn(folderOf(path)));
    const variants = repository.tree.under(folder).flatMap((path) => {
      const environment = environmentOfValues(path.slice(folder ? folder.length + 1 : 0));
      return environment && isOwn(folderOf(path)) ? [root(path, environment, [path])] : [];
    });
    return [root(file, environmentOfFolder(folder) ?? DEFAULT_ENVIRONMENT, []), ...variants];
  });
}
