import type { Binding, Decl, DeclId, FileFacts, ScopeId } from '../facts/facts.ts';
import { termCountOf } from '../facts/packed.ts';
import { isVendored } from '../source/vendored.ts';
import type { Callee } from './calls.ts';
import type { Language, ProjectState } from './language.ts';
import { All, placeOf, type Reads } from './reads.ts';
import type { Semantics } from './semantics.ts';
import type { Memo } from './solver.ts';

export interface ParsedFile {
  path: string;
  language: Language;
  facts: FileFacts;
  /** Names the file's text and facts, so that another digest knows them again. With none, it is linked each time. */
  id?: string;
}

/** A scope with more bindings than this gets an index by name. */
const SMALL_SCOPE = 6;
const NOTHING_BOUND: readonly Binding[] = [];

/** The keys of the members of a `Unit` that only the linker may touch. `api.ts` exports neither. */
export const MEMOS = Symbol('memos');
export const FORGET = Symbol('forget');

/** What the linker has worked out about one file. All of it can be dropped, and worked out again. */
interface Memos {
  /** What each term names, by the term's id. */
  denoted: Memo;
  /** The value of each term that names a variable or a union, by the term's id. */
  settled: Memo;
  /** Each type's ancestors as a tuple, by the id of its declaration. */
  ancestries: Memo;
  /** What the costly calls run, by the id of the call's term. */
  callees: Map<number, Callee>;
}

const emptyMemos = (terms: number): Memos => ({
  denoted: new Array(terms),
  settled: new Array(terms),
  ancestries: [],
  callees: new Map(),
});

/** One file under linking, with what has been worked out about its terms. */
export class Unit implements ParsedFile {
  readonly path: string;
  readonly language: Language;
  readonly facts: FileFacts;
  readonly id: string | undefined;
  /** The file in the keys of `Reads`. */
  readonly place: number;
  /** Whether the file is not the tree's own code: a stub, or a vendored copy of a library. */
  readonly outside: boolean;
  private knownSemantics: Semantics | undefined;
  private memos: Memos | undefined;
  private readonly symbols: (Sym | undefined)[];
  private readonly indexes = new Map<ScopeId, Map<string, Binding[]>>();

  constructor(
    { path, language, facts, id }: ParsedFile,
    /** Whether the file is a stub from `Rules.library`, and so no part of the tree. */
    readonly library: boolean,
    /** A language reads its project from the units, so its entry here comes after they are made. */
    private readonly projects: ReadonlyMap<Language, ProjectState>,
    readonly reads: Reads,
  ) {
    this.path = path;
    this.language = language;
    this.facts = facts;
    this.id = id;
    this.place = placeOf(path);
    this.outside = library || isVendored(path);
    this.symbols = new Array(facts.decls.length);
  }

  get semantics(): Semantics {
    this.knownSemantics ??= this.projects.get(this.language)?.semantics;
    if (!this.knownSemantics) throw new Error(`${this.path} was evaluated before its language had read the project`);
    return this.knownSemantics;
  }

  get [MEMOS](): Memos {
    this.memos ??= emptyMemos(termCountOf(this.facts));
    return this.memos;
  }

  get module(): Sym {
    return this.symbol(0);
  }

  symbol(id: DeclId): Sym {
    const decl = this.facts.decls[id];
    if (!decl) throw new RangeError(`${this.path} has no declaration ${id}`);
    this.symbols[id] ??= new Sym(this, id, decl);
    return this.symbols[id];
  }

  bindings(scope: ScopeId, name: string): readonly Binding[] {
    this.reads.lookedUp(this, name);
    const all = this.facts.scopes[scope]?.bindings ?? NOTHING_BOUND;
    if (all.length <= SMALL_SCOPE) {
      for (const binding of all) if (binding[0] === name) return all.filter((other) => other[0] === name);
      return NOTHING_BOUND;
    }
    let index = this.indexes.get(scope);
    if (!index) {
      index = new Map();
      for (const binding of all) {
        const known = index.get(binding[0]);
        if (known) known.push(binding);
        else index.set(binding[0], [binding]);
      }
      this.indexes.set(scope, index);
    }
    return index.get(name) ?? NOTHING_BOUND;
  }

  [FORGET](): void {
    this.memos = undefined;
  }
}

/** A symbol: a declaration with the file that holds it. Each declaration has one `Sym`, so `===` compares them. */
export class Sym {
  constructor(
    readonly unit: Unit,
    readonly id: DeclId,
    readonly decl: Decl,
  ) {}

  get parent(): Sym | undefined {
    return this.decl.parent < 0 ? undefined : this.unit.symbol(this.decl.parent);
  }

  get params(): Sym[] {
    return this.decl.params?.map((id) => this.unit.symbol(id)) ?? [];
  }

  get typeParams(): Sym[] {
    return this.decl.typeParams?.map((id) => this.unit.symbol(id)) ?? [];
  }

  /** The declarations that this symbol's `members` scope binds directly. */
  get members(): Sym[] {
    const isType = this.decl.kind !== 'module' && this.decl.kind !== 'extension';
    this.unit.reads.lookedUp(this.unit, isType ? All.members : All.bindings);
    const { scopes, terms } = this.unit.facts;
    return (scopes[this.decl.members ?? -1]?.bindings ?? []).flatMap(([, , id]) => {
      const term = terms[id];
      return term?.[0] === 'decl' ? [this.unit.symbol(term[1])] : [];
    });
  }

  /** The function that an overload signature or a prototype belongs to. Any other symbol is its own whole. */
  get whole(): Sym {
    if (this.decl.partOf !== undefined) return this.unit.symbol(this.decl.partOf);
    return this.unit.semantics.definitionOf?.(this) ?? this;
  }

  /** The nearest node of the graph, starting with itself. */
  get node(): Sym {
    let symbol = this.whole;
    while (!symbol.decl.label) symbol = symbol.parent?.whole ?? this.unit.module;
    return symbol;
  }
}
