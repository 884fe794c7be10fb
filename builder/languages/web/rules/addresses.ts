import { folderOf, upFrom } from '../../../../src/common/paths.ts';
import type { Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { joined } from '../../typescript/rules/project/paths.ts';

/** A file of the tree with the id after its `#`, or an address on another host. */
export type Destination = { file: string; id: string } | { external: string };

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Where a link leads. Undefined where the tree does not tell. */
export function destinationOf(tree: Tree, address: string, from: Unit): Destination | undefined {
  if (/^(?:[a-z][\w+.-]*:|\/\/)/i.test(address)) return { external: address.replace(/[?#].*/s, '') };
  const [path = '', id = ''] = (/^([^?#]*)[^#]*#?(.*)$/s.exec(address) ?? []).slice(1).map(decoded);
  const base = from.module.decl.extra?.base ?? '';
  if (path === '') return base ? undefined : { file: from.path, id };
  if (/^(?:\w+:|\/\/)|[{<%]/.test(base)) return undefined;
  const full = path.startsWith('/') ? path : base.replace(/[^/]*$/, '') + path;
  // No file says which folder is served as the root, so a path from the root counts only where one folder fits it.
  const folders = full.startsWith('/')
    ? upFrom(folderOf(from.path)).flatMap((folder) => [folder, joined(folder, 'public')])
    : [folderOf(from.path)];
  const files = folders.map((folder) =>
    [joined(folder, full), joined(folder, full, 'index.html')].find((file) => tree.has(file)),
  );
  const [file, other] = new Set(files.flatMap((each) => each ?? []));
  // A bare `/` is as often a server's route as a file.
  return file === undefined || other !== undefined || (path === '/' && !id) ? undefined : { file, id };
}
