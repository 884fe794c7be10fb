import { compareText, remembered } from '../../common/collections.ts';
import { HOLE } from '../../format/endpoint.ts';

/** How closely a segment of a route fits, as a character that sorts the closest first. */
const Fit = { literal: 'a', pattern: 'b', hole: 'c', patternAndRest: 'd', rest: 'e' } as const;

interface Branch<T> {
  literals: Map<string, Branch<T>>;
  /** The branches for segments with a hole in them. */
  patterns: Map<string, Branch<T>>;
  here: T[];
  /** The routes whose last segment takes all that follows. */
  rest: { pattern: string; item: T }[];
}

const branch = <T>(): Branch<T> => ({ literals: new Map(), patterns: new Map(), here: [], rest: [] });

/** Whether `text` is `pattern` with something in each hole. A hole of `text` can only go into a hole. */
function fills(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split(HOLE);
  const last = middle.pop() ?? '';
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at + 1);
    if (found < 0) return false;
    at = found + part.length;
  }
  return at < text.length - last.length;
}

/** A trie of routes, keyed by the segments of their paths. */
export class PathTree<T> {
  private readonly root = branch<T>();

  add(segments: readonly string[], rest: boolean, item: T): void {
    let at = this.root;
    for (const segment of rest ? segments.slice(0, -1) : segments) {
      const children = segment.includes(HOLE) ? at.patterns : at.literals;
      at = remembered(children, segment, branch<T>);
    }
    if (rest) at.rest.push({ pattern: segments.at(-1) ?? HOLE, item });
    else at.here.push(item);
  }

  /** Each route that the path fits, closest first. Equal ranks fit equally well. */
  find(segments: readonly string[]): { item: T; rank: string }[] {
    const found: { item: T; rank: string }[] = [];
    let level = [{ at: this.root, rank: '' }];
    for (const segment of segments) {
      level = level.flatMap(({ at, rank }) => {
        for (const { pattern, item } of at.rest) {
          // The wildcard of `/books*` may also take nothing, which the added slash stands for.
          if (fills(pattern, `${segment}/`))
            found.push({ item, rank: rank + (pattern === HOLE ? Fit.rest : Fit.patternAndRest) });
        }
        const literal = at.literals.get(segment);
        const next = literal ? [{ at: literal, rank: rank + Fit.literal }] : [];
        for (const [pattern, child] of at.patterns) {
          if (fills(pattern, segment))
            next.push({ at: child, rank: rank + (pattern === HOLE ? Fit.hole : Fit.pattern) });
        }
        return next;
      });
    }
    for (const { at, rank } of level) for (const item of at.here) found.push({ item, rank });
    return found.sort((a, b) => compareText(a.rank, b.rank));
  }
}
