import { EdgeplaneError } from '../../common/errors.ts';

/** A path as the tree spells it, with no `.`, `..` or slash at its end. The root is the empty path. */
export function treePath(path: string, parameter: string): string {
  const names: string[] = [];
  let leaves = /^(\/.|[a-z]:[\\/]|~\/|\.\.\\)/i.test(path);
  for (const name of path.split('/')) {
    if (name === '..') leaves ||= names.pop() === undefined;
    else if (name !== '.' && name !== '') names.push(name);
  }
  if (!leaves) return names.join('/');
  const allowed = "it must be relative to the repository's root";
  throw new EdgeplaneError('usage', `${parameter}: the path ${JSON.stringify(path)} leaves the tree; ${allowed}`);
}

export interface PathLines {
  path: string;
  from?: number;
  to?: number;
}

/** Reads `path`, `path:line`, `path:line:column` and `path:start-end`. */
export function parsePlace(name: string): PathLines {
  const [, path, from, to] = /^(.+?):(\d{1,9})(?:-(\d{1,9})|:\d{1,9})?$/s.exec(name) ?? [];
  return path ? { path, from: Number(from), to: to === undefined ? undefined : Number(to) } : { path: name };
}
