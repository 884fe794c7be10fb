// The applications of a NestJS monorepo, which share one package.json.
import { folderOf } from '../../../src/common/paths.ts';
import { resolvePath } from '../../ops/repository/repository.ts';
import { mappingAt, textAt } from '../../ops/values/value.ts';
import type { Source } from './clue.ts';

export const nest: Source = ({ repository }) =>
  repository.find(/(?:^|\/)nest-cli\.json$/, /"projects"/).flatMap((file) => {
    const projects = [...(mappingAt(repository.mapping(file), 'projects')?.values() ?? [])];
    const foldersOf = (type: string): string[] =>
      projects
        .filter((project) => textAt(project, 'type') === type)
        .flatMap((project) => resolvePath(folderOf(file), textAt(project, 'root') ?? '/') ?? [])
        .filter((folder) => repository.tree.under(folder).length > 0);
    return foldersOf('application').map((folder) => ({ folder, file, sources: foldersOf('library') }));
  });
