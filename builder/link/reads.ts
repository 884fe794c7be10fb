// Records what linking reads of other files, so that the next digest can tell whose edges a change may alter.
//
//     # shop/views.py
//     from shop.cart import open_cart      reads `open_cart` of shop/cart.py
//     open_cart().add(item)                reads `add` of shop/cart.py, and of each file that has a base of the cart
//
// A look-up that finds nothing is a read too. Such a read, of the name that the term itself spells, is _direct_, and counts
// for the term's file. Any other, as of `__iter__` for a loop, is _indirect_: its result may lie in a cache that many files
// share, so it counts for the whole family. spread.ts says what follows from each kind.
//
// Reads are kept as 30-bit hashes. A collision costs the linking of a file, and the cache holds no names.
import { remembered } from '../../src/common/collections.ts';
import type { Term } from '../facts/facts.ts';
import type { Tree } from '../source/tree.ts';
import type { Unit } from './unit.ts';

/** The key of a name in a place: a file, by `placeOf`, or one of `Place`. */
export function readKey(place: number, name: string): number {
  let hash = place;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

export const placeOf = (path: string): number => readKey(0x811c9dc5 | 0, path);

/** The places of what belongs to no one file. */
export const Place = {
  /** The declarations of a name in any file, ignoring case, as an index of the whole tree has them. */
  anywhere: placeOf('\0anywhere'),
  /** The members of a name that any extension adds to any type. */
  extensions: placeOf('\0extensions'),
  /** Whether some node, several nodes, or some member of a type has a name. */
  declared: placeOf('\0declared'),
  repeated: placeOf('\0repeated'),
  members: placeOf('\0members'),
  /** Which types have a member of a name. */
  owners: placeOf('\0owners'),
  /** Whether a path is in the tree, with any extension. */
  paths: placeOf('\0paths'),
};

/** Stand in the place of a name for all members of a file's types, for all that its modules bind, and for the file itself. */
export const All = { members: '\0members', bindings: '\0bindings', file: '\0file' };
/** The read of a file that has to be linked again whenever another of its family is. */
export const EVERYTHING = readKey(Place.anywhere, All.file);
/** The read of which types inherit from which. */
export const HIERARCHY = readKey(Place.owners, All.file);

export const pathKey = (path: string): number => readKey(Place.paths, path.replace(/\.[^/]*$/, ''));

/** The names that a term spells. */
export function namesIn(term: Term): readonly string[] {
  if (term[0] === 'name' || term[0] === 'member') return [term[2]];
  return term[0] === 'import' ? term[1].split('.') : term[0] === 'op' && term[3] ? [term[3]] : [];
}

const spells = (term: Term, name: string): boolean =>
  term[0] === 'name' || term[0] === 'member' ? term[2] === name : namesIn(term).includes(name);

/**
 * Who looks a name up: the term under evaluation; a pass over one file, which collects its reads in a set; code whose
 * result is not kept; or any other code.
 */
export type Asker = { unit: Unit; term: Term } | Set<number> | 'aside' | undefined;

/** What the linker of one family has read. */
export class Reads {
  /** The solver clears this around each computation, and a term's own computation then sets it. */
  asker: Asker;
  /** The file whose use sites are being bound. */
  turn: Unit | undefined;
  /** Look-ups are recorded only where the family's rules can tell what else they rest on. */
  followsNames = true;
  readonly direct = new Map<Unit, Set<number>>();
  readonly indirect = new Set<number>();
  /** The paths whose text the rules have read, such as those of manifests. */
  readonly texts = new Set<string>();
  private isOver = false;

  /** The tree as the family's rules get it. */
  through(tree: Tree): Tree {
    const text = (path: string): string | undefined => {
      if (!this.isOver) this.texts.add(path);
      return tree.text(path);
    };
    const has = (path: string): boolean => {
      this.probed(path);
      return tree.has(path);
    };
    return { paths: tree.paths, has, text };
  }

  /** Ends the record. What follows is worked out whole in each digest. */
  end(): void {
    this.isOver = true;
    this.followsNames = false;
  }

  probed(path: string): void {
    if (this.followsNames) this.indirect.add(pathKey(path));
  }

  /** Says that a name was sought in a file's scopes. */
  lookedUp(unit: Unit, name: string): void {
    if (!unit.library) this.record(unit.place, name, name);
  }

  /** Says that a name was sought among the members that extensions add. */
  extended(name: string): void {
    this.record(Place.extensions, name, name);
  }

  /** Says that a name was sought in an index of the whole tree's declarations. */
  indexed(name: string): void {
    this.record(Place.anywhere, name.toLowerCase(), name);
  }

  /** Says that files may rest on anything in this one, though they name nothing of it. */
  restsOn(unit: Unit): void {
    if (this.followsNames) this.indirect.add(readKey(unit.place, All.file));
  }

  /** Records a read that decides only the edges of the file at hand, and no value that another file could use. */
  own(key: number): void {
    const { asker } = this;
    const unit = typeof asker === 'object' && 'unit' in asker ? asker.unit : this.turn;
    if (unit && !this.isOver) remembered(this.direct, unit, () => new Set()).add(key);
  }

  /** Runs code whose own look-ups need no record. Those of the terms that it evaluates are recorded all the same. */
  aside<T>(run: () => T): T {
    return this.askedBy('aside', run);
  }

  askedBy<T>(asker: Asker, run: () => T): T {
    const outer = this.asker;
    this.asker = asker;
    const result = run();
    this.asker = outer;
    return result;
  }

  private record(place: number, name: string, spelled: string): void {
    const { asker } = this;
    if (!this.followsNames || asker === 'aside') return;
    if (asker instanceof Set) asker.add(readKey(place, name));
    else if (!asker || asker.unit.library || !spells(asker.term, spelled)) this.indirect.add(readKey(place, name));
    // What a file reads of itself is known from its facts.
    else if (asker.unit.place !== place) this.own(readKey(place, name));
  }
}
