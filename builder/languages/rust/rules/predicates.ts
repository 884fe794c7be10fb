// Parses and evaluates the predicates of `#[cfg(…)]`.
import { words } from '../../../syntax/words.ts';

/** An option such as `unix` or `feature="std"`, or `all`, `any` or `not` of further predicates. */
export interface Predicate {
  name: string;
  parts?: Predicate[];
}

/** The value of a predicate, which is undefined where it depends on how the crate is built. */
export type Truth = boolean | undefined;

const MAX_DEPTH = 16;
const TARGET = words(`unix target_family="unix" target_os="linux" target_arch="x86_64" target_env="gnu"
  target_vendor="unknown" target_endian="little" target_pointer_width="64"`);
const OF_TARGET = /^(?:unix$|windows$|target_(?:family|os|arch|env|vendor|endian|pointer_width)=)/;
/** Options that only a special tool sets, and that an ordinary build therefore lacks. */
const UNUSUAL = /^(?:doc|docsrs|doctest|miri|loom|kani|fuzzing|coverage|false|FALSE)$/;

export function parsePredicate(text: string): Predicate {
  const root = { name: 'all', parts: [] as Predicate[] };
  const open = [root];
  for (const [token, name, bracket] of text.matchAll(/(\w+(?:="[^"]*")?)(\()?|\)/g)) {
    if (open.length > MAX_DEPTH) return { name: token };
    const parts: Predicate[] = [];
    if (name) (open.at(-1) ?? root).parts.push(bracket ? { name, parts } : { name });
    else open.pop();
    if (name && bracket) open.push({ name, parts });
  }
  return root;
}

export function truthOf({ name, parts }: Predicate, option: (name: string) => Truth): Truth {
  if (!parts) return option(name);
  const truths = parts.map((part) => truthOf(part, option));
  const decisive = name === 'any';
  const truth = truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
  return name === 'not' && truth !== undefined ? !truth : truth;
}

/** Lists the option values that a predicate needs in order to come out as `wanted`. */
export function* implied({ name, parts }: Predicate, wanted = true): Generator<[string, boolean]> {
  if (!parts) yield [name, wanted];
  else if (parts.length === 1 || (name === 'all') === wanted)
    for (const part of parts) yield* implied(part, name === 'not' ? !wanted : wanted);
}

/**
 * The value of an option in an ordinary build for 64-bit Linux, with a package's default features and perhaps others.
 */
export function usually(name: string, features: readonly string[]): Truth {
  if (OF_TARGET.test(name)) return TARGET.has(name);
  if (UNUSUAL.test(name)) return false;
  const feature = /^feature="(.*)"$/.exec(name)?.[1];
  return name.startsWith('target_has_atomic') || features.includes(feature ?? '') || undefined;
}

/** The value of an option in a build for another target, of which nothing is known. */
export const elsewhere = (name: string, features: readonly string[]): Truth =>
  OF_TARGET.test(name) ? undefined : usually(name, features);
