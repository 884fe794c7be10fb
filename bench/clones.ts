import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';

/** A public repository on GitHub, as `owner/name`, and the commit that the figures describe. */
export type Pin = readonly [repository: string, commit: string];

/** The clone of a pinned repository, which lies in `$EDGEPLANE_CLONES` as `owner/name` or `name`. */
export function cloneOf([repository, commit]: Pin, clones = process.env.EDGEPLANE_CLONES): string {
  if (!clones) throw new Error(`Set EDGEPLANE_CLONES to a folder of clones that holds ${repository}.`);
  const places = [repository, repository.replace(/.*\//, '')].map((name) => resolve(join(clones, name)));
  const found = places.find(
    (dir) => spawnSync('git', ['-C', dir, 'cat-file', '-e', `${commit}^{commit}`]).status === 0,
  );
  if (found) return found;
  throw new Error(
    `No clone has ${commit} of ${repository}. Run: git clone https://github.com/${repository} ${places[0]}`,
  );
}
