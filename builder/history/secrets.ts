import { readText } from '../common/encoding.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import { isKustomization } from '../secrets/generators.ts';
import type { Secrets } from '../secrets/index.ts';
import { SETTINGS_FILE, secretsIn } from '../settings/settings.ts';
import type { Edit } from './diffs.ts';

const KEY = 'history kustomizations 2';

async function learnPastLinks(repository: Repository, edits: readonly Edit[], secrets: Secrets): Promise<void> {
  const links = edits.filter(([path, blob]) => blob.startsWith('l') && secrets.guardsLink(path));
  if (!links.length) return;
  let next = 0;
  for await (const { bytes } of repository.blobs(links.map(([, blob]) => blob.slice(1)))) {
    const [path] = links[next++] as Edit;
    if (bytes) secrets.learnLink(path, String(bytes));
  }
}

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
  const all = edits
    .flat()
    .filter(([path, blob]) => blob.startsWith('f') && (path === SETTINGS_FILE || isKustomization(path)));
  const withoutSecrets = new Set(JSON.parse(String(cache.get(KEY) ?? '[]')) as string[]);
  const known = withoutSecrets.size;
  const wanted = all.filter(([path, blob]) => !withoutSecrets.has(`${blob} ${path}`));
  const lists: string[][] = [];
  let next = 0;
  for await (const { bytes } of repository.blobs(wanted.map(([, blob]) => blob.slice(1)))) {
    const [path, blob] = wanted[next++] as Edit;
    const text = bytes && readText(bytes);
    if (text === undefined) continue;
    if (path === SETTINGS_FILE) lists.push(secretsIn(bytes).withhold);
    else if (!secrets.learn(path, text)) withoutSecrets.add(`${blob} ${path}`);
  }
  secrets.beginHistory(lists);
  await learnPastLinks(repository, edits.flat(), secrets);
  if (withoutSecrets.size > known) cache.set(KEY, JSON.stringify([...withoutSecrets]));
}
