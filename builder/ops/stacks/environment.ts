// Infers the environment that a manifest is for, such as `prod`, from the names of its file and folders.
import { posix } from 'node:path';
import { folderOf } from '../../../src/common/paths.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';

export const DEFAULT_ENVIRONMENT = 'default';

const WORD = 'prod|production|prd|preprod|staging|stage|stg|dev|development|qa|uat|sandbox|preview|canary';
const NAMED = new RegExp(`(?:^|[._-])(${WORD})(?:$|[._-])`, 'i');
const HOLDS_ENVIRONMENTS = /^(?:overlays?|envs?|environments?|clusters?|stages?)$/;

/** The usual word for an environment in a name such as `api-prod`. */
export const environmentInName = (name: string): string | undefined => NAMED.exec(name)?.[1];

/** The folder inside `overlays/` or the like, else the last folder that is named like an environment. */
export function environmentOfFolder(folder: string): string | undefined {
  const parts = folder.split('/').filter((part) => part && part !== '.');
  const held = parts.findLast(
    (part, i) => HOLDS_ENVIRONMENTS.test(parts[i - 1] ?? '') && !/^_?(?:base|common)$/.test(part),
  );
  const named = parts.findLast((part) => environmentInName(part) === part.replace(/[_-].*/, ''));
  return held ?? named ?? (inTestFolder(`${folder}/`) ? 'test' : undefined);
}

export function environmentOfFile(path: string): string | undefined {
  const folder = folderOf(path);
  const stem = posix.basename(path).replace(/\.[^.]*$/, '');
  if (/(?:^|\/)(?:envs?|environments?)$/.test(folder) && stem) return stem;
  return environmentOfFolder(folder) ?? environmentInName(stem);
}
