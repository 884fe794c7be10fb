// Tells which declarations code may reach by a name that it computes. There are three ways:
//
//     getattr(self, 'visit_' + kind)     a fragment of a name, which covers every name that starts or ends so
//     commands[argv[2]]()                a look-up on a class or a module, which covers all of its members
//     loadAll('./plugins')               a file that nothing imports, of which a loader may take any export
import { remembered } from '../../../src/common/collections.ts';
import type { Codebase, CodeFile, Declared } from '../code/codebase.ts';
import type { Groups } from '../database/groups.ts';
import { isMember, isOffered, isPrivate, type Kinds, TYPES } from './kinds.ts';
import { takesWhole } from './modules.ts';

/** Each pattern finds a look-up by a computed name. A group that matched is the word for what is looked in. */
const LOOK_UPS: Readonly<Record<string, RegExp>> = {
  python:
    /\b(?:getattr\((?:[\w.]+\.)?(\w+)(?:\([\w.]*\)|\[\w+\])?,(?!\s*['"]\w+['"]\s*[,)])|(?:dir|vars|getmembers)\((?:[\w.]+\.)?(\w+)|(?:globals|locals|eval|Fire)\()/g,
  typescript: /\bthis(?: as \w+\))?\[|\beval\(|\bgetOwnPropertyNames\((\w+)|\b(\w+)\[[^\]\n'"]{1,60}\](?:\?\.)?\(/g,
  ruby: /(?:(\w+)\.)?\b(?:public_send|send|__send__|try|const_get|method)[( ]\s*(?!:\w+[?!]?\s*[,)\n]|=)[\w"@:]|\b(?:instance_methods|constants)\b/g,
  php: /\$(\w+)->(?:\{|\$\w+\()|\b(\w+)::\$\w+\(|\[\$(\w+), ?\$|\b(?:get_class_methods|getConstants|constant)\(/g,
  java: /(?:(\w+)\.class)?\.get(?:Declared)?(?:Methods?|Fields?)\((?!"\w+"[,)])/g,
  kotlin: /(?:(\w+)::class)?\.(?:declared)?(?:[mM]ember(?:Functions|Properties|s)|[mM]ethods)\b/g,
  csharp: /(?:typeof\((\w+)\))?\.Get(?:Methods?|Fields?)\((?!"\w+"[,)]|nameof)/g,
};
const OWN = /^(?:self|cls|this|static|type|__class__|modules|class)$/;
/** The start of a string that goes on with a value, or that ends in an underscore; and the same for its end. */
const PREFIX = /['"`:](\w{2,})(?:['"] ?[+.] |['"]\+|%s|[$#]?\{|\$\w|(?<=_)['"])/g;
const SUFFIX = /(?:\}|%s|[+.] ?['"])(\w{3,})['"`]/g;
/** The languages in which running a file is all that it takes to load it. */
const LOADS_BY_PATH = ['typescript', 'python'];
const LOOKS_UP_GLOBALS = ['python', 'ruby', 'php'];

const folded = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** What the code of one language computes. */
interface Computed {
  prefixes: Set<string>;
  suffixes: Set<string>;
  /** The files that look up their own names, and those of them that may look in their classes. */
  files: Set<CodeFile>;
  classes: Set<CodeFile>;
  /** The folded words for what other code looks in, such as `commands`. */
  holders: Set<string>;
}

/** What one file computes. */
interface InFile {
  prefixes: string[];
  suffixes: string[];
  holders: string[];
  looksUp: boolean;
  inClasses: boolean;
}

function scanFile(text: string, lookUps: RegExp): InFile {
  const fragments = (pattern: RegExp): string[] => [
    ...new Set(Array.from(text.matchAll(pattern), ([, each = '']) => each)),
  ];
  const found: InFile = {
    prefixes: fragments(PREFIX),
    suffixes: fragments(SUFFIX),
    holders: [],
    looksUp: false,
    inClasses: false,
  };
  for (const [lookUp, ...groups] of text.matchAll(lookUps)) {
    const holder = groups.find(Boolean);
    if (holder && !OWN.test(holder)) found.holders.push(folded(holder));
    else {
      found.looksUp = true;
      found.inClasses ||= !/^(?:globals|locals)\(/.test(lookUp);
    }
  }
  // A match is a view of the whole text, and would keep that in memory.
  return structuredClone(found);
}

export class Dynamic {
  private readonly byLanguage = new Map<string, Computed>();
  private readonly open = new Map<CodeFile, boolean>();
  private readonly openEntries = new Map<CodeFile, boolean>();

  constructor(
    private readonly codebase: Codebase,
    private readonly kinds: Kinds,
    private readonly groups: Groups,
  ) {}

  mayReach(declared: Declared): boolean {
    const { file, name } = declared;
    const language = file.language ?? '';
    if (!LOOK_UPS[language]) return false;
    const computed = remembered(this.byLanguage, language, () => this.scan(language));
    if (isMember(this.codebase, declared)) {
      const family = this.kinds.familyOf(this.codebase.ownerOf(declared) as Declared);
      const isLookedIn = (type: Declared): boolean => computed.classes.has(type.file) || isNamedBy(computed, type.name);
      return fits(computed, name) || family.some(isLookedIn);
    }
    if (LOOKS_UP_GLOBALS.includes(language) || (TYPES.has(declared.label) && language !== 'typescript')) {
      if (fits(computed, name) || computed.files.has(file)) return true;
    }
    if (!LOADS_BY_PATH.includes(language) || isPrivate(declared)) return false;
    // A package's entry is loaded by other repositories, which are asked before any of its exports is listed.
    return this.isOpen(file, isOffered(declared));
  }

  private scan(language: string): Computed {
    const found: Computed = {
      prefixes: new Set(),
      suffixes: new Set(),
      files: new Set(),
      classes: new Set(),
      holders: new Set(),
    };
    for (const file of this.codebase.files.values()) {
      if (file.language !== language || file.role === 'test') continue;
      const own = this.groups.result(`computed in ${language}`, file.print, () =>
        scanFile(this.codebase.text(file.path), LOOK_UPS[language] as RegExp),
      );
      for (const list of ['prefixes', 'suffixes', 'holders'] as const)
        for (const each of own[list]) found[list].add(each);
      if (own.looksUp) found.files.add(file);
      if (own.inClasses) found.classes.add(file);
    }
    return found;
  }

  /** Whether something may take a file's exports without naming them: it is loaded by its path, or used as a value. */
  private isOpen(file: CodeFile, isEntry: boolean): boolean {
    const open = isEntry ? this.openEntries : this.open;
    const known = open.get(file);
    if (known !== undefined) return known;
    open.set(file, false);
    const module = file.declared.find(({ label }) => label === 'Module');
    const isImported = file.declared.some(({ id }) =>
      this.codebase.hasUser(id, (user) => user.file !== file && !user.test),
    );
    const isScript = (): boolean => /^if __name__ == /m.test(this.codebase.text(file.path));
    const isOpen = !module || !(isImported || isEntry || isScript()) || this.isTakenWhole(module, isEntry);
    open.set(file, isOpen);
    return isOpen;
  }

  private isTakenWhole(module: Declared, isEntry: boolean): boolean {
    const afterStar = (user: CodeFile): boolean => this.isOpen(user, isEntry) || this.looksUp(user);
    return this.codebase
      .usesOf(module.id)
      .some((pair) => !this.codebase.at(pair.src)?.test && takesWhole(this.codebase, pair, module.name, afterStar));
  }

  private looksUp(file: CodeFile): boolean {
    return this.byLanguage.get(file.language ?? '')?.files.has(file) ?? false;
  }
}

/** Whether a name starts or ends with a fragment, cut between two of its words. */
function fits({ prefixes, suffixes }: Computed, name: string): boolean {
  return [...name.matchAll(/(?<=.)(?:(?=[A-Z_])|(?<=_)|(?<=\D)(?=\d))/g)].some(
    ({ index }) => prefixes.has(name.slice(0, index)) || suffixes.has(name.slice(index)),
  );
}

/** Whether a word for something that is looked in ends a type's name, as `commands` ends `AdminCommands`. */
const isNamedBy = ({ holders }: Computed, type: string): boolean =>
  [...type.matchAll(/^|(?=[A-Z])/g)].some(({ index }) => holders.has(folded(type.slice(index))));
