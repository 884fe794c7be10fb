// Paths within a repository: relative to its root, with `/` between their parts.

/** The folder that holds a path. The root is the empty string. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** The folder that holds a path, with its final `/`, so that every path below it starts with it. */
export const folderPrefixOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** A folder and those above it, nearest first, up to the root. */
export const upFrom = (folder: string): string[] => (folder ? [folder, ...upFrom(folderOf(folder))] : ['']);
