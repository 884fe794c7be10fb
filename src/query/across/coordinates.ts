import { folderPrefixOf } from '../../common/paths.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { ownPackages } from '../../snapshot/code/names.ts';

/** A folder may hold manifests of several ecosystems, and each publishes only its own kind of file. */
const SOURCES: Readonly<Record<string, RegExp>> = {
  npm: /\.(?:[cm]?[jt]sx?|vue|svelte|astro|s?css|html)$/,
  pypi: /\.pyi?$/,
  go: /\.go$/,
  maven: /\.(?:java|kts?|scala|groovy)$/,
  cargo: /\.rs$/,
  nuget: /\.(?:cs|fs|vb)$/,
  composer: /\.(?:php|phtml)$/,
  gem: /\.(?:rb|rake|erb)$/,
};

/** The package that publishes each of these files, as `<ecosystem>:<name>`: that of the nearest manifest above it. */
export async function publishersOf(snapshot: Snapshot, files: Iterable<string>): Promise<Map<string, string>> {
  const manifests = (await ownPackages(snapshot))
    .filter(({ coordinate }) => coordinate)
    .map(({ coordinate, node }) => ({ coordinate, file: node.file ?? '', folder: folderPrefixOf(node.file ?? '') }))
    .sort((a, b) => b.folder.length - a.folder.length);
  const publisherOf = (path: string): [string, string][] => {
    const nearest = manifests.find(({ coordinate, file, folder }) => {
      const fits = SOURCES[coordinate.slice(0, coordinate.indexOf(':'))]?.test(path) ?? true;
      return path === file || (fits && path.startsWith(folder));
    });
    return nearest ? [[path, nearest.coordinate]] : [];
  };
  return new Map([...new Set(files)].flatMap(publisherOf));
}

export const coordinatesOf = async (snapshot: Snapshot, files: Iterable<string>): Promise<string[]> => [
  ...new Set((await publishersOf(snapshot, files)).values()),
];
