// The artifacts of Skaffold, each with its builder.
import { folderOf } from '../../../src/common/paths.ts';
import { resolvePath } from '../../ops/repository/repository.ts';
import { skaffoldConfigs } from '../../ops/skaffold.ts';
import { get, listAt, mappingAt, textAt } from '../../ops/values/value.ts';
import type { Clue, DockerClue, Source } from './clue.ts';
import { imagesIn, nameOfImage } from './names.ts';
import { programsIn } from './programs.ts';

export const skaffold: Source = ({ repository }, packages) =>
  skaffoldConfigs(repository).flatMap(({ file, parts }) =>
    parts
      .flatMap((part) => listAt(part, 'build', 'artifacts'))
      .flatMap((artifact): (Clue | DockerClue)[] => {
        const written = textAt(artifact, 'context') ?? '.';
        // A context is relative to where Skaffold runs, which is most often the folder of its file.
        const context = [folderOf(file), '']
          .map((from) => resolvePath(from, written))
          .find((folder) => folder !== undefined && repository.tree.under(folder).length > 0);
        if (context === undefined) return [];
        const image = textAt(artifact, 'image');
        const clue = { file, images: imagesIn(image), name: nameOfImage(image) };
        const docker = get(artifact, 'docker') ?? get(artifact, 'kaniko');
        const dockerfile = resolvePath(context, textAt(docker, 'dockerfile') ?? 'Dockerfile') ?? '';
        const hasOther = ['jib', 'ko', 'bazel', 'buildpacks'].some((builder) => mappingAt(artifact)?.has(builder));
        if (!hasOther && repository.tree.has(dockerfile)) {
          const args = Object.fromEntries(
            [...(mappingAt(docker, 'buildArgs') ?? [])].map(([key, value]) => [key, textAt(value) ?? '']),
          );
          return [{ ...clue, build: { dockerfile, context, args, target: textAt(docker, 'target') } }];
        }
        const project = textAt(artifact, 'jib', 'project');
        const main = textAt(artifact, 'ko', 'main') ?? textAt(artifact, 'bazel', 'target')?.replace(/^\/\/|:.*/g, '');
        const folder = project
          ? programsIn(` -pl ${project.replace(/^:/, '').replaceAll(':', '/')}`, context, packages)[0]
          : resolvePath(context, (main ?? '.').replace(/\/(?:\.\.\.|[^/]*\.go)$/, ''));
        return folder === undefined ? [] : [{ ...clue, folder }];
      }),
  );
