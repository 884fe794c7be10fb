// The images that Makefiles, shell scripts, pipelines other than GitHub's, and Tilt build.
import { folderOf } from '../../../src/common/paths.ts';
import type { Source } from './clue.ts';
import { buildOf, buildsIn, DOCKER_BUILD } from './commands.ts';
import { liesAside } from './names.ts';

const SCRIPT =
  /(?:^|\/)(?:(?:GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|\.gitlab-ci\.yml|\.travis\.yml|buildspec\.ya?ml|[^/]+\.(?:sh|bash|mk))$/;
const TILT_BUILD =
  /^\s*docker_build(?:_with_restart)?\(\s*(?:ref\s*=\s*)?["']([^"']+)["']\s*,\s*(?:context\s*=\s*)?["']([^"']+)["']([^)]*)/gm;

export const scripts: Source = ({ repository }) =>
  repository
    .find(SCRIPT, DOCKER_BUILD)
    .filter((file) => !liesAside(file))
    .flatMap((file) => buildsIn(repository, file, repository.source(file) ?? '', [folderOf(file), '']));

export const tilt: Source = ({ repository }) =>
  repository.find(/(?:^|\/)Tiltfile$/).flatMap((file) =>
    [...(repository.source(file) ?? '').matchAll(TILT_BUILD)].flatMap(([, image = '', context, rest = '']) => {
      const option = (name: string): string | undefined =>
        new RegExp(`\\b${name}\\s*=\\s*["']([^"']+)`).exec(rest)?.[1];
      const written = { context, dockerfile: option('dockerfile'), target: option('target'), tags: [image] };
      return buildOf(repository, file, [folderOf(file)], written);
    }),
  );
