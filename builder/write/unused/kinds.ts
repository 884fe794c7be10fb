// Tells which declarations can only be reached by their names, and can be cut out with no other effect. The rest are
// found by a runtime, a framework or a serialiser, or do something by merely being there.
import { append, remembered } from '../../../src/common/collections.ts';
import { isFoundByConvention } from '../../../src/format/code/conventions.ts';
import type { Codebase, Declared } from '../code/codebase.ts';
import { nameOf, rowAt } from '../code/numbering.ts';
import { isCalledByProtocol } from './protocols.ts';

const LANGUAGES = new Set('typescript python java kotlin go rust csharp c cpp php ruby'.split(' '));
export const TYPES = new Set('Class Struct Interface Enum Record Trait Type TypeAlias Object'.split(' '));
const VALUES = new Set(['Constant', 'Variable', 'Field']);
const CALLABLES = new Set(['Function', 'Method']);
const INHERITS = ['EXTENDS', 'IMPLEMENTS'];
const OVERRIDES = ['OVERRIDES'];

/** Files that a tool runs or reads whole, and those that only describe other code. */
const TOOLS_FILE =
  /\.d\.[cm]?ts$|\.(?:pyi|kts|rake|h|hh|hpp|hxx|vue|svelte|astro)$|(?:^|\/)(?:conftest|noxfile|fabfile|tasks|setup|dodo|locustfile|wsgi|asgi)\.py$|(?:^|\/)(?:gulp|grunt|mage)file\b|\.(?:Designer|g)\.cs$|(?:^|\/)(?:config|db|database)\/.*\.(?:rb|php)$/i;
/** Annotations that tell no framework of what they stand on. */
const INERT =
  /@(?:staticmethod|classmethod|(?:dataclasses\.)?dataclass|(?:functools\.)?(?:lru_cache|cache)|(?:contextlib\.)?contextmanager|Deprecated|FunctionalInterface|Nullable|NonNull|interface)\b|#\[(?:derive|inline|must_use)\b/g;
/** Annotations that have a framework make a class's instance, and call none of its plain methods. */
const ONLY_INJECTS = /@(?:Service|Component|Injectable|Transactional|RequiredArgsConstructor|Slf4j)\b/g;
const ANNOTATION = /(?:^|\s)@\w|#\[|^\s*\[|\b__attribute__\b/m;
/** A comment that speaks to a tool, or asks that the declaration be kept. */
const DIRECTIVE =
  /\/\/(?:go:|export |nolint|lint:)|\bswagger:|\+\w+:|@(?:[A-Z]|api\b|public\b|since\b)|\bnoqa\b|\b(?:eslint|biome|knip|ts-prune)-|\bNOSONAR\b/;
const MODIFIERS =
  /\b(?:override|abstract|virtual|operator|partial|native|extern|external|declare|expect|actual|default)\b/;
/** The names that a language, its standard library or a launcher looks for, however private they are. */
const SPECIAL =
  /^(?:_|__\w*|_\w+_|serialVersionUID|serialPersistentFields|(?:read|write)(?:Object\w*|Resolve|Replace)|CREATOR|pytest_\w+|handler|create_app|make_app|setup|load_\w+_extension)$/;
/** The names that libraries look for on an object that they are handed. */
const HOOK =
  /^_?(?:[Oo]n|[Bb]efore|[Aa]fter|around|pre|post|[Hh]andle|[Vv]isit|process|do|to|as|ng|component|[Ss]hould|validate|clean|resolve|allow|db_for|scope|boot|Configure)[A-Z_]|^(?:get(?:Derived|Snapshot)\w+|GetEnumerator|GetAwaiter|(?:Invoke|Dispose|Handle|Consume)Async)$|(?:Callback|Attribute)$/;
/** The names of the types that frameworks find by how they end. */
const FOUND_TYPE =
  /(?:Controller|Startup|Program|Middleware|Policy|Helper|Plugin|Command|Handler|Listener|Observer|Provider|Factory|Seeder|Migration|Config|Configuration|Module|Serializer|Job|Worker|Component|Attribute|BeanInfo|Editor|Impl|Tests?)$/;
