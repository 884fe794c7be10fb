// The Compose services that have a `build`.
import { groupBy } from '../../../src/common/collections.ts';
import { BUILT_IN_PLACE } from '../../ops/compose.ts';
import { withoutHoles } from '../../ops/values/unknown.ts';
import type { DockerClue, Source } from './clue.ts';
import { imagesIn, liesAside, namesTool } from './names.ts';

/** A task that runs once from a service's image is no service of its own. */
const TASK = /(?:^|[-_])(?:migrat\w*|seed\w*|init|setup|prestart|shell|console|cli)(?:$|[-_])/i;

export const compose: Source = ({ stacks }, packages) =>
  stacks
    .filter(({ tool, source }) => tool === 'compose' && !liesAside(source))
    .toSorted((a, b) => a.source.length - b.source.length)
    .flatMap(({ resources }) => {
      const isRun = (image: string): boolean =>
        resources.some(({ containers: [other] = [] }) => !other?.build && other?.image.text === image);
      const built = resources.flatMap(({ name, at, containers: [container] = [], properties }) =>
        container?.build && (!namesTool(name) || isRun(container.image.text))
          ? [
              {
                name,
                file: at.file,
                image: container.image.text,
                isNamed: !container.note?.includes(BUILT_IN_PLACE),
                build: container.build,
                listens: Boolean(properties?.ports?.length),
              },
            ]
          : [],
      );
      const alike = groupBy(built, ({ build }) =>
        JSON.stringify([
          build.dockerfile,
          build.context,
          build.target,
          build.args,
          build.mounted?.filter((path) => packages.files.has(path)),
        ]),
      );
      return [...alike.values()].flatMap((group) => {
        const rank = ({ name, listens, build }: (typeof group)[number]): number =>
          4 * Number(TASK.test(name)) + 2 * Number(!listens) + Number(Boolean(build.command));
        const ranked = group.toSorted((a, b) => rank(a) - rank(b));
        return ranked.map(({ name, file, image, isNamed, build }): DockerClue => {
          const first = ranked.find((other) => other.build.command === build.command);
          const process = first === ranked[0] || TASK.test(name) ? undefined : first?.name;
          const images = isNamed ? imagesIn(withoutHoles(image, '?')) : [];
          return { file, build, name, workload: name, process, images };
        });
      });
    });
