// Aspire's app host. The name that it gives a project is also the host by which the others reach it.
import { folderOf } from '../../../src/common/paths.ts';
import { nameOf, resolvePath } from '../../ops/repository/repository.ts';
import type { Clue, Source } from './clue.ts';
import { liesAside } from './names.ts';

const ADDED =
  /\.Add(?:(?:AzureFunctions)?Project|(?:Npm|Node|Vite|JavaScript|Yarn|Pnpm|Python|Uvicorn|Golang|Spring|CSharp)App|Dockerfile)(?:<(?:\w+\.)*(\w+)>)?\(\s*(?:name:\s*)?"([\w.-]+)"(?:\s*,\s*(?:\w+:\s*)?@?"([^"]+)")?/g;

export const aspire: Source = ({ repository }, packages) => {
  const projects = [...packages.files.values()].flat().filter((file) => file.endsWith('proj'));
  const classOf = (project: string): string =>
    nameOf(project)
      .replace(/\.\w+$/, '')
      .replace(/\W/g, '_');
  return repository
    .find(/\.cs$/, /\bI?DistributedApplication(?:\.CreateBuilder|Builder)\b/)
    .filter((file) => !liesAside(file))
    .flatMap((file) => {
      const host = packages.around(file) ?? folderOf(file);
      const text = (repository.tree.text(file) ?? '').replace(/^[ \t]*\/\/.*/gm, '');
      const seen = new Set<string>();
      return [...text.matchAll(ADDED)].flatMap(([, type, name = '', written]): Clue[] => {
        const named = projects.filter((project) => classOf(project) === type);
        const [project] =
          named.length > 1 ? named.filter((each) => packages.sourcesOf(host).includes(folderOf(each))) : named;
        const path = type ? project : written && resolvePath(host, written.replace(/\\+/g, '/'));
        if (path === undefined) return [];
        const folder = repository.tree.has(path) ? folderOf(path) : path;
        if (!repository.tree.under(folder).length) return [];
        const process = seen.has(folder) ? name : undefined;
        seen.add(folder);
        return [{ folder, file, name, process, hosts: [name.toLowerCase()] }];
      });
    });
};
