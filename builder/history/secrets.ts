import { readText } from '../common/encoding.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import { isKustomization } from '../secrets/generators.ts';
import type { Secrets } from '../secrets/index.ts';
import { SETTINGS_FILE, secretsIn } from '../settings/settings.ts';
import type { Edit } from './diffs.ts';

const KEY = 'history kustomizations 2';

/**
 * A file that any past kustomization made a Secret from, or any past edgeplane.toml listed, is withheld in all its past
 * versions, whatever the budget. The cache remembers the kustomizations that name no such file, so that they are read once.
 */
export async function learnPastSecrets(
  repository: Repository,
  edits: readonly (readonly Edit[])[],
  secrets: Secrets,
  cache: Cache,
): Promise<void> {
  const all = edits.flat();
  const blobsOf = (type: string, test: (path: string) => boolean): { path: string; oid: string }[] => {
    const typed = all.filter(([, blob]) => blob.startsWith(type));
    const paths = new Set([...new Set(typed.map(([path]) => path))].filter(test));
    return typed.filter(([path]) => paths.has(path)).map(([path, blob]) => ({ path, oid: blob.slice(1) }));
  };
  const files = blobsOf('f', (path) => path === SETTINGS_FILE || isKustomization(path));
  const withoutSecrets = new Set(JSON.parse(String(cache.get(KEY) ?? '[]')) as string[]);
  const known = withoutSecrets.size;
  const wanted = files.filter(({ path, oid }) => !withoutSecrets.has(`f${oid} ${path}`));
  const lists: string[][] = [];
  for await (const [{ path, oid }, bytes] of repository.withBytes(wanted)) {
    const text = bytes && readText(bytes);
    if (text === undefined) continue;
    if (path === SETTINGS_FILE) lists.push(secretsIn(bytes).withhold);
    else if (!secrets.learn(path, text)) withoutSecrets.add(`f${oid} ${path}`);
  }
  secrets.beginHistory(lists);
  const links = blobsOf('l', (path) => secrets.guardsLink(path));
  for await (const [{ path }, bytes] of repository.withBytes(links)) if (bytes) secrets.learnLink(path, String(bytes));
  if (withoutSecrets.size > known) cache.set(KEY, JSON.stringify([...withoutSecrets]));
}
