// A Procfile runs one folder as several processes. `web` is the main one, and `release` runs once.
import { folderOf } from '../../../src/common/paths.ts';
import type { Source } from './clue.ts';

export const procfile: Source = ({ repository }) =>
  repository
    .find(/(?:^|\/)Procfile$/)
    .flatMap((file) =>
      (repository.tree.text(file)?.match(/^[\w-]+(?=\s*:)/gm) ?? [])
        .filter((name) => !/^(?:release|postdeploy|console|migrate)$/.test(name))
        .map((name) => ({ folder: folderOf(file), file, process: name === 'web' ? undefined : name })),
    );
