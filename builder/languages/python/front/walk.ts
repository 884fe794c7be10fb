import { FactsBuilder } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type SiteKind, type TermId } from '../../../facts/facts.ts';
import { positionOf } from '../../../syntax/place.ts';
import type { Parsed, Syntax } from '../../../syntax/syntax.ts';
import { Frame } from './frame.ts';
import { BUILTINS } from './vocabulary.ts';

const MAX_DEPTH = 150;

/** The children of a node, without comments and line continuations. */
export const partsOf = ({ children }: Syntax): Syntax[] =>
  children.some(isExtra) ? children.filter((child) => !isExtra(child)) : children;

const isExtra = ({ type }: Syntax): boolean => type === 'comment' || type === 'line_continuation';

const isSpecial = (name: string): boolean => name.startsWith('__') && name.endsWith('__');

/** What makes a declaration a node of the graph. */
export const nodeFields = (label: string, name: Syntax, whole: Syntax): Partial<Decl> => ({
  label,
  ...positionOf(name, whole),
  visibility: name.text.startsWith('_') && !isSpecial(name.text) ? 'private' : 'public',
});

/** An `isinstance` call: what it tests, and for which classes. */
export interface TypeTest {
  key: string | TermId;
  value: TermId;
  type: TermId;
}

/** A framework's hooks. Each is called for every such piece of syntax, and tells from this file whether it applies. */
export interface Reader {
  /**
   * Called after the parameters are declared and before the body is read. `whole` is the definition with its decorators,
   * and `names` has the identifier of each parameter.
   */
  function?(walk: Walk, id: DeclId, whole: Syntax, names: ReadonlyMap<DeclId, Syntax>): void;
  /** Called after the arguments are read. It returns true if it has recorded the sites of the keywords itself. */
  call?(walk: Walk, head: Syntax, args: readonly Syntax[]): boolean;
  /** Called for an assignment to a name in a class's body, after the value is read. */
  field?(walk: Walk, name: string, value: Syntax): void;
}

/** The state of one pass over a file. */
export class Walk {
  readonly facts: FactsBuilder;
  readonly top: Frame;
  frame: Frame;
  /** The declaration at which the edges of the sites being read start. */
  owner: DeclId;
  depth = 0;
  readonly deferred: { node: Syntax; frame: Frame; owner: DeclId }[] = [];
  readonly captured: Frame[] = [];
  readonly globalWrites: [name: Syntax, value: TermId][] = [];
  /** The dotted name that each imported name was imported as. */
  readonly origins = new Map<string, string>();
  readonly typeTests = new Map<Syntax, TypeTest>();
  /** For each narrowed term, the term that it narrows. */
  readonly widened = new Map<TermId, TermId>();
  /** The names that the file declares as type variables. `typeScope` has those that enclosing declarations bind. */
  readonly typeVariables = new Set<string>();
  typeScope: ReadonlyMap<string, TermId> = new Map();
  /** The class or function whose head is being read: a type variable that is met there becomes its parameter. */
  generic: DeclId | undefined;
  /** For each term, the index of the last site that reads it. */
  private readonly lastReads = new Map<TermId, number>();

  constructor(
    readonly text: string,
    root: Syntax,
    readonly parse: (text: string) => Parsed,
    readonly readers: readonly Reader[],
  ) {
    this.facts = new FactsBuilder(text);
    this.owner = this.facts.module;
    this.top = new Frame('module', undefined, this.owner, root);
    this.top.scope = this.facts.top;
    this.frame = this.top;
  }

  /** Whether the stack is too deep for this node, which is then read at the end. */
  defers(node: Syntax): boolean {
    if (this.depth < MAX_DEPTH) return false;
    this.deferred.push({ node, frame: this.frame, owner: this.owner });
    return true;
  }

  within<T>(frame: Frame, owner: DeclId, read: () => T): T {
    const outer = { frame: this.frame, owner: this.owner, typeScope: this.typeScope };
    this.frame = frame;
    this.owner = owner;
    const result = read();
    Object.assign(this, outer);
    return result;
  }

  /** The bindings that reach this use of a name, or else a look-up in the scope that has the name. */
  lookup(name: string): TermId {
    let inPlace = true;
    for (let frame: Frame | undefined = this.frame; frame; frame = frame.parent) {
      const reaching = inPlace ? frame.flow.get(name) : undefined;
      if (reaching !== undefined) return this.withOverloads(frame, name, reaching);
      if (frame.kind === 'module' || frame.escapes?.get(name) === 'global') break;
      if (frame.kind !== 'class' && frame.locals.has(name) && !frame.escapes?.has(name))
        return this.capture(frame, name);
      if (frame.kind === 'function') inPlace = false;
    }
    return this.facts.name(this.facts.top, name);
  }

