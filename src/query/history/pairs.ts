import { groupBy } from '../../common/collections.ts';
import { type Declaration, withoutSuffix } from '../../format/git/declarations.ts';

export interface Pair {
  before?: Declaration;
  after?: Declaration;
}

type Rule = (before: Declaration, after: Declaration, left: number) => boolean;

/**
 * The rules for pairing declarations of one name, in the order tried. A suffix comes and goes with overloads, so text
 * counts first.
 */
const RULES: Rule[] = [
  (before, after) => before.local === after.local && before.hash === after.hash,
  (before, after) => before.hash === after.hash,
  (before, after) => before.local === after.local,
  (_before, _after, left) => left === 2,
];

function pairNamesakes(befores: Declaration[], afters: Declaration[]): Pair[] {
  const pairs: Pair[] = [];
  const unpaired = new Set(afters);
  for (const rule of RULES) {
    for (const after of unpaired) {
      const at = befores.findIndex((before) => rule(before, after, befores.length + unpaired.size));
      if (at < 0) continue;
      pairs.push({ before: befores.splice(at, 1)[0], after });
      unpaired.delete(after);
    }
  }
  return [...pairs, ...[...unpaired].map((after) => ({ after })), ...befores.map((before) => ({ before }))];
}

/** Matches the declarations of two versions of a file. One that only a side has is alone in its pair. */
export function pairUp(befores: readonly Declaration[], afters: readonly Declaration[]): Pair[] {
  const [was, is] = [befores, afters].map((side) => groupBy(side, ({ local }) => withoutSuffix(local)));
  const names = new Set([...(is?.keys() ?? []), ...(was?.keys() ?? [])]);
  return [...names].flatMap((name) => pairNamesakes(was?.get(name) ?? [], is?.get(name) ?? []));
}
