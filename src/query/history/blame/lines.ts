// Tells where a line of one version of a file was in the version before it.
import { changedLines, type LineIds } from './edits.ts';
import { slide } from './slide.ts';

export interface Lines {
  /** Without their line feeds. A last line that had none has one here, so that it differs from one that had. */
  texts: string[];
  ids: LineIds;
}

/** Lines count from 0. `changed` and `moved` name the line that this one seems to have come from. */
export type Origin = { change: 'same' | 'changed' | 'moved'; line: number } | { change: 'added' };

/** Git leaves the texts' common end out of a comparison, in blocks of this many bytes. */
const TAIL_BLOCK = 1_024;
/** The share of their pairs of letters that two lines must have in common, for one to be an edit of the other. */
const ALIKE = 0.5;
/** A shorter line, such as `return;`, recurs by accident. */
const MIN_MOVED_LENGTH = 16;
const MAX_COMPARED = { lines: 2_000, length: 500 };

function commonTail(before: Lines, after: Lines): number {
  const sizes = [0];
  for (let a = before.ids.length - 1, b = after.ids.length - 1; a >= 0 && before.ids[a] === after.ids[b]; a--, b--) {
    sizes.push((sizes.at(-1) as number) + (before.texts[a] as string).length + 1);
  }
  const blocks = Math.floor((sizes.at(-1) as number) / TAIL_BLOCK);
  return Math.max(
    0,
    sizes.findLastIndex((size) => size < blocks * TAIL_BLOCK),
  );
}

function letterPairs(line: string): Set<string> {
  const text = line.replace(/\s+/g, '').slice(0, MAX_COMPARED.length);
  return new Set(Array.from({ length: text.length }, (_, i) => text.slice(i, i + 2)));
}

/** The line from `start` to `end` that is most like `line`, if one is like enough. Of equals, the nearest to `near`. */
function likeliest(line: string, texts: readonly string[], [start, end]: Range, near: number): number | undefined {
  const own = letterPairs(line);
  let best = { at: -1, score: ALIKE };
  for (let at = start; at < Math.min(end, start + MAX_COMPARED.lines); at++) {
    const other = letterPairs(texts[at] as string);
    const score = (2 * [...own].filter((pair) => other.has(pair)).length) / (own.size + other.size);
    const isNearer = best.at < 0 || Math.abs(at - near) < Math.abs(best.at - near);
    if (score > best.score || (score === best.score && isNearer)) best = { at, score };
  }
  return best.at < 0 ? undefined : best.at;
}

type Range = [start: number, end: number];

/** The changed lines that follow `gap` unchanged ones. */
function blockAt(changed: Uint8Array, gap: number): Range {
  let start = 0;
  for (let passed = 0; passed < gap; start++) if (!changed[start]) passed++;
  let end = start;
  while (changed[end]) end++;
  return [start, end];
}

/** Compares the versions of one file, whose lines it numbers alike. */
export class LineTracker {
  private readonly known = new Map<string, number>();
  private readonly texts: string[] = [];

  /** `like` is a version that shares most lines with this one, which spares looking those up. */
  split(text: string, like?: Lines): Lines {
    const texts: string[] = [];
    const ids: number[] = [];
    const places = new Int32Array(this.texts.length);
    like?.ids.forEach((id, at) => {
      places[id] = at + 1;
    });
    for (let start = 0, next = 0; start < text.length; ) {
      const end = text.indexOf('\n', start);
      const line = end < 0 ? `${text.slice(start)}\n` : text.slice(start, end);
      const expected = line === like?.texts[next];
      const id = expected ? (like.ids[next] as number) : this.idOf(line);
      next = expected ? next + 1 : places[id] || next;
      texts.push(this.texts[id] as string);
      ids.push(id);
      start += line.length + 1;
    }
    return { texts, ids: Int32Array.from(ids) };
  }

  private idOf(line: string): number {
    let id = this.known.get(line);
    if (id === undefined) {
      // A slice would keep the whole of its version in memory.
      const copy = structuredClone(line);
      id = this.texts.push(copy) - 1;
      this.known.set(copy, id);
    }
    return id;
  }

  originOf(line: number, before: Lines, after: Lines): Origin {
    const tail = commonTail(before, after);
    if (line >= after.ids.length - tail) return { change: 'same', line: line + before.ids.length - after.ids.length };
    const cut = ({ texts, ids }: Lines): Lines => ({
      texts: texts.slice(0, ids.length - tail),
      ids: ids.subarray(0, ids.length - tail),
    });
    const [was, is] = [cut(before), cut(after)];
    const [removed, added] = changedLines(was.ids, is.ids, this.texts.length);
    slide(was.texts, was.ids, removed, added);
    slide(is.texts, is.ids, added, removed);
    let gap = line;
    for (let at = 0; at < line; at++) gap -= added[at] as number;
    const old = blockAt(removed, gap);
    if (!added[line]) return { change: 'same', line: old[1] };

    const text = (is.texts[line] as string).trim();
    const twinsIn = ({ texts }: Lines, changed: Uint8Array): number[] =>
      texts.flatMap((other, at) => (changed[at] && other.trim() === text ? at : []));
    const [twin, ...others] = text.length < MIN_MOVED_LENGTH ? [] : twinsIn(was, removed);
    if (twin !== undefined && !others.length && (twin < old[0] || twin >= old[1]) && twinsIn(is, added).length === 1)
      return { change: 'moved', line: twin };
    const fresh = blockAt(added, gap);
    if (old[1] - old[0] === 1 && fresh[1] - fresh[0] === 1) return { change: 'changed', line: old[0] };
    const from = likeliest(text, was.texts, old, old[0] + line - fresh[0]);
    // A line that was copied and then edited is new, and its model lives on in a line that is more like it.
    const heir =
      from === undefined ? from : likeliest(was.texts[from] as string, is.texts, fresh, fresh[0] + from - old[0]);
    return from !== undefined && heir === line ? { change: 'changed', line: from } : { change: 'added' };
  }
}
