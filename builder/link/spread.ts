// Follows a change from the entries that differ (surface.ts) to the files whose edges may differ with them, along what the
// last digest read (reads.ts). An entry is _touched_ if its text differs, or if it may give another value:
//
// - A file that read a touched entry directly is linked again, and its own entries that mention that name are touched.
// - A member that was read indirectly touches its type. Code gets at a member only through a value of the type, and gets
//   that only through direct reads, so this reaches all that rested on the member.
// - For any other indirect read there is no such trail, and the whole family is linked again.
import { append, remembered } from '../../src/common/collections.ts';
import { All, EVERYTHING, HIERARCHY, Place, placeOf, readKey } from './reads.ts';
import { type Entry, MODULE, type Surface } from './surface.ts';

/** A file of the family, in the last digest or in this one. */
export interface Version {
  path: string;
  /** Its direct reads in the last digest. */
  reads: Int32Array;
  /** Its surface then and now. One that was not there has an empty one, and one that cannot be told has none. */
  before(): Surface | undefined;
  after?: () => Surface | undefined;
}

/** Past this share of a family's files, following a change costs more than it can save. */
const MAX_SHARE = 0.4;
const FEW_FILES = 20;

/** Ends the search, with the reason why the whole family has to be linked. */
class Whole extends Error {}

interface Opened {
  surface: Surface;
  mentioning: Map<string, Entry[]>;
}

export interface Reached {
  /** The files to link again. */
  files: ReadonlySet<Version>;
  /** The keys of all reads whose answer may differ. */
  keys: ReadonlySet<number>;
}

class Spread {
  readonly reached = { files: new Set<Version>(), keys: new Set<number>() };
  private readonly opened = new Map<Version, Opened>();
  private readonly touched = new Set<Entry>();
  private readonly queue: [Version, Entry][] = [];
  /** The keys whose readers are still to be found, each with the names that may now mean something else to them. */
  private keys = new Map<number, string[]>();

  constructor(
    private readonly files: readonly Version[],
    private readonly indirect: ReadonlySet<number>,
  ) {}

  from(keys: Iterable<number>): void {
    this.alter(keys);
    for (const file of this.files) if (file.after) this.compare(file, file.after());
    while (this.queue.length || this.keys.size) {
      for (let next = this.queue.pop(); next; next = this.queue.pop()) this.follow(...next);
      const { keys: wanted } = this;
      this.keys = new Map();
      for (const key of wanted.keys()) this.reached.keys.add(key);
      const hits = this.files.map(({ reads }) => reads.filter((key) => wanted.has(key)));
      for (const [i, file] of this.files.entries()) if (hits[i]?.length) this.reach(file);
      for (const [i, file] of this.files.entries())
        for (const key of hits[i] ?? []) for (const name of wanted.get(key) ?? []) this.mention(file, name);
    }
  }

  private compare(file: Version, after: Surface | undefined): void {
    this.reach(file);
    const { surface: before } = this.open(file);
    if (!after) throw new Whole(`${file.path} cannot be compared with its last version`);
    this.alter([readKey(placeOf(file.path), All.file), EVERYTHING]);
    for (const key of new Set([...before.keys(), ...after.keys()])) {
      const [former, present] = [before.get(key), after.get(key)];
      // Whoever could get at the module of a file that comes or goes has probed its path.
      if (former?.text === present?.text || (key === MODULE && !(former && present))) continue;
      for (const entry of [former, present]) if (entry) this.touch(file, entry);
    }
  }

  /** Adds keys whose readers make no value of what they read. */
  private alter(keys: Iterable<number>): void {
    for (const key of keys) remembered(this.keys, key, () => []);
  }

  private reach(file: Version): void {
    if (this.indirect.has(readKey(placeOf(file.path), All.file)))
      throw new Whole(`any file may rest on ${file.path}, which the change reaches`);
    if (this.reached.files.add(file).size > FEW_FILES + MAX_SHARE * this.files.length)
      throw new Whole('the change reaches most files');
  }

  private open(file: Version): Opened {
    return remembered(this.opened, file, () => {
      const surface = file.before();
      if (!surface) throw new Whole(`${file.path} cannot be compared with its last version`);
      const mentioning = new Map<string, Entry[]>();
      for (const entry of surface.values()) for (const name of entry.mentions) append(mentioning, name, entry);
      return { surface, mentioning };
    });
  }

  private mention(file: Version, name: string): void {
    for (const entry of this.open(file).mentioning.get(name) ?? []) this.touch(file, entry);
  }

  private touch(file: Version, entry: Entry): void {
    if (this.touched.size < this.touched.add(entry).size) this.queue.push([file, entry]);
  }

  private follow(file: Version, { name, owner, reach, declares }: Entry): void {
    if (reach === 'whole') throw new Whole(`what ${file.path} offers as a whole has changed`);
    if (reach === 'inner' || declares === 'type') this.alter([HIERARCHY]);
    if (reach === 'inner') return;
    const place = placeOf(file.path);
    const all = readKey(place, owner ? All.members : All.bindings);
    this.alter([all]);
    if (owner || reach === 'member') this.alter([readKey(Place.owners, name)]);
    if (reach === 'member') this.alter([readKey(Place.extensions, All.members)]);
    const inFile = readKey(place, name);
    const elsewhere = [
      ...(declares && !owner ? [readKey(Place.anywhere, name.toLowerCase())] : []),
      ...(reach === 'member' ? [readKey(Place.extensions, name)] : []),
    ];
    const isIndirect = this.indirect.has(inFile) || this.indirect.has(all);
    if ((isIndirect && !owner) || elsewhere.some((key) => this.indirect.has(key)))
      throw new Whole(`any file may rest on ${name} of ${file.path}, which the change reaches`);
    // A type that is new has no entry in the former surface, and is touched already.
    const type = isIndirect && owner ? this.open(file).surface.get(owner) : undefined;
    if (type) this.touch(file, type);
    for (const key of [inFile, ...elsewhere]) append(this.keys, key, name);
    this.mention(file, name);
  }
}

/**
 * What a change reaches, or why that is every file. A file that has changed has `after`. `keys` are those of other
 * reads whose answer has changed.
 */
export function spread(
  files: readonly Version[],
  indirect: ReadonlySet<number>,
  keys: Iterable<number>,
): Reached | string {
  const search = new Spread(files, indirect);
  try {
    search.from(keys);
    return search.reached;
  } catch (error) {
    if (error instanceof Whole) return error.message;
    throw error;
  }
}
