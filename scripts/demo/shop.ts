import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { digest } from '../../builder/digest/index.ts';
import { Pool } from '../../builder/parse/pool.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { makeRepository, type Step } from './repository.ts';

/** Each is a file in demo/. The manifests come last, since they name the others' commits. */
export const SHOP = ['money', 'storefront', 'api', 'stock', 'gitops'];

/** Makes each repository in `folder`, digests it into `store`, and attaches it to the others. */
export async function digestTogether(
  folder: string,
  store: string,
  repositories: Iterable<[plane: string, steps: (shas: Map<string, string[]>) => Step[]]>,
): Promise<Map<string, string[]>> {
  const shas = new Map<string, string[]>();
  const pool = new Pool();
  try {
    for (const [plane, steps] of repositories) {
      const dir = join(folder, plane);
      shas.set(plane, makeRepository(dir, steps(shas)));
      await digest({ dir, store, plane, pool });
    }
  } finally {
    pool.close();
  }
  for (const plane of shas.keys()) {
    const attachments = [...shas.keys()]
      .filter((name) => name !== plane)
      .sort()
      .map((name) => ({ name }));
    await updateCatalog(store, plane, (catalog) => ({ ...catalog, attachments }));
  }
  return shas;
}

function stepsOf(plane: string, shas: Map<string, string[]>): Step[] {
  const text = readFileSync(new URL(`../../demo/${plane}.yaml`, import.meta.url), 'utf8');
  return parse(text.replace(/<(\w+)~(\d+)>/g, (whole, other, back) => shas.get(other)?.[back]?.slice(0, 7) ?? whole));
}

/** Builds the shop, and gives each repository's commits, newest first. */
export const makeShop = (folder: string, store: string): Promise<Map<string, string[]>> =>
  digestTogether(
    folder,
    store,
    SHOP.map((plane) => [plane, (shas) => stepsOf(plane, shas)]),
  );
