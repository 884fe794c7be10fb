// A build names a folder that may be smaller or larger than the service. This moves clues to the folder of its own code.
import { groupBy, pluck } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { nameOf, relativeTo, within } from '../../ops/repository/repository.ts';
import { withoutHoles } from '../../ops/values/unknown.ts';
import type { Evidence } from '../evidence/index.ts';
import type { Clue } from './clue.ts';
import { imagesIn, isCode, liesAside, plain } from './names.ts';
import type { Packages } from './packages.ts';

/** A Go program is the whole module, or the whole folder around its `cmd/`, where no other service has code there. */
export function widened(clues: readonly Clue[], { repository }: Evidence, packages: Packages): Clue[] {
  const folders = [...new Set(pluck(clues, 'folder'))].filter((folder) => repository.tree.under(folder).some(isCode));
  const inside = groupBy(
    folders.flatMap((folder) =>
      upFrom(folder)
        .slice(1)
        .map((above) => ({ above, folder })),
    ),
    ({ above }) => above,
  );
  return clues.map((clue) => {
    const { folder } = clue;
    const module = packages.around(folder);
    if (packages.files.has(folder) || !packages.go.isProgram(folder)) return clue;
    const isAlone = (above: string): boolean =>
      !packages.go.isProgram(above) && (inside.get(above) ?? []).every((other) => other.folder === folder);
    const wider = [module, /^(.+)\/cmd(?:\/[^/]+)?$/.exec(folder)?.[1]].find(
      (above) => above !== undefined && isAlone(above),
    );
    return wider === undefined
      ? clue
      : { ...clue, folder: wider, sources: [...(clue.sources ?? []), ...packages.sourcesOf(folder)] };
  });
}

const HOLDS_SERVICES = /^(?:apps?|(?:micro)?services|cmd)$/;
const stemOf = (name: string): string => plain(name).replace(/(?<=.)(?:service|svc)$/, '');

/**
 * One image may hold a whole system, and a command or a variable chooses the service. Where several workloads run it
 * and each is named for a folder in `apps/`, `services/` or `cmd/`, those folders are the services.
 */
export function narrowed(clues: readonly Clue[], { repository, stacks }: Evidence): Clue[] {
  const runs = stacks
    .flatMap(({ resources }) => resources)
    .flatMap(({ name, containers = [] }) =>
      containers.flatMap(({ image }) => imagesIn(withoutHoles(image.text, '?'))).map((image) => ({ name, image })),
    );
  const byImage = groupBy(runs, ({ image }) => image);
  return [...groupBy(clues, ({ folder }) => folder)].flatMap(([folder, all]) => {
    const runnersOf = ({ workload, images = [] }: Clue): string[] => [
      ...(workload ? [workload] : []),
      ...images.flatMap((image) => pluck(byImage.get(image) ?? [], 'name')),
    ];
    const names = [...new Set(all.flatMap(runnersOf))];
    if (names.length < 2) return all;
    const files = repository.tree.under(folder);
    const parts = [
      ...new Set(
        files
          .filter((file) => isCode(file) && !liesAside(file))
          .flatMap((file) => upFrom(folderOf(relativeTo(folder, file)))),
      ),
    ];
    const byStem = groupBy(
      parts.filter((part) => HOLDS_SERVICES.test(nameOf(folderOf(part)))),
      (part) => stemOf(nameOf(part)),
    );
    const partOf = (name: string): string | undefined => {
      // `gateway` runs `apps/api-gateway`, if nothing else ends so.
      const [only, other] = [...byStem.values()].flat().filter((part) => nameOf(part).endsWith(`-${name}`));
      return byStem.get(stemOf(name))?.toSorted((a, b) => a.length - b.length)[0] ?? (other ? undefined : only);
    };
    if (new Set(names.flatMap((name) => partOf(name) ?? [])).size < 2) return all;
    const holders = names.flatMap((name) => (partOf(name) ? folderOf(within(folder, partOf(name) ?? '')) : []));
    // Each is built from all of the folder but the other services.
    const around = new Set(holders.flatMap(upFrom));
    const shared = new Set(files.flatMap((file) => upFrom(file).findLast((path) => !around.has(path)) ?? []));
    const sources = [...shared].filter(
      (path) =>
        !liesAside(`${path}/`) &&
        !/(?:^|\/)(?:\.[^/]*|docs|LICENSE)$|\.md$/.test(path) &&
        !names.some((name) => within(folder, partOf(name) ?? '') === path),
    );
    const moved = names.flatMap((name): Clue[] => {
      const [part, from] = [
        partOf(name),
        all.find(({ workload }) => workload === name) ?? all.find((clue) => runnersOf(clue).includes(name)),
      ];
      return part && from
        ? [{ ...from, folder: within(folder, part), name, workload: name, process: undefined, sources }]
        : [];
    });
    return [
      ...moved,
      ...all.filter((clue) => clue.workload && !partOf(clue.workload) && !runnersOf(clue).some(partOf)),
    ];
  });
}
