// Finds the package or program that a command builds or starts, as `go build ./cmd/api` and `pnpm --filter web` do.
import { folderOf } from '../../../src/common/paths.ts';
import { nameOf, resolvePath } from '../../ops/repository/repository.ts';
import type { Packages } from './packages.ts';

const BY_NAME =
  /(?:--filter|--scope|--workspace|--package|\bworkspaces? (?:focus)?|\bturbo(?:@\S+)? prune|\bnx (?:run|build)|\bnpm\b[^&;]*? -w|\bcargo\b[^&;]*? (?:-p|--bin)|\bpnpm -F|\s-pl|--projects)[ =]*[:.^]*(@?\w[\w@/.-]*?)(?:\.\.\.|:\w+)?(?=\s|$)/g;
const GRADLE_TASK = /\s:?([\w:.-]+):(?:bootJar|build|assemble|installDist|shadowJar|jar|buildFatJar)\b/g;

/** The folders below `context` that a command names. A path in it may be one of the image, such as `/app/apps/web`. */
export function programsIn(command: string, context: string, packages: Packages): string[] {
  const isInside = (folder: string): boolean => folder !== context && (!context || folder.startsWith(`${context}/`));
  const isBuilt = (folder: string): boolean => packages.files.has(folder) || packages.go.isProgram(folder);
  const atPath = (written: string): string[] => {
    const parts = written.replaceAll('\\', '/').split('/').filter(Boolean).slice(0, 20);
    for (let from = 0; from < Math.min(parts.length, written.startsWith('/') ? 4 : 1); from++) {
      for (let to = parts.length; to > from; to--) {
        const folder = resolvePath(context, parts.slice(from, to).join('/'));
        if (folder !== undefined && isInside(folder) && isBuilt(folder)) return [folder];
      }
    }
    return [];
  };
  const named = (name: string): string[] => {
    const folders = packages.named(name).filter(isInside);
    return folders.length === 1 ? folders : atPath(name);
  };
  const projectOf = (word: string): string[] =>
    [...packages.files.values()]
      .flat()
      .filter((file) => nameOf(file) === nameOf(word).replace(/\.dll$/, '.csproj'))
      .map(folderOf)
      .filter(isInside);
  const words = command.split(/[\s=;&|]+/);
  return [
    ...Array.from(command.matchAll(BY_NAME), ([, name = '']) => named(name)),
    ...Array.from(command.matchAll(GRADLE_TASK), ([, path = '']) => atPath(path.replaceAll(':', '/'))),
    ...words.filter((word) => /\.(?:dll|csproj)$/.test(word)).map(projectOf),
    ...words.filter((word) => /\/target\/release\/[\w-]+$/.test(`/${word}`)).map((word) => named(nameOf(word))),
    ...words.filter((word) => word.includes('/')).map(atPath),
    ...(/\bgo (?:build|install)\b/.test(command)
      ? words.flatMap((word) => packages.go.folderOf(word) ?? []).filter(isInside)
      : []
    ).map((folder) => [folder]),
    ...Array.from(command.matchAll(/\bcd\s+([\w.-]+)\s/g), ([, folder = '']) => atPath(folder)),
  ].flat();
}
