// Reads the types that docblocks write, in the dialect of PHPStan and Psalm, straight into terms and use sites:
// `?Foo`, `Foo[]`, `array<int, Foo>`, `array{id: int, owner: Foo}`, `class-string<T>`, `callable(Foo): Bar`.
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import type { Tag } from './docblocks.ts';
import { classTerm, isRelative } from './names.ts';
import type { Place } from './place.ts';
import { intersection, keywordType, namedType } from './types.ts';
import { Sought } from './vocabulary.ts';

const NAME = /\$this\b|[\\a-z_\x80-\uffff][\\\w\x80-\uffff-]*/iy;
const CONSTANT = /'[^']*'|"[^"]*"|-?\d[\d._]*|\*/y;
const ARRAYS = /^(?:non-empty-|associative-)?(?:array|list|iterable)$/;
/** `Collection|Foo[]` is the old way to write `Collection<Foo>`. */
const CONTAINER = /(?:Collection|Iterator|Traversable|Paginator|Generator)(?:Interface)?$/;
const MAX_DEPTH = 24;

/** A cursor in one tag's text. */
export class TagReader {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly tag: Tag,
    private readonly at: Place,
  ) {}

  /** The offset in the file of the next word. */
  get offset(): number {
    this.skipSpace();
    return this.tag.start + this.position;
  }

  /** Takes what a sticky pattern matches after any white space. */
  take(pattern: RegExp): string | undefined {
    const before = this.position;
    this.skipSpace();
    const found = this.touching(pattern);
    if (found === undefined) this.position = before;
    return found;
  }

  /** Takes a variable's name, such as `$id`, with what may stand before it. */
  variable(): string | undefined {
    const name = this.take(/&?(?:\.\.\.)?\$[\w\x80-\uffff]+/y)?.replace(/^[&.]+/, '');
    if (name) this.at.file.b.local(this.tag.start + this.position - name.length + 1);
    return name;
  }

  /** Takes a type. It gives NONE for one that says nothing, such as `mixed`. */
  type(): TermId {
    if (this.depth >= MAX_DEPTH) return NONE;
    this.depth++;
    const options: TermId[] = [];
    do {
      const parts = [this.postfixed()];
      while (this.take(/&(?!\s*[$.])/y)) parts.push(this.postfixed());
      options.push(intersection(parts, this.at));
    } while (this.take(/\|/y));
    this.depth--;
    return this.united(options);
  }

  /** Takes the parameters of a callable or a `@method`, after the opening bracket. */
  parameters(owner: DeclId): DeclId[] {
    const params: DeclId[] = [];
    do {
      if (this.take(/(?=\))/y) !== undefined) break;
      const type = this.take(/(?=[&.]*\$(?!this\b))/y) === undefined ? this.type() : NONE;
      const rest = this.take(/&?\s*\.\.\./y) !== undefined;
      const name = this.variable()?.slice(1) ?? '';
      const optional = this.take(/=(?:\[[^\]]*\]|\([^)]*\)|[^,)])*/y) !== undefined;
      params.push(this.at.file.b.declare({ kind: 'parameter', name, parent: owner, type, rest, optional }));
    } while (this.take(/,/y));
    this.take(/\)/y);
    return params;
  }

  private skipSpace(): void {
    this.touching(/\s*/y);
  }

  private touching(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.tag.text)?.[0];
    this.position += found?.length ?? 0;
    return found;
  }

  private united(options: TermId[]): TermId {
    const { b } = this.at.file;
    const { terms } = b.facts;
    const array = options.map((id) => terms[id]).find((term) => term?.[0] === 'op' && term[1] === 'php:array');
    const item = array?.[0] === 'op' ? array[2][0] : undefined;
    const filled = options.map((id) => {
      const term = terms[id];
      if (item === undefined || term?.[0] !== 'type' || term[2].length) return id;
      const name = terms[term[1]];
      return name?.[0] === 'member' && CONTAINER.test(name[2]) ? b.type(term[1], [item]) : id;
    });
    return b.union(filled);
  }

  private postfixed(): TermId {
    this.take(/\?/y);
    let type = this.single();
    while (this.touching(/\[\]/y)) type = this.at.file.b.op('php:array', type);
    return type;
  }

  private single(): TermId {
    const { b } = this.at.file;
    if (this.take(/\(/y)) return this.bracketed();
    if (this.take(CONSTANT)) return b.literal('scalar');
    const name = this.take(NAME);
    if (!name) return NONE;
    const end = this.tag.start + this.position;
    const word = name.toLowerCase();
    const known = this.at.docTypes.get(name) ?? keywordType(word, this.at);
    const isClass = known === undefined && !name.includes('-');
    if (isClass && !isRelative(name)) {
      const offset = end - name.length + name.lastIndexOf('\\') + 1;
      b.site('USES_TYPE', classTerm(name, this.at), this.at.owner, this.at.file.source.lineAt(offset), offset, name);
    }
    if (this.touching(/::[\w*]+/y)) return NONE;
    if (/^(?:array|list|object|non-empty-\w+)$/.test(word) && this.touching(/\{/y)) return this.shape();
    if (/^(?:pure-)?(?:callable|\\?closure)$/.test(word) && this.touching(/\(/y)) return this.callable();
    const args = this.touching(/</y) ? this.typeArguments() : [];
    if (ARRAYS.test(word)) return b.op('php:array', args.at(-1) ?? NONE);
    if (word === 'class-string') return args[0] === undefined ? NONE : b.op('php:class', args[0]);
    if (isClass) return namedType(name, args, this.at);
    return known ?? (/(?:string|int)$/.test(word) ? b.literal('scalar') : NONE);
  }

  /** A type in brackets, or a conditional one such as `($id is null ? Foo : Bar)`, which is either of its results. */
  private bracketed(): TermId {
    let type = this.take(/\$(?!this\b)\w+/y) ? NONE : this.type();
    if (this.take(/is(?:\s+not)?\b/y)) {
      this.type();
      this.take(/\?/y);
      const first = this.type();
      this.take(/:/y);
      type = this.at.file.b.union([first, this.type()]);
    }
    this.take(/\)/y);
    return type;
  }

  private typeArguments(): TermId[] {
    const args: TermId[] = [];
    do {
      this.take(/(?:co|contra)variant\b/y);
      args.push(this.take(/(?:min|max)\b/y) ? NONE : this.type());
    } while (this.take(/,(?!\s*>)/y));
    this.take(/,?\s*>/y);
    return args;
  }

  /** A shape with keys is a type without a name, whose members are the keys. One with none is a tuple. */
  private shape(): TermId {
    const { b } = this.at.file;
    const entries: [key: string | undefined, type: TermId][] = [];
    do {
      if (this.take(/(?=\})/y) !== undefined) break;
      const key = this.take(/(?:[\w-]+|'[^']*'|"[^"]*")\s*\??\s*:(?!:)/y)?.replace(/^['"]|['"]?\s*\??\s*:$/g, '');
      entries.push([key, this.type()]);
    } while (this.take(/,/y));
    if (!this.take(/\}/y)) {
      this.take(/[^}]*\}/y);
      entries.push(['...', NONE]);
    }
    if (entries.every(([key], i) => key === undefined || key === String(i)))
      return b.term(['tuple', entries.map(([, type]) => type)]);
    const members = b.scope(NONE);
    const shape = b.declare({ kind: 'type', name: '', parent: this.at.owner, members });
    for (const [i, [name = String(i), type]] of entries.entries())
      b.define(members, { kind: 'variable', name, parent: shape, type }, Sought.property);
    return b.type(b.ref(shape));
  }

  private callable(): TermId {
    const { b } = this.at.file;
    const id = b.declare({ kind: 'function', name: '', parent: this.at.owner });
    b.decl(id).params = this.parameters(id);
    b.decl(id).type = this.take(/:/y) && this.depth < MAX_DEPTH ? this.result() : NONE;
    return b.ref(id);
  }

  private result(): TermId {
    this.depth++;
    const type = this.postfixed();
    this.depth--;
    return type;
  }
}