/** Bases whose subtypes nothing collects. */
const PLAIN_BASE = /(?:Error|Exception|Warning|Enum|^object|^NamedTuple|^TypedDict|^Protocol|^Generic|^ABC)$/;
/** Calls that only make a value. */
const PURE_CALL =
  /\b(?:re\.compile|regexp\.MustCompile|Pattern\.compile|errors\.New|fmt\.Errorf|Object\.freeze|(?:List|Set|Map)\.of|new (?:Map|Set|WeakMap|RegExp)(?:<[^()]*>)?|frozenset|make|byte)\(/g;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*|#(?![[!]|\w))/;
const MAX_COMMENT_LINES = 100;

/** Whether a declaration is one that `unused` has rules for. */
export const isJudged = ({ file, test, label }: Declared): boolean =>
  !test &&
  file.role === 'production' &&
  file.hasEdges &&
  !file.reason &&
  LANGUAGES.has(file.language ?? '') &&
  (CALLABLES.has(label) || TYPES.has(label) || VALUES.has(label));

export const isMember = (codebase: Codebase, declared: Declared): boolean =>
  declared.label === 'Method' || TYPES.has(codebase.ownerOf(declared)?.label ?? '');

export const isPrivate = ({ properties }: Declared): boolean => properties.visibility === 'private';

/** Whether an entry point of its package exports it. */
export const isOffered = ({ properties }: Declared): boolean =>
  !!(properties.exported_as?.length || properties._exported_as_key);

/** The lines of comment that stand right above a declaration. */
export function commentAbove(codebase: Codebase, { file, line }: Declared): string[] {
  const above: string[] = [];
  for (let at = line - 1; at >= Math.max(1, line - MAX_COMMENT_LINES); at--) {
    const [text] = codebase.source(file, at, at);
    if (text !== undefined && !COMMENT_LINE.test(text)) break;
    if (text !== undefined) above.push(text);
  }
  return above.reverse();
}

export class Kinds {
  /** The names of the bases that could not be resolved, by the id of the type that states them. */
  private readonly openBases = new Map<number, string[]>();
  private readonly families = new Map<Declared, Declared[]>();
  private readonly closed = new Map<Declared, boolean>();

  constructor(private readonly codebase: Codebase) {
    const { pairs, ledger } = codebase.written;
    const inherits = pairs.edgeTypes.map((type) => INHERITS.includes(type));
    for (const edge of pairs.unresolved)
      if (inherits[ledger.typeOf(edge)]) append(this.openBases, ledger.ownerOf(edge), nameOf(ledger.standInOf(edge)));
  }

  canGo(declared: Declared): boolean {
    const { file, label, name } = declared;
    const owner = this.codebase.ownerOf(declared);
    if (!owner || TOOLS_FILE.test(file.path) || SPECIAL.test(name) || this.isMarked(declared)) return false;
    if (!this.standsAlone(declared, owner) || (CALLABLES.has(label) && !this.isOnlyDefined(declared))) return false;
    // Whatever links an object file may call what is not static, and a macro may paste a name together.
    if (file.language === 'c' || file.language === 'cpp')
      return label === 'Function' && isPrivate(declared) && !this.codebase.text(file.path).includes('##');
    if (TYPES.has(owner.label)) return this.memberCanGo(declared, owner);
    if (!['Module', 'Namespace'].includes(owner.label) || label === 'Method' || label === 'Field') return false;
    if (TYPES.has(label)) return this.typeCanGo(declared);
    return label === 'Function' || this.valueCanGo(declared);
  }

  /** A type with its ancestors and its descendants, and the descendants' other ancestors: all that share its instances. */
  familyOf(type: Declared): Declared[] {
    return remembered(this.families, type, () => {
      const family = new Set([type]);
      for (const [direction, end] of [
        ['incoming', 'src'],
        ['outgoing', 'dst'],
      ] as const) {
        for (const each of family)
          for (const pair of this.codebase.edges(each, direction, INHERITS))
            family.add(this.codebase.at(pair[end]) ?? each);
      }
      return [...family];
    });
  }

  /** Whether its annotations, modifiers, comments, edges or name say that something finds it. */
  private isMarked(declared: Declared): boolean {
    const { name, label, file, properties } = declared;
    const whole = this.codebase.headOf(declared);
    // A serialiser reads only public properties.
    const head = isPrivate(declared) ? whole.replace(/@(?:(?:functools\.)?cached_)?property\b/, '') : whole;
    return (
      !!(properties.serves ?? properties._wire?.some(({ side }) => side === 'serves')) ||
      (isFoundByConvention({ name, label, file: file.path, test: false }) && !isPrivateAccessor(declared)) ||
      isCalledByProtocol(declared) ||
      this.codebase.edges(declared, 'outgoing', OVERRIDES).length > 0 ||
      ANNOTATION.test(head.replace(INERT, '')) ||
      MODIFIERS.test(head.slice(0, head.lastIndexOf(name))) ||
      DIRECTIVE.test([...commentAbove(this.codebase, declared), head].join('\n'))
    );
  }

  /** Whether its lines hold no other declaration, as `const a = 1, b = 2` and a constructor's parameters do. */
  private standsAlone(declared: Declared, owner: Declared): boolean {
    const { file, line, endLine } = declared;
    if (
      TYPES.has(owner.label) &&
      owner.file === file &&
      (owner.properties._name_line ?? 0) >= line &&
      owner.line <= line
    )
      return false;
    return this.codebase
      .membersOf(owner)
      .every((other) => other === declared || other.file !== file || other.endLine < line || other.line > endLine);
  }

  /** Whether a function's statement only defines it. It may also be run at once, passed to a call, or made by a macro. */
  private isOnlyDefined(callable: Declared): boolean {
    const source = this.sourceOf(callable);
    const { language } = callable.file;
    if (language === 'ruby') return /^\s*(?:private )?def /.test(source);
    if (language === 'python')
      return /^\s*(?:async )?def /m.test(source) && (callable.label === 'Method' || /^\S/.test(source));
    if (language !== 'typescript') return true;
    const value = /^[^(]*?\s=\s+(.*)/s.exec(source)?.[1];
    const isLiteral =
      value === undefined || /^(?:async\s*)?(?:function\b|<|\((?!\s*(?:\(|async\b|function\b))|[\w$]+ =>)/.test(value);
    const isStatement =
      callable.label === 'Method' || /^(?:export )?(?:async )?(?:function|const|let|var)\b/.test(source);
    return isLiteral && isStatement && !/\}\s*(?:\(|\.\w+\()[^\n]*$/.test(source);
  }

  private typeCanGo(type: Declared): boolean {
    const { file, name, label, line, endLine } = type;
    const { language } = file;
    const members = this.codebase.membersOf(type);
    if (members.some((member) => member.file !== file || member.line < line || member.endLine > endLine)) return false;
    if (language === 'go' || language === 'rust') return true;
    const source = this.sourceOf(type);
    // An indented type may add to a library's, within `declare module`. A class acts by a decorator or a static block.
    if (language === 'typescript') return !/^\s/.test(source) && !/^\s*@\w|\bstatic (?:\{|\w+ = .*\()/m.test(source);
    const isFound = (member: Declared): boolean =>
      /^main$/i.test(member.name) ||
      ANNOTATION.test(
        this.codebase
          .headOf(member)
          .replace(INERT, '')
          .replace(/@(?:Override|property)\b/, ''),
      );
    if (FOUND_TYPE.test(name) || members.some(isFound)) return false;
    // Rails and Laravel make the names of classes from those of routes, tables and other classes.
    if ((language === 'ruby' || language === 'php') && /(?:^|\/)app\//.test(file.path)) return false;
    const hasOwnBase = this.codebase.edges(type, 'outgoing', INHERITS).some(({ dst }) => this.codebase.at(dst));
    return (label === 'Enum' || !hasOwnBase) && this.outsideBases(type).every((base) => PLAIN_BASE.test(base));
  }

  private memberCanGo(member: Declared, owner: Declared): boolean {
    const { file, label, name, signature } = member;
    const { language } = file;
    if (['Interface', 'Trait', 'Enum', 'TypeAlias'].includes(owner.label) || TYPES.has(label)) return false;
    if (language === 'go') return label === 'Method';
    // A method of a trait's `impl` is public without saying so.
    if (language === 'rust') return label !== 'Field' && (isPrivate(member) || signature.startsWith('pub'));
    const isStatic = /\b(?:static|const)\b/.test(signature);
    const isSealed = isPrivate(member) && ['java', 'kotlin', 'typescript'].includes(language ?? '');
    if (!isSealed && !this.isClosed(owner)) return false;
    if (label !== 'Method') {
      // A serialiser reads the fields of an instance whatever their visibility, except those that TypeScript hides.
      const isOwn = language === 'typescript' ? isPrivate(member) : isStatic || label === 'Constant';
      return (
        isOwn && language !== 'python' && (isPrivate(member) || /^[A-Z\d_]+$/.test(name)) && this.valueCanGo(member)
      );
    }
    if (isSealed) return true;
    // A library that is handed an object may call `write` or `onOpen` on it with no interface between them.
    if (HOOK.test(name) || (!isPrivate(member) && !/[a-z\d](?:[A-Z]|_[a-z])/.test(name))) return false;
    return isPrivate(member) || isStatic || this.isCalledByName(owner);
  }

  /** Whether this repository calls a type's methods itself, so that the type is not just made and handed to a library. */
  private isCalledByName(type: Declared): boolean {
    const isOutside = (user: Declared): boolean => !user.test && this.codebase.ownerOf(user) !== type;
    return this.codebase
      .membersOf(type)
      .some(({ id, label }) => label === 'Method' && this.codebase.hasUser(id, isOutside));
  }

  /** Whether no outside base and no annotation can call a type's members. */
  private isClosed(type: Declared): boolean {
    const isPlain = (each: Declared): boolean =>
      remembered(
        this.closed,
        each,
        () =>
          !ANNOTATION.test(this.codebase.headOf(each).replace(INERT, '').replace(ONLY_INJECTS, '')) &&
          !/(?:Controller|Policy|Observer|Helper|Middleware|Startup)$/.test(each.name) &&
          this.outsideBases(each).every((base) => /^(?:object|Generic|ABC)$/.test(base)),
      );
    // Python's frameworks read the classes within their own, such as `Meta`.
    return !TYPES.has(this.codebase.ownerOf(type)?.label ?? '') && this.familyOf(type).every(isPlain);
  }

  /** The names of a type's bases that the tree does not declare. A computed base or a metaclass is `?`. */
  private outsideBases(type: Declared): string[] {
    const { numbering } = this.codebase.written;
    const bases = this.codebase.edges(type, 'outgoing', INHERITS);
    const outside = bases.filter(({ dst }) => !this.codebase.at(dst)).map(({ dst }) => rowAt(numbering, dst)[2]);
    const isComputed =
      /\bextends [\w.]+\(|^class \w+\(.*[(=]|^class \S+ < .*[([]/.test(type.signature) ||
      bases.some(({ dst }) => !TYPES.has(this.codebase.at(dst)?.label ?? 'Class'));
    return [...outside, ...(this.openBases.get(type.id) ?? []), ...(isComputed ? ['?'] : [])];
  }

  /** Whether a variable's statement does nothing but give it a value. */
  private valueCanGo(value: Declared): boolean {
    const { file, name, line, endLine } = value;
    const source = this.sourceOf(value);
    if (file.language === 'go' && isGoFunction(source)) return true;
    const code = source.replace(STRINGS, '""').replace(PURE_CALL, '');
    if (/[\w>\])]!?\s*[(`]|\b(?:new|await|yield|delete)\b|\+\+|<-/.test(code.replace(/(?<==\s*)`[^`$]*`/, '')))
      return false;
    // A pattern such as `{ a, ...rest }` binds several names, and so does `a = b = 1`.
    if (/[{[(,]/.test(code.slice(0, code.indexOf(name))) || /^[^=]*=\s*[\w.]+\s*=[^=>]/.test(code)) return false;
    // Tools read a module's lower-case names, such as `app` and `revision`.
    if (file.language === 'python') return /^(?:_\w+|[A-Z][A-Z\d_]+)\s*[:=]/.test(source);
    if (file.language === 'typescript' && value.label !== 'Field')
      return /^(?:export )?(?:const|let|var) /.test(source);
    if (file.language !== 'go' || /^(?:const|var) /.test(source)) return true;
    // In a group of constants, `iota` counts the lines and a bare name repeats the line above.
    const [before, after] = [this.codebase.source(file, 1, line), this.codebase.source(file, endLine, file.lines)];
    const group = [
      ...before.slice(before.findLastIndex((text) => /^(?:const|var) \(/.test(text))),
      ...after.slice(
        0,
        after.findIndex((text) => text.startsWith(')')),
      ),
    ];
    return !group.some((text) => /\biota\b|^\s*\w+\s*(?:\/\/.*)?$/.test(text));
  }

  private sourceOf({ file, line, endLine }: Declared): string {
    return this.codebase.source(file, line, endLine).join('\n');
  }
}

/** Whether a variable's whole value is a function literal, by the layout that gofmt gives it. */
const isGoFunction = (source: string): boolean => /^var \w+ = func\(.*\{\n(?:(?:\t.*)?\n)*\}$/.test(source);

/** No serialiser takes a private method for a property. */
const isPrivateAccessor = (declared: Declared): boolean =>
  isPrivate(declared) && /\.(?:java|kt)$/.test(declared.file.path) && /^(?:get|is|set)[A-Z]/.test(declared.name);
