import { posix } from 'node:path';
import { holds, type Tree } from '../../source/tree.ts';

/** Linux gives up on a path after this many links. */
const MAX_LINKS = 40;
const MAX_LINKED_FOLDERS = 1_000;

/** The entries of a commit that a tree of text files leaves out, though a tool would meet them. */
export interface OtherEntries {
  /** Each symbolic link's target, as written. */
  links: ReadonlyMap<string, string>;
  /** The files that have no text, each with the reason. */
  unreadable: ReadonlyMap<string, string>;
}

function sliceUnder(sorted: readonly string[], folder: string): readonly string[] {
  if (!folder) return sorted;
  const firstFrom = (bound: string): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as string) < bound) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return sorted.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
}

/**
 * The commit's files as a tool sees them in a checkout, with symbolic links followed while they stay in the commit.
 * A file that is there but cannot be read, such as a link that leads nowhere, is one that `has` and has no `text`.
 * The difference matters: an absent `.env` leaves a default in force, and an unreadable one leaves it in doubt.
 */
export class Files implements Tree {
  /** Every file, once: a link to a folder is not entered. */
  readonly paths: readonly string[];
  private readonly folderLinks: readonly string[];

  constructor(
    private readonly texts: Tree,
    private readonly others: OtherEntries = { links: new Map(), unreadable: new Map() },
  ) {
    const all = [...new Set([...texts.paths, ...others.unreadable.keys(), ...others.links.keys()])].sort();
    const leadsToFolder = (link: string): boolean => {
      const real = this.real(link);
      return real !== undefined && sliceUnder(all, real).length > 0;
    };
    const folderLinks = new Set([...others.links.keys()].filter(leadsToFolder));
    this.folderLinks = [...folderLinks].sort();
    this.paths = all.filter((path) => !folderLinks.has(path));
  }

  /** The path with no link left in it. Undefined if a link leaves the commit, or links go round. */
  real(path: string): string | undefined {
    if (this.others.links.size === 0) return path;
    const steps = path.split('/');
    let [here, followed] = ['.', 0];
    for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
      const next = posix.join(here, step);
      const target = this.others.links.get(next);
      if (next === '..' || target?.startsWith('/') || followed > MAX_LINKS) return undefined;
      if (target === undefined) here = next;
      else {
        steps.unshift(...target.split('/'));
        followed++;
      }
    }
    return here === '.' ? '' : here;
  }

  has(path: string): boolean {
    const folder = this.real(posix.dirname(path));
    if (folder === undefined) return false;
    const entry = posix.join(folder, posix.basename(path));
    if (this.others.links.has(entry)) return !this.folderLinks.includes(entry);
    return this.texts.has(entry) || this.others.unreadable.has(entry);
  }

  text(path: string): string | undefined {
    const real = this.real(path);
    return real === undefined ? undefined : this.texts.text(real);
  }

  holds(path: string, sign: RegExp): boolean {
    const real = this.real(path);
    return real === undefined ? sign.test('') : holds(this.texts, real, sign);
  }

  /** Why a file that is there has no text. */
  whyUnreadable(path: string): string {
    const real = this.real(path);
    if (real !== undefined && this.texts.has(real)) return 'it is binary, or encrypted';
    const reason = real === undefined ? undefined : this.others.unreadable.get(real);
    return reason ? `it could not be read (${reason})` : 'it is a symbolic link to no file in the commit';
  }

  /** Every file below a folder, through links to folders too. Each path begins with `folder` as it was given. */
  under(folder: string): readonly string[] {
    if (this.folderLinks.length === 0) return sliceUnder(this.paths, folder);
    let entered = 0;
    const below = (written: string, trail: readonly string[]): string[] => {
      const real = this.real(written);
      if (real === undefined || trail.some((outer) => `${outer}/`.startsWith(real ? `${real}/` : ''))) return [];
      if (++entered > MAX_LINKED_FOLDERS) throw new Error(`it leads through more than ${MAX_LINKED_FOLDERS} links`);
      const asWritten = (path: string): string => posix.join(written, path.slice(real ? real.length + 1 : 0));
      const linked = sliceUnder(this.folderLinks, real).flatMap((link) => below(asWritten(link), [...trail, link]));
      return [...sliceUnder(this.paths, real).map(asWritten), ...linked];
    };
    return below(folder, []).sort();
  }
}
