import { languages } from '../languages/index.ts';
import { familyOf, type Linked } from '../link/api.ts';
import type { Cache } from '../parse/cache.ts';
import type { Contents } from '../source/read.ts';
import type { Keeper } from '../wire/index.ts';
import { reused } from './reuse.ts';

const nameOf = (family: string): string => `endpoints ${family}`;

/** Keeps the endpoints of each family of languages for as long as its files, and the settings that it read, stay the same. */
export function keptEndpoints(state: Cache, contents: Contents, { families }: Linked): Keeper {
  // The cache must hold no address from a file that has since been withheld.
  const present = new Set([...families.values()].map(({ name }) => name));
  for (const family of new Set(languages.map(familyOf))) if (!present.has(family)) state.delete(nameOf(family));
  const { tree } = contents;
  return (linker, inputs, find) => {
    const { name = '', hash } = families.get(linker) ?? {};
    return reused(state, contents, {
      name: nameOf(name),
      inputs: [hash, inputs, tree.paths],
      run: async (reads) => find(reads.watch(tree)),
    });
  };
}
