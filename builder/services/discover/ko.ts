// Go programs that ko builds: those of `.ko.yaml`, and those that a manifest names as `ko://<import path>`.
import { folderOf } from '../../../src/common/paths.ts';
import { repositoryOf } from '../../../src/format/ops/image.ts';
import { resolvePath } from '../../ops/repository/repository.ts';
import { listAt, textAt } from '../../ops/values/value.ts';
import type { Clue, Source } from './clue.ts';

export const ko: Source = ({ repository }, packages) => {
  if (!repository.find(/(?:^|\/)go\.mod$/).length) return [];
  const configured = repository.find(/(?:^|\/)\.ko\.ya?ml$/).flatMap((file) =>
    listAt(repository.mapping(file), 'builds').flatMap((build): Clue[] => {
      const main = (textAt(build, 'main') ?? '.').replace(/[^/]*\.go$/, '');
      const folder = resolvePath(folderOf(file), `${textAt(build, 'dir') ?? '.'}/${main}`);
      return folder !== undefined && packages.go.isProgram(folder) ? [{ folder, file }] : [];
    }),
  );
  const named = repository.find(/\.ya?ml$/, /ko:\/\//).flatMap((file) =>
    [...(repository.tree.text(file) ?? '').matchAll(/^[^#\n]*?\b(ko:\/\/([\w./-]+))/gm)].flatMap(
      ([, image = '', path = '']): Clue[] => {
        const folder = packages.go.folderOf(path);
        return folder === undefined ? [] : [{ folder, file, images: [repositoryOf(image)] }];
      },
    ),
  );
  return [...configured, ...named];
};
