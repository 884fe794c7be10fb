import { FactsBuilder } from '../../../facts/builder.ts';
import { type DeclId, NONE, type ScopeId, type SiteKind, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Locals } from '../../../syntax/walk.ts';

const MAX_DEPTH = 200;

export interface Context {
  locals: Locals | undefined;
  /** The declaration that edges from here start at. `function` is the one that a `return` leaves. */
  owner: DeclId;
  function: DeclId | undefined;
}

/** The state of one pass over a file. */
export class Walk implements Context {
  readonly facts: FactsBuilder;
  /** Holds the file's named imports, apart from the package's declarations. */
  readonly fileScope: ScopeId;
  locals: Locals | undefined;
  owner: DeclId;
  function: DeclId | undefined;
  /** The names that this file declares at its top level. */
  readonly topNames = new Set<string>();
  /** The path behind each import's name, as far as this file alone can tell. */
  readonly imports = new Map<string, string>();
  readonly extensions = new Map<string, DeclId>();
  readonly topWrites: [name: string, value: TermId][] = [];
  readonly deferred: { read: () => void; context: Context }[] = [];
  private readonly localNames = new Set<string>();
  private depth = 0;

  constructor(readonly text: string) {
    this.facts = new FactsBuilder(text);
    this.owner = this.facts.module;
    this.fileScope = this.facts.scope(this.facts.top);
  }

  /** Reads a node now, or at the end of the file if the stack is too deep for it. */
  guarded<T>(read: () => T): T | TermId {
    if (this.depth >= MAX_DEPTH) {
      this.deferred.push({ read, context: { locals: this.locals, owner: this.owner, function: this.function } });
      return NONE;
    }
    this.depth++;
    const term = read();
    this.depth--;
    return term;
  }

  /** Runs `read` in a changed context, and then restores the context, so that locals declared inside are forgotten. */
  within<T>(changes: Partial<Context>, read: () => T): T {
    const outer: Context = { locals: this.locals, owner: this.owner, function: this.function };
    Object.assign(this, changes);
    const result = read();
    Object.assign(this, outer);
    return result;
  }

  bind(name: string, id: DeclId): void {
    if (name === '_' || name === '') return;
    this.localNames.add(name);
    this.locals = { name, decl: id, outer: this.locals };
  }

  /** Finds a local. With `until`, only those declared since that point count. */
  local(name: string, until?: Locals): TermId | undefined {
    if (!this.localNames.has(name)) return undefined;
    for (let at = this.locals; at && at !== until; at = at.outer) if (at.name === name) return this.facts.ref(at.decl);
    return undefined;
  }

  lookup(name: string): TermId {
    return this.local(name) ?? this.facts.name(this.fileScope, name);
  }

  isUnshadowed(name: string): boolean {
    return !this.topNames.has(name) && this.local(name) === undefined;
  }

  /** An instance of a slice, a map or a channel. */
  container(kind: 'slice' | 'mapping' | 'channel', args: TermId[]): TermId {
    return this.facts.type(this.facts.member(this.facts.import('builtin'), kind), args);
  }

  site(kind: SiteKind, term: TermId, name: Syntax, written: string): void {
    this.facts.site(kind, term, this.owner, name.line, name.start, written);
  }

  /** Marks a name that declares something other than a node. */
  declares(name: Syntax | undefined): void {
    if (name) this.facts.local(name.start);
  }

  /** Looks up a name, and marks it if it is a local's. A type that a function declares is a node, and so is not marked. */
  markedLocal(name: Syntax): TermId | undefined {
    const local = this.local(name.text);
    const term = this.facts.facts.terms[local ?? NONE];
    if (term?.[0] !== 'decl' || this.facts.decl(term[1]).label) return undefined;
    this.facts.local(name.start);
    return local;
  }

  /** Reads the `pkg` of `pkg.Name`. Only the linker can tell for sure that it is a package, and so no node. */
  qualifier(name: Syntax): TermId {
    const local = this.markedLocal(name);
    if (local !== undefined) return local;
    const term = this.lookup(name.text);
    this.site('REFERENCES', this.facts.op('qualifier', term), name, name.text);
    return term;
  }
}