/** Reads `Type $name`, or the older `$name Type`. */
export function typedVariable(tag: Tag, at: Place): { name: string | undefined; type: TermId } {
  const reader = new TagReader(tag, at);
  if (/^\s*[&.]*\$(?!this\b\s*[|[$])/.test(tag.text)) {
    const name = reader.variable();
    return { name, type: tag.name === 'var' ? reader.type() : NONE };
  }
  const type = reader.type();
  return { name: reader.variable(), type };
}

/** Declares a docblock's `@template`s on `at.owner`, and its type aliases, and gives the place that knows them. */
export function withDocTypes<At extends Place>(tags: readonly Tag[], outer: At): At {
  const own = tags.filter(({ name }) => /^(?:template(?:-(?:co|contra)variant)?|type|import-type)$/.test(name));
  if (own.length === 0) return outer;
  const { b } = outer.file;
  const docTypes = new Map(outer.docTypes);
  const at = { ...outer, docTypes };
  const seen = new Set<string>();
  for (const tag of own.sort((one, other) => one.start - other.start)) {
    const reader = new TagReader(tag, at);
    const name = reader.take(/\w+/y);
    if (!name || seen.size === seen.add(name).size) continue;
    if (tag.name === 'import-type') docTypes.set(/\bas\s+(\w+)/.exec(tag.text)?.[1] ?? name, NONE);
    else if (tag.name === 'type') {
      reader.take(/=/y);
      docTypes.set(name, NONE).set(name, reader.type());
    } else {
      const id = b.declare({ kind: 'typeParameter', name, parent: at.owner });
      docTypes.set(name, b.type(b.ref(id)));
      if (reader.take(/(?:of|as)\b/y)) b.decl(id).bases = [reader.type()].filter((bound) => bound !== NONE);
      // With no argument, a parameter stands for its default, or else for its bound.
      b.decl(id).type = reader.take(/=/y) ? reader.type() : b.decl(id).bases?.[0];
      b.decl(at.owner).typeParams = [...(b.decl(at.owner).typeParams ?? []), id];
    }
  }
  return at;
}
