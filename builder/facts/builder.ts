import { remembered } from '../../src/common/collections.ts';
import {
  type Decl,
  type DeclId,
  type FileFacts,
  NONE,
  type Operation,
  type ScopeId,
  type SiteKind,
  Space,
  type Term,
  type TermId,
} from './facts.ts';
import { EXECUTABLE, ROOT_TYPE } from './graphql.ts';

const MAX_REF = 80;
const MAX_SIGNATURE = 300;
const MAX_DOC = 1200;

/** Collects one file's facts. Front ends write through this, so that equal terms are stored and evaluated once. */
export class FactsBuilder {
  readonly facts: FileFacts = { decls: [], scopes: [], terms: [], sites: [], locals: [] };
  /** The file's module, and its outermost scope, which is also its `members` until the front end says otherwise. */
  readonly module: DeclId;
  readonly top: ScopeId;
  private readonly shared = new Map<string, TermId>();
  private readonly refs = new Map<DeclId, TermId>();
  private readonly assigned = new Map<DeclId, TermId[]>();

  constructor(text: string) {
    let endLine = 1;
    for (let i = text.indexOf('\n'); i >= 0 && i < text.length - 1; i = text.indexOf('\n', i + 1)) endLine++;
    this.top = this.scope(NONE);
    const span = { line: 1, startLine: 1, endLine };
    this.module = this.declare({ kind: 'module', name: '', parent: NONE, label: 'Module', members: this.top, ...span });
  }

  scope(parent: ScopeId): ScopeId {
    return this.facts.scopes.push({ parent, bindings: [] }) - 1;
  }

  bind(scope: ScopeId, name: string, term: TermId, space: number = Space.any): void {
    this.facts.scopes[scope]?.bindings.push([name, space, term]);
  }

  open(scope: ScopeId, term: TermId): void {
    const target = this.facts.scopes[scope];
    if (target) target.opens = [...(target.opens ?? []), term];
  }

  declare(decl: Decl): DeclId {
    return this.facts.decls.push(decl) - 1;
  }

  /** Declares it and binds its name. */
  define(scope: ScopeId, decl: Decl, space: number = Space.any): DeclId {
    const id = this.declare(decl);
    this.bind(scope, decl.name, this.ref(id), space);
    return id;
  }

  /** The declaration itself, to be filled in further. */
  decl(id: DeclId): Decl {
    const decl = this.facts.decls[id];
    if (!decl) throw new RangeError(`no declaration ${id}`);
    return decl;
  }

  /** Adds to what a variable holds or a function returns. Pass NONE for a value that no term describes. */
  assign(id: DeclId, value: TermId): void {
    const decl = this.decl(id);
    const options = this.assigned.get(id);
    if (options) options.push(value);
    else if (decl.value === undefined) decl.value = value;
    else {
      const both = [decl.value, value];
      this.assigned.set(id, both);
      decl.value = this.term(['union', both]);
    }
  }

  term(term: Term): TermId {
    return this.facts.terms.push(term) - 1;
  }

  /** An id for a term that its own parts refer to, such as a call with a closure among its arguments. */
  reserve(): TermId {
    return this.term(['union', []]);
  }

  fill(id: TermId, term: Term): TermId {
    this.facts.terms[id] = term;
    return id;
  }

  ref(decl: DeclId): TermId {
    return remembered(this.refs, decl, () => this.term(['decl', decl]));
  }

  name(scope: ScopeId, name: string, space: number = Space.any): TermId {
    return this.once(`n${scope} ${space} ${name}`, ['name', scope, name, space]);
  }

  member(of: TermId, name: string, space: number = Space.any): TermId {
    return this.once(`m${of} ${space} ${name}`, ['member', of, name, space]);
  }

  import(specifier: string): TermId {
    return this.once(`i${specifier}`, ['import', specifier]);
  }

  type(of: TermId, args: TermId[] = []): TermId {
    return this.once(`t${of} ${args.join()}`, ['type', of, args]);
  }

  /** A generic type with type parameters as its arguments, as in `List<T>`. */
  generic(of: TermId, params: readonly DeclId[] = []): TermId {
    const args = params.map((param) => this.type(this.ref(param)));
    return this.type(of, args);
  }

  self(owner: DeclId): TermId {
    return this.once(`s${owner}`, ['self', owner]);
  }

  literal(kind: string, text?: string): TermId {
    return this.once(`l${kind} ${text}`, text === undefined ? ['literal', kind] : ['literal', kind, text]);
  }

  /** Long strings are data, never paths, so only their type is kept, unless they may be GraphQL. */
  string(text: string): TermId {
    const isData = text.length > 400 && !EXECUTABLE.test(text) && !ROOT_TYPE.test(text);
    return isData ? this.literal('string') : this.once(`"${text}`, ['string', text]);
  }

  union(options: TermId[]): TermId {
    const distinct = [...new Set(options)];
    if (distinct.length < 2) return distinct[0] ?? NONE;
    return this.once(`u${distinct.join()}`, ['union', distinct]);
  }

  /** `first || second`: a union whose second option counts only where the first is missing. */
  fallback(first: TermId, second: TermId): TermId {
    return first === second ? first : this.once(`f${first} ${second}`, ['union', [first, second], true]);
  }

  op(name: Operation, ...operands: TermId[]): TermId {
    return this.once(`o${name} ${operands.join()}`, ['op', name, operands]);
  }

  site(kind: SiteKind, term: TermId, owner: DeclId, line: number, at: number, written: string): void {
    const ref = written.length > MAX_REF ? `…${written.slice(1 - MAX_REF)}` : written;
    this.facts.sites.push([kind, term, owner, line, at, ref.includes('\n') ? ref.replace(/\s*\n\s*/g, '') : ref]);
  }

  /** Turns the site that was just recorded for `term` into a write, as for the target of an assignment. */
  wrote(term: TermId): void {
    const site = this.facts.sites.at(-1);
    if (site?.[0] === 'REFERENCES' && site[1] === term) site[0] = 'WRITES';
  }

  /** Says that the name at this offset is a local's, so that no list of a node's uses shows it. */
  local(at: number): void {
    this.facts.locals.push(at);
  }

  private once(key: string, term: Term): TermId {
    let id = this.shared.get(key);
    if (id === undefined) {
      id = this.term(term);
      this.shared.set(key, id);
    }
    return id;
  }
}

const cut = (text: string, limit: number): string => (text.length > limit ? `${text.slice(0, limit - 1)}…` : text);

/** A declaration's head as one line. */
export const signatureOf = (head: string): string =>
  cut(
    head
      .slice(0, 4 * MAX_SIGNATURE)
      .replace(/\s+/g, ' ')
      .replace(/([([]) | ([)\]])/g, '$1$2')
      .trim(),
    MAX_SIGNATURE,
  );

/** The prose of a doc comment or docstring, without comment markers and indentation. */
export function docOf(comment: string): string | undefined {
  const prose = comment
    .slice(0, 4 * MAX_DOC)
    .replace(/^\s*\/\*[*!]?|\*\/\s*$/g, '')
    .replace(/^[ \t]*(?:\*(?= |\r?$)|\/\/[/!]?)?[ \t]*|\r/gm, '')
    .trim();
  return prose ? cut(prose, MAX_DOC) : undefined;
}