  /** A global or an attribute, as enclosing `isinstance` tests have narrowed it. */
  narrowed(term: TermId): TermId {
    if (this.widened.size === 0) return term;
    return this.frame.flow.get(term) ?? this.frame.body.flow.get(term) ?? term;
  }

  isBuiltin(name: string): boolean {
    if (!BUILTINS.has(name)) return false;
    for (let frame: Frame | undefined = this.frame; frame; frame = frame.parent) {
      if (frame.locals.has(name) && (frame.kind !== 'class' || frame === this.frame)) return false;
    }
    return true;
  }

  /** The dotted name of what an expression names, by the file's imports: `typing.Optional`, `builtins.list`. */
  originOf(node: Syntax | undefined): string {
    if (node?.type === 'identifier') {
      const name = node.text;
      return this.origins.get(name) ?? (this.isBuiltin(name) ? `builtins.${name}` : name);
    }
    const dotted = node?.type === 'attribute' && node.end - node.start < 200 && /^(\w+)(\.[\w.]+)$/.exec(node.text);
    return dotted ? `${this.origins.get(dotted[1] as string) ?? dotted[1]}${dotted[2]}` : '';
  }

  /** An instance of a type of the standard library. */
  standard(module: string, name: string, args: TermId[]): TermId {
    return this.facts.type(this.facts.member(this.facts.import(module), name), args);
  }

  site(kind: SiteKind, term: TermId, name: Syntax, written: string): void {
    const { line, start } = name;
    const { sites } = this.facts.facts;
    if (kind === 'REFERENCES' && term !== NONE) {
      // A line's first read of a term decides whether the line is a use, so a later one only needs explaining.
      const last = sites[this.lastReads.get(term) ?? sites.length];
      if (last?.[3] === line && last[2] === this.owner) {
        this.facts.local(start);
        return;
      }
      this.lastReads.set(term, sites.length);
    }
    this.facts.site(kind, term, this.owner, line, start, written);
  }

  /** Records a site for a name that starts `offset` characters into a node, as one within a string does. */
  siteWithin(kind: SiteKind, term: TermId, node: Syntax, offset: number, written: string): void {
    const line = node.line + node.text.slice(0, offset).split('\n').length - 1;
    this.facts.site(kind, term, this.owner, line, node.start + offset, written);
  }

  /** The term for the node that a name may mean here. A local and a built-in have none. */
  nodeNamed(name: string): TermId | undefined {
    const { facts, top } = this;
    let frame = this.frame;
    while (frame.parent && frame.escapes?.get(name) !== 'global') {
      const isClass = frame.kind === 'class';
      if (isClass ? frame === this.frame.body && frame.flow.has(name) : frame.locals.has(name)) {
        if (!frame.escapes?.has(name)) break;
      }
      frame = frame.parent;
    }
    if (frame.escapes?.get(name) === 'global') return facts.name(facts.top, name);
    if (frame === top) {
      const isBuiltin = BUILTINS.has(name) && !top.locals.has(name) && !facts.facts.scopes[facts.top]?.opens;
      if (isBuiltin) return undefined;
    } else if (frame.kind !== 'class' && !frame.defined.has(name)) return undefined;
    const variable = frame.defined.has(name) || !frame.flow.has(name) ? undefined : frame.variables?.get(name);
    if (variable !== undefined) return facts.ref(variable);
    let term = this.lookup(name);
    for (let wider = this.widened.get(term); wider !== undefined; wider = this.widened.get(term)) term = wider;
    return term;
  }

  /** Records a use of a bare name: a site if it may mean a node, and else a local. */
  use(kind: SiteKind, node: Syntax, name = node.text): void {
    const term = this.nodeNamed(name);
    if (term === undefined) this.facts.local(node.start);
    else this.site(kind, term, node, name);
  }

  /** Widens an overloaded function's first signature, which is all that `Frame.flow` holds, to all its signatures. */
  withOverloads(frame: Frame, name: string, term: TermId): TermId {
    const { facts } = this;
    const signatures = frame.overloads?.get(name)?.map((id) => facts.ref(id));
    if (signatures?.[0] !== term) return term;
    if (frame === this.top) return facts.name(facts.top, name);
    const scope = facts.scope(NONE);
    for (const signature of signatures) facts.bind(scope, name, signature);
    return facts.name(scope, name);
  }

  private capture(frame: Frame, name: string): TermId {
    if (frame.scope === NONE) {
      frame.scope = this.facts.scope(this.facts.top);
      this.captured.push(frame);
    }
    frame.wanted.add(name);
    return this.facts.name(frame.scope, name);
  }
}
